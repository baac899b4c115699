package io.spsync.sqlserver.standin;

import static org.assertj.core.api.Assertions.assertThat;

import io.spsync.sqltext.Sql;
import io.spsync.testkit.store.MaskedSql;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Carries out the statements of one connection on H2, keeping SQL Server's rules of scope. */
final class Executor implements AutoCloseable {
    private static final String STAGE = "#spsync_stage";
    private static final Pattern TRANSACTION =
            Pattern.compile("set implicit_transactions (on|off)(?: IF @@TRANCOUNT > 0 (COMMIT) TRAN)?");
    private static final Pattern COLUMNS_OF =
            Pattern.compile("(?s)sp_executesql N'SET FMTONLY ON SELECT \\* FROM (.*) '");
    private static final Pattern INSERT_BULK = Pattern.compile("(?s)INSERT BULK (\\[.*?]) \\(\\[.* with \\((.*)\\)");
    private static final Pattern BRACKETED = Pattern.compile("\\[((?:[^]]|]])*+)]");
    private static final Pattern APP_LOCK = Pattern.compile(
            "DECLARE @outcome int; EXEC @outcome = sys.sp_(get|release)applock"
                    + " @Resource = @P0\\s*(, @LockMode = 'Exclusive')?, @LockOwner = 'Session'(, @LockTimeout = 0)?; SELECT @outcome");

    private final StandIn server;
    private final Connection h2;
    private final Map<String, String> stagesByShape = new HashMap<>();
    private String stage = "tempdb.missing";
    private String bulkTarget = "";
    private boolean hasTurn;

    Executor(StandIn server) throws SQLException {
        this.server = server;
        this.h2 = server.h2();
    }

    /** What a statement gave: a result or a count, of which -1 is none. */
    record Outcome(int command, long count) {
        static final Outcome NOTHING = new Outcome(0, -1);
    }

    /** @param inCall whether it came through sp_executesql, whose settings and temporary tables end with it */
    Outcome run(String text, List<Object> values, boolean inCall, Reply reply) throws SQLException {
        String sql = text.strip();
        Matcher own = TRANSACTION.matcher(sql);
        if (own.matches()) {
            h2.setAutoCommit(own.group(1).equals("off"));
            return Outcome.NOTHING;
        }
        takeTurn();
        if (own.usePattern(COLUMNS_OF).matches()) {
            return execute("SELECT * FROM " + table(own.group(1).replace("''", "'")) + " WHERE 1 = 0", values, reply);
        }
        if (sql.startsWith("select collation_name")) {
            return execute("SELECT 1 WHERE 1 = 0", values, reply);
        }
        if (own.usePattern(INSERT_BULK).matches()) {
            assertThat(own.group(2)).matches("CHECK_CONSTRAINTS, FIRE_TRIGGERS, KEEP_NULLS, ROWS_PER_BATCH = \\d+");
            bulkTarget = table(own.group(1));
            return Outcome.NOTHING;
        }
        MaskedSql masked = MaskedSql.of(sql);
        Grammar.check(masked.shape());
        if (sql.startsWith("SET ") || sql.matches("(CREATE TABLE|DROP TABLE IF EXISTS) " + STAGE + ".*")) {
            assertThat(inCall).as("lost at the end of sp_executesql").isFalse();
            return sql.startsWith("SET ") ? Outcome.NOTHING : changeStage(sql);
        }
        if (own.usePattern(APP_LOCK).matches()) {
            boolean done = own.group(1).equals("get")
                    ? server.locks().computeIfAbsent(values.get(0), name -> this) == this
                    : server.locks().remove(values.get(0), this);
            return execute("SELECT " + (done ? 0 : -1), List.of(), reply);
        }
        if (sql.matches("EXEC sys.sp_(add|update)extendedproperty .*")) {
            return describe(sql.contains("sp_add"), values, reply);
        }
        if (sql.startsWith("EXEC sys.sp_rename ")) {
            return rename((String) values.get(0), (String) values.get(1), sql.endsWith(", 'COLUMN'"), reply);
        }
        String translated = masked.restore(Translation.toH2(masked.text()).replace(STAGE, stage));
        return execute(
                translated.replace("SERVERPROPERTY('EngineEdition')", String.valueOf(server.edition())), values, reply);
    }

