package io.spsync.testkit.sync;

import static org.assertj.core.api.Assertions.assertThat;

import io.spsync.core.ErrorCode;
import io.spsync.core.SyncException;
import io.spsync.core.Timekeeper;
import io.spsync.core.destination.Destination;
import io.spsync.sandbox.ColumnSpec;
import io.spsync.sandbox.SpList;
import io.spsync.sandbox.Values;
import io.spsync.testkit.store.JdbcFixture;
import io.spsync.testkit.store.Samples;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

/** A report that keeps a transaction open, on an engine that queues other readers behind a waiting schema change. */
public interface OpenReportContract {
    /** Well below the minute that a write waits for a lock. */
    int READERS_PATIENCE_SECONDS = 30;

    JdbcFixture newStore();

    /** Selects a row for each session that waits for a lock on the store's tables or views. */
    String selectWaiting();

    /** Whether a comment needs a lock that a reader is in the way of. */
    boolean commentsWaitForReaders();

    @Test
    default void aNewColumnGivesWayToOtherReadersAndListsAndComesOnceTheReportEnds() throws SQLException {
        try (JdbcFixture store = newStore();
                Rig rig = new Rig(store)) {
            List<SpList> lists = List.of(rig.site().addList("Held"), rig.site().addList("Free"));
            lists.forEach(list -> list.add(Values.title("First")));
            rig.run();
            lists.forEach(list -> list.addColumn("Note", ColumnSpec.text())
                    .edit(1, Values.of().text("Note", "new")));

            SyncException failure = whileReportReads(store, "sales_held", rig::failingRun);

            assertThat(failure).hasMessageContainingAll("sales_held", "open transaction");
            assertThat(rig.time().sleeps()).as("pauses between tries").hasSize(3);
            assertThat(rig.row("sales_free", 1).get("note")).isEqualTo("new");
            rig.run();
            assertThat(rig.row("sales_held", 1).get("note")).isEqualTo("new");
        }
    }

    @Test
    default void dropsAndCommentsGiveWayToo() throws SQLException {
        try (JdbcFixture store = newStore();
                Rig rig = new Rig(store)) {
            rig.site().addList("Held").add(Values.title("First"));
            rig.configure(Config::withViews).run();
            Destination destination = store.open();

            assertGivesWay(
                    store,
                    "v_sales_held",
                    () -> destination.views().orElseThrow().drop("v_sales_held"));
            assertGivesWay(store, "sales_held", () -> destination.drop("sales_held"));
            if (commentsWaitForReaders()) {
                assertGivesWay(
                        store,
                        "sales_held",
                        () -> destination.comments().orElseThrow().put("sales_held", "Other", Map.of()));
            }
            assertThat(store.rows("v_sales_held")).hasSize(1);
        }
    }

    private void assertGivesWay(JdbcFixture store, String table, Runnable change) throws SQLException {
        assertThat(whileReportReads(store, table, () -> Samples.failure(ErrorCode.DESTINATION_UNAVAILABLE, change)))
                .hasMessageContaining("open transaction");
    }

    /** Asserts that a reader who queues behind the change is served while the report's transaction is still open. */
    private <T> T whileReportReads(JdbcFixture store, String table, Supplier<T> change) throws SQLException {
        try (Connection report = store.connect();
                Connection reader = store.connect()) {
            report.setAutoCommit(false);
            assertThat(count(report, table)).isOne();
            CompletableFuture<T> changing = CompletableFuture.supplyAsync(change, task -> new Thread(task).start());
            while (store.query(selectWaiting()).isEmpty() && !changing.isDone()) {
                Timekeeper.SYSTEM.sleep(Duration.ofMillis(20));
            }
            assertThat(count(reader, table)).isOne();
            return changing.join();
        }
    }

    private static long count(Connection connection, String table) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.setQueryTimeout(READERS_PATIENCE_SECONDS);
            try (ResultSet result = statement.executeQuery("SELECT count(*) FROM " + table)) {
                result.next();
                return result.getLong(1);
            }
        }
    }
}
