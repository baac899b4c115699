package io.spsync.sql;

import static org.assertj.core.api.Assertions.assertThat;

import io.spsync.testkit.store.JdbcFixture;
import io.spsync.testkit.store.TestPostgres;
import io.spsync.testkit.store.TestSqlite;
import io.spsync.testkit.sync.Rig;
import io.spsync.testkit.upgrade.Fixtures;
import io.spsync.testkit.upgrade.Upgrade;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class UpgradeTest {
    @Test
    void goesOnFromASqliteFileOfFormatOne(@TempDir Path folder) throws IOException {
        Fixtures.unzip("sqlite.zip.gz", folder);
        try (JdbcFixture store = TestSqlite.at(folder.resolve("sales.db"));
                Upgrade upgrade = new Upgrade(store)) {
            upgrade.goOn();

            assertWhatQueriesShow(store, upgrade.rig());
        }
    }

    @Test
    void goesOnFromAPostgresDumpOfFormatOneAndEmbedsOnlyWhatIsOwedOrNew() throws IOException {
        try (JdbcFixture store = TestPostgres.newVectorStore()) {
            store.execute("CREATE EXTENSION IF NOT EXISTS vector SCHEMA public");
            store.execute(String.join(
                    ";", Fixtures.statements("pgvector.sql", store.options().get("dataset_name"))));
            try (Upgrade upgrade = new Upgrade(store)) {
                upgrade.goOn();

                assertWhatQueriesShow(store, upgrade.rig());
                assertThat(upgrade.embedder().drain())
                        .containsExactlyInAnyOrder(
                                "Fabrikam Ltd",
                                "Northwind Traders",
                                "Long bridge",
                                "Canal",
                                "Order 1",
                                "Order 3",
                                "Order 4",
                                "Order 5");
                assertThat(upgrade.rig().row("sales_rf_is", 2).get("sp_embedding"))
                        .isEqualTo(upgrade.embedder().vectorOf("Tunnel"));
            }
        }
    }

    private static void assertWhatQueriesShow(JdbcFixture store, Rig rig) {
        assertThat(store.tables()).noneMatch(table -> table.contains("rfis"));
        assertThat(store.tables())
                .allSatisfy(table -> assertThat(store.rows(table).toString()).doesNotContain("DE02 1203", "DE89 3704"));

        assertThat(store.rows("v_sales_rf_is"))
                .map(row -> row.text("title") + " " + row.number("cost_v2") + " " + row.text("owner_display_name"))
                .containsExactly("Long bridge 150.0 Ana Ruiz", "Tunnel 200.0 null", "Canal 400.0 null");
        assertThat(store.rows("v_sales_rf_is"))
                .as("the view's column from before the fork")
                .map(row -> String.valueOf(row.decimal("cost")))
                .containsExactly("150.0000", "200.0000", "400.0000");
        assertThat(store.rows("v_sales_orders")).hasSize(4);
        assertThat(rig.row("sales_rf_is", 1).decimal("cost"))
                .as("the value from before the fork")
                .isEqualByComparingTo("100");
        assertThat(rig.row("sales_rf_is", 3).timestamp("sp_deleted_at")).isEqualTo("2026-01-05T10:01:00Z");

        assertThat(rig.rows("sales_rf_is__tags", 1))
                .map(row -> row.text("value"))
                .containsExactly("Glass");
        assertThat(rig.rows("sales_rf_is__reviewers", 1))
                .map(row -> rig.user(row.guid("user_id")).text("display_name"))
                .containsExactly("Ana Ruiz", "Ben Okafor");
        assertThat(rig.rows("sales_clients__history"))
                .map(row -> row.text("title"))
                .containsExactly("Northwind", "Northwind Traders", "Fabrikam", "Fabrikam Ltd");
        assertThat(rig.rows("sales_rf_is__permissions", 2))
                .map(row -> row.text("principal_name"))
                .contains("Sales Owners")
                .doesNotContain("Sales Members", "Sales Visitors");
        assertThat(rig.rows("sales_orders__permissions", 1))
                .map(row -> row.text("principal_name"))
                .contains("Sales Owners");
    }
}
