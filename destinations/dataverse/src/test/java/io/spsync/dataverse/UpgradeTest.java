package io.spsync.dataverse;

import io.spsync.testkit.upgrade.Replay;
import io.spsync.testkit.upgrade.Upgrade;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class UpgradeTest {
    @Test
    void goesOnFromAnEnvironmentOfFormatOne() throws IOException, InterruptedException {
        try (EnvironmentFixture store = EnvironmentFixture.on(new FakeEnvironment())) {
            Replay.send("dataverse.jsonl.gz", store.url());

            Upgrade.check(store);
        }
    }
}
