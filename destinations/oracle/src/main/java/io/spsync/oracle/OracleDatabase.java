package io.spsync.oracle;

import io.spsync.core.SyncException;
import io.spsync.core.destination.Capabilities;
import io.spsync.core.destination.Destination;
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
import java.util.Optional;

/** One schema of an Oracle database. */
record OracleDatabase(OracleConnector server, OracleDialect dialect) implements Database {
    /** The driver takes the order of text from the JVM's language, and a paged scan needs it to agree with {@code >}. */
    private static final String SETTINGS =
            "ALTER SESSION SET NLS_SORT = BINARY NLS_COMP = BINARY NLS_CALENDAR = GREGORIAN DDL_LOCK_TIMEOUT = "
                    + Sql.SCHEMA_WAIT_SECONDS;

    static Destination open(
            OracleConnector server, Optional<String> named, Capabilities capabilities, boolean readOnly) {
        Connection connection = null;
        try {
            connection = connect(server);
            OracleDialect dialect = dialect(connection, named);
            Session session = new Session(connection, dialect);
            if (!readOnly
                    && !session.finds(
                            Sql.of("SELECT 1 FROM all_users WHERE username = TO_CHAR(?)", dialect.schema()))) {
                throw SyncException.refused(
                        server + " has no schema " + dialect.schema()
                                + ". In Oracle a schema is a user, which SPSync does not create.",
                        "Have that user created, or leave destination.dataset_name out to use the user's own schema.");
            }
            Destination destination = new JdbcDestination(
                    capabilities,
                    new OracleDatabase(server, dialect),
                    session,
                    new OracleLoader(dialect.values()),
                    readOnly);
            connection = null;
            return destination;
        } catch (SQLException failure) {
            throw OracleErrors.diagnoseOpening(failure).toException("open the destination", server.toString());
        } finally {
            if (connection != null) {
                Pool.discard(connection);
            }
        }
    }

    static String ownSchema(OracleConnector server) {
        try (Connection connection = server.connect()) {
            return dialect(connection, Optional.empty()).schema();
        } catch (SQLException failure) {
            throw OracleErrors.diagnoseOpening(failure).toException("open the destination", server.toString());
        }
    }

    /** Autonomous Database's larger services write in parallel, and then refuse to touch the table again before the commit. */
    private static Connection connect(OracleConnector server) throws SQLException {
        return Pool.configure(Pool.configure(server.connect(), SETTINGS), "ALTER SESSION DISABLE PARALLEL DML");
    }

    private static OracleDialect dialect(Connection connection, Optional<String> named) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery("SELECT SYS_CONTEXT('USERENV', 'CURRENT_SCHEMA'), \"VALUE\""
                        + " FROM nls_database_parameters WHERE \"PARAMETER\" = 'NLS_CHARACTERSET'")) {
            result.next();
            return new OracleDialect(
                    named.map(OracleDialect::stored).orElse(result.getString(1)),
                    "AL32UTF8".equals(result.getString(2)) ? OracleValues.UNICODE : OracleValues.NATIONAL);
        }
    }

    @Override
    public String location() {
        return server + ", schema " + dialect.schema();
    }

    @Override
    public Connection connect() throws SQLException {
        return connect(server);
    }

    @Override
    public Optional<Destination.Lock> tryLock(String name, Pool pool) throws SQLException {
        return new RowLocks(dialect).tryLock(name, pool);
    }

    /** Oracle commits the open transaction of a connection that is closed in good order. */
    @Override
    public void abandon(Connection connection) {
        try {
            if (!connection.getAutoCommit()) {
                connection.rollback();
            }
            Pool.discard(connection);
        } catch (SQLException broken) {
            cutOff(connection);
        }
    }

    private static void cutOff(Connection connection) {
        try {
            connection.abort(Runnable::run);
        } catch (SQLException alreadyClosed) {
            // The server rolls back what a lost connection leaves.
        }
    }

    @Override
    public Diagnosis diagnose(SQLException failure) {
        return OracleErrors.diagnose(failure);
    }

    @Override
    public Diagnosis diagnoseSchemaChange(SQLException failure) {
        return OracleErrors.diagnoseSchemaChange(failure);
    }
}
