package io.spsync.sqlserver;

import static io.spsync.sqlserver.SqlServerConnectionString.invalid;
import static java.util.Objects.requireNonNull;

import com.microsoft.sqlserver.jdbc.SQLServerDriver;
import io.spsync.core.Credential;
import io.spsync.core.EntraTokens;
import io.spsync.core.SyncException;
import io.spsync.core.destination.DestinationSettings;
import io.spsync.core.destination.Endpoint;
import io.spsync.jdbc.Passwords;
import io.spsync.sqltext.ConnectionString;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A server and database, and all that the driver needs to connect to it. */
final class SqlServerAddress {
    private static final Pattern SERVER = Pattern.compile(
            "(?i)(?:tcp:)?(?:\\[([\\p{XDigit}:.]+)]|((?:\\p{XDigit}*:){2,7}\\p{XDigit}*)|([\\p{L}\\w.-]+|\\(local\\)))"
                    + "(?:\\\\([\\p{L}\\w$#-]+))?(?:\\s*[,:]\\s*(\\d+))?");
    private static final int DEFAULT_PORT = 1433;
    private static final int LOGIN_SECONDS = 30;
    private static final int COMMAND_SECONDS = 600;

    private final Properties driver = new Properties();
    private final String server;
    private final Optional<Credential> entra;

    SqlServerAddress(DestinationSettings settings) {
        ConnectionString<SqlServerParameter> given = SqlServerConnectionString.parse(settings.connection());
        server = addServer(given);
        // The login's default is most often master, which is no place for the copy.
        driver.setProperty(
                "databaseName", given.get(SqlServerParameter.DATABASE).orElseThrow(() -> invalid("names no database")));
        new SqlServerTls(given, settings.folder()).addTo(driver);
        entra = switch (method(settings, given)) {
            case PASSWORD -> Optional.empty();
            case ENTRA_ID -> Optional.of(settings.entra().of(EntraTokens.Service.AZURE_SQL));
            case AWS_IAM ->
                throw SyncException.config(
                        "RDS for SQL Server takes no IAM tokens.", "Remove destination.auth, and give a password.");
        };
        boolean sendsToken = entra.isPresent() || new SqlServerSignIn(given, System.getProperties()).addTo(driver);
        if (sendsToken && driver.getProperty("encrypt").equals("false")) {
            throw invalid("turns encryption off, and an Entra ID token needs it");
        }
        addBehaviour(given);
    }

    Connection connect() throws SQLException {
        return requireNonNull(new SQLServerDriver().connect("jdbc:sqlserver://", driverSettings()));
    }

    /** With a token that is good now. */
    Properties driverSettings() {
        Properties now = new Properties();
        now.putAll(driver);
        entra.ifPresent(
                credential -> now.setProperty("accessToken", credential.token().reveal()));
        return now;
    }

    /** Microsoft's clients put a comma before the port, and need none for the usual one. */
    Endpoint endpoint(String schema) {
        return Endpoint.of(
                server.replaceFirst(":" + DEFAULT_PORT + "$", "").replaceFirst(":(\\d+)$", ",$1"),
                driver.getProperty("databaseName"),
                schema);
    }

    @Override
    public String toString() {
        return "sqlserver://" + server + "/" + driver.getProperty("databaseName");
    }

    /** Fabric takes only Entra ID, and the strings that it shows ask for a prompt, which the replication's sign-in replaces. */
    private Passwords.Method method(DestinationSettings settings, ConnectionString<SqlServerParameter> given) {
        Passwords.Method method = Passwords.method(settings);
        String host = driver.getProperty("serverName").toLowerCase(Locale.ROOT);
        if (host.endsWith(".datawarehouse.fabric.microsoft.com")) {
            throw SyncException.config(
                    host + " is a Fabric warehouse or SQL analytics endpoint, which cannot hold the copy.",
                    "Use the connection string of a SQL database in Fabric, or `kind: delta` with a lakehouse's address;"
                            + " docs/fabric.md compares them.");
        }
        if (method != Passwords.Method.PASSWORD
                || !host.endsWith(".database.fabric.microsoft.com")
                || !given.word(SqlServerParameter.AUTHENTICATION).matches("|sqlpassword|activedirectoryinteractive")) {
            return method;
        }
        if (given.has(SqlServerParameter.PASSWORD)) {
            throw SyncException.config(
                    "A SQL database in Fabric has no SQL logins, so it takes no password.",
                    "Remove the user and password. SPSync then signs in as the identity in `auth`.");
        }
        return Passwords.Method.ENTRA_ID;
    }

