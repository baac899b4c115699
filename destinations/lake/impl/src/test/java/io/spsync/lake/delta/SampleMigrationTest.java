package io.spsync.lake.delta;

import static org.assertj.core.api.Assertions.assertThat;

import io.spsync.engine.ListSettings;
import io.spsync.engine.Migration;
import io.spsync.engine.MigrationReport;
import io.spsync.lake.storage.TestStorage;
import io.spsync.sandbox.ColumnSpec;
import io.spsync.sandbox.SampleCompany;
import io.spsync.sandbox.Values;
import io.spsync.testkit.store.StoreFixture;
import io.spsync.testkit.store.TestPostgres;
import io.spsync.testkit.store.TestSqlite;
import io.spsync.testkit.sync.Config;
import io.spsync.testkit.sync.Moves;
import io.spsync.testkit.sync.Rig;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The sample company's way from a laptop over a server to a lake, with all that a first load could not get again. */
class SampleMigrationTest {
    private static final List<String> KEPT = List.of(
            "sales_orders",
            "sales_projects",
            "hr_employees",
            "hr_employees__skills",
            "hr_employees__history",
            "sp_users");

    @Test
    void itMovesFromSqliteToPostgresToDeltaAndVerifiesAtEachStop(@TempDir Path folder) {
        try (StoreFixture sqlite = TestSqlite.at(folder.resolve("copy.db"));
                StoreFixture postgres = TestPostgres.newStore();
                StoreFixture delta = DeltaUser.fixture(TestStorage.local());
                Rig rig = new Rig(sqlite)) {
            SampleCompany company = rig.useSampleCompany();
            rig.use(new Config(rig.replication())
                    .withHistory()
                    .masking(ListSettings.Mask.HASH, "Salary")
                    .replication());
            rig.run();
            company.applyDaysEdits();
            company.sales().list("Projects").retypeColumn("Budget", ColumnSpec.number());
            assertThat(rig.run().lists()).anyMatch(list -> list.deleted() > 0);
            rig.assertVerifies();

            move(rig, postgres, company);
            move(rig, delta, company);

            assertThat(rig.rows("sales_projects")).anyMatch(row -> row.get("budget") != null);
            assertThat(rig.rows("sp_sync_events"))
                    .filteredOn(row -> "migrate".equals(row.get("kind")))
                    .hasSize(2);
        }
    }

    private static void move(Rig rig, StoreFixture target, SampleCompany company) {
        StoreFixture source = rig.store();
        rig.server().log().clear();

        MigrationReport report = Moves.migrate(rig, source, target, Migration.of(rig.replication()));

        assertThat(rig.server().log().entries()).isEmpty();
        assertThat(report.losses()).isEmpty();
        for (String table : KEPT) {
            assertThat(target.rows(table)).as(table).isNotEmpty().hasSameSizeAs(source.rows(table));
        }
        rig.writeTo(target).assertVerifies();
        rig.server().log().clear();
        assertThat(rig.run().lists()).allMatch(list -> list.added() + list.changed() + list.deleted() == 0);
        assertThat(Moves.fullReads(rig)).isZero();
        company.sales().list("Projects").add(Values.title("After the move"));
        assertThat(rig.run().lists()).filteredOn(list -> list.added() == 1).hasSize(1);
    }
}
