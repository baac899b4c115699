package io.spsync.sqlserver;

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
import io.spsync.sqltext.SqlFault;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** One schema of a SQL Server database. */
record SqlServerDatabase(SqlServerConnector connector, String schema) implements Database {
    private static final int SQL_SERVER_2016 = 13;
    private static final int AZURE_SQL_DATABASE = 5;

    /** Synapse's and Fabric's warehouses, which have neither locks nor enforced keys. */
    private static final Set<Integer> WAREHOUSES = Set.of(6, 11);

    private static final Set<Integer> LOCK_GRANTED = Set.of(0, 1);
    private static final int LOCK_TAKEN = -1;

    static Destination open(
            SqlServerConnector connector, Optional<String> named, Capabilities capabilities, boolean readOnly) {
        Connection connection = null;
        String action = "open the destination";
        try {
            connection = connector.signIn();
            // Before the settings, which a Synapse pool refuses without saying what it is.
            String ownSchema = inspect(connection, connector.address());
            SqlServerConnector.configure(connection);
            String schema = named.orElse(ownSchema);
            Session session = new Session(connection, new SqlServerDialect(schema));
            if (!readOnly) {
                action = "create the schema " + schema;
                createIfMissing(session, schema);
            }
            Destination destination = new JdbcDestination(
                    capabilities,
                    new SqlServerDatabase(connector, schema),
                    session,
                    new SqlServerLoader(schema),
                    readOnly);
            connection = null;
            return destination;
        } catch (SQLException failure) {
            throw SqlServerErrors.diagnose(failure)
                    .toException(action, connector.address().toString());
        } finally {
            if (connection != null) {
                Pool.discard(connection);
            }
        }
    }

    static String ownSchema(SqlServerConnector connector) {
        try (Connection connection = connector.signIn()) {
            return inspect(connection, connector.address());
        } catch (SQLException failure) {
            throw SqlServerErrors.diagnose(failure)
                    .toException("open the destination", connector.address().toString());
        }
    }

    /** Refuses a server that cannot hold the copy, and returns the user's default schema. */
    private static String inspect(Connection connection, SqlServerAddress address) throws SQLException {
        int version = connection.getMetaData().getDatabaseMajorVersion();
        try (Statement statement = connection.createStatement();
                ResultSet result =
                        statement.executeQuery("SELECT SCHEMA_NAME(), CAST(SERVERPROPERTY('EngineEdition') AS int)")) {
            result.next();
            int edition = result.getInt(2);
            // The editions in Azure call themselves version 12, though they are always current.
            if (WAREHOUSES.contains(edition) || (edition < AZURE_SQL_DATABASE && version < SQL_SERVER_2016)) {
                throw SyncException.refused(
                        address + " is older than SQL Server 2016, or is a Synapse or Fabric warehouse.",
                        "Use SQL Server 2016 or later, Azure SQL Database, a Managed Instance or a SQL database in Fabric.");
            }
            return Objects.requireNonNullElse(result.getString(1), "dbo");
        }
    }

    private static void createIfMissing(Session session, String schema) throws SQLException {
        Sql find = Sql.of("SELECT 1 FROM sys.schemas WHERE name = ?", schema);
        if (session.finds(find)) {
            return;
        }
        try {
            session.execute(Sql.of("CREATE SCHEMA " + Sql.quote(schema)));
        } catch (SQLException failure) {
            // Another run may have made it meanwhile.
            if (!session.finds(find)) {
                throw failure;
            }
        }
    }

    @Override
    public String location() {
        return connector.address() + ", schema " + schema;
    }

    @Override
    public Connection connect() throws SQLException {
        return connector.connect();
    }

    /** A session may take its own lock again, so each lock keeps a connection to itself. */
    @Override
    public Optional<Destination.Lock> tryLock(String name, Pool pool) throws SQLException {
        // Most databases ignore the case of a schema's name, which the name of a lock never does.
        String resource = "spsync:" + LockNumber.of(schema.toLowerCase(Locale.ROOT) + "\0" + name);
        Session session = new Session(pool.take(), new SqlServerDialect(schema));
        try {
            int outcome = call(
                    session,
                    "sp_getapplock @Resource = ?, @LockMode = 'Exclusive', @LockOwner = 'Session', @LockTimeout = 0",
                    resource);
            if (LOCK_GRANTED.contains(outcome)) {
                return Optional.of(() -> release(session, resource, pool));
            }
            if (outcome != LOCK_TAKEN) {
                throw new Diagnosis(SqlFault.BUSY, "sp_getapplock returned " + outcome)
                        .toException("take a lock", location());
            }
        } catch (SQLException | SyncException failure) {
            Pool.discard(session.connection());
            throw failure;
        }
        pool.giveBack(session.connection());
        return Optional.empty();
    }

    /** Closing the connection would free the lock too, but only once the server has noticed. */
    private static void release(Session session, String resource, Pool pool) {
        try {
            call(session, "sp_releaseapplock @Resource = ?, @LockOwner = 'Session'", resource);
            pool.giveBack(session.connection());
        } catch (SQLException lost) {
            Pool.discard(session.connection());
        }
    }

    private static int call(Session session, String procedure, String resource) throws SQLException {
        Sql call = Sql.of("DECLARE @outcome int; EXEC @outcome = sys." + procedure + "; SELECT @outcome", resource);
        return session.query(call, result -> {
            result.next();
            return result.getInt(1);
        });
    }

    @Override
    public void beforeSchemaChange(Session session) throws SQLException {
        session.set("SET LOCK_TIMEOUT " + Sql.SCHEMA_WAIT_SECONDS * 1000);
    }

    @Override
    public void afterSchemaChange(Session session) throws SQLException {
        session.set("SET LOCK_TIMEOUT 60000");
    }

    @Override
    public Diagnosis diagnose(SQLException failure) {
        return SqlServerErrors.diagnose(failure);
    }

    @Override
    public Diagnosis diagnoseSchemaChange(SQLException failure) {
        return SqlServerErrors.diagnoseWithoutRows(failure);
    }
}
