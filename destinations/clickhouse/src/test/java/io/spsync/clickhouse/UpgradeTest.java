package io.spsync.clickhouse;

import io.spsync.testkit.upgrade.Fixtures;
import io.spsync.testkit.upgrade.Upgrade;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class UpgradeTest {
    @Test
    void goesOnFromADumpOfFormatOne() throws IOException {
        try (ClickHouseFixture store = new ClickHouseFixture()) {
            Fixtures.statements("clickhouse.sql", store.database()).forEach(store::send);

            Upgrade.check(store);
        }
    }
}
