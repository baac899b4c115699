package io.spsync.sql.postgres;

import io.spsync.core.SyncException;
import io.spsync.core.destination.Capabilities;
import io.spsync.core.destination.Destination;
import io.spsync.core.destination.LockNumber;
import io.spsync.jdbc.Database;
import io.spsync.jdbc.JdbcDestination;
import io.spsync.jdbc.Pool;
import io.spsync.jdbc.Session;
import io.spsync.sqltext.Diagnosis;
import io.spsync.sqltext.Sql;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Optional;

/** One schema of a PostgreSQL database. Nothing outlives a transaction, so a transaction pooler may stand between. */
record PostgresDatabase(PostgresAddress address, String schema) implements Database {
    static Destination open(
            PostgresAddress address, Optional<String> named, Capabilities capabilities, boolean readOnly) {
        Connection connection = null;
        String action = "open the destination";
        try {
            connection = address.connect();
            String schema = named.isPresent() ? named.get() : ownSchema(connection);
            Session session = new Session(connection, new PostgresDialect(schema));
            if (named.isPresent() && !readOnly) {
                action = "create the schema " + schema;
                createIfMissing(session, schema);
            }
            if (capabilities.search().vectors() != Capabilities.Vectors.NONE && !readOnly) {
                action = "create the extension pgvector";
                session = new Session(connection, new PostgresDialect(schema, PgVector.in(session)));
            }
            Destination destination = new JdbcDestination(
                    capabilities, new PostgresDatabase(address, schema), session, new PostgresLoader(), readOnly);
            connection = null;
            return destination;
        } catch (SQLException failure) {
            throw PostgresErrors.diagnose(failure).toException(action, address.toString());
        } finally {
            if (connection != null) {
                Pool.discard(connection);
            }
        }
    }

    static String ownSchema(Connection connection) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery("SELECT current_schema()")) {
            String schema = result.next() ? result.getString(1) : null;
            if (schema == null) {
                throw SyncException.config(
                        "The connection's search path has no schema that exists and that its user may use.",
                        "Name a schema in destination.dataset_name.");
            }
            return schema;
        }
    }

    /** CREATE SCHEMA IF NOT EXISTS would ask for the privilege even when the schema is there. */
    private static void createIfMissing(Session session, String schema) throws SQLException {
        Sql find = Sql.of("SELECT 1 FROM pg_catalog.pg_namespace WHERE nspname = ?", schema);
        if (!session.finds(find)) {
            session.connection().setAutoCommit(false);
            session.execute(session.dialect().beginWrite());
            session.execute(session.dialect().beginSchemaChange());
            if (!session.finds(find)) {
                session.execute(Sql.of("CREATE SCHEMA " + Sql.quote(schema)));
            }
            session.connection().setAutoCommit(true);
        }
    }

    @Override
    public String location() {
        return address + ", schema " + schema;
    }

    @Override
    public Connection connect() throws SQLException {
        return address.connect();
    }

    /** The lock belongs to a transaction that stays open, which also pins it to one server behind a pooler. */
    @Override
    public Optional<Destination.Lock> tryLock(String name, Pool pool) throws SQLException {
        return pool.hold(connection -> {
            try (Statement statement = connection.createStatement()) {
                // The keep-alives free the lock of a machine that vanished. The closing statement ends the SELECT's
                // snapshot, which would otherwise hold back vacuum.
                statement.execute("SET TRANSACTION ISOLATION LEVEL READ COMMITTED;"
                        + " SELECT pg_try_advisory_xact_lock(" + LockNumber.of(schema + "\0" + name) + "),"
                        + " CASE WHEN current_setting('transaction_timeout', true) IS NOT NULL"
                        + " THEN set_config('transaction_timeout', '0', true) END;"
                        + " SET LOCAL tcp_keepalives_idle = 60; SET LOCAL tcp_keepalives_interval = 10;"
                        + " SET LOCAL idle_in_transaction_session_timeout = 0");
                statement.getMoreResults();
                try (ResultSet result = statement.getResultSet()) {
                    return result.next() && result.getBoolean(1);
                }
            }
        });
    }

    @Override
    public void beforeSchemaChange(Session session) throws SQLException {
        session.set("SET LOCAL lock_timeout = '" + Sql.SCHEMA_WAIT_SECONDS + "s'");
    }

    /** Whoever may read a column may read samples of its old values in pg_stats, until the table is analyzed again. */
    @Override
    public void expunge(List<String> tables) throws SQLException {
        try (Connection connection = connect()) {
            connection.setAutoCommit(false);
            Session session = new Session(connection, new PostgresDialect(schema));
            List<String> sampled = session.list(
                    Sql.of("SELECT DISTINCT tablename FROM pg_catalog.pg_stats WHERE schemaname = ?", schema),
                    row -> row.getString(1));
            for (String table : sampled.stream().filter(tables::contains).toList()) {
                beforeSchemaChange(session);
                session.execute(Sql.of("ANALYZE " + Sql.quote(schema) + "." + Sql.quote(table)));
                connection.commit();
            }
        }
    }

    @Override
    public Diagnosis diagnose(SQLException failure) {
        return PostgresErrors.diagnose(failure);
    }
}
