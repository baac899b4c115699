package io.spsync.sql.sqlite;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.spsync.testkit.store.GuardedStore;
import io.spsync.testkit.store.QueryGuards;
import io.spsync.testkit.store.TestSqlite;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SqliteQueriesTest implements QueryGuards {
    private Path folder;

    @AutoClose
    private GuardedStore guarded;

    @BeforeAll
    void fill(@TempDir Path temporary) {
        folder = temporary;
        guarded = new GuardedStore("sqlite", TestSqlite.at(folder.resolve("copy.db")));
    }

    @Override
    public GuardedStore guarded() {
        return guarded;
    }

    @Override
    public String text(int length) {
        return "printf('%.*c', " + length + ", 'x')";
    }

    @Test
    void filesExtensionsAndSettingsAreOutOfReach() {
        Path file = folder.resolve("other.db");
        assertRefused(
                "ATTACH '" + file + "' AS other",
                "VACUUM INTO '" + file + "'",
                "backup to " + file,
                "SELECT load_extension('" + file + "')",
                "PRAGMA query_only = OFF",
                "SELECT * FROM pragma_table_info('sp_sync_state')",
                "SELECT * FROM dbstat('spsync_file')",
                "SELECT * FROM spsync_file.sqlite_schema",
                "SELECT * FROM main.items");

        assertThat(file).doesNotExist();
        assertThat(run("SELECT value FROM json_each('[7]')").rows()).hasToString("[[7]]");
    }

    @Test
    void anUnknownNameInDoubleQuotesIsRefusedAndNotAddedUpAsText() {
        assertThat(List.of(
                        "SELECT sum(\"budget\") FROM items",
                        "SELECT count(*) FROM items WHERE \"deleted_at\" IS NULL",
                        "WITH t AS (SELECT \"Total cost\" AS n FROM items) SELECT n FROM t",
                        "SELECT id FROM items UNION SELECT (SELECT max(\"x\") FROM items)"))
                .allSatisfy(sql -> assertThatThrownBy(() -> run(sql)).hasMessageContaining("double quotes"));
        assertThat(run("WITH \"t\" AS (SELECT \"id\" AS \"Item id\", '\"x\"' AS q FROM \"items\" WHERE \"id\" = 1)"
                                + " SELECT \"Item id\" AS \"n\", q, rank() OVER (ORDER BY \"q\"), \"value\""
                                + " FROM t, json_each('[7]') WHERE \"n\" > 0 GROUP BY \"n\" ORDER BY \"n\"")
                        .rows())
                .hasToString("[[1, \"x\", 1, 7]]");
    }

    @Test
    void aValueCannotFillTheMemory() {
        assertThatThrownBy(() -> run(
                        "WITH RECURSIVE n(t) AS (SELECT 'x' UNION ALL SELECT t || t FROM n) SELECT count(*) FROM n"))
                .hasMessageContaining("too much memory");
    }

    @Test
    void endlessRowsAreCut() {
        assertThat(run(ENDLESS + "SELECT i FROM n").rows()).hasSize(5);
    }

    @Test
    void aWriterIsNotWaitedForAndItsCommitShowsAtOnce() throws SQLException {
        try (Connection writer = guarded.store().connect();
                Statement statement = writer.createStatement()) {
            statement.executeUpdate("BEGIN IMMEDIATE; UPDATE items SET title = 'new' WHERE id = 1");
            assertThat(run("SELECT title FROM items WHERE id = 1").rows()).hasToString("[[Größe]]");
            statement.executeUpdate("COMMIT");
            assertThat(run("SELECT title FROM items WHERE id = 1").rows()).hasToString("[[new]]");
            statement.executeUpdate("UPDATE items SET title = 'Größe' WHERE id = 1");
        }
    }
}
