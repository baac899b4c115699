package io.spsync.sql.postgres;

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
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PostgresAddressTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            postgres://ana:p%40ss%2Fw+rd@db.test:6543/sales                              | p@ss/w+rd
            postgresql+psycopg://ana:p@s/s?w#r:d%@db.test:6543/sales?sslmode=require      | p@s/s?w#r:d%
            POSTGRESQL://ana:pw@db.test:6543/sales?application_name=a@b&pgbouncer=true    | pw
            jdbc:postgresql://db.test:6543/sales?user=ana&password=a+b%26@c               | a b&@c
            host=db.test port=6543 dbname=sales user=ana password='a b\\'c;d'             | a b'c;d
            host=db.test password=a;b=c port = 6543 dbname=sales user=ana                 | a;b=c
            Host=db.test;Port=6543;Database=sales;Username=ana;Password=a b=c;            | a b=c
            Server=db.test:6543; Database=sales; User Id=ana; Password="a;""b"; Pooling=true | a;"b
            Driver={PostgreSQL Unicode};Server=db.test;Port=6543;Database=sales;Uid=ana;Pwd={a;b}}c}; | a;b}c
            Driver={PostgreSQL Unicode};Server=db.test;Port=6543;Database=sales;Uid=ana;Pwd="a" | "a"
            Server=db.test;Port=6543;Database=sales;Uid=ana;Pwd={a;b}                     | a;b
            Host=db.test;Port=6543;Database=sales;Username=ana;Password={ab}              | {ab}
            """)
    void everyPastedFormGivesTheSameServer(String pasted, String password) {
        PostgresAddress address = PostgresAddress.parse(" " + pasted + "\r\n", folder);
        assertThat(address).hasToString("postgres://db.test:6543/sales");
        assertThat(address.driverSettings().getProperty("user", "")).isEqualTo("ana");
        assertThat(address.driverSettings().getProperty("password", "")).isEqualTo(password);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            Server=a.postgres.database.azure.com;Database=d;Port=5432;User Id=ana@contoso.com;Password=pw;Ssl Mode=Require; | a.postgres.database.azure.com:5432 | ana@contoso.com | require
            postgresql://postgres.ref:pw@aws-0-eu-west-1.pooler.supabase.com:6543/d?pgbouncer=true&connection_limit=1 | aws-0-eu-west-1.pooler.supabase.com:6543 | postgres.ref | require
            psql 'postgresql://ana:pw@ep-a-1-pooler.eu-west-2.aws.neon.tech/d?sslmode=require&channel_binding=require' | ep-a-1-pooler.eu-west-2.aws.neon.tech:5432 | ana | require
            DATABASE_URL="postgres://ana:pw@ec2-1.compute-1.amazonaws.com:5432/d" | ec2-1.compute-1.amazonaws.com:5432 | ana | require
            psql "host=a.cluster-b.eu-west-1.rds.amazonaws.com dbname=d user=ana password=pw sslmode=verify-full sslrootcert=ca.pem" | a.cluster-b.eu-west-1.rds.amazonaws.com:5432 | ana | verify-full
            sslmode=verify-ca sslrootcert=ca.pem hostaddr=192.0.2.7 port=5432 user=ana password=pw dbname=d | 192.0.2.7:5432 | ana | verify-ca
            Driver={PostgreSQL Unicode};Server=db.test;Database=d;Uid=ana;Pwd=pw;SSLmode=require | db.test:5432 | ana | require
            """)
    void hostedServicesStringsAreReadAsPasted(String pasted, String host, String user, String mode) throws IOException {
        Files.createFile(folder.resolve("ca.pem"));
        PostgresAddress address = PostgresAddress.parse(pasted, folder);
        assertThat(address).hasToString("postgres://" + host + "/d");
        assertThat(Stream.of("user", "password", "sslmode")
                        .map(name -> address.driverSettings().getProperty(name, "")))
                .containsExactly(user, "pw", mode);
    }

    @ParameterizedTest
    @CsvSource({
        "sslmode=prefer, require",
        "sslmode=allow, require",
        "sslmode=disable, disable",
        "ssl=true, verify-full",
        "application_name=a, verify-full",
        "sslmode=require, require",
        "TrustServerCertificate=yes, require"
    })
    void aTokenNeedsTlsUnlessThatIsTurnedOff(String setting, String mode) {
        Map<String, String> options = Map.of("connection", "postgres://u@h/d?" + setting, "auth", "entra_id");
        EntraTokens entra = service -> Credential.fixed(new Secret("token"), "app");
        PostgresAddress address = PostgresAddress.of(new DestinationSettings(options, folder, true, entra));
        assertThat(address.driverSettings().getProperty("sslmode", "")).isEqualTo(mode);
    }

    @Test
    void aClientKeyThatTheDriverCannotReadIsRefusedWithTheCommandThatConvertsIt() throws IOException {
        Files.writeString(folder.resolve("key.pem"), "-----BEGIN RSA PRIVATE KEY-----");
        assertThat(failure(ErrorCode.CONFIG, () -> PostgresAddress.parse("host=h sslkey=key.pem", folder)))
                .hasMessageContaining("openssl pkcs8");
    }

    @Test
    void severalHostsAndIpv6AreKept() {
        assertThat(PostgresAddress.parse("postgres://u@[::1]:1,b/d", folder))
                .hasToString("postgres://[::1]:1,b:5432/d");
        assertThat(PostgresAddress.parse("host=::1,b port=1,2 dbname=d", folder))
                .hasToString("postgres://[::1]:1,b:2/d");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            postgres://h/d                                       | require
            postgres://localhost/d                               | prefer
            postgres://127.0.0.1,h/d                             | require
            postgres://h/d?sslmode=prefer                        | prefer
            postgres://h/d?sslmode=disable                       | disable
            postgres://h/d?ssl=false                             | disable
            postgres://h/d?sslmode=require                          | require
            postgres://h/d?channel_binding=require                  | require
            postgres://h/d?sslmode=require&sslrootcert=ca.pem       | verify-ca
            postgres://h/d?sslrootcert=system                       | verify-full
            jdbc:postgresql://h/d?ssl=true                          | verify-full
            Host=h;SSL Mode=VerifyFull;Root Certificate=ca.pem      | verify-full
            Host=h;SSL Mode=Require;Trust Server Certificate=true   | require
            Host=h;SSL Mode=Require;Trust Server Certificate=false  | verify-full
            """)
    void tlsIsNeverWeakerThanAsked(String pasted, String mode) throws IOException {
        Path authority = Files.createFile(folder.resolve("ca.pem"));
        PostgresAddress address = PostgresAddress.parse(pasted, folder);
        assertThat(address.driverSettings().getProperty("sslmode", "")).isEqualTo(mode);
        assertThat(address.driverSettings().getProperty("sslrootcert", ""))
                .isEqualTo(pasted.contains("ca.pem") ? authority.toString() : "");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            postgres://u:hunter2@h/d?sslmod=require                       | 'sslmod'
            postgres://u:hunter2@h/d?sslmode=requir                       | sslmode
            postgres://u:hunter2@h/d?sslmode=require&sslmode=disable      | twice
            postgres://u:hunter2@h/d?sslmode=disable&channel_binding=require | needs TLS
            postgres://u:hunter2@h/d?sslrootcert=gone.pem                 | gone.pem
            postgres://u:hunter2@h:99999/d                                | port
            postgres://u:hunter2/d                                        | host
            postgres:///d?password=hunter2                                | no host
            mysql://u:hunter2@h/d                                         | neither
            Host=h;Password=a;hunter2=b                                   | unknown parameter
            host=h password=a hunter2                                     | quote a password
            host=h password='hunter2                                      | neither
            """)
    void aBadStringIsRefusedWithItsCauseAndWithoutItsPassword(String pasted, String cause) {
        assertThat(failure(ErrorCode.CONFIG, () -> PostgresAddress.parse(pasted, folder)))
                .hasMessageContaining(cause)
                .hasMessageNotContaining("hunter2");
    }
}
