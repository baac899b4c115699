package io.spsync.app.desktop;

import static org.assertj.core.api.Assertions.assertThat;

import io.spsync.sandbox.ColumnSpec;
import io.spsync.sandbox.Site;
import io.spsync.sandbox.Values;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** More sites than one page shows. {@code -Dspsync.sites=300} gives 1,200 lists. */
class ManySitesPagesTest {
    private static final int SITES = Integer.getInteger("spsync.sites", 30);

    @RegisterExtension
    final AppFixture app = new AppFixture();

    static List<Site> addSites(AppFixture app, int count) {
        List<Site> sites = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            Site site = app.tenant.addSite("/sites/proj-" + (100 + i), "Project <i>" + (100 + i), ZoneId.of("UTC"));
            for (String list : List.of("Risks", "Tasks", "Costs", "Notes")) {
                site.addList(list).addColumn("Score", ColumnSpec.number()).add(Values.title(list + i));
            }
            sites.add(site);
        }
        return sites;
    }

    static Visitor run(AppFixture app) {
        return AppFixture.finish(
                app.open("name: sales\ndestination: {kind: sqlite, connection: ../copies/sales.db}\nsites:\n"
                                + "- match: https://" + app.tenant.host()
                                + "/sites/proj-*\n  prefix: proj\n  time_zone: UTC\n")
                        .press("Save and run"),
                1);
    }

    @Test
    void showsALineForEachTableWithTroubleFirstAndRetiresASite() {
        List<Site> sites = addSites(app, SITES);
        Site odd = sites.get(7);
        Site locked = sites.get(SITES - 1);
        odd.list("Risks").addColumn("Extra", ColumnSpec.text());
        Visitor visitor = run(app);
        assertThat(visitor.findAll("#outcome tbody tr")).hasSize(4);
        assertThat(visitor.find("#outcome tbody tr").text())
                .contains(SITES + " sites")
                .endsWith(SITES + " 0 0");

        visitor.press("Sites")
                .press("How the sites differ")
                .press("Compare the sites")
                .await("Unlike most: 1 of " + SITES);
        assertThat(visitor.find("#lines").text()).contains("Risks: the column Extra is extra.", odd.url());

        locked.lock();
        AppFixture.finish(visitor.press("Run now"), 2);
        assertThat(visitor.press("Lists").findAll("#lines tr")).hasSize(4);
        assertThat(visitor.find("#lines tr").text()).contains("Failed: 1 of " + SITES);
        assertThat(visitor.press(SITES + " sites").findAll("#lines tr")).hasSize(25);
        assertThat(visitor.find("#lines tr").text()).contains(locked.url(), "Failed");
        assertThat(visitor.press("Next").find("#lines").text())
                .contains(sites.get(25).url())
                .doesNotContain("Failed");
        assertThat(visitor.fill("q", "PROJ-107").press("Find").find("#lines").children())
                .hasSize(1);
        assertThat(visitor.fill("q", "\"><b>").press("Find").text()).contains("No list matches");

        assertThat(visitor.press("Sites").find("#lines li").text()).contains("Project <i>", locked.url());
        assertThat(visitor.press("Retire").find("#retiring").text())
                .contains("marks as deleted the rows of " + locked.url());
        Visitor stale = visitor.duplicate();
        AppFixture.finish(visitor.press("Retire the site"), 3);
        assertThat(visitor.find("#outcome").text()).contains("Marked 4 rows deleted.");
        assertThat(visitor.find("#trouble").text()).isEmpty();
        assertThat(app.sql("SELECT title FROM proj_risks WHERE sp_deleted_at IS NOT NULL"))
                .containsExactly("Risks" + (SITES - 1));

        locked.reopen();
        AppFixture.finish(
                visitor.press("Sites").fill("q", "retired").press("Find").press("Bring back"), 5);
        assertThat(visitor.find("#heading .pill").text()).isEqualTo("Succeeded");
        visitor.tick("#views", true);
        assertThat(stale.press("Retire the site").wasRefused()).isTrue();
        assertThat(app.sql("SELECT title FROM proj_risks WHERE sp_deleted_at IS NOT NULL"))
                .isEmpty();
    }
}
