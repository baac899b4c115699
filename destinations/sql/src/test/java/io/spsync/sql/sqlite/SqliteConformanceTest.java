package io.spsync.sql.sqlite;

import io.spsync.testkit.Conformance;
import io.spsync.testkit.store.StoreFixture;
import io.spsync.testkit.store.TestSqlite;
import io.spsync.testkit.sync.DependentViews;
import java.nio.file.Path;
import java.util.UUID;
import org.junit.jupiter.api.io.TempDir;

class SqliteConformanceTest implements Conformance, DependentViews {
    @TempDir
    Path folder;

    @Override
    public StoreFixture newStore() {
        return TestSqlite.at(folder.resolve(UUID.randomUUID() + ".db"));
    }
}
