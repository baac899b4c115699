package io.spsync.lance;

import io.spsync.testkit.upgrade.Fixtures;
import io.spsync.testkit.upgrade.Upgrade;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class UpgradeTest {
    @Test
    void goesOnFromAFolderOfFormatOne(@TempDir Path scratch) throws IOException {
        try (LanceFixture store = new LanceFixture(scratch)) {
            Fixtures.unzip("lancedb.zip.gz", store.folder());

            Upgrade.check(store);
        }
    }
}
