package io.spsync.mysql;

import static java.util.Objects.requireNonNull;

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
import java.sql.SQLWarning;
import java.sql.Statement;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Runs a query in a read-only session of an account whose grants are the scope.
 *
 * @param owner the config's account, which only tells what columns the tables have
 * @param account null until there is a restricted one
 */
record MySqlQueries(
        MySqlAddress owner, String database, @Nullable MySqlAddress account) implements GuardedQueries {
    private static final int WARNINGS_SHOWN = 3;

    @Override
    public String dialect() {
        return "MySQL or MariaDB, with ANSI_QUOTES. Booleans are 0 and 1. Name the columns: * may be refused.";
    }

    @Override
    public boolean filtersRows() {
        return false;
    }

    @Override
    public boolean needsAccount() {
        return true;
    }

    @Override
    public List<String> grants(String name, QueryScope scope) {
        try (Connection connection = owner.connect(Optional.empty())) {
            return new MySqlQueryAccount(database, scope).grants(session(connection), name);
        } catch (SQLException failure) {
            throw MySqlErrors.diagnose(failure).toException("open the destination", owner.toString());
        }
    }

    @Override
    public void checkAccount(QueryScope scope) {
        try (Connection connection = connect()) {
            new MySqlQueryAccount(database, scope).check(session(connection));
        } catch (SQLException failure) {
            throw MySqlErrors.diagnose(failure).toException("check the account for queries", owner.toString());
        }
    }

    @Override
    public QueryResult run(String sql, QueryScope scope, QueryLimits limits) {
        Connection connection = connect();
        return QueryDeadline.within(
                limits,
                () -> {
                    try {
                        Session session = session(connection);
                        new MySqlQueryAccount(database, scope).check(session);
                        return read(session, QueryText.unterminated(sql), limits);
                    } catch (SQLException failure) {
                        throw explain(failure, limits);
                    } finally {
                        stop(connection);
                    }
                },
                () -> stop(connection));
    }

    private static QueryResult read(Session session, String sql, QueryLimits limits) throws SQLException {
        boolean mariaDb = MySqlDatabase.flavor(session.connection()) == Flavor.MARIADB;
        // The time limit ends an endless recursion. MariaDB's own limit would end it with a wrong answer.
        session.set("SET SESSION time_zone = '+00:00', sql_mode = 'ANSI_QUOTES,ONLY_FULL_GROUP_BY',"
                + " group_concat_max_len = 1048576, sql_select_limit = " + (limits.rows() + 1)
                + (mariaDb
                        ? ", max_recursive_iterations = 4294967295, max_session_mem_used = 1073741824,"
                                + " max_statement_time = " + limits.time().toMillis() / 1000.0
                        : ", cte_max_recursion_depth = 100000, max_execution_time = "
                                + limits.time().toMillis()));
        session.set("START TRANSACTION READ ONLY");
        // A hint can change a setting, the time limit too. No right governs that, and a hint has only this spelling.
        if (sql.contains("/*+")) {
            throw QueryText.refused("it has an optimizer hint.");
        }
        // Only a query can stand in a FROM clause. Its ORDER BY would not count there, so this form is not the one run.
        session.execute(Sql.of("PREPARE spsync_query FROM ?", "SELECT * FROM (" + sql + "\n) q"));
        Statement statement = session.connection().createStatement();
        statement.setEscapeProcessing(false);
        statement.setFetchSize(1);
        QueryRows rows = new QueryRows(limits);
        boolean whole = rows.add(statement.executeQuery(sql));
        // Asking for warnings, or closing the statement, would first read every row that is left.
        return rows.result(whole ? warnings(statement) : List.of());
    }

    /** A value that is too large, or cannot be converted, becomes NULL with only a warning. */
    private static List<String> warnings(Statement statement) throws SQLException {
        return Stream.iterate(statement.getWarnings(), Objects::nonNull, SQLWarning::getNextWarning)
                .map(warning -> String.valueOf(warning.getMessage()))
                .distinct()
                .limit(WARNINGS_SHOWN)
                .toList();
    }

    private static SyncException explain(SQLException failure, QueryLimits limits) {
        String message = String.valueOf(failure.getMessage()).replaceFirst("^\\(conn=\\d+\\) ", "");
        return switch (failure.getErrorCode()) {
            case 1969, 3024 -> limits.timedOut();
            case 1142, 1143 -> QueryText.notGranted(message + ".");
            default -> QueryText.refused(message + ".");
        };
    }

    private static void stop(Connection connection) {
        try {
            connection.abort(Runnable::run);
        } catch (SQLException alreadyEnded) {
            // The server's own timeout ends whatever is left.
        }
    }

    private Session session(Connection connection) throws SQLException {
        return new Session(connection, new MySqlDialect(database, MySqlDatabase.flavor(connection)));
    }

    private Connection connect() {
        try {
            return requireNonNull(account).connect(Optional.of(database));
        } catch (SQLException failure) {
            throw MySqlErrors.diagnose(failure).toException("sign in for queries", String.valueOf(account));
        }
    }
}
