package io.spsync.duckdb;

import io.spsync.testkit.store.JdbcFixture;
import io.spsync.testkit.upgrade.Fixtures;
import io.spsync.testkit.upgrade.Upgrade;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class UpgradeTest {
    @Test
    void goesOnFromAFileOfFormatOne(@TempDir Path folder) throws IOException {
        Fixtures.unzip("duckdb.zip.gz", folder);
        Path file = folder.toRealPath().resolve("sales.duckdb");
        Map<String, String> options = Map.of("connection", file.toString(), "dataset_name", "sales");
        try (JdbcFixture store = new JdbcFixture("duckdb", options, folder, new DuckDbConformanceTest.Client(file))) {
            Upgrade.check(store);
        }
    }
}
