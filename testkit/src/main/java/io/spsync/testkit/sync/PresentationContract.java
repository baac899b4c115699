package io.spsync.testkit.sync;

import static org.assertj.core.api.Assertions.assertThat;

import io.spsync.core.ErrorCode;
import io.spsync.core.destination.Capabilities;
import io.spsync.engine.RunReport;
import io.spsync.sandbox.ColumnSpec;
import io.spsync.sandbox.Principal;
import io.spsync.sandbox.SpList;
import io.spsync.sandbox.Values;
import io.spsync.testkit.store.Samples;
import io.spsync.testkit.store.StoreFixture;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Reporting views and comments follow SharePoint, on the kinds that declare them. */
public interface PresentationContract extends RetypeContract {
    @Test
    default void aViewShowsLiveRowsWithNamesAndFollowsItsList(Rig rig) {
        Principal ana = rig.tenant().addPerson("Ana Ruiz", "ana@contoso.com");
        SpList projects = rig.site()
                .addList("Projects")
                .addColumn("Owner", ColumnSpec.person())
                .addColumn("Budget", ColumnSpec.number());
        int kept =
                projects.add(Values.title("Bridge").by(ana).people("Owner", ana).number("Budget", 5));
        int deleted = projects.add(Values.title("Tunnel"));
        rig.configure(Config::withViews);
        if (rig.capabilities().reporting() == Capabilities.Reporting.NONE) {
            assertThat(Samples.failure(ErrorCode.CONFIG, rig::run)).hasMessageContaining("create_reporting_views");
            assertThat(rig.store().tables()).isEmpty();
            return;
        }
        assertThat(rig.run().lists()).extracting(RunReport.ListRun::view).containsExactly("v_sales_projects");

        projects.delete(deleted);
        projects.retypeColumn("Budget", ColumnSpec.currency()).addColumn("Helper", ColumnSpec.person());
        projects.edit(kept, Values.of().by(ana).number("Budget", 7));
        rig.run();

        assertThat(rig.rows("v_sales_projects")).singleElement().satisfies(row -> {
            assertThat(row.id("sp_item_id")).isEqualTo(kept);
            assertThat(List.of("sp_author", "sp_editor", "owner"))
                    .allMatch(person -> "Ana Ruiz".equals(row.text(person + "_display_name")));
            assertThat(row.get("helper_display_name")).isNull();
            assertThat(row.number("budget")).isEqualTo(7);
            assertThat(row.columns())
                    .containsAll(rig.store().columns("sales_projects"))
                    .contains("budget_v2");
        });

        rig.assertVerifies();

        rig.site().addList("Other");
        rig.configure(config -> config.withViews().list("Other"));
        assertThat(rig.run().warnings()).anyMatch(warning -> warning.contains("v_sales_projects now shows no rows"));
        assertThat(rig.rows("v_sales_projects")).isEmpty();
        assertThat(rig.liveIds("sales_projects")).containsExactly(kept);

        rig.reset("Projects");
        assertThat(rig.store().openReadOnly().describe("v_sales_projects")).isEmpty();
    }

    @Test
    default void commentsDescribeTablesAndColumnsAndFollowEdits(Rig rig) {
        if (rig.capabilities().reporting() != Capabilities.Reporting.VIEWS_AND_COMMENTS) {
            assertThat(rig.store().openReadOnly().comments()).isEmpty();
            return;
        }
        SpList clients = rig.site().addList("Clients", "Our clients");
        SpList projects = rig.site()
                .addList("Projects", "Live projects")
                .describe("What we're building")
                .addColumn("Client", "Customer", ColumnSpec.lookup(clients))
                .addColumn("Tags", ColumnSpec.multiChoice("Steel", "Béton"))
                .addColumn("Remark", ColumnSpec.text())
                .describeColumn("Client", "Who pays");
        rig.configure(config -> config.list("Projects")).run();

        Map<String, String> comments = rig.store().comments("sales_projects");
        assertThat(comments.get(StoreFixture.TABLE_ITSELF))
                .contains("Live projects", "Site: Sales", projects.url(), "genericList", "What we're building");
        assertThat(comments.get("client_id"))
                .contains("Who pays", "Customer", "Our clients")
                .containsIgnoringCase("lookup");
        assertThat(rig.store().comments("sales_projects__tags").get("value")).contains("Steel; Béton");

        projects.describeColumn("Client", "Who signs").removeColumn("Remark");
        rig.run();

        comments = rig.store().comments("sales_projects");
        assertThat(comments.get("client_value")).contains("Who signs").doesNotContain("Who pays");
        assertThat(comments.get("remark")).startsWith("No longer updated");
    }
}
