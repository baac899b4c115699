package io.spsync.mysql;

import static io.spsync.mysql.MySqlParameter.SYNTAX;

import io.spsync.core.EntraTokens;
import io.spsync.core.Secret;
import io.spsync.core.destination.DestinationSettings;
import io.spsync.jdbc.Passwords;
import io.spsync.jdbc.Pool;
import io.spsync.sqltext.ConnectionString;
import io.spsync.sqltext.HostAndPort;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Locale;
import java.util.Optional;
import java.util.Properties;
import org.mariadb.jdbc.Configuration;
import org.mariadb.jdbc.Driver;

/** A server, and all that the driver needs to connect to it. */
final class MySqlAddress {
    /** Whatever the server's defaults: standard quotes, backslash escapes, no value cut, and no endless wait. */
    private static final String SESSION = "SET SESSION"
            + " sql_mode = 'ANSI_QUOTES,STRICT_ALL_TABLES,NO_ENGINE_SUBSTITUTION', sql_quote_show_create = 1,"
            + " sql_safe_updates = 0, sql_big_selects = 1, sql_select_limit = 18446744073709551615, autocommit = 1,"
            + " lock_wait_timeout = 60, innodb_lock_wait_timeout = 60, wait_timeout = 28800";

    static {
        // The driver would log the server's errors, which may quote a row.
        System.setProperty("mariadb.logging.disable", "true");
    }

    private final ConnectionString<MySqlParameter> given;
    private final HostAndPort server;
    private final Passwords passwords;
    private final Properties driver = new Properties();
    private volatile TlsMode tls;

    MySqlAddress(DestinationSettings settings) {
        String pasted = settings.connection();
        given = SYNTAX.parse(pasted);
        refuseWhatTheDriverLacks();
        server = SYNTAX.endpoint(
                given.getOrDefault(MySqlParameter.HOST, ""), given.getOrDefault(MySqlParameter.PORT, "3306"));

        passwords = Passwords.of(
                settings,
                EntraTokens.Service.OPEN_SOURCE_DATABASE,
                new Passwords.Login(
                        server.host(),
                        server.port(),
                        given.get(MySqlParameter.USER),
                        given.get(MySqlParameter.PASSWORD).map(Secret::new)));
        String form = pasted.strip().toLowerCase(Locale.ROOT);
        tls = TlsMode.of(
                given,
                form.startsWith("jdbc:mariadb:") ? TlsMode.VERIFY_IDENTITY : TlsMode.REQUIRED,
                passwords.areTokens() ? TlsMode.REQUIRED : TlsMode.DISABLED,
                usualTls());
        given.copy(MySqlParameter.USER, driver, "user");
        given.copy(MySqlParameter.KEY_STORE_PASSWORD, driver, "keyStorePassword");
        given.copy(MySqlParameter.TLS_VERSIONS, driver, "enabledSslProtocolSuites");
        given.file(MySqlParameter.AUTHORITY, settings.folder())
                .ifPresent(
                        file -> driver.setProperty("serverSslCert", file.toUri().toString()));
        given.file(MySqlParameter.KEY_STORE, settings.folder())
                .ifPresent(file -> driver.setProperty("keyStore", file.toUri().toString()));
        int unit = form.startsWith("jdbc:") ? 1 : 1000;
        driver.setProperty("connectTimeout", milliseconds(MySqlParameter.CONNECT_TIMEOUT, unit, 30_000));
        driver.setProperty("socketTimeout", milliseconds(MySqlParameter.READ_TIMEOUT, unit, 300_000));
        // MySQL's default sign-in needs the server's key wherever there is no TLS, as behind an auth proxy.
        driver.setProperty("allowPublicKeyRetrieval", String.valueOf(!given.says(MySqlParameter.KEY_RETRIEVAL, false)));
        // Only when asked for: it lets a server ask for this machine's files, and some proxies refuse it.
        driver.setProperty("allowLocalInfile", String.valueOf(allowsLoadData()));
        // A server could otherwise send the password on to another host.
        driver.setProperty("permitRedirect", "false");
        driver.setProperty("useAffectedRows", "true");
        // It takes no gap locks, on which lists that share a table would deadlock.
        driver.setProperty("transactionIsolation", "READ-COMMITTED");
    }

    HostAndPort server() {
        return server;
    }

    Optional<String> database() {
        return given.get(MySqlParameter.DATABASE);
    }

    boolean allowsLoadData() {
        return given.says(MySqlParameter.LOCAL_INFILE, true);
    }

    TlsMode tls() {
        return tls;
    }

    String driverSetting(String name) {
        return driver.getProperty(name, "");
    }

    Connection connect(Optional<String> database) throws SQLException {
        return Pool.configure(signIn(database), SESSION);
    }

    @Override
    public String toString() {
        return "mysql://" + server;
    }

    private Connection signIn(Optional<String> database) throws SQLException {
        TlsMode tried = tls;
        Properties properties = new Properties();
        properties.putAll(driver);
        properties.setProperty("sslMode", tried.driverName);
        passwords.next().ifPresent(password -> properties.setProperty("password", password.reveal()));
        database.ifPresent(name -> properties.setProperty("database", name));
        try {
            return Driver.connect(Configuration.parse("jdbc:mariadb://" + server + "/", properties));
        } catch (SQLException failure) {
            if (tried != TlsMode.PREFERRED || !MySqlErrors.serverLacksTls(failure)) {
                throw failure;
            }
            tls = TlsMode.DISABLED;
            return signIn(database);
        }
    }

    /** A token goes to the server as it is and opens more than this database, so it goes only to a checked one. */
    private TlsMode usualTls() {
        if (server.isLoopback()) {
            return TlsMode.PREFERRED;
        }
        return passwords.areTokens() ? TlsMode.VERIFY_IDENTITY : TlsMode.REQUIRED;
    }

    private void refuseWhatTheDriverLacks() {
        if (given.has(MySqlParameter.SOCKET) || given.has(MySqlParameter.CLOUD_SQL_INSTANCE)) {
            throw SYNTAX.invalid("names a socket or a socket factory, and SPSync needs a host and port"
                    + " (for Cloud SQL, those of its Auth Proxy)");
        }
        if (given.has(MySqlParameter.PEM_CERTIFICATE) || given.has(MySqlParameter.PEM_KEY)) {
            throw SYNTAX.invalid(
                    "gives ssl_cert or ssl_key, and SPSync takes a client certificate as one PKCS #12 file"
                            + " in keyStore (openssl pkcs12 -export -in client-cert.pem -inkey client-key.pem -out client.p12)");
        }
    }

    private String milliseconds(MySqlParameter parameter, int unit, long fallback) {
        String value = given.getOrDefault(parameter, "0");
        if (!value.matches("\\d{1,9}")) {
            throw SYNTAX.invalid("has a " + parameter.spelling() + " that is not a whole number");
        }
        // Zero asks for an endless wait.
        long asked = Long.parseLong(value) * unit;
        return String.valueOf(asked == 0 ? fallback : Math.min(asked, Integer.MAX_VALUE));
    }
}
