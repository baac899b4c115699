package io.spsync.sql.postgres;

import static org.assertj.core.api.Assertions.assertThat;

import io.spsync.engine.ListSettings.Mask;
import io.spsync.sandbox.ColumnSpec;
import io.spsync.sandbox.Values;
import io.spsync.testkit.store.JdbcFixture;
import io.spsync.testkit.store.TestPostgres;
import io.spsync.testkit.sync.Config;
import io.spsync.testkit.sync.Rig;
import org.junit.jupiter.api.Test;

/** Whole runs, judged by what a reader of the tables can query besides them. */
class PostgresErasureTest {
    private static final String SAMPLES = "SELECT concat(most_common_vals::text, histogram_bounds::text) FROM pg_stats"
            + " WHERE schemaname = current_schema()";

    @Test
    void maskedAndExcludedValuesLeaveTheStatistics() {
        try (JdbcFixture store = TestPostgres.newStore();
                Rig rig = new Rig(store)) {
            rig.site()
                    .addList("Staff")
                    .addColumn("Account", ColumnSpec.text())
                    .addColumn("Diagnosis", ColumnSpec.text())
                    .generate(
                            5,
                            id -> Values.title("Ada")
                                    .text("Account", "confidential " + id)
                                    .text("Diagnosis", "asthma"));
            rig.configure(Config::withHistory).run();
            store.execute("ANALYZE sales_staff, sales_staff__history");
            assertThat(store.query(SAMPLES).toString()).contains("confidential", "asthma");

            rig.configure(config -> config.excluding("Diagnosis").withHistory().masking(Mask.HASH, "Account"))
                    .run();

            assertThat(store.query(SAMPLES).toString()).contains("Ada").doesNotContain("confidential", "asthma");
        }
    }
}
