package io.spsync.mysql;

import io.spsync.core.SyncException;
import io.spsync.core.destination.Capabilities;
import io.spsync.core.destination.Destination;
import io.spsync.jdbc.Database;
import io.spsync.jdbc.JdbcDestination;
import io.spsync.jdbc.Pool;
import io.spsync.jdbc.Session;
import io.spsync.sqltext.Diagnosis;
import io.spsync.sqltext.Sql;
import io.spsync.sqltext.SqlFault;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.util.Optional;

/** One database of a MySQL or MariaDB server. */
final class MySqlDatabase implements Database {
    private static final int UNKNOWN_DATABASE = 1049;

    private final MySqlAddress address;
    private final String name;
    private final boolean readOnly;
    private final NamedLocks locks;

    private MySqlDatabase(MySqlAddress address, String name, boolean readOnly) {
        this.address = address;
        this.name = name;
        this.readOnly = readOnly;
        this.locks = new NamedLocks(this, name);
    }

    static Destination open(MySqlAddress address, Optional<String> named, Capabilities capabilities, boolean readOnly) {
        String name = name(address, named);
        MySqlDatabase database = new MySqlDatabase(address, name, readOnly);
        Connection connection = null;
        String action = "open the destination";
        try {
            connection = address.connect(named.isPresent() ? Optional.empty() : Optional.of(name));
            Session session = new Session(connection, new MySqlDialect(name, flavor(connection)));
            if (named.isPresent() && !readOnly) {
                action = "use or create the database " + name;
                useOrCreate(session, name);
            }
            long packetBytes = session.query(
                    Sql.of("SELECT @@max_allowed_packet"), result -> result.next() ? result.getLong(1) : 0);
            boolean loadsData =
                    address.allowsLoadData() && session.finds(Sql.of("SELECT 1 FROM DUAL WHERE @@local_infile"));
            Destination destination = new JdbcDestination(
                    capabilities, database, session, new MySqlLoader(packetBytes, loadsData), readOnly);
            connection = null;
            return destination;
        } catch (SQLException failure) {
            Diagnosis diagnosis = MySqlErrors.diagnose(failure);
            throw (failure.getErrorCode() == UNKNOWN_DATABASE
                            ? new Diagnosis(SqlFault.LOGIN, diagnosis.detail())
                            : diagnosis)
                    .toException(action, address.toString());
        } finally {
            if (connection != null) {
                Pool.discard(connection);
            }
        }
    }

    static String name(MySqlAddress address, Optional<String> named) {
        return named.or(address::database)
                .orElseThrow(() ->
                        MySqlParameter.SYNTAX.invalid("names no database, and there is no destination.dataset_name"));
    }

    static Flavor flavor(Connection connection) throws SQLException {
        DatabaseMetaData server = connection.getMetaData();
        if (server.getDatabaseMajorVersion() < 8) {
            throw SyncException.refused(
                    "The server is version " + server.getDatabaseProductVersion() + ".",
                    "Use MySQL 8.0.17, MariaDB 10.5, or a later release.");
        }
        return server.getDatabaseProductVersion().contains("MariaDB") ? Flavor.MARIADB : Flavor.MYSQL;
    }

    /** CREATE DATABASE IF NOT EXISTS by itself would be written to the binary log on every run. */
    private static void useOrCreate(Session session, String name) throws SQLException {
        try {
            session.connection().setCatalog(name);
        } catch (SQLException failure) {
            if (failure.getErrorCode() != UNKNOWN_DATABASE) {
                throw failure;
            }
            session.execute(Sql.of("CREATE DATABASE IF NOT EXISTS " + Sql.quote(name) + " CHARACTER SET utf8mb4"));
            session.connection().setCatalog(name);
        }
    }

    @Override
    public String location() {
        return address + "/" + name;
    }

    /** Statements name their database, but replication filters go by the current one. A reader's may not exist. */
    @Override
    public Connection connect() throws SQLException {
        return address.connect(readOnly ? Optional.empty() : Optional.of(name));
    }

    @Override
    public Optional<Destination.Lock> tryLock(String lock, Pool pool) throws SQLException {
        return locks.tryLock(lock);
    }

    @Override
    public void beforeSchemaChange(Session session) throws SQLException {
        session.set("SET SESSION lock_wait_timeout = " + Sql.SCHEMA_WAIT_SECONDS);
    }

    @Override
    public void afterSchemaChange(Session session) throws SQLException {
        session.set("SET SESSION lock_wait_timeout = 60");
    }

    @Override
    public Diagnosis diagnose(SQLException failure) {
        return MySqlErrors.diagnose(failure);
    }

    @Override
    public void close() {
        locks.close();
    }
}
