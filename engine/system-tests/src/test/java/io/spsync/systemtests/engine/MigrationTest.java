package io.spsync.systemtests.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.spsync.core.Secret;
import io.spsync.core.SyncException;
import io.spsync.core.destination.Batch;
import io.spsync.core.destination.Capabilities;
import io.spsync.core.destination.Destination;
import io.spsync.core.destination.StateChange;
import io.spsync.core.destination.StateRecord;
import io.spsync.core.source.SiteGroup;
import io.spsync.engine.Event;
import io.spsync.engine.ListSettings;
import io.spsync.engine.Migration;
import io.spsync.engine.MigrationReport;
import io.spsync.engine.Replication;
import io.spsync.engine.RunOptions;
import io.spsync.engine.StoredCopy;
import io.spsync.engine.TableProgress;
import io.spsync.sandbox.ColumnSpec;
import io.spsync.sandbox.Principal;
import io.spsync.sandbox.Site;
import io.spsync.sandbox.SpList;
import io.spsync.sandbox.Values;
import io.spsync.testkit.store.MemoryStore;
import io.spsync.testkit.store.StoreFixture;
import io.spsync.testkit.store.StoredRow;
import io.spsync.testkit.sync.Config;
import io.spsync.testkit.sync.FakeEmbedder;
import io.spsync.testkit.sync.Leaks;
import io.spsync.testkit.sync.Moves;
import io.spsync.testkit.sync.Rig;
import io.spsync.testkit.sync.TemplateSites;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class MigrationTest implements InMemory {
    private static final String PROJECTS = "sales_projects";

    private final MemoryStore target = new MemoryStore();

    @Test
    void everyTableViewAndStateRecordArrivesAndTheSourceIsOnlyRead(Rig rig) {
        SpList list = projects(rig);
        rig.site().addList("Old").add(Values.title("Kept"));
        rig.configure(config -> config.withHistory().withPermissions().withViews())
                .run();
        list.delete(2);
        list.retypeColumn("Cost", ColumnSpec.text());
        rig.configure(config ->
                        config.withHistory().withPermissions().withViews().list("Projects"))
                .run();
        StoreFixture source = rig.store();
        keep(source, "of-a-later-feature/" + UUID.randomUUID(), "not even JSON: sales_projects");
        ((MemoryStore) source).refuseAfter(0);
        rig.server().log().clear();

        MigrationReport report = migrate(rig);

        assertThat(rig.server().log().entries()).isEmpty();
        assertThat(report.notes()).isEmpty();
        assertThat(report.rows()).containsEntry(PROJECTS, 2L).containsKeys("sales_old", PROJECTS + "__history");
        assertSameRows(source);
        assertThat(target.columns(PROJECTS)).contains("cost", "cost_v2");
        assertThat(target.rows("v_sales_projects")).hasSize(1).isEqualTo(source.rows("v_sales_projects"));
        assertThat(target.rows("v_sales_old")).isEmpty();
        assertThat(state(target).keySet()).isEqualTo(state(source).keySet());
        assertThat(state(target)).containsValue("not even JSON: sales_projects");
        assertGoesOn(rig);
    }

    @Test
    void combinedTablesMoveWithARetiredSiteAndTakeANewOne(Rig rig) {
        TemplateSites sites = new TemplateSites(rig, 3).configure(Config::withHistory);
        rig.run();
        try (Destination destination = rig.store().open()) {
            new StoredCopy("default", destination, rig.time())
                    .retire(sites.site(2).url(), Replication.Deletes.SOFT);
        }
        StoreFixture source = rig.store();

        migrate(rig);

        assertSameRows(source);
        assertThat(target.rows("v_proj_risks")).hasSize(4).isEqualTo(source.rows("v_proj_risks"));
        assertGoesOn(rig);
        sites.add();
        rig.run();
        assertThat(target.rows(TemplateSites.RISKS)).hasSize(8);
    }

    @Test
    void aCrashAtAnyWriteLeavesATargetThatRunsRefuseAndThatTheSameCommandCompletes(Rig rig) {
        SpList list = projects(rig);
        rig.configure(config -> config.withHistory().withViews()).run();
        list.delete(2);
        rig.run();
        StoreFixture source = rig.store();
        Migration migration = Migration.of(rig.replication());
        int crashes = 0;
        for (boolean stopped = true; stopped; crashes++) {
            target.close();
            AtomicInteger left = new AtomicInteger(crashes);
            target.beforeEachMutation(mutation -> {
                if (left.getAndDecrement() <= 0) {
                    throw new IllegalStateException("Crashed");
                }
            });
            stopped = catchThrowable(() -> Moves.migrate(rig, source, target, migration)) != null;
            target.beforeEachMutation(mutation -> {});
            boolean marked = state(target).containsKey("format_version/migration");
            if (marked) {
                assertThatThrownBy(() -> rig.writeTo(target).run()).hasMessageContaining("has not finished");
            }
            if (marked || crashes == 0) {
                Moves.migrate(rig, source, target, migration);
            }
            assertSameRows(source);
            assertThat(state(target).keySet()).isEqualTo(state(source).keySet());
            try (Destination moved = target.openReadOnly()) {
                assertThat(new StoredCopy("default", moved, rig.time()).events(100))
                        .filteredOn(event -> event.kind() == Event.Kind.MIGRATE)
                        .hasSize(1);
            }
        }
        assertThat(crashes).isGreaterThan(30);
        assertGoesOn(rig);
    }

    @Test
    void aSourceThatChangedSinceTheStopArrivesAsItIsNow(Rig rig) {
        SpList list = projects(rig);
        rig.site().addList("Old").add(Values.title("Gone"));
        rig.configure(Config::withViews).run();
        Consumer<MemoryStore.Mutation> stopAtTheRunLog = mutation -> {
            if (mutation.table().equals("sp_sync_runs")) {
                throw SyncException.refused("Stopped.", "");
            }
        };
        target.beforeEachMutation(stopAtTheRunLog);
        assertThatThrownBy(() -> migrate(rig)).hasMessageContaining("Stopped");
        target.beforeEachMutation(mutation -> {});
        list.edit(1, Values.title("Long bridge").choices("Tags", "Glass"));
        list.addColumn("Phase", ColumnSpec.text());
        rig.reset("Old");
        rig.configure(config -> config.withViews().excluding("Cost").list("Projects"))
                .run();

        migrate(rig);

        assertSameRows(rig.store());
        assertThat(target.rows(PROJECTS)).allMatch(row -> row.get("cost") == null);
        assertGoesOn(rig);
    }

    @Test
    void aRunOnTheSourceDuringTheMoveLosesNeitherRowsNorHistory(Rig rig) {
        SpList list = projects(rig);
        rig.configure(Config::withHistory).run();
        AtomicInteger edits = new AtomicInteger();
        TableProgress editsAfterCopying = new TableProgress() {
            @Override
            public void finished(String table) {
                if (table.equals(PROJECTS) && edits.get() < 3) {
                    list.edit(1, Values.title("Bridge " + edits.incrementAndGet()));
                    rig.run();
                }
            }
        };

        Moves.migrate(rig, rig.store(), target, Migration.of(rig.replication()), editsAfterCopying);

        assertSameRows(rig.store());
        assertThat(target.rows(PROJECTS + "__history")).hasSize(5);
        assertGoesOn(rig);
    }

    @Test
    void aSourceThatNeverRestsIsGivenUpOn(Rig rig) {
        SpList list = projects(rig);
        rig.run();
        TableProgress restless = new TableProgress() {
            @Override
            public void began(Step step, int tables) {
                list.add(Values.title("More"));
                rig.run();
            }
        };

        assertThatThrownBy(() -> Moves.migrate(rig, rig.store(), target, Migration.of(rig.replication()), restless))
                .hasMessageContaining("kept changing");
    }

    @Test
    void aTargetThatAltersRowsFailsTheComparison(Rig rig) {
        projects(rig);
        rig.run();
        TableProgress trigger = new TableProgress() {
            @Override
            public void began(Step step, int tables) {
                if (step == Step.COMPARE) {
                    target.setCell(PROJECTS, StoredRow.of("sp_item_id", 1L), "title", "Altered");
                }
            }
        };

        assertThatThrownBy(() -> Moves.migrate(rig, rig.store(), target, Migration.of(rig.replication()), trigger))
                .hasMessageContaining("1 in sales_projects");
        assertThatThrownBy(() -> rig.writeTo(target).status()).hasMessageContaining("has not finished");
    }

    @Test
    void aTargetThatHoldsSomethingIsLeftUntouched(Rig rig) {
        projects(rig);
        rig.run();
        target.createForeignTable(PROJECTS);
        assertThatThrownBy(() -> migrate(rig)).hasMessageContaining("already holds a table or view sales_projects");
        assertThat(target.tables()).containsExactly(PROJECTS);

        target.close();
        migrate(rig);
        target.refuseAfter(0);
        assertThatThrownBy(() -> migrate(rig)).hasMessageContaining("already holds a copy");
        assertThatThrownBy(() -> Moves.migrate(rig, target, target, Migration.of(rig.replication())))
                .hasMessageContaining("the same place");
    }

    @Test
    void nothingOfAnotherReplicationMoves(Rig rig) {
        Site hr = rig.tenant().addSite("/sites/hr");
        hr.addList("Staff")
                .addColumn("Who", ColumnSpec.person())
                .addColumn("Pay", ColumnSpec.currency())
                .add(Values.title("Case")
                        .people("Who", rig.tenant().addPerson("Zed", "zed@contoso.com"))
                        .number("Pay", 0.123456));
        rig.use(Config.of(hr).named("staffing").replication()).run();
        projects(rig);
        rig.configure(config -> config).run();

        assertThat(migrate(rig).notes()).singleElement().asString().contains("'staffing'");

        assertThat(target.tables().stream().map(target::rows).toList().toString())
                .contains("Bridge")
                .doesNotContain("hr_staff", "/sites/hr", "zed@", "staffing");
        assertGoesOn(rig);
    }

    @Test
    void namesThatTheTargetCannotTakeAreReportedAndStayInUse(Rig rig) {
        SpList list = rig.site()
                .addList("Größen und Maße aller Bauteile")
                .addColumn("Café", ColumnSpec.currency())
                .addColumn("Cafe", ColumnSpec.text())
                .addColumn("Verantwortlicher für die Abnahme vor Ort", ColumnSpec.person())
                .addColumn("Tags", ColumnSpec.multiChoice("Steel"));
        list.add(Values.title("Beam")
                .number("Café", 0.123456)
                .text("Cafe", "Plain")
                .choices("Tags", "Steel"));
        rig.configure(config -> config.withHistory().withViews()).run();
        MemoryStore narrow = store(new Capabilities.NameRules(37, false, 100), Capabilities.ValueRules.FULL);

        MigrationReport report = Moves.migrate(rig, rig.store(), narrow, Migration.of(rig.replication()));

        assertThat(report.renamed()).containsEntry("café", "cafe_2").doesNotContainKey("cafe");
        assertThat(report.renamed().values())
                .anyMatch(name -> name.endsWith("_user_id"))
                .anyMatch(name -> name.endsWith("__history"));
        assertGoesOn(rig, narrow);
        assertThat(narrow.rows("sp_sync_issues")).isNotEmpty();
        assertThat(narrow.tables())
                .filteredOn(table -> !table.equals(StateRecord.TABLE))
                .hasSameElementsAs(report.rows().keySet());
    }

    @Test
    void aNewSiteJoinsACombinedTableWhoseNameAnotherKindHadCut(Rig rig) {
        MemoryStore narrow = store(new Capabilities.NameRules(37, false, 100), Capabilities.ValueRules.FULL);
        TemplateSites sites = new TemplateSites(rig.writeTo(narrow), 1);
        rig.configure(config -> config.withViews()
                .sites(
                        SiteGroup.matching("https://contoso.sharepoint.com/sites/proj-*"),
                        "projects_of_the_whole_northern_region"));
        rig.run();
        migrate(rig);
        Set<String> tables = target.tables();

        sites.add();
        rig.writeTo(target).run();

        assertThat(target.tables()).isEqualTo(tables);
        rig.assertVerifies();
    }

    @Test
    void aValueThatTheTargetCannotHoldIsRefusedUnlessItsLossIsAllowed(Rig rig) {
        oldDates(rig);
        rig.run();
        MemoryStore narrow = since1900();
        Migration migration = Migration.of(rig.replication());

        assertThatThrownBy(() -> Moves.migrate(rig, rig.store(), narrow, migration))
                .hasMessageContaining("sales_projects.founded, 1 value: outside the destination's dates")
                .hasMessageContaining("--allow-loss");
        assertThat(narrow.tables()).isEmpty();

        assertThat(Moves.migrate(rig, rig.store(), narrow, migration.allowingLoss())
                        .losses())
                .hasSize(1);
        rig.writeTo(narrow).run();
        rig.assertVerifies();
        assertThat(rig.rows("sp_sync_issues")).hasSize(1);
    }

    @Test
    void aValueThatTheSourceHadToCutIsReadAgain(Rig rig) {
        oldDates(rig);
        rig.writeTo(since1900()).run();

        assertThat(migrate(rig).notes()).singleElement().asString().contains("reads the items of sales_projects again");

        rig.writeTo(target).run();
        assertThat(rig.row(PROJECTS, 1).get("founded")).isEqualTo(LocalDate.of(1850, 5, 1));
        rig.assertVerifies();
    }

    @Test
    void vectorsAndGroupsMoveBetweenKindsThatHoldThemAndAreReportedOtherwise(Rig rig) {
        MemoryStore first = new MemoryStore(MemoryStore.SEARCH);
        MemoryStore second = new MemoryStore(MemoryStore.SEARCH);
        MemoryStore third = new MemoryStore(MemoryStore.SEARCH);
        TemplateSites sites = new TemplateSites(rig.writeTo(first), 2);
        sites.configure(config -> config.withPermissions().embedding("fake", "Title"));
        rig.embedWith(new FakeEmbedder()).run();
        Replication embeds = rig.replication();

        Moves.migrate(rig, first, second, Migration.of(embeds));
        assertThat(second.rows(TemplateSites.RISKS)).isEqualTo(first.rows(TemplateSites.RISKS));
        assertGoesOn(rig, second);

        sites.configure(Config::withPermissions);
        assertThat(Moves.migrate(rig, second, target, new Migration(embeds, rig.replication(), false))
                        .notes())
                .anyMatch(note -> note.contains("embeddings of proj_risks"));
        assertGoesOn(rig);

        Moves.migrate(rig, target, third, Migration.of(rig.replication()));
        rig.writeTo(third).run();
        assertThat(third.rows(TemplateSites.RISKS)).allMatch(row -> row.get("permitted_groups") != null);
        rig.assertVerifies();
    }

    @Test
    void aSecondConfigThatLacksAnExclusionDoesNotCopyTheColumnUnasked(Rig rig) {
        projects(rig);
        Replication careful =
                Config.of(rig.site()).excluding("Cost").replication().from("from.yaml");
        Replication careless = Config.of(rig.site()).replication().from("to.yaml");
        rig.use(careful).run();

        Moves.migrate(rig, rig.store(), target, new Migration(careful, careless, false));

        assertThat(rig.writeTo(target).use(careless).failingRun()).hasMessageContaining("--confirm-config");
    }

    private static SpList projects(Rig rig) {
        SpList list = rig.site()
                .addList("Projects")
                .addColumn("Cost", ColumnSpec.currency())
                .addColumn("Tags", ColumnSpec.multiChoice("Steel", "Glass"));
        list.add(Values.title("Bridge").number("Cost", 0.123456).choices("Tags", "Steel", "Glass"));
        list.add(Values.title("Tunnel").number("Cost", 7));
        return list;
    }

    @Test
    void masksHoldsAndErasuresStayInForceInTheTarget(Rig rig) {
        Principal ada = rig.tenant().addPerson("Ada Lovelace", "ada@contoso.com");
        Principal bob = rig.tenant().addPerson("Bob Babbage", "bob@contoso.com");
        TemplateSites sites = new TemplateSites(rig, 2)
                .configure(config -> config.masking(ListSettings.Mask.HASH, "Title")
                        .holdingColumns()
                        .withHistory()
                        .holdingLists());
        SpList risks = sites.risks(0);
        risks.edit(1, Values.of().number("Cost", 1).by(ada));
        risks.edit(2, Values.of().number("Cost", 2).by(bob));
        rig.run();
        risks.addColumn("Medical", ColumnSpec.text())
                .edit(1, Values.of().text("Medical", "Asthma").by(ada));
        sites.site(0).addList("Grievances").add(Values.title("Noise"));
        rig.run();
        erase(rig, ada);

        assertThat(migrate(rig).losses()).isEmpty();
        assertSameRows(rig.store());
        assertGoesOn(rig);
        erase(rig, bob);
        rig.run(new RunOptions(List.of(), true, false));

        for (String secret : List.of("Flood", "Asthma", "Lovelace", "Babbage")) {
            assertThat(Leaks.find(rig, secret)).as(secret).isEmpty();
        }
        assertThat(target.tables()).noneMatch(table -> table.contains("grievances"));
        assertThat(rig.rows("sp_sync_events"))
                .map(row -> row.get("kind"))
                .containsOnlyOnce("column_held", "list_held", "migrate");
        assertThatThrownBy(() -> rig.engine(
                        target::open,
                        engine -> engine.withMaskKey(() -> Optional.of(new Secret("another key".repeat(4))))
                                .run(RunOptions.DEFAULT)))
                .hasMessageContaining("mask_key is not the key");
    }

    private static void erase(Rig rig, Principal person) {
        try (Destination destination = rig.store().open()) {
            new StoredCopy("default", destination, rig.time()).erase(person.login());
        }
    }

    private static void oldDates(Rig rig) {
        rig.site()
                .addList("Projects")
                .addColumn("Founded", ColumnSpec.date())
                .add(Values.title("Bridge").date("Founded", LocalDate.of(1850, 5, 1)));
        rig.configure(config -> config.zone("Europe/Berlin"));
    }

    private static MemoryStore since1900() {
        return store(
                MemoryStore.CAPABILITIES.names(),
                new Capabilities.ValueRules(LocalDate.of(1900, 1, 1), LocalDate.of(2299, 12, 31), true));
    }

    private static MemoryStore store(Capabilities.NameRules names, Capabilities.ValueRules values) {
        Capabilities usual = MemoryStore.CAPABILITIES;
        return new MemoryStore(new Capabilities(names, values, usual.commits(), usual.locking(), usual.reporting()));
    }

    private MigrationReport migrate(Rig rig) {
        return Moves.migrate(rig, rig.store(), target, Migration.of(rig.replication()));
    }

    /** The target has one more event: that of the move. */
    private void assertSameRows(StoreFixture source) {
        assertThat(target.tables()).isEqualTo(source.tables());
        for (String table : source.tables()) {
            if (!table.equals(StateRecord.TABLE)) {
                assertThat(target.rows(table))
                        .as(table)
                        .filteredOn(row -> !table.equals("sp_sync_events") || !"migrate".equals(row.get("kind")))
                        .isEqualTo(source.rows(table));
            }
        }
    }

    private void assertGoesOn(Rig rig) {
        assertGoesOn(rig, target);
    }

    private static void assertGoesOn(Rig rig, StoreFixture moved) {
        rig.writeTo(moved).assertVerifies();
        rig.server().log().clear();
        assertThat(rig.run().lists()).allMatch(list -> list.added() + list.changed() + list.deleted() == 0);
        assertThat(Moves.fullReads(rig)).isZero();
    }

    private static void keep(StoreFixture store, String key, String value) {
        try (Destination destination = store.open()) {
            destination.commit(new Batch(List.of(), List.of(new StateChange(key, StateChange.ABSENT, value))));
        }
    }

    private static Map<String, String> state(StoreFixture store) {
        try (Destination destination = store.openReadOnly()) {
            return destination.state("").stream().collect(Collectors.toMap(StateRecord::key, StateRecord::value));
        }
    }
}
