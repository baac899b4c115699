package io.spsync.sql.postgres;

import static io.spsync.testkit.store.Samples.failure;
import static org.assertj.core.api.Assertions.assertThat;

import io.spsync.core.ErrorCode;
import io.spsync.engine.RunOptions;
import io.spsync.engine.VerifyReport;
import io.spsync.sandbox.ColumnSpec;
import io.spsync.sandbox.SpList;
import io.spsync.sandbox.Values;
import io.spsync.testkit.store.JdbcFixture;
import io.spsync.testkit.store.TestPostgres;
import io.spsync.testkit.sync.Config;
import io.spsync.testkit.sync.Rig;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Views and comments among a user's own grants, views and changes. */
class PostgresReportingTest {
    @AutoClose
    private final JdbcFixture store = TestPostgres.newStore();

    @AutoClose
    private final Rig rig = new Rig(store).configure(Config::withViews);

    private final SpList projects = rig.site()
            .addList("Projects")
            .addColumn("Owner", ColumnSpec.person())
            .addColumn("Budget", ColumnSpec.number());

    @BeforeEach
    void addAnItem() {
        projects.add(Values.title("Bridge").people("Owner", rig.tenant().addPerson("Ana", "ana@contoso.com")));
    }

    @Test
    void grantsAndDependentViewsSurviveEverySchemaChange() {
        rig.run();
        store.execute("GRANT SELECT ON v_sales_projects TO pg_monitor;"
                + " CREATE VIEW report AS SELECT owner_display_name, budget FROM v_sales_projects");

        projects.retypeColumn("Budget", ColumnSpec.currency())
                .removeColumn("Owner")
                .addColumn("OwnerDisplayName", ColumnSpec.number());
        rig.run();
        rig.configure(config -> config.withViews().excluding("Budget")).run();

        assertThat(store.columns("v_sales_projects")).contains("budget_v2", "owner_display_name_2");
        assertThat(store.query("SELECT owner_display_name FROM report")).containsExactly((String) null);
        assertThat(store.query("SELECT has_table_privilege('pg_monitor', 'v_sales_projects', 'SELECT')"))
                .containsExactly("t");
        assertThat(failure(ErrorCode.DESTINATION_REFUSED, () -> rig.reset("Projects")))
                .hasMessageContaining("depends");
        assertThat(store.rows("report")).hasSize(1);
    }

    @Test
    void aReplacedColumnKeepsTheViewsGrantsAndWaitsForADependentView() {
        rig.configure(config -> config.withViews().replacingOnRetype()).run();
        store.execute(
                "GRANT SELECT ON v_sales_projects TO pg_monitor; CREATE VIEW report AS SELECT title FROM v_sales_projects");
        projects.retypeColumn("Budget", ColumnSpec.text()).edit(1, Values.of().text("Budget", "tbd"));

        assertThat(rig.failingRun()).hasMessageContaining("depends");
        assertThat(rig.row("sales_projects", 1).text("budget")).isEqualTo("tbd");
        store.execute("DROP VIEW report");
        rig.run();

        assertThat(rig.row("v_sales_projects", 1).text("budget")).isEqualTo("tbd");
        assertThat(store.query("SELECT has_table_privilege('pg_monitor', 'v_sales_projects', 'SELECT')"))
                .containsExactly("t");
    }

    @Test
    void aColumnThatIsDroppedAndComesBackKeepsItsPlaceInTheView() {
        rig.run();
        rig.configure(config -> config.withViews().excluding("Owner")).run();
        store.execute("ALTER TABLE sales_projects DROP COLUMN owner_user_id");
        rig.run();
        rig.configure(Config::withViews).run();
        assertThat(store.columns("v_sales_projects"))
                .endsWith("owner_user_id", "owner_display_name", "budget", "sp_item_url");
        assertThat(store.query("SELECT owner_display_name FROM v_sales_projects"))
                .containsExactly("Ana");
    }

