package io.spsync.app.desktop.wizard;

import static org.assertj.core.api.Assertions.assertThat;

import io.spsync.core.destination.DestinationSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ConnectionPathsTest {
    @TempDir
    Path root;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "postgres://u:p@localhost/db?sslmode=verify-full&sslrootcert=tls%2Fca.pem",
                "jdbc:postgresql://localhost/db?sslrootcert=tls/ca.pem&sslmode=verify-full",
                "host=localhost sslrootcert=tls/ca.pem dbname=db sslmode=verify-full",
                "host=localhost dbname=db sslmode=verify-full sslrootcert = 'tls/ca.pem'",
                "Host=localhost;Root Certificate=tls/ca.pem ;Database=db;SSL Mode=VerifyFull"
            })
    void theDestinationFindsTheFileFromAnotherFolder(String connection) throws IOException {
        Path folder = root.resolve("Ann's R&D; 100% + $1");
        Files.createFile(Files.createDirectories(folder.resolve("tls")).resolve("ca.pem"));

        String inFull = ConnectionPaths.inFull(connection, folder);

        assertThat(inFull).contains("Ann");
        assertThat(Kind.find("postgres")
                        .orElseThrow()
                        .factory()
                        .endpoint(
                                new DestinationSettings(Map.of("connection", inFull, "dataset_name", "s"), root, true)))
                .isPresent();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Server=h;Encrypt=true;ServerCertificate=%sca.pem",
                "jdbc:sqlserver://h:1433;trustStore=%sca.pem;encrypt=true",
                "mysql://u:p@h/db?ssl-ca=%sca.pem",
                "u/p@h:1521/service?wallet_location=%sca.pem",
                "Server=h;Database=ca.pem;Password=\"x;sslca=ca.pem;\"",
                "host=h password='x sslkey=ca.pem ' sslrootcert=system sslcert=/ca.pem"
            })
    void changesNothingButRelativePaths(String connection) throws IOException {
        Files.createFile(root.resolve("ca.pem"));

        assertThat(ConnectionPaths.inFull(connection.replace("%s", ""), root))
                .isEqualTo(connection.replace("%s", root + "/"));
    }
}
