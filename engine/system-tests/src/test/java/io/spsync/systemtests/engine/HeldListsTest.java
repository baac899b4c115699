package io.spsync.systemtests.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.spsync.engine.Catalog;
import io.spsync.engine.Held;
import io.spsync.engine.RunOptions;
import io.spsync.engine.RunReport;
import io.spsync.engine.Shard;
import io.spsync.sandbox.ColumnSpec;
import io.spsync.sandbox.Site;
import io.spsync.sandbox.SpList;
import io.spsync.sandbox.Values;
import io.spsync.testkit.sync.Config;
import io.spsync.testkit.sync.Crashes;
import io.spsync.testkit.sync.Leaks;
import io.spsync.testkit.sync.Rig;
import io.spsync.testkit.sync.TemplateSites;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class HeldListsTest implements InMemory {
    private static SpList addCases(Site site) {
        SpList cases = site.addList("Cases", "Grievances");
        cases.add(Values.title("secret complaint"));
        return cases;
    }

    private static List<String> held(Rig rig) {
        return rig.held().stream().map(Held::name).toList();
    }

    @Test
    void aNewListWaitsUntilItIsNamedAndTheOthersGoOn(Rig rig) {
        SpList staff = rig.site().addList("Staff");
        staff.add(Values.title("Ana"));
        rig.configure(Config::holdingLists).run();
        SpList cases = addCases(rig.site());
        staff.addColumn("Case", ColumnSpec.lookup(cases)).edit(1, Values.of().lookup("Case", 1));

        RunReport report = rig.run();

        assertThat(report.held()).extracting(Held::kind, Held::name).containsExactly(tuple(Held.Kind.LIST, "Cases"));
        assertThat(report.warnings()).anyMatch(warning -> warning.contains("put Cases in add_lists"));
        assertThat(rig.discover().others()).anyMatch(other -> other.reason().contains("held"));
        assertThat(rig.catalog().sites()).flatMap(Catalog.Site::heldLists).containsExactly("Cases");
        cases.rename("Staff");
        rig.reset("sales_staff");
        rig.run();
        assertThat(Leaks.find(rig, "secret")).isEmpty();
        assertThat(rig.row("sales_staff", 1).get("case_id")).isEqualTo(1L);
        rig.assertVerifies();

        assertThat(rig.configure(config -> config.holdingLists("Cases")).run().lists())
                .hasSize(2);
        assertThat(rig.row("sales_staff", 1).text("case_value")).isEqualTo("secret complaint");
        rig.reset("sales_cases");
        assertThat(rig.configure(Config::holdingLists).run().lists())
                .as("once copied, it needs no word")
                .hasSize(2);
        assertThat(held(rig)).isEmpty();
    }

    @Test
    void turningItOnHoldsOnlyWhatIsNotCopiedAndRecordsThatOnceWhereverTheRunStops() {
        Crashes.atEveryStep(
                rig -> {
                    rig.site().addList("Staff").add(Values.title("Ana"));
                    rig.run();
                    addCases(rig.site());
                    return rig.configure(Config::holdingLists)::run;
                },
                rig -> {
                    assertThat(held(rig)).containsExactly("Cases");
                    assertThat(rig.run().lists()).hasSize(1);
                    assertThat(rig.rows("sp_sync_events"))
                            .filteredOn(row -> "list_held".equals(row.get("kind")))
                            .hasSize(1);
                });
    }

    @Test
    void anExclusionRefusesItAndTurningTheHoldOffReleasesIt(Rig rig) {
        rig.site().addList("Staff");
        rig.configure(Config::holdingLists).run();
        addCases(rig.site());
        rig.run();

        rig.configure(config -> config.holdingLists().excludingLists("Cases")).run();
        assertThat(held(rig)).isEmpty();
        assertThat(rig.configure(config -> config.holdingLists("Csaes")).run().warnings())
                .anyMatch(warning -> warning.contains("names 'Csaes'"));
        assertThat(held(rig)).containsExactly("Cases");
        assertThat(rig.configure(config -> config).run().lists()).hasSize(2);
        assertThat(held(rig)).isEmpty();
    }

    @Test
    void aGroupTakesEverySitesFirstListsAndANewSitesUsualOnes(Rig rig) {
        TemplateSites sites = new TemplateSites(rig, 4).configure(Config::holdingLists);
        IntStream.range(0, 4).forEach(i -> sites.site(i).addList("Own" + i));
        IntStream.range(0, 2).forEach(i -> rig.run(new RunOptions(List.of(), false, false, new Shard(i, 2))));
        assertThat(held(rig)).isEmpty();

        addCases(sites.add());
        addCases(sites.site(0));
        RunReport report = rig.run();

        assertThat(held(rig)).containsExactly("Cases", "Cases");
        assertThat(report.warnings())
                .filteredOn(warning -> warning.contains("add_lists"))
                .hasSize(1);
        assertThat(sites.column(TemplateSites.RISKS, "title")).contains("Flood e");
        assertThat(Leaks.find(rig, "secret")).isEmpty();
    }
}
