package io.spsync.duckdb;

import io.spsync.testkit.Conformance;
import io.spsync.testkit.store.JdbcClient;
import io.spsync.testkit.store.JdbcFixture;
import io.spsync.testkit.store.StoreFixture;
import io.spsync.testkit.sync.DependentViews;
import io.spsync.testkit.sync.MaskedFiles;
import io.spsync.testkit.sync.Rig;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DuckDbConformanceTest implements Conformance, DependentViews {
    @TempDir
    Path folder;

    @Test
    void theRunThatMasksAColumnLeavesItsClearValuesInNoFile(Rig rig) throws IOException {
        MaskedFiles.assertNoClearValueRemains(rig, folder);
    }

    @Override
    public StoreFixture newStore() {
        try {
            Path file = Files.createTempDirectory(folder, "store").toRealPath().resolve("sales.duckdb");
            return new JdbcFixture(
                    "duckdb", Map.of("connection", file.toString(), "dataset_name", "sales"), folder, new Client(file));
        } catch (IOException failed) {
            throw new UncheckedIOException(failed);
        }
    }

    /** A process may have one engine on a file, so the test's own SQL runs on the one that the destination uses. */
    static final class Client implements JdbcClient {
        private final Path file;
        private Instance instance;

        Client(Path file) {
            this.file = file;
        }

        @Override
        public Connection connect() throws SQLException {
            if (instance == null) {
                instance = Instance.acquire(file, false);
            }
            Connection connection = instance.connect();
            String schema = Instance.CATALOG + ".sales";
            try (Statement statement = connection.createStatement()) {
                statement.execute(
                        "CREATE SCHEMA IF NOT EXISTS " + schema + "; USE " + schema + "; SET TimeZone = 'UTC'");
            }
            return connection;
        }

        @Override
        public String listTables() {
            return "SELECT table_name FROM duckdb_tables() WHERE schema_name = 'sales'";
        }

        @Override
        public void removeData() throws IOException {
            if (instance != null) {
                instance.release();
            }
            Files.deleteIfExists(file);
        }
    }
}
