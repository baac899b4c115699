package io.spsync.duckdb;

import static io.spsync.testkit.store.GuardedStore.LIMITS;
import static io.spsync.testkit.store.GuardedStore.SCOPE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.spsync.core.destination.Destination;
import io.spsync.core.destination.DestinationSettings;
import io.spsync.core.query.QueryResult;
import io.spsync.testkit.store.GuardedStore;
import io.spsync.testkit.store.JdbcFixture;
import io.spsync.testkit.store.LockHolder;
import io.spsync.testkit.store.QueryGuards;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DuckDbQueriesTest implements QueryGuards {
    private Path folder;

    @AutoClose
    private GuardedStore guarded;

    @BeforeAll
    void fill(@TempDir Path temporary) throws IOException {
        folder = temporary.toRealPath();
        Path file = folder.resolve("copy.duckdb");
        guarded = new GuardedStore(
                "duckdb",
                new JdbcFixture(
                        "duckdb",
                        Map.of("connection", file.toString(), "dataset_name", "sales"),
                        folder,
                        new DuckDbConformanceTest.Client(file)));
    }

    @Override
    public GuardedStore guarded() {
        return guarded;
    }

    /** Without a process for each statement, which would take most of the tests' time. */
    @Override
    public QueryResult run(String sql) {
        try (QuerySnapshot snapshot = new QuerySnapshot(folder)) {
            return snapshot.run(new QueryProcess.Request(file(), "sales", sql, SCOPE, LIMITS));
        } catch (SQLException failure) {
            throw new AssertionError(failure);
        }
    }

    @Test
    void filesExtensionsAndSettingsAreOutOfReach() throws IOException {
        Path file = Files.writeString(folder.resolve("file.csv"), "a\n" + GuardedStore.HIDDEN);
        assertRefused(
                "SELECT * FROM read_text('" + file + "')",
                "SELECT * FROM '" + file + "'",
                "SUMMARIZE '" + file + "'",
                "COPY items TO '" + file + "'",
                "ATTACH '" + file() + "' AS again",
                "LOAD '" + file + "'",
                "SET enable_external_access = true",
                "SELECT (SELECT count(*) FROM enable_logging())",
                "SELECT * FROM query('SELECT 1')");

        assertThat(file).content().endsWith(GuardedStore.HIDDEN);
    }

    @Test
    void aProcessAnswersAndLeavesTheFileFree() {
        String sql =
                "SELECT title, TIMESTAMPTZ '2020-03-01 00:30:00+01', 1.5::DECIMAL(19, 4), sum(id), [1, 2], DATE '2020-03-01'"
                        + " FROM items WHERE id = 1 GROUP BY 1";

        assertThat(guarded.queries().run(sql, SCOPE, LIMITS).rows())
                .hasToString("[[Größe, 2020-02-29T23:30:00Z, 1.5000, 1, [1, 2], 2020-03-01]]");
        guarded.store().open().close();
    }

    @Test
    void valuesCannotFillTheMemory() {
        // The first value alone is past the limit, so the process ends before it has written gigabytes.
        String sql = "SELECT max(length(repeat(i::VARCHAR, 4000000000))) FROM range(6) t(i)";

        assertThatThrownBy(() -> guarded.queries().run(sql, SCOPE, LIMITS)).hasMessageContaining("too much memory");
    }

    @Test
    void aWriterWaitsForAReaderOfSpsyncsOwn() throws Exception {
        Files.writeString(Path.of(file() + ".lock"), "");
        CompletableFuture<Void> written;
        try (Destination reader =
                new DuckDbFactory().open(new DestinationSettings(guarded.store().options(), folder, true))) {
            written = CompletableFuture.runAsync(() -> {
                try (LockHolder writer =
                        new LockHolder("duckdb", guarded.store().options(), "list")) {
                    assertThat(Path.of(file())).exists();
                } catch (IOException failure) {
                    throw new UncheckedIOException(failure);
                }
            });
            assertThatThrownBy(() -> written.get(4, TimeUnit.SECONDS)).isInstanceOf(TimeoutException.class);
        }
        written.get();
    }

    private String file() {
        return guarded.store().options().get("connection");
    }
}
