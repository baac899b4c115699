package io.spsync.sql.sqlite;

import static io.spsync.testkit.store.Samples.ITEMS;
import static io.spsync.testkit.store.Samples.commit;
import static io.spsync.testkit.store.Samples.items;
import static io.spsync.testkit.store.Samples.keys;
import static io.spsync.testkit.store.Samples.openWith;
import static org.assertj.core.api.Assertions.assertThat;

import io.spsync.core.destination.Destination;
import io.spsync.core.destination.Write;
import io.spsync.testkit.store.JdbcFixture;
import io.spsync.testkit.store.TestSqlite;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Statement;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The first run of a large site, where some lists read while others create their tables. */
class ManyTablesTest {
    private static final String COLUMNS =
            IntStream.range(0, 100).mapToObj(n -> "c" + n + " TEXT").collect(Collectors.joining(", "));

    @Test
    void readsGoOnWhileTheSchemaChangesFasterThanItCanBeLoaded(@TempDir Path folder) throws Exception {
        try (JdbcFixture store = TestSqlite.at(folder.resolve("copy.db"))) {
            Destination destination = openWith(store, ITEMS);
            commit(destination, Write.upsert(ITEMS, items(1, 2, "a")));
            AtomicBoolean done = new AtomicBoolean();
            CountDownLatch filled = new CountDownLatch(1);
            FutureTask<Boolean> creator = new FutureTask<>(() -> {
                try (Connection connection = store.connect();
                        Statement statement = connection.createStatement()) {
                    statement.executeUpdate("PRAGMA synchronous = OFF");
                    for (int n = 0; n < 500; n++) {
                        statement.executeUpdate("CREATE TABLE list" + n + " (" + COLUMNS + ")");
                    }
                    filled.countDown();
                    while (!done.get()) {
                        statement.executeUpdate("CREATE TABLE another (id); DROP TABLE another");
                    }
                    return true;
                } finally {
                    filled.countDown();
                }
            });
            new Thread(creator).start();
            filled.await();

            try {
                for (int round = 0; round < 5; round++) {
                    assertThat(destination.describe("list1")).isPresent();
                    assertThat(destination.state("")).isEmpty();
                    assertThat(destination.read(ITEMS, keys(1, 2))).isEqualTo(items(1, 2, "a"));
                    assertThat(store.openReadOnly().describe("absent")).isEmpty();
                }
            } finally {
                done.set(true);
                assertThat(creator.get()).isTrue();
            }
        }
    }
}
