package io.spsync.oracle;

import static io.spsync.oracle.OracleConnectionString.invalid;
import static java.util.Objects.requireNonNull;

import io.spsync.jdbc.TrustStores;
import io.spsync.sqltext.ConnectionString;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Locale;
import java.util.Optional;
import java.util.Properties;
import oracle.jdbc.OracleConnection;
import oracle.jdbc.OracleDriver;

/** A database, and all that the driver needs to connect to it. TLS is never weaker than any one setting asks. */
final class OracleAddress implements OracleConnector {
    private static final int CONNECT_SECONDS = 30;
    private static final int READ_SECONDS = 600;

    private final ConnectionString<OracleParameter> given;
    private final Path folder;
    private final OracleListener target;
    private final Properties driver = new Properties();

    OracleAddress(String pasted, Path folder) {
        this.given = OracleConnectionString.parse(pasted);
        this.folder = folder;
        boolean wantsTls = wantsTls();
        // A wallet beside a user is there for its certificates. Without one, it holds the password.
        target = OracleListener.of(
                given, wantsTls || (given.has(OracleParameter.WALLET) && given.has(OracleParameter.USER)));
        if (wantsTls && !target.isAlwaysTls()) {
            throw invalid("asks for TLS beside an address that does not use tcps, or an alias, which may not");
        }
        given.copy(OracleParameter.USER, driver, "user");
        given.copy(OracleParameter.PASSWORD, driver, "password");
        addFolders();
        addChecks();
        addBehaviour();
    }

    @Override
    public Connection connect() throws SQLException {
        return requireNonNull(new OracleDriver().connect(url(), driverSettings()));
    }

    /** The short form has no place for TLS, and needs a service's name. */
    String server() {
        boolean plain = target.isNeverTls()
                && target.descriptor().contains("(SERVICE_NAME=")
                && target.shown().contains(":");
        return plain ? target.shown() : target.descriptor();
    }

    String url() {
        return "jdbc:oracle:thin:@" + target.descriptor();
    }

    Properties driverSettings() {
        return (Properties) driver.clone();
    }

    @Override
    public String toString() {
        return "oracle://" + target.shown();
    }

    private boolean wantsTls() {
        if (!given.word(OracleParameter.SSL_MODE).matches("|disable|require|verifyca|verifyfull")) {
            throw invalid("has an sslmode other than disable, require, verify-ca or verify-full");
        }
        if (given.says(OracleParameter.TRUST_SERVER_CERTIFICATE, true)) {
            throw invalid(
                    "has TrustServerCertificate=yes, but Oracle's driver always checks it. Give the certificate in ssl_ca");
        }
        return !given.word(OracleParameter.SSL_MODE).matches("|disable")
                || given.says(OracleParameter.ENCRYPT, true)
                || given.word(OracleParameter.PROTOCOL).equals("tcps")
                || given.says(OracleParameter.NAME_MATCH, true)
                || given.has(OracleParameter.CERTIFICATE_NAME)
                || given.has(OracleParameter.CA_FILE);
    }

    private void addFolders() {
        Optional<Path> admin = OracleConnectionString.place(given, OracleParameter.TNS_ADMIN, folder);
        admin.ifPresent(path -> driver.setProperty(OracleConnection.CONNECTION_PROPERTY_TNS_ADMIN, path.toString()));
        // An Autonomous Database's download has its aliases and its wallet in one folder.
        Optional<Path> wallet = OracleConnectionString.place(given, OracleParameter.WALLET, folder)
                .or(() -> admin.filter(path -> Files.exists(path.resolve("cwallet.sso"))));
        wallet.ifPresent(
                path -> driver.setProperty(OracleConnection.CONNECTION_PROPERTY_WALLET_LOCATION, path.toString()));
        given.copy(OracleParameter.WALLET_PASSWORD, driver, OracleConnection.CONNECTION_PROPERTY_WALLET_PASSWORD);
        if (wallet.isPresent() && given.has(OracleParameter.CA_FILE)) {
            throw invalid("gives both a wallet and ssl_ca");
        }
        if (wallet.isEmpty() && !(given.has(OracleParameter.USER) && given.has(OracleParameter.PASSWORD))) {
            throw invalid("lacks the user or the password");
        }
    }

