package io.spsync.sql.sqlite;

import static java.util.stream.Collectors.joining;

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
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.regex.Pattern;
import org.sqlite.ProgressHandler;
import org.sqlite.SQLiteConnection;
import org.sqlite.SQLiteErrorCode;
import org.sqlite.SQLiteLimits;

/**
 * The driver has no authorizer, so a query is compiled twice. First it must compile as a view in a database that has
 * only empty tables of the scope, which proves that it is one SELECT and names nothing else. Then it runs where the
 * same names are views of the file.
 */
record SqliteQueries(SqliteDatabase database) implements GuardedQueries {
    private static final String VIEW = "CREATE VIEW spsync_query AS ";
    private static final Pattern BLANK = Pattern.compile("(?s)(?:[\\s;]++|--[^\\n]*+|/\\*.*?\\*/)*+");
    private static final int MEMORY_BYTES = 1 << 30;
    private static final int VALUE_BYTES = 16 << 20;
    private static final int STEPS_BETWEEN_CHECKS = 100;

    /** @param size how many instructions its program has */
    private record Compiled(String select, int size) {}

    @Override
    public String dialect() {
        return "SQLite. Timestamps are text such as 2026-03-01T08:30:00.000Z, and dates such as 2026-03-01."
                + " Booleans are 0 and 1. Dividing integers drops the fraction, and whole amounts are integers.";
    }

    @Override
    public QueryResult run(String sql, QueryScope scope, QueryLimits limits) {
        AtomicBoolean stopped = new AtomicBoolean();
        return QueryDeadline.within(
                limits,
                () -> {
                    try {
                        List<QueryScope.Shown> tables = scope.mentionedIn(sql);
                        Compiled query = compile(QueryText.unterminated(sql), tables);
                        return read(query, new QueryScope(tables, scope.sourceColumn()), limits, stopped);
                    } catch (SQLException failure) {
                        throw (failure.getErrorCode() & 0xff) == SQLiteErrorCode.SQLITE_TOOBIG.code
                                ? QueryLimits.tooLarge()
                                : QueryText.refused(failure.getMessage());
                    }
                },
                () -> stopped.set(true));
    }

    private static Compiled compile(String sql, List<QueryScope.Shown> tables) throws SQLException {
        try (SQLiteConnection connection = inMemory()) {
            Session session = new Session(connection, new SqliteDialect());
            for (QueryScope.Shown table : tables) {
                session.set("CREATE TABLE " + Sql.quote(table.name())
                        + table.columnNames().stream().map(Sql::quote).collect(joining(", ", " (", ")")));
            }
            // SQLite compiles only the first statement of a text, and stores just that one.
            try (PreparedStatement create = connection.prepareStatement(VIEW + sql)) {
                create.execute();
            }
            String select = storedSelect(session);
            if (!sql.startsWith(select)
                    || !BLANK.matcher(sql.substring(select.length())).matches()) {
                throw QueryText.severalStatements();
            }
            List<String> program = program(connection, "SELECT * FROM spsync_query");
            // Other virtual tables, such as dbstat and the pragmas, reach every attached file.
            List<String> allowed = program(connection, "SELECT * FROM json_each('1'), json_tree('1')");
            if (program.stream().anyMatch(step -> step.startsWith("VOpen") && !allowed.contains(step))) {
                throw QueryText.refused("of the table functions, only json_each and json_tree may be used.");
            }
            if (select.contains("\"") && quotesAnUnknownName(session, select)) {
                throw QueryText.refused("a name in double quotes is no column. Text goes in single quotes.");
            }
            return new Compiled(select, program.size());
        }
    }

    private static String storedSelect(Session session) throws SQLException {
        return session.list(Sql.of("SELECT sql FROM sqlite_schema WHERE type = 'view'"), row -> row.getString(1))
                .get(0)
                .substring(VIEW.length());
    }

    /**
     * SQLite takes an unknown name in double quotes for a text, whose sum is 0, and the driver cannot turn that off.
     * Renaming any column makes SQLite give each such text in a view single quotes.
     */
    private static boolean quotesAnUnknownName(Session session, String select) throws SQLException {
        session.set("CREATE TABLE spsync_scratch (a)");
        session.set("ALTER TABLE spsync_scratch RENAME COLUMN a TO b");
        return !storedSelect(session).equals(select);
    }

    /** Each instruction's opcode, and the operand that tells one virtual table from another. */
    private static List<String> program(Connection connection, String select) throws SQLException {
        List<String> steps = new ArrayList<>();
        try (PreparedStatement explain = connection.prepareStatement("EXPLAIN " + select);
                ResultSet step = explain.executeQuery()) {
            while (step.next()) {
                steps.add(step.getString(2) + " " + step.getString(6));
            }
        }
        return steps;
    }

    private QueryResult read(Compiled query, QueryScope scope, QueryLimits limits, AtomicBoolean stopped)
            throws SQLException {
        try (SQLiteConnection connection = inMemory()) {
            Session session = new Session(connection, new SqliteDialect());
            session.set("PRAGMA temp_store = FILE");
            // A truly read-only connection would leave the -wal and -shm files behind.
            session.execute(Sql.of("ATTACH ? AS spsync_file", database.uri() + "?mode=rw"));
            for (QueryScope.Shown table : scope.tables()) {
                session.set("CREATE TEMP VIEW " + Sql.quote(table.name()) + " AS "
                        + QueryText.select(scope, table, "spsync_file"));
            }
            session.set("PRAGMA query_only = ON");
            // This build keeps no count of its memory. An instruction holds one value, so their sizes bound it.
            connection.setLimit(SQLiteLimits.SQLITE_LIMIT_LENGTH, Math.min(VALUE_BYTES, MEMORY_BYTES / query.size()));
            ProgressHandler.setHandler(connection, STEPS_BETWEEN_CHECKS, new ProgressHandler() {
                @Override
                protected int progress() {
                    return stopped.get() ? 1 : 0;
                }
            });
            return SqliteDatabase.inSnapshot(session, inSnapshot -> {
                try (PreparedStatement statement = connection.prepareStatement(query.select());
                        ResultSet result = statement.executeQuery()) {
                    QueryRows rows = new QueryRows(limits);
                    rows.add(result);
                    return rows.result(List.of());
                }
            });
        }
    }

    private static SQLiteConnection inMemory() throws SQLException {
        SQLiteConnection connection =
                SqliteDatabase.config().createConnection("jdbc:sqlite::memory:").unwrap(SQLiteConnection.class);
        connection.setLimit(SQLiteLimits.SQLITE_LIMIT_VDBE_OP, 50_000);
        connection.setLimit(SQLiteLimits.SQLITE_LIMIT_LIKE_PATTERN_LENGTH, 1000);
        return connection;
    }
}
