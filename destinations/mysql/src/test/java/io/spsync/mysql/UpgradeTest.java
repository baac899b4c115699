package io.spsync.mysql;

import io.spsync.testkit.store.JdbcFixture;
import io.spsync.testkit.store.TestMySql;
import io.spsync.testkit.upgrade.Fixtures;
import io.spsync.testkit.upgrade.Upgrade;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class UpgradeTest {
    @Test
    void goesOnFromADumpOfFormatOne() throws IOException {
        try (JdbcFixture store = TestMySql.MYSQL.newStore()) {
            Fixtures.statements("mysql.sql", store.options().get("dataset_name"))
                    .forEach(store::execute);

            Upgrade.check(store);
        }
    }
}