    /** Dates and GUIDs come as text, which H2 converts as SQL Server does. */
    Outcome load(Request.Bulk bulk) throws SQLException {
        assertThat(bulk.rows()).as("a bulk copy's rows").isNotEmpty();
        takeTurn();
        String columns = bulk.columns().stream().map(Sql::quote).collect(Collectors.joining(", "));
        try (PreparedStatement insert = h2.prepareStatement("INSERT INTO " + bulkTarget + " (" + columns + ") VALUES ("
                + Sql.repeat("?", bulk.columns().size()) + ")")) {
            for (Object[] row : bulk.rows()) {
                for (int i = 0; i < row.length; i++) {
                    insert.setObject(i + 1, row[i]);
                }
                insert.execute();
            }
        }
        return new Outcome(Reply.UPDATE, bulk.rows().size());
    }

    /** As XACT_ABORT has it. */
    void fail() throws SQLException {
        h2.rollback();
        endTurn();
    }

    void afterRequest() throws SQLException {
        if (h2.getAutoCommit()) {
            endTurn();
        }
    }

    @Override
    public void close() throws SQLException {
        server.locks().values().removeIf(holder -> holder == this);
        try {
            h2.close();
        } finally {
            endTurn();
        }
    }

    /** From a name in brackets. */
    private String table(String name) {
        return name.equals("[" + STAGE + "]")
                ? stage
                : BRACKETED
                        .matcher(name)
                        .replaceAll(part ->
                                Matcher.quoteReplacement(Sql.quote(part.group(1).replace("]]", "]"))));
    }

    /** H2's DDL would commit, so another connection makes the table, and it is emptied rather than dropped. */
    private Outcome changeStage(String sql) throws SQLException {
        if (sql.startsWith("DROP")) {
            stage = "tempdb.missing";
            return Outcome.NOTHING;
        }
        assertThat(stage).as("a temporary table of that name").isEqualTo("tempdb.missing");
        assertThat(sql).as("text keys under tempdb's collation").doesNotContainPattern("nvarchar\\(\\w+\\) NOT NULL");
        if (!stagesByShape.containsKey(sql)) {
            String name = "tempdb.stage_" + UUID.randomUUID().toString().replace("-", "");
            try (Connection other = server.h2();
                    Statement statement = other.createStatement()) {
                statement.execute(Translation.toH2(sql).replace(STAGE, name));
            }
            stagesByShape.put(sql, name);
        }
        stage = stagesByShape.get(sql);
        execute("DELETE FROM " + stage, List.of(), new Reply());
        return Outcome.NOTHING;
    }

    /** The old name is quoted and has all its parts, and the new one is taken as it stands. */
    private Outcome rename(String from, String to, boolean column, Reply reply) throws SQLException {
        assertThat(from).matches("\"[^\"]+\"(\\.\"[^\"]+\"){" + (column ? 2 : 1) + "}");
        int last = from.lastIndexOf(".\"");
        String what =
                column ? from.substring(0, last) + " RENAME COLUMN " + from.substring(last + 1) : from + " RENAME";
        return execute("ALTER TABLE " + what + " TO " + Sql.quote(to), List.of(), reply);
    }

    /** Adding a property that is there fails, as does updating one that is not. */
    private Outcome describe(boolean adds, List<Object> values, Reply reply) throws SQLException {
        String column = "COALESCE((SELECT column_id FROM sys.columns WHERE object_id = ?2 AND name = ?3), 0)";
        Outcome outcome = execute(
                adds
                        ? "INSERT INTO sys.extended_properties VALUES (1, ?2, " + column + ", 'MS_Description', ?1)"
                        : "UPDATE sys.extended_properties SET value = ?1 WHERE major_id = ?2 AND minor_id = " + column,
                List.of(values.get(0), values.get(2), values.size() > 3 ? values.get(3) : ""),
                reply);
        assertThat(outcome.count()).isOne();
        return Outcome.NOTHING;
    }

    private Outcome execute(String sql, List<Object> values, Reply reply) throws SQLException {
        try (PreparedStatement statement = h2.prepareStatement(sql)) {
            for (int i = 0; i < values.size(); i++) {
                statement.setObject(i + 1, values.get(i));
            }
            // The driver treats the count of an INSERT unlike the others.
            int change = sql.startsWith("INSERT") ? Reply.INSERT : Reply.UPDATE;
            return statement.execute()
                    ? new Outcome(Reply.SELECT, reply.rows(statement.getResultSet()))
                    : new Outcome(change, statement.getUpdateCount());
        }
    }

    private void takeTurn() {
        if (!hasTurn) {
            server.turn().acquireUninterruptibly();
            hasTurn = true;
        }
    }

    private void endTurn() {
        if (hasTurn) {
            hasTurn = false;
            server.turn().release();
        }
    }
}
