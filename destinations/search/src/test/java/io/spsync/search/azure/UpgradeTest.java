package io.spsync.search.azure;

import io.spsync.testkit.store.TestSqlite;
import io.spsync.testkit.upgrade.Fixtures;
import io.spsync.testkit.upgrade.Replay;
import io.spsync.testkit.upgrade.Upgrade;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class UpgradeTest {
    @Test
    void goesOnFromIndexesAndASeparateStateOfFormatOne(@TempDir Path folder) throws IOException, InterruptedException {
        FakeService fake = new FakeService();
        try (SearchFixture store = SearchFixture.on(fake, folder)) {
            Replay.send("azure_ai_search.jsonl.gz", store.url());
            fake.time.sleep(fake.delay);
            Fixtures.unzip("azure_ai_search-state.zip.gz", folder);
            Files.move(folder.resolve("state.db"), store.stateFile());
            // The state names its service, whose port differs each time.
            TestSqlite.at(store.stateFile())
                    .execute("UPDATE sp_sync_state SET state_value = '" + store.url()
                            + "/' WHERE state_value LIKE 'http://127.0.0.1:%'");

            Upgrade.check(store);
        }
    }
}
