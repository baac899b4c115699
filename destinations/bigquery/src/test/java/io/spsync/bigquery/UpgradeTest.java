package io.spsync.bigquery;

import io.spsync.testkit.upgrade.Replay;
import io.spsync.testkit.upgrade.Upgrade;
import io.spsync.testkit.warehouse.WarehouseFixture;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class UpgradeTest {
    @Test
    void goesOnFromADatasetOfFormatOne() throws IOException, InterruptedException {
        FakeBigQuery fake = new FakeBigQuery();
        try (WarehouseFixture store = TestBigQuery.on(fake)) {
            Replay.send("bigquery.jsonl.gz", fake.options().get("connection").replaceFirst(".*endpoint=", ""));

            Upgrade.check(store);
        }
    }
}
