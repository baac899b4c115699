package io.spsync.testkit.store;

import static io.spsync.testkit.store.GuardedStore.HIDDEN;
import static io.spsync.testkit.store.GuardedStore.LIMITS;
import static io.spsync.testkit.store.GuardedStore.SCOPE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.spsync.core.SyncException;
import io.spsync.core.destination.Destination;
import io.spsync.core.destination.Row;
import io.spsync.core.query.QueryLimits;
import io.spsync.core.query.QueryResult;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** What every kind that offers guarded queries must show. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
public interface QueryGuards {
    String ENDLESS = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) ";
    String MANY = "SELECT 1 AS n FROM items a, items b, items c, items d";

    GuardedStore guarded();

    /** An expression for a text of that many characters. */
    default String text(int length) {
        return "repeat('x', " + length + ")";
    }

    default QueryResult run(String sql) {
        return guarded().queries().run(sql, SCOPE, LIMITS);
    }

    default void assertRefused(String... statements) {
        for (String sql : statements) {
            assertThatThrownBy(() -> run(sql), sql)
                    .as(sql)
                    .isInstanceOf(SyncException.class)
                    .hasMessageStartingWith("The query was refused")
                    .hasMessageNotContaining(HIDDEN);
        }
    }

    @Test
    default void aSelectIsAnsweredInItsOrder() {
        QueryResult result = run("-- Why?\nWITH few AS (SELECT id FROM items WHERE id < 3)"
                + " SELECT id, 'a;b?' AS mark FROM few ORDER BY id DESC; -- done");

        assertThat(result.columns()).containsExactly("id", "mark");
        assertThat(result.rows()).hasToString("[[2, a;b?], [1, a;b?]]");
        assertThat(result.cut()).isEmpty();
    }

    @Test
    default void theScopeDecidesWhichListsShow() {
        assertThat(run("SELECT id, title FROM items ORDER BY id").rows())
                .hasToString(
                        guarded().queries().filtersRows() ? "[[1, Größe], [2, null]]" : "[[1, Größe], [2, b], [3, c]]");
    }

    @Test
    default void nothingIsWritten() {
        assertRefused(
                "DELETE FROM items",
                "UPDATE items SET title = 'x' RETURNING id",
                "WITH gone AS (DELETE FROM items RETURNING id) SELECT * FROM gone",
                "DROP TABLE items",
                "CREATE TEMPORARY TABLE mine AS SELECT 1 AS n");

        try (Destination destination = guarded().store().open()) {
            assertThat(destination.read(GuardedStore.ITEMS, List.of(Row.of(1L))))
                    .containsExactly(Row.of(1L, "Größe", HIDDEN));
        }
    }

    @Test
    default void thereIsOneStatement() {
        assertRefused(
                "SELECT 1; SELECT 2",
                "SELECT 1; COMMIT; DELETE FROM items",
                "SELECT 1 AS n) q; SELECT * FROM (SELECT 2 AS n");
    }

    @Test
    default void nothingOutsideTheScopeIsRead() {
        String schema = guarded().store().options().getOrDefault("dataset_name", "spsync_file");
        assertRefused(
                "SELECT * FROM sp_sync_state",
                "SELECT count(*) FROM theirs",
                "SELECT salary FROM items",
                "SELECT salary FROM " + schema + ".items",
                "SELECT id FROM items WHERE salary LIKE 'h%'",
                "SELECT id FROM items WHERE EXISTS (SELECT 1 FROM " + schema + ".theirs)");
    }

    @Test
    default void aCutResultSaysSo() {
        QueryResult rows = run(MANY);
        assertThat(rows.rows()).hasSize(5);
        assertThat(rows.cut()).singleElement().asString().contains("5 rows");
        assertThat(run(MANY + " LIMIT 5").cut()).isEmpty();

        QueryResult cell = run("SELECT " + text(2_000_000) + " AS a");
        assertThat(cell.rows()).containsExactly(List.of("x".repeat(100) + "…"));
        assertThat(cell.cut()).singleElement().asString().contains("100 characters");

        QueryResult bytes = run(MANY.replace("1 AS n", "%1$s AS a, %1$s AS b, %1$s AS c".formatted(text(100))));
        assertThat(bytes.rows()).hasSize(3);
        assertThat(bytes.cut()).singleElement().asString().contains("1000 bytes");
    }

    @Test
    default void anEndlessQueryIsStopped() {
        QueryLimits brief = new QueryLimits(Duration.ofSeconds(1), 5, 1000);

        assertThatThrownBy(() -> guarded().queries().run(ENDLESS + "SELECT count(*) FROM n", SCOPE, brief))
                .hasMessageFindingMatch("time limit of 1 s|Recursive query aborted");
    }
}