    /** Returns the server as it is shown. */
    private String addServer(ConnectionString<SqlServerParameter> given) {
        String named = given.get(SqlServerParameter.SERVER).orElseThrow(() -> invalid("names no server"));
        Matcher parts = SERVER.matcher(named);
        if (!parts.matches()) {
            throw invalid(
                    "has a server that cannot be read. It must be reached over TCP: LocalDB and named pipes cannot be used");
        }
        String host = Stream.of(parts.group(1), parts.group(2), parts.group(3))
                .filter(Objects::nonNull)
                .findFirst()
                .orElseThrow();
        host = host.equals(".") || host.startsWith("(") ? "localhost" : host;
        driver.setProperty("serverName", host);
        Optional<String> instance =
                Optional.ofNullable(parts.group(4)).or(() -> given.get(SqlServerParameter.INSTANCE));
        Optional<String> port = Optional.ofNullable(parts.group(5)).or(() -> given.get(SqlServerParameter.PORT));
        if (port.isEmpty() && instance.isPresent()) {
            driver.setProperty("instanceName", instance.get());
            return host + "\\" + instance.get();
        }
        String number = port.orElse(String.valueOf(DEFAULT_PORT));
        if (!number.matches("[1-9]\\d{0,4}") || Integer.parseInt(number) > 65_535) {
            throw invalid("has a port that is not a number from 1 to 65535");
        }
        driver.setProperty("portNumber", number);
        return (host.contains(":") ? "[" + host + "]" : host) + ":" + number;
    }

    private void addBehaviour(ConnectionString<SqlServerParameter> given) {
        driver.setProperty("applicationName", given.getOrDefault(SqlServerParameter.APPLICATION, "spsync"));
        driver.setProperty(
                "applicationIntent",
                switch (given.word(SqlServerParameter.INTENT)) {
                    case "", "readwrite" -> "ReadWrite";
                    case "readonly" -> "ReadOnly";
                    default -> throw invalid("has an ApplicationIntent other than ReadWrite or ReadOnly");
                });
        SqlServerConnectionString.flag(given, SqlServerParameter.MULTI_SUBNET)
                .ifPresent(on -> driver.setProperty("multiSubnetFailover", on.toString()));
        given.copy(SqlServerParameter.FAILOVER_PARTNER, driver, "failoverPartner");
        driver.setProperty(
                "loginTimeout", String.valueOf(seconds(given, SqlServerParameter.LOGIN_TIMEOUT, LOGIN_SECONDS)));
        driver.setProperty(
                "socketTimeout",
                String.valueOf(1000 * seconds(given, SqlServerParameter.COMMAND_TIMEOUT, COMMAND_SECONDS)));
        // A connection that came back unnoticed would have lost its lock and its temporary table.
        driver.setProperty("connectRetryCount", "0");
    }

    private static int seconds(ConnectionString<SqlServerParameter> given, SqlServerParameter parameter, int fallback) {
        String value = given.getOrDefault(parameter, "0");
        if (!value.matches("\\d{1,5}") || Integer.parseInt(value) > 65_535) {
            throw invalid("has a " + parameter.spelling() + " that is not a number of seconds up to 65535");
        }
        // Zero asks for an endless wait.
        return Integer.parseInt(value) == 0 ? fallback : Integer.parseInt(value);
    }
}
