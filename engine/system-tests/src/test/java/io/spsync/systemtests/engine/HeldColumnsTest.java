package io.spsync.systemtests.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.spsync.engine.CatalogTable;
import io.spsync.engine.Held;
import io.spsync.engine.RunOptions;
import io.spsync.engine.RunReport;
import io.spsync.engine.Shard;
import io.spsync.engine.StoredCopy;
import io.spsync.sandbox.ColumnSpec;
import io.spsync.sandbox.ColumnType;
import io.spsync.sandbox.SpList;
import io.spsync.sandbox.Values;
import io.spsync.testkit.store.MemoryStore;
import io.spsync.testkit.sync.Config;
import io.spsync.testkit.sync.Crashes;
import io.spsync.testkit.sync.FakeEmbedder;
import io.spsync.testkit.sync.Leaks;
import io.spsync.testkit.sync.Rig;
import io.spsync.testkit.sync.TemplateSites;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class HeldColumnsTest implements InMemory {
    private static final String STAFF = "sales_staff";

    private static SpList staff(Rig rig) {
        SpList staff = rig.site().addList("Staff").addColumn("Desk", ColumnSpec.text());
        staff.add(Values.title("Ana").text("Desk", "East"));
        return staff;
    }

    private static void addNotes(SpList list) {
        list.addColumn("Med", "Medical notes", ColumnSpec.text())
                .edit(1, Values.of().text("Med", "secret asthma"));
    }

    private static ColumnSpec echo(String column) {
        return ColumnSpec.calculated(
                "=[" + column + "]", ColumnType.TEXT, item -> item.values().get(column));
    }

    private static List<String> held(Rig rig) {
        return rig.held().stream()
                .map(held -> held.list().label() + " " + held.name())
                .toList();
    }

    @Test
    void releasingAFormulaDoesNotLetItRevealAnExcludedColumnButItsIdDoes(Rig rig) {
        SpList staff = staff(rig);
        addNotes(staff);
        rig.configure(config -> config.excluding("Med").holdingColumns()).run();
        staff.addColumn("Echo", echo("Desk"));
        rig.run();
        rig.configure(config -> config.excluding("Med").holdingColumns("Echo")).run();
        assertThat(rig.row(STAFF, 1).text("echo")).isEqualTo("East");
        String id = staff.column("Echo").id().toString();

        staff.retypeColumn("Echo", echo("Med"));

        assertThat(Rig.warnings(rig.run())).anyMatch(warning -> warning.contains("put its id, " + id));
        assertThat(Leaks.find(rig, "secret")).isEmpty();
        rig.reset("Staff");
        rig.run();
        assertThat(Leaks.find(rig, "secret")).isEmpty();

        rig.configure(config -> config.excluding("Med").holdingColumns(id)).run();
        assertThat(rig.row(STAFF, 1).text("echo")).isEqualTo("secret asthma");
    }

    @Test
    void releasingALookupDoesNotLetItShowAnExcludedList(Rig rig) {
        SpList staff = staff(rig);
        SpList cases = rig.site().addList("Cases");
        cases.add(Values.title("secret complaint"));
        rig.configure(config -> config.excludingLists("Cases").holdingColumns()).run();
        staff.addColumn("Matter", ColumnSpec.lookup(cases)).edit(1, Values.of().lookup("Matter", 1));
        rig.run();

        rig.configure(config -> config.excludingLists("Cases").holdingColumns("Matter"))
                .run();

        assertThat(rig.row(STAFF, 1).get("matter_id")).isEqualTo(1L);
        assertThat(Leaks.find(rig, "secret")).isEmpty();
    }

    @Test
    void aNewColumnWaitsThroughRenamesRefreshesAndResetsUntilItIsNamed(Rig rig) {
        SpList staff = staff(rig);
        rig.configure(config -> config.withHistory().holdingColumns()).run();
        addNotes(staff);

        RunReport report = rig.run();

        assertThat(report.held()).extracting(Held::name).containsExactly("Med");
        assertThat(Rig.warnings(report)).anyMatch(warning -> warning.contains("put Med in add_columns"));
        assertThat(rig.discover().lists().get(0).skipped())
                .anyMatch(skipped -> skipped.reason().contains("held"));
        assertThat(rig.rows("sp_columns"))
                .filteredOn(row -> "held".equals(row.get("state")))
                .extracting(row -> row.get("internal_name"))
                .containsExactly("Med");
        assertThat(rig.catalog().tables())
                .flatMap(CatalogTable::columns)
                .noneMatch(column -> column.origin().internalName().equals("Med"));
        staff.retitleColumn("Med", "Desk notes");
        rig.run(new RunOptions(List.of(), true, false));
        assertThat(rig.rows("sp_sync_events"))
                .filteredOn(row -> "column_held".equals(row.get("kind")))
                .hasSize(1);
        rig.reset("Staff");
        rig.run();
        assertThat(Leaks.find(rig, "secret")).isEmpty();
        assertThat(held(rig)).containsExactly("sales_staff Med");
        rig.assertVerifies();

        rig.configure(config -> config.withHistory().holdingColumns("Med")).run();
        rig.reset("Staff");
        rig.configure(config -> config.withHistory().holdingColumns()).run();
        assertThat(rig.row(STAFF, 1).text("med"))
                .as("once copied, it needs no word")
                .isEqualTo("secret asthma");
        assertThat(held(rig)).isEmpty();
    }

    @Test
    void turningItOnHoldsOnlyWhatTheCopyHasNotSeenWhereverTheRunStops() {
        Crashes.atEveryStep(
                rig -> {
                    SpList staff = staff(rig).addColumn("Pay", ColumnSpec.number());
                    rig.configure(config -> config.excluding("Pay")).run();
                    addNotes(staff);
                    return rig.configure(Config::holdingColumns)::run;
                },
                rig -> {
                    assertThat(held(rig)).containsExactly("sales_staff Med");
                    assertThat(rig.store().columns(STAFF))
                            .contains("desk", "pay")
                            .doesNotContain("med");
                });
    }

    @Test
    void anExclusionRefusesItAndTurningTheHoldOffReleasesIt(Rig rig) {
        SpList staff = staff(rig);
        rig.configure(Config::holdingColumns).run();
        addNotes(staff);

        assertThat(rig.configure(config -> config.excluding("Med").holdingColumns())
                        .run()
                        .held())
                .isEmpty();
        assertThat(rig.configure(Config::holdingColumns).run().held()).hasSize(1);
        assertThat(rig.configure(config -> config).run().held()).isEmpty();
        assertThat(rig.row(STAFF, 1).text("med")).isEqualTo("secret asthma");
    }

    @Test
    void aRetypedColumnForksButOneThatIsMadeAgainIsNew(Rig rig) {
        SpList staff = staff(rig).addColumn("Floor", ColumnSpec.text());
        rig.configure(Config::holdingColumns).run();
        staff.retypeColumn("Floor", ColumnSpec.number()).recreateColumn("Desk", ColumnSpec.text());
        staff.edit(1, Values.of().number("Floor", 3).text("Desk", "secret"));

        rig.run();

        assertThat(rig.row(STAFF, 1).number("floor_v2")).isEqualTo(3);
        assertThat(rig.row(STAFF, 1).text("desk")).isEqualTo("East");
        assertThat(held(rig)).containsExactly("sales_staff Desk");
        assertThat(Leaks.find(rig, "secret")).isEmpty();
    }

    @Test
    void aFormulaOrLookupThatComesToShowItStaysEmptyAndLosesNoDeletedRow(Rig rig) {
        SpList staff = staff(rig).addColumn("Echo", echo("Desk"));
        staff.add(Values.title("Bo").text("Desk", "West"));
        SpList cars = rig.site()
                .addList("Cars")
                .addColumn("Driver", ColumnSpec.lookup(staff, "Desk"))
                .addColumn("Via", ColumnSpec.lookup(staff, "Echo"));
        cars.add(Values.title("Van").lookup("Driver", 1).lookup("Via", 1));
        cars.add(Values.title("Bus").lookup("Driver", 2).lookup("Via", 2));
        rig.configure(config -> config.withHistory().holdingColumns()).run();
        staff.delete(2);
        cars.delete(2);
        addNotes(staff);
        staff.retypeColumn("Echo", echo("Med"));
        cars.retypeColumn("Driver", ColumnSpec.lookup(staff, "Med"));

        rig.configure(config -> config.withHistory().holdingColumns("Echo", "Driver"))
                .run();

        assertThat(Leaks.find(rig, "secret")).isEmpty();
        assertThat(rig.rows(STAFF)).extracting(row -> row.get("echo")).containsExactly(null, "West");
        assertThat(rig.rows("sales_cars"))
                .extracting(row -> row.get("driver_id"), row -> row.get("driver_value"), row -> row.get("via_value"))
                .containsExactly(tuple(1L, null, null), tuple(2L, "West", "West"));
        rig.assertVerifies();

        rig.configure(config -> config.withHistory().holdingColumns("Med")).run();
        assertThat(rig.row(STAFF, 1).text("echo")).isEqualTo("secret asthma");
        assertThat(rig.row("sales_cars", 1).text("driver_value")).isEqualTo("secret asthma");
        assertThat(rig.row("sales_cars", 1).text("via_value")).isEqualTo("secret asthma");
        rig.assertVerifies();
    }

    @Test
    void aCombinedTableTakesEverySitesFirstColumnsAndHoldsLaterOnes(Rig rig) {
        TemplateSites sites = new TemplateSites(rig, 4).configure(Config::holdingColumns);
        IntStream.range(0, 4).forEach(i -> sites.risks(i).addColumn("Own" + i, ColumnSpec.text()));
        IntStream.range(0, 2).forEach(i -> rig.run(new RunOptions(List.of(), false, false, new Shard(i, 2))));
        assertThat(held(rig)).isEmpty();

        sites.add();
        addNotes(sites.risks(4).addColumn("Own0", ColumnSpec.text()));
        sites.risks(4).edit(1, Values.of().text("Own0", "known"));
        rig.run();

        assertThat(held(rig)).containsExactly("proj_risks on " + sites.site(4).url() + " Med");
        assertThat(sites.row(TemplateSites.RISKS, "Flood e").text("own0")).isEqualTo("known");
        assertThat(rig.store().columns(TemplateSites.RISKS)).doesNotContain("med");
        rig.assertVerifies();
        rig.reset("Risks", StoredCopy.ALL_SITES);
        rig.run();
        assertThat(Leaks.find(rig, "secret")).isEmpty();
    }

    @Test
    void neitherItNorAFormulaOnItIsSentToBeEmbedded() {
        try (MemoryStore store = new MemoryStore(MemoryStore.SEARCH);
                Rig rig = new Rig(store)) {
            FakeEmbedder embedder = new FakeEmbedder();
            SpList staff = staff(rig).addColumn("Echo", echo("Desk"));
            rig.embedWith(embedder)
                    .configure(config -> config.embedding("model").holdingColumns())
                    .run();
            addNotes(staff);
            staff.retypeColumn("Echo", echo("Med")).edit(1, Values.title("Anna"));

            rig.run();
            rig.configure(config ->
                            config.embedding("model", "Title", "Med", "Echo").holdingColumns())
                    .attempt(RunOptions.DEFAULT);

            assertThat(embedder.drain())
                    .anyMatch(text -> text.contains("Anna"))
                    .noneMatch(text -> text.contains("secret"));
            assertThat(Leaks.find(rig, "secret")).isEmpty();
        }
    }

    @Test
    void anIdleRunCostsNoMoreQuota(Rig rig) {
        SpList staff = staff(rig);
        rig.run();
        long usual = rig.run().usage().units();
        addNotes(staff);
        rig.configure(config -> config.holdingColumns().holdingLists()).run();

        assertThat(rig.run().usage().units()).isEqualTo(usual);
    }
}
