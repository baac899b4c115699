package io.spsync.oracle;

import static io.spsync.testkit.store.Samples.failure;
import static org.assertj.core.api.Assertions.assertThat;

import io.spsync.core.ErrorCode;
import io.spsync.core.destination.DestinationSettings;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OracleAddressTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            ana/p@db:1522/sales.example.com | p | tcp | 1522 | SERVICE_NAME=sales.example.com
            ana/p@ss/w?@//db/sales | p@ss/w? | tcp | 1521 | SERVICE_NAME=sales
            ana/"p@?a=(b"@tcps://db:2484/sales | p@?a=(b | tcps | 2484 | SERVICE_NAME=sales
            jdbc:oracle:thin:ana/p@db:1521:ORCL | p | tcp | 1521 | SID=ORCL
            jdbc:oracle:thin:@//db:1521/sales?user=ana&password=p@w | p@w | tcp | 1521 | SERVICE_NAME=sales
            db/sales?user=ana&password=p@w&sslmode=require | p@w | tcps | 1521 | SERVICE_NAME=sales
            oracle://ana:p%40w@db:1521/sales | p@w | tcp | 1521 | SERVICE_NAME=sales
            oracle+oracledb://ana:p@db:1521/?service_name=sales&protocol=tcps | p | tcps | 1521 | SERVICE_NAME=sales
            oracle+cx_oracle://ana:p@db/ORCL | p | tcp | 1521 | SID=ORCL
            User Id=ana;Password="p;w";Data Source=db:1521/sales;Encrypt=yes | p;w | tcps | 1521 | SERVICE_NAME=sales
            ana/p@(DESCRIPTION=(ADDRESS=(PROTOCOL=tcps)(HOST=db)(PORT=1522))(CONNECT_DATA=(SERVICE_NAME=sales)))?ssl=true | p | tcps | 1522 | SERVICE_NAME=sales
            """)
    void stringsAreReadAsToolsShowThem(String pasted, String password, String protocol, int port, String name) {
        OracleAddress address = new OracleAddress(pasted, folder);
        assertThat(address.url())
                .isEqualTo("jdbc:oracle:thin:@(DESCRIPTION=(ADDRESS=(PROTOCOL=" + protocol + ")(HOST=db)(PORT=" + port
                        + "))(CONNECT_DATA=(" + name + ")))");
        assertThat(address.driverSettings()).containsEntry("user", "ana").containsEntry("password", password);
        assertThat(address.toString()).startsWith("oracle://db").doesNotContain("ana");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ana/hunter2@db:1521 | names no service
            ana/hunter2 | lacks the user
            db:1521/sales | lacks the user
            ana/hunter2@db:99999/sales | port
            ana/hunter2@ldap://db/sales | neither host:port/service
            ana/hunter2@db/sales?colour=red | 'colour'
            ana/hunter2@tcp://db/sales?sslmode=require | does not use tcps
            ana/hunter2@sales_high?Encrypt=yes | an alias
            ana/hunter2@(DESCRIPTION=(ADDRESS=(PROTOCOL=tcps)(HOST=a))(ADDRESS=(HOST=b)))?ssl=true | does not use tcps
            ana/hunter2@(DESCRIPTION=(ADDRESS=(PROTOCOL=tcps)(HOST=a))(SECURITY=(SSL_SERVER_DN_MATCH=no)))?sslmode=verify-full | turns ssl_server_dn_match off
            ana/hunter2@db/sales?TrustServerCertificate=yes | ssl_ca
            ana/hunter2@db/sales?wallet_location=absent | absent
            """)
    void aStringThatCannotBeRightIsRefusedWithoutItsPassword(String pasted, String why) {
        assertThat(failure(ErrorCode.CONFIG, () -> new OracleAddress(pasted, folder)))
                .hasMessageContaining(why)
                .hasMessageNotContaining("hunter2");
    }

    @Test
    void aWalletBesideTheAliasesIsUsed() throws IOException {
        Path wallet = Files.createDirectory(folder.resolve("Wallet_sales"));
        Files.createFile(wallet.resolve("cwallet.sso"));
        OracleAddress address = new OracleAddress("jdbc:oracle:thin:ana/p@sales_low?TNS_ADMIN=Wallet_sales", folder);
        assertThat(address.url()).isEqualTo("jdbc:oracle:thin:@sales_low");
        assertThat(address.driverSettings())
                .containsEntry("oracle.net.tns_admin", wallet.toString())
                .containsEntry("oracle.net.wallet_location", wallet.toString())
                .containsEntry("oracle.net.ssl_server_dn_match", "true");
    }

    /** Oracle's driver reads the settings, and a listener of the test's own hears its first packet and hangs up. */
    @ParameterizedTest
    @CsvSource({
        "127.0.0.1:%d/sales, SERVICE_NAME=sales",
        "sales_low?TNS_ADMIN=., SERVICE_NAME=from_file",
        "127.0.0.1:%d/sales?sslmode=require, TLS"
    })
    void theDriverAsksTheListenerForWhatWasNamed(String target, String expected) throws Exception {
        try (ServerSocket listener = new ServerSocket(0, 5, InetAddress.getLoopbackAddress())) {
            String port = String.valueOf(listener.getLocalPort());
            Files.writeString(
                    folder.resolve("tnsnames.ora"),
                    "sales_low = (DESCRIPTION=(ADDRESS=(PROTOCOL=tcp)(HOST=127.0.0.1)(PORT=" + port
                            + "))(CONNECT_DATA=(SERVICE_NAME=from_file)))\n");
            CompletableFuture<String> heard = CompletableFuture.supplyAsync(() -> firstWords(listener));
            DestinationSettings settings = new DestinationSettings(
                    Map.of("connection", "ana/hunter2@" + target.replace("%d", port)), folder, false);
            assertThat(failure(ErrorCode.DESTINATION_UNAVAILABLE, () -> new OracleFactory().open(settings)))
                    .hasMessageNotContaining("hunter2");
            assertThat(heard.get(1, TimeUnit.MINUTES)).contains(expected);
        }
    }

    private static String firstWords(ServerSocket listener) {
        try (listener;
                Socket client = listener.accept()) {
            StringBuilder heard = new StringBuilder();
            int tlsHandshake = 0x16;
            for (int next = client.getInputStream().read();
                    next >= 0;
                    next = client.getInputStream().read()) {
                if (heard.isEmpty() && next == tlsHandshake) {
                    return "TLS";
                }
                if (heard.append((char) next).toString().matches("(?s).*SERVICE_NAME=\\w+\\)")) {
                    break;
                }
            }
            return heard.toString();
        } catch (IOException failed) {
            throw new UncheckedIOException(failed);
        }
    }

    @Test
    void aConnectionWithoutTlsAsksForNativeEncryption() {
        String level = "oracle.net.encryption_client";
        assertThat(new OracleAddress("ana/p@db/sales", folder).driverSettings()).containsEntry(level, "REQUESTED");
        assertThat(new OracleAddress("ana/p@db/sales?encryption_client=rejected", folder).driverSettings())
                .containsEntry(level, "REJECTED");
        assertThat(new OracleAddress("ana/p@tcps://db/sales", folder).driverSettings())
                .doesNotContainKey(level);
    }
}
