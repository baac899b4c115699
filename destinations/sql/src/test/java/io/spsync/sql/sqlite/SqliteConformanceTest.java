package io.spsync.sql.sqlite;

import io.spsync.testkit.Conformance;
import io.spsync.testkit.store.StoreFixture;
import io.spsync.testkit.store.TestSqlite;
import io.spsync.testkit.sync.DependentViews;
import io.spsync.testkit.sync.MaskedFiles;
import io.spsync.testkit.sync.Rig;
import java.io.IOException;
import java.nio.file.Path;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SqliteConformanceTest implements Conformance, DependentViews {
    @TempDir
    Path folder;

    @Test
    void theRunThatMasksAColumnLeavesItsClearValuesInNoFile(Rig rig) throws IOException {
        MaskedFiles.assertNoClearValueRemains(rig, folder);
    }

    @Override
    public StoreFixture newStore() {
        return TestSqlite.at(folder.resolve(UUID.randomUUID() + ".db"));
    }
}
