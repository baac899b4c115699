package io.spsync.sql.postgres;

import static io.spsync.sql.postgres.PostgresConnectionString.invalid;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.spsync.core.EntraTokens;
import io.spsync.core.Secret;
import io.spsync.core.destination.DestinationFactory;
import io.spsync.core.destination.DestinationSettings;
import io.spsync.core.destination.Endpoint;
import io.spsync.jdbc.Passwords;
import io.spsync.sqltext.ConnectionString;
import io.spsync.sqltext.HostAndPort;
import io.spsync.sqltext.Keyword;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.postgresql.Driver;

/** A server and database, and all that the driver needs to connect to it. */
final class PostgresAddress {
    private final String hosts;
    private final String database;
    private final Passwords passwords;
    private final Properties driver = new Properties();

    private PostgresAddress(ConnectionString<PostgresParameter> given, DestinationSettings settings) {
        List<HostAndPort> servers = servers(given);
        hosts = servers.stream().map(HostAndPort::toString).collect(Collectors.joining(","));
        database =
                given.getOrDefault(PostgresParameter.DATABASE, given.getOrDefault(PostgresParameter.USER, "postgres"));
        given.copy(PostgresParameter.USER, driver, "user");
        // An RDS token is for one host: the first.
        Passwords.Login login = new Passwords.Login(
                servers.get(0).host(),
                servers.get(0).port(),
                given.get(PostgresParameter.USER),
                given.get(PostgresParameter.PASSWORD).map(Secret::new));
        passwords = Passwords.of(settings, EntraTokens.Service.OPEN_SOURCE_DATABASE, login);
        given.copy(PostgresParameter.CLIENT_KEY_PASSWORD, driver, "sslpassword");
        given.copy(PostgresParameter.SSL_NEGOTIATION, driver, "sslNegotiation");
        given.copy(PostgresParameter.OPTIONS, driver, "options");
        given.copy(PostgresParameter.SEARCH_PATH, driver, "currentSchema");
        new PostgresTls(
                        given,
                        settings.folder(),
                        passwords.areTokens(),
                        !servers.stream().allMatch(HostAndPort::isLoopback))
                .addTo(driver);
        driver.setProperty("ApplicationName", given.getOrDefault(PostgresParameter.APPLICATION_NAME, "spsync"));
        driver.setProperty("targetServerType", target(given));
        // Long enough for a serverless database to wake.
        String connect = String.valueOf(given.seconds(PostgresParameter.CONNECT_TIMEOUT, 30));
        driver.setProperty("connectTimeout", connect);
        driver.setProperty("loginTimeout", connect);
        driver.setProperty("socketTimeout", String.valueOf(given.seconds(PostgresParameter.SOCKET_TIMEOUT, 300)));
        driver.setProperty("tcpKeepAlive", "true");
        driver.setProperty("maxSendBufferSize", "131072");
        driver.setProperty("assumeMinServerVersion", "10");
        // A transaction pooler may hand each transaction another server, which lacks our named statements.
        driver.setProperty("prepareThreshold", "0");
        driver.setProperty("logServerErrorDetail", "false");
        driver.setProperty("binaryTransferEnable", PostgresType.arrayOids());
    }

    static PostgresAddress parse(String connectionString, Path folder) {
        return of(
                new DestinationSettings(Map.of(DestinationFactory.Option.CONNECTION, connectionString), folder, false));
    }

    static PostgresAddress of(DestinationSettings settings) {
        return new PostgresAddress(PostgresConnectionString.parse(settings.connection()), settings);
    }

    Connection connect() throws SQLException {
        return connect(Map.of());
    }

    /** @param more of the driver's settings */
    Connection connect(Map<String, String> more) throws SQLException {
        Properties properties = driverSettings();
        properties.putAll(more);
        return requireNonNull(new Driver()
                .connect("jdbc:postgresql://" + hosts + "/" + URLEncoder.encode(database, UTF_8), properties));
    }

    /** With the first of several hosts. */
    Endpoint endpoint(String schema) {
        return Endpoint.of(hosts.split(",", 2)[0], database, schema);
    }

    @Override
    public String toString() {
        return "postgres://" + hosts + "/" + database;
    }

    Properties driverSettings() {
        Properties properties = new Properties();
        properties.putAll(driver);
        passwords.next().ifPresent(password -> properties.setProperty("password", password.reveal()));
        return properties;
    }

    private static List<HostAndPort> servers(ConnectionString<PostgresParameter> given) {
        String[] names = given.getOrDefault(PostgresParameter.HOST, "").split(",", -1);
        String[] ports = given.getOrDefault(PostgresParameter.PORT, "5432").split(",", -1);
        return IntStream.range(0, names.length)
                .mapToObj(i -> PostgresConnectionString.SYNTAX.endpoint(
                        names[i].strip(), ports[Math.min(i, ports.length - 1)].strip()))
                .toList();
    }

    private static String target(ConnectionString<PostgresParameter> given) {
        return switch (Keyword.plain(given.getOrDefault(PostgresParameter.TARGET, "any"))) {
            case "any" -> "any";
            case "primary", "readwrite", "master" -> "primary";
            default -> throw invalid("has a target_session_attrs other than any, primary or read-write");
        };
    }
}