    private void addChecks() {
        given.file(OracleParameter.CA_FILE, folder).map(TrustStores::of).ifPresent(store -> {
            driver.setProperty(OracleConnection.CONNECTION_PROPERTY_THIN_JAVAX_NET_SSL_TRUSTSTORE, store.toString());
            driver.setProperty(
                    OracleConnection.CONNECTION_PROPERTY_THIN_JAVAX_NET_SSL_TRUSTSTORETYPE, TrustStores.TYPE);
            driver.setProperty(
                    OracleConnection.CONNECTION_PROPERTY_THIN_JAVAX_NET_SSL_TRUSTSTOREPASSWORD, TrustStores.PASSWORD);
        });
        String mode = given.word(OracleParameter.SSL_MODE);
        boolean required = mode.equals("verifyfull")
                || given.says(OracleParameter.NAME_MATCH, true)
                || given.has(OracleParameter.CERTIFICATE_NAME);
        boolean waived = given.says(OracleParameter.NAME_MATCH, false)
                || target.nameMatch()
                        .filter(word -> word.matches("(?i)no|off|false"))
                        .isPresent();
        if (required && waived) {
            throw invalid("turns ssl_server_dn_match off beside a setting that needs it");
        }
        if (target.nameMatch().isEmpty()) {
            boolean match = required || !(waived || mode.matches("require|verifyca"));
            driver.setProperty(OracleConnection.CONNECTION_PROPERTY_THIN_SSL_SERVER_DN_MATCH, String.valueOf(match));
        }
        given.get(OracleParameter.CERTIFICATE_NAME)
                .ifPresent(name -> driver.setProperty(
                        OracleConnection.CONNECTION_PROPERTY_THIN_SSL_SERVER_CERT_DN, name.replaceAll("^\"|\"$", "")));
        if (!given.word(OracleParameter.NATIVE_ENCRYPTION).matches("|accepted|requested|required|rejected")) {
            throw invalid("has an encryption_client other than required, requested, accepted or rejected");
        }
        // A server accepts native encryption by default, but uses it only when one side asks.
        given.get(OracleParameter.NATIVE_ENCRYPTION)
                .or(() -> target.isNeverTls() ? Optional.of("requested") : Optional.empty())
                .ifPresent(level -> driver.setProperty(
                        OracleConnection.CONNECTION_PROPERTY_THIN_NET_ENCRYPTION_LEVEL,
                        level.toUpperCase(Locale.ROOT)));
    }

    private void addBehaviour() {
        int connect = given.seconds(OracleParameter.CONNECT_TIMEOUT, CONNECT_SECONDS);
        driver.setProperty(
                OracleConnection.CONNECTION_PROPERTY_THIN_NET_CONNECT_TIMEOUT, String.valueOf(1000 * connect));
        driver.setProperty(OracleConnection.CONNECTION_PROPERTY_LOGIN_TIMEOUT, String.valueOf(connect));
        // Oracle itself waits for a locked row for ever.
        driver.setProperty(
                OracleConnection.CONNECTION_PROPERTY_THIN_READ_TIMEOUT,
                String.valueOf(1000 * given.seconds(OracleParameter.READ_TIMEOUT, READ_SECONDS)));
        driver.setProperty(OracleConnection.CONNECTION_PROPERTY_NET_KEEPALIVE, "true");
        driver.setProperty(OracleConnection.CONNECTION_PROPERTY_THIN_VSESSION_PROGRAM, "spsync");
        driver.setProperty(OracleConnection.CONNECTION_PROPERTY_DEFAULT_ROW_PREFETCH, "200");
        // A server that does not know the name of the JVM's zone would refuse the sign-in.
        driver.setProperty(OracleConnection.CONNECTION_PROPERTY_TIMEZONE_AS_REGION, "false");
        driver.setProperty(OracleConnection.CONNECTION_PROPERTY_FAN_ENABLED, "false");
    }
}