    @Test
    void aViewThatWasMadeAgainWithOtherColumnsIsMendedAndKeepsItsGrants() {
        rig.run();
        List<String> columns = store.columns("v_sales_projects");
        store.execute(
                "DROP VIEW v_sales_projects; CREATE VIEW v_sales_projects AS SELECT title, 5 AS owner_display_name FROM sales_projects;"
                        + " GRANT SELECT ON v_sales_projects TO pg_monitor; GRANT SELECT (title) ON v_sales_projects TO pg_signal_backend");
        assertThat(rig.verify().lists().get(0).counts()).containsOnlyKeys(VerifyReport.Kind.SCHEMA);

        rig.repair();

        rig.assertVerifies();
        assertThat(store.columns("v_sales_projects")).isEqualTo(columns);
        assertThat(store.query("SELECT has_table_privilege('pg_monitor', 'v_sales_projects', 'SELECT')"
                        + " AND has_column_privilege('pg_signal_backend', 'v_sales_projects', 'title', 'SELECT')"
                        + " AND NOT has_table_privilege('pg_signal_backend', 'v_sales_projects', 'SELECT')"))
                .containsExactly("t");
    }

    @Test
    void aCurrencyThatWasSetToNanIsADifference() {
        projects.addColumn("Cost", ColumnSpec.currency());
        rig.run();
        store.execute("UPDATE sales_projects SET cost = 'NaN'");

        assertThat(rig.repair().lists().get(0).repaired()).isEqualTo(1);
        rig.assertVerifies();
    }

    @Test
    void aCommentOnAForkedColumnNamesItsSuccessor() {
        rig.run();
        projects.retypeColumn("Budget", ColumnSpec.currency());
        rig.run();

        assertThat(store.comments("sales_projects").get("budget"))
                .startsWith("No longer updated")
                .endsWith("Current values are in budget_v2.");
    }

    @Test
    void aRebuiltTableGetsItsViewAndCommentsBack() {
        rig.run();
        Map<String, String> comments = store.comments("sales_projects");
        store.execute("DROP TABLE sales_projects CASCADE");
        rig.run();
        assertThat(store.rows("v_sales_projects")).hasSize(1);
        assertThat(store.comments("sales_projects")).isEqualTo(comments);
    }

    @Test
    void onlyWhatChangedIsWritten() {
        rig.run();
        String versions = "SELECT xmin FROM pg_description WHERE objoid = 'sales_projects'::regclass"
                + " UNION ALL SELECT xmin FROM pg_rewrite WHERE ev_class = 'v_sales_projects'::regclass";
        List<String> before = store.query(versions);
        projects.describeColumn("Budget", "In euros");
        rig.run();
        assertThat(store.query(versions))
                .filteredOn(version -> !before.contains(version))
                .hasSize(1);

        store.execute("COMMENT ON TABLE sales_projects IS 'Mine'");
        rig.run();
        rig.run(new RunOptions(List.of(), true, false));
        assertThat(store.comments("sales_projects")).containsValue("Mine");
    }

    @Test
    void aUsersCommentStaysUntilTheyRemoveIt() {
        projects.addColumn("Stage", ColumnSpec.text()).addColumn("Region", ColumnSpec.text());
        rig.run();
        String extended = store.comments("sales_projects").get("stage") + " Ask Ana.";
        store.execute("COMMENT ON COLUMN sales_projects.stage IS '" + extended + "'");
        projects.describeColumn("Stage", "How far").describeColumn("Region", "Where");
        rig.run();
        assertThat(store.comments("sales_projects")).containsEntry("stage", extended);
        assertThat(store.comments("sales_projects").get("region")).startsWith("Where.");

        store.execute("COMMENT ON COLUMN sales_projects.stage IS NULL");
        rig.run(new RunOptions(List.of(), true, false));
        assertThat(store.comments("sales_projects").get("stage")).startsWith("How far.");
    }

    @Test
    void aRowThatCouldPassAPageIsRefusedBeforeTheListIsClaimed() {
        IntStream.range(0, 340).forEach(n -> projects.addColumn("Note" + n, ColumnSpec.text()));
        assertThat(rig.discover().lists().get(0).failure()).hasMessageContainingAll("8,160", "exclude_columns");
        assertThat(rig.failingRun()).hasMessageContaining("8,160");
        assertThat(store.tables()).doesNotContain("sales_projects");
        assertThat(rig.status()).isEmpty();
    }
}
