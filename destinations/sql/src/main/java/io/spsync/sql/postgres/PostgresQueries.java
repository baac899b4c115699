package io.spsync.sql.postgres;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.spsync.core.SyncException;
import io.spsync.core.query.GuardedQueries;
import io.spsync.core.query.QueryLimits;
import io.spsync.core.query.QueryResult;
import io.spsync.core.query.QueryScope;
import io.spsync.jdbc.QueryDeadline;
import io.spsync.jdbc.QueryRows;
import io.spsync.jdbc.QueryText;
import io.spsync.jdbc.Session;
import io.spsync.sqltext.Sql;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.postgresql.core.BaseConnection;
import org.postgresql.util.PSQLException;
import org.postgresql.util.ServerErrorMessage;

/**
 * Runs a query under a restricted account, in a read-only transaction that is never committed. The scope's names are
 * temporary views, and {@link PostgresQueryTree} refuses a query that reaches past them.
 *
 * @param owner the config's account, which only tells the schema's name and the database's
 * @param account null until there is a restricted one
 */
record PostgresQueries(
        PostgresAddress owner,
        Optional<String> dataset,
        @Nullable PostgresAddress account) implements GuardedQueries {
    private static final int ROWS_PER_FETCH = 50;

    /** The driver refuses a larger reply before it reads it. */
    private static final Map<String, String> DRIVER = Map.of("maxResultBuffer", "32M");

    @Override
    public String dialect() {
        return "PostgreSQL. Dividing integers drops the fraction. The system catalogs cannot be read.";
    }

    @Override
    public boolean needsAccount() {
        return true;
    }

    @Override
    public List<String> grants(String name, QueryScope scope) {
        return place().grants(name, scope);
    }

    @Override
    public void checkAccount(QueryScope scope) {
        PostgresQueryAccount rights = place();
        try (Connection connection = connect()) {
            rights.check(new Session(connection, new PostgresDialect(rights.schema())), scope);
        } catch (SQLException failure) {
            throw PostgresErrors.diagnose(failure).toException("check the account for queries", owner.toString());
        }
    }

    @Override
    public QueryResult run(String sql, QueryScope scope, QueryLimits limits) {
        PostgresQueryAccount rights = place();
        Connection connection = connect();
        return QueryDeadline.within(
                limits,
                () -> {
                    try (connection) {
                        Session session = new Session(connection, new PostgresDialect(rights.schema()));
                        rights.check(session, scope);
                        return read(session, rights.schema(), sql, scope, limits);
                    } catch (SQLException failure) {
                        throw explain(failure, limits);
                    }
                },
                () -> stop(connection));
    }

    private static QueryResult read(Session session, String schema, String sql, QueryScope scope, QueryLimits limits)
            throws SQLException {
        session.connection().setAutoCommit(false);
        session.set("SET LOCAL statement_timeout = " + limits.time().toMillis()
                + "; SET LOCAL idle_in_transaction_session_timeout = "
                + (limits.time().toMillis() + 10_000)
                + "; SET LOCAL TimeZone = 'UTC'; SET LOCAL search_path = pg_temp; SET LOCAL jit = off"
                + "; SET LOCAL standard_conforming_strings = on");
        for (QueryScope.Shown table : scope.mentionedIn(sql)) {
            // Without a barrier, an error in the query's own condition could quote a hidden row.
            session.set("CREATE TEMP VIEW " + Sql.quote(table.name())
                    + (table.sources() == null ? "" : " WITH (security_barrier)") + " AS "
                    + QueryText.select(scope, table, Sql.quote(schema)));
        }
        String from = " FROM (" + QueryText.unterminated(sql) + "\n) q";
        executeOne(session, "CREATE TEMP VIEW " + PostgresQueryTree.VIEW + " AS SELECT 1" + from);
        session.set("SET TRANSACTION READ ONLY");
        PostgresQueryTree.check(session);
        executeOne(session, "DECLARE spsync_rows NO SCROLL CURSOR FOR SELECT *" + from);
        QueryRows rows = new QueryRows(limits);
        boolean more = true;
        while (more) {
            more = session.query(Sql.of("FETCH " + ROWS_PER_FETCH + " FROM spsync_rows"), rows::add);
        }
        return rows.result(List.of());
    }

    /** The server refuses several statements in one message, but the driver would send them one by one. */
    private static void executeOne(Session session, String sql) throws SQLException {
        BaseConnection connection = session.connection().unwrap(BaseConnection.class);
        if (connection.createQuery(sql, false, false).query.getSubqueries() != null) {
            throw QueryText.severalStatements();
        }
        try (Statement statement = connection.createStatement()) {
            statement.setEscapeProcessing(false);
            statement.execute(sql);
        }
    }

    private static SyncException explain(SQLException failure, QueryLimits limits) {
        ServerErrorMessage server = failure instanceof PSQLException known ? known.getServerErrorMessage() : null;
        if (server == null) {
            return String.valueOf(failure.getMessage()).contains("maxResultBuffer")
                    ? QueryLimits.tooLarge()
                    : QueryText.refused(failure.getMessage());
        }
        return switch (String.valueOf(server.getSQLState())) {
            case "57014" -> limits.timedOut();
            case "42501" -> QueryText.notGranted(server.getMessage() + ".");
            default -> QueryText.refused(server.getMessage() + ". " + requireNonNullElse(server.getHint(), ""));
        };
    }

    private static void stop(Connection connection) {
        try {
            connection.unwrap(BaseConnection.class).cancelQuery();
            connection.abort(Runnable::run);
        } catch (SQLException alreadyEnded) {
            // The server's own timeout ends whatever is left.
        }
    }

    private Connection connect() {
        try {
            return requireNonNull(account).connect(DRIVER);
        } catch (SQLException failure) {
            throw PostgresErrors.diagnose(failure).toException("sign in for queries", String.valueOf(account));
        }
    }

    private PostgresQueryAccount place() {
        try (Connection connection = owner.connect()) {
            return new PostgresQueryAccount(
                    connection.getCatalog(),
                    dataset.isPresent() ? dataset.get() : PostgresDatabase.ownSchema(connection));
        } catch (SQLException failure) {
            throw PostgresErrors.diagnose(failure).toException("open the destination", owner.toString());
        }
    }
}
