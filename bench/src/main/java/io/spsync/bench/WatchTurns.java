package io.spsync.bench;

import io.spsync.sandbox.SandboxServer;
import io.spsync.sandbox.SpList;
import io.spsync.sandbox.Values;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** How long a change in a small list takes to arrive while long lists have their first read. */
final class WatchTurns {
    private static final Duration INTERVAL = Duration.ofSeconds(Integer.getInteger("interval", 10));
    private static final Duration LATENCY = Duration.ofMillis(300);
    private static final Duration LOOK_EVERY = Duration.ofMillis(100);
    private static final int EDITS = 3;

    private WatchTurns() {}

    static void measure() throws Exception {
        measure(1);
        measure(12);
    }

    private static void measure(int longLists) throws Exception {
        Workload work = new Workload(1);
        List<String> lists = new ArrayList<>();
        for (int n = 0; n < longLists; n++) {
            lists.add(work.addOrders("Long" + n, Bench.ITEMS).name());
        }
        SpList notes = work.site().addList("Notes");
        notes.add(Values.title("Edit 0"));
        lists.add(notes.name());
        Store store = Store.onDisk("sqlite");
        store.empty();
        try (SandboxServer server = SandboxServer.start(work.site().tenant()).latency(LATENCY)) {
            Product product = Product.of(server.graphUrl(), work.site(), store, lists.toArray(String[]::new));
            product.spsync("run", "--list", notes.name());
            Process watch = product.watch(INTERVAL);
            try (Connection copy = DriverManager.getConnection("jdbc:sqlite:" + Bench.SCRATCH.resolve("sqlite/copy"))) {
                double longest = 0;
                // The first edit waits for the process to start. Each later one just misses the list's turn.
                for (int edit = 1; edit <= EDITS + 1; edit++) {
                    String title = "Edit " + edit;
                    double delay = new Trial(() -> notes.edit(1, Values.title(title)), () -> await(copy, watch, title))
                            .seconds();
                    longest = edit == 1 ? 0 : Math.max(longest, delay);
                }
                if (finds(copy, "SELECT 1 FROM sp_lists WHERE internal_name LIKE 'Long%' AND row_count > 0")) {
                    throw new IllegalStateException("A long list was read to its end before the last edit arrived");
                }
                Bench.ratio(
                        "Longest delay of a change while " + longLists + " x " + Bench.ITEMS
                                + " items are first read / the interval",
                        longest,
                        (double) INTERVAL.toSeconds());
            } finally {
                watch.destroy();
                watch.waitFor();
            }
        }
    }

    private static void await(Connection copy, Process watch, String title) throws SQLException, InterruptedException {
        String table;
        try (Statement statement = copy.createStatement();
                ResultSet result =
                        statement.executeQuery("SELECT table_name FROM sp_lists WHERE internal_name = 'Notes'")) {
            result.next();
            table = result.getString(1);
        }
        while (!finds(copy, "SELECT 1 FROM " + table + " WHERE title = '" + title + "'")) {
            if (!watch.isAlive()) {
                throw new IllegalStateException("watch ended with " + watch.exitValue());
            }
            Thread.sleep(LOOK_EVERY.toMillis());
        }
    }

    private static boolean finds(Connection copy, String sql) throws SQLException {
        try (Statement statement = copy.createStatement();
                ResultSet result = statement.executeQuery(sql)) {
            return result.next();
        }
    }
}
