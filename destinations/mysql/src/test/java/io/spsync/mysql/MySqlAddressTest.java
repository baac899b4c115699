package io.spsync.mysql;

import static io.spsync.testkit.store.Samples.failure;
import static org.assertj.core.api.Assertions.assertThat;

import io.spsync.core.Credential;
import io.spsync.core.EntraTokens;
import io.spsync.core.ErrorCode;
import io.spsync.core.Secret;
import io.spsync.core.destination.DestinationSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MySqlAddressTest {
    @TempDir
    Path folder;

    @BeforeEach
    void writeAuthority() throws IOException {
        Files.writeString(folder.resolve("ca.pem"), "");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            mysql://ana:pw@db.example.com/reports | db.example.com:3306 | REQUIRED
            mariadb+mariadbconnector://ana:pw@[::1]:3307/reports | [::1]:3307 | PREFERRED
            mysql+pymysql://ana:p%40w@x.mysql.database.azure.com:3306/reports?charset=utf8mb4&ssl_ca=ca.pem | x.mysql.database.azure.com:3306 | VERIFY_IDENTITY
            mysql://ana:p@w#?@x.rds.amazonaws.com/reports?ssl-mode=VERIFY_CA&ssl-ca=ca.pem | x.rds.amazonaws.com:3306 | VERIFY_CA
            jdbc:mysql://x.mysql.database.azure.com:3306/reports?useSSL=true&requireSSL=false&user=ana&password=pw | x.mysql.database.azure.com:3306 | REQUIRED
            jdbc:mysql://h/reports?user=ana&sslMode=VERIFY_IDENTITY&serverTimezone=UTC | h:3306 | VERIFY_IDENTITY
            jdbc:mysql://h/reports?user=ana&useSSL=true&verifyServerCertificate=true | h:3306 | VERIFY_CA
            jdbc:mysql://127.0.0.1:3306/reports?user=ana&useSSL=false&allowPublicKeyRetrieval=true | 127.0.0.1:3306 | DISABLED
            jdbc:aws-wrapper:mysql://c.rds.amazonaws.com:3306/reports?user=ana | c.rds.amazonaws.com:3306 | REQUIRED
            jdbc:mariadb:aurora://c.rds.amazonaws.com/reports?user=ana&useSsl=true | c.rds.amazonaws.com:3306 | VERIFY_IDENTITY
            jdbc:mariadb://h/reports?user=ana&sslMode=trust | h:3306 | REQUIRED
            Server="x.azure.com";UserID = "ana";Password="a;b";Database="reports";SslMode=MySqlSslMode.Required;SslCa="ca.pem" | x.azure.com:3306 | VERIFY_CA
            Server=h; Port=3307; Database=reports; Uid=ana; Pwd=pw; SslMode=Preferred; | h:3307 | PREFERRED
            Driver={MySQL ODBC 8.4 Unicode Driver};Server=h;Database=reports;User=ana;Encrypt=yes;TrustServerCertificate=yes | h:3306 | REQUIRED
            Database=reports;Data Source=h;User Id=ana;Password=pw;SslMode=VerifyFull | h:3306 | VERIFY_IDENTITY
            mysql://ana:pw@h/reports?sslmode=require | h:3306 | REQUIRED
            """)
    void whatProvidersShowIsUnderstood(String pasted, String server, TlsMode tls) {
        MySqlAddress address = parse(pasted);

        assertThat(address).hasToString("mysql://" + server);
        assertThat(address.database()).contains("reports");
        assertThat(address.driverSetting("user")).isEqualTo("ana");
        assertThat(address.tls()).isEqualTo(tls);
    }

    @ParameterizedTest
    @CsvSource({
        "h/d, VERIFY_IDENTITY",
        "h/d?useSSL=true, VERIFY_IDENTITY",
        "h/d?ssl-mode=REQUIRED, REQUIRED",
        "h/d?TrustServerCertificate=yes, REQUIRED",
        "127.0.0.1/d, REQUIRED"
    })
    void aTokenGoesOnlyToACheckedServerUnlessTheStringSaysOtherwise(String rest, TlsMode tls) {
        Map<String, String> options = Map.of("connection", "mysql://ana@" + rest, "auth", "entra_id");
        EntraTokens entra = service -> Credential.fixed(new Secret("token"), "app");
        assertThat(new MySqlAddress(new DestinationSettings(options, folder, true, entra)).tls())
                .isEqualTo(tls);
    }

    @Test
    void timeoutsAreInTheUnitOfTheStringsOwnClientAndNeverEndless() {
        assertThat(parse("jdbc:mysql://h?connectTimeout=5000").driverSetting("connectTimeout"))
                .isEqualTo("5000");
        assertThat(parse("mysql://h?connect_timeout=5").driverSetting("connectTimeout"))
                .isEqualTo("5000");
        assertThat(parse("jdbc:mysql://h?socketTimeout=0").driverSetting("socketTimeout"))
                .isEqualTo("300000");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            mysql://ana:hunter2@h/d?ssl-mode=DISABLED&ssl_ca=ca.pem | turns TLS off
            mysql://ana:hunter2@h/d?ssl-mode=strong | ssl-mode other than
            mysql://ana:hunter2@h/d?ssl_ca=absent.pem | cannot be read
            mysql://ana:hunter2@h/d?allowMultiQueries=true | unknown parameter
            mysql://ana:hunter2@h:99999/d | port
            mysql+pymysql://ana:hunter2@/d?unix_socket=/cloudsql/p:r:i | Auth Proxy
            mysql://ana:hunter2@h/d?ssl_cert=client-cert.pem&ssl_key=client-key.pem | PKCS #12
            Server=h;Pwd=a;hunter2=x | not shown
            postgres://ana:hunter2@h/d | neither a MySQL URI
            """)
    void aStringThatCannotBeRightIsRefusedWithoutItsPassword(String pasted, String cause) {
        assertThat(failure(ErrorCode.CONFIG, () -> parse(pasted)))
                .hasMessageContaining(cause)
                .hasMessageNotContaining("hunter2");
    }

    private MySqlAddress parse(String pasted) {
        return new MySqlAddress(new DestinationSettings(Map.of("connection", pasted), folder, true));
    }
}
