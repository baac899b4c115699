package io.spsync.systemtests.engine;

import static io.spsync.testkit.sync.Adoptions.OFFSET;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.spsync.core.SyncException;
import io.spsync.core.destination.Capabilities;
import io.spsync.core.destination.Destination;
import io.spsync.engine.AdoptOptions;
import io.spsync.engine.AdoptionPlan;
import io.spsync.engine.ListSettings;
import io.spsync.engine.Migration;
import io.spsync.engine.Replication;
import io.spsync.engine.RunOptions;
import io.spsync.engine.Shard;
import io.spsync.engine.StoredCopy;
import io.spsync.engine.TableProgress;
import io.spsync.sandbox.ColumnSpec;
import io.spsync.sandbox.Principal;
import io.spsync.sandbox.Site;
import io.spsync.sandbox.SpList;
import io.spsync.sandbox.Values;
import io.spsync.testkit.store.MemoryStore;
import io.spsync.testkit.store.StoredRow;
import io.spsync.testkit.sync.Adoptions;
import io.spsync.testkit.sync.Config;
import io.spsync.testkit.sync.Crashes;
import io.spsync.testkit.sync.FakeEmbedder;
import io.spsync.testkit.sync.Leaks;
import io.spsync.testkit.sync.Moves;
import io.spsync.testkit.sync.Rig;
import io.spsync.testkit.sync.TemplateSites;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class AdoptionTest implements InMemory {
    private static final String PROJECTS = "sales_projects";
    private static final String TASKS = "sales_tasks";
    private static final int OLD_1 = OFFSET + 1;

    @Test
    void oldRowsStayDeletedAndApartFromNewItemsOfTheSameId(Rig rig) {
        SpList old = projects(rig.site(), "Bridge", "Tunnel");
        rig.configure(config -> config.withHistory().withPermissions().withViews())
                .run();
        old.delete(2);
        rig.run();
        Instant deleted = rig.row(PROJECTS, 2).timestamp("sp_deleted_at");
        remake(rig.site(), "Tower");
        assertThat(rig.failingRun()).hasMessageContaining("spsync adopt").hasMessageNotContaining("reset");

        Adoptions.lists(rig);
        rig.run();

        assertAdopted(rig);
        assertThat(rig.row(PROJECTS, OFFSET + 2).timestamp("sp_deleted_at")).isEqualTo(deleted);
        assertThat(rig.rows("v_sales_projects")).map(row -> row.get("title")).containsExactly("Tower");
        assertThat(rig.rows(PROJECTS + "__permissions")).isNotEmpty().allMatch(row -> row.id("sp_item_id") == 1);
        assertThat(rig.store().columns(PROJECTS)).noneMatch(name -> name.endsWith("_v2"));
        assertThat(rig.rows("sp_lists")).hasSize(1);
        assertThat(rig.rows("sp_sync_events")).noneMatch(row -> row.text("kind").startsWith("column"));
        assertThat(Adoptions.plan(rig, AdoptOptions.DEFAULT).steps()).isEmpty();
        rig.run(new RunOptions(List.of(), true, false, Shard.WHOLE));
        assertAdopted(rig);
    }

    @Test
    void lookupsKeepPointingAtTheOldRowsAlsoInItemsThatAreEditedLater(Rig rig) {
        SpList tasks = tasks(rig.site(), projects(rig.site(), "Bridge"));
        rig.configure(Config::withHistory).run();
        remake(rig.site(), "Tower");

        Adoptions.lists(rig);
        assertLookupsPointAt(rig, OLD_1);
        tasks.edit(1, Values.title("Paint again"));
        rig.run();

        assertLookupsPointAt(rig, OLD_1);
        assertThat(rig.rows(TASKS + "__history"))
                .noneMatch(row -> Long.valueOf(1).equals(row.get("project_id")));
        rig.assertVerifies();
    }

    @Test
    void aLookupIntoAnOldListThatStillExistsFollowsItsTexts(Rig rig) {
        SpList old = projects(rig.site(), "Bridge");
        SpList tasks = tasks(rig.site(), old);
        rig.run();
        rig.site().addList("Works").add(Values.title("Tower"));
        AdoptOptions options = new AdoptOptions("Projects", null, "Works", false);
        assertThatThrownBy(() -> Adoptions.lists(rig, options)).hasMessageContainingAll("still exists", "--force");

        Adoptions.lists(rig, options.forced());
        rig.configure(config -> config.list("Works").list("Tasks")).run();
        old.edit(1, Values.title("Long bridge"));
        tasks.add(Values.title("Sweep").lookup("Project", 1));
        rig.run();

        assertThat(rig.rows(TASKS))
                .map(row -> row.get("project_id") + " " + row.get("project_value"))
                .containsExactly(OLD_1 + " Long bridge", OLD_1 + " Long bridge");
        assertThat(rig.row(PROJECTS, 1).get("title")).isEqualTo("Tower");
        rig.assertVerifies();
    }

    @Test
    void aSiteThatAToolMovedKeepsItsTablesJoinsAndPeople(Rig rig) {
        Principal ada = rig.tenant().addPerson("Ada", "ada@contoso.com");
        Principal bob = rig.tenant().addPerson("Bob", "bob@contoso.com");
        SpList old = projects(rig.site(), "Bridge");
        tasks(rig.site(), old).edit(1, Values.of().by(ada).text("Title", "Paint it"));
        rig.configure(config -> config.withHistory().excluding("Cost")).run();
        rig.tenant().deleteSite(rig.site());
        Site moved = rig.tenant().addSite("/sites/revenue");
        tasks(moved, projects(moved, "Tower")).edit(1, Values.of().by(bob).text("Title", "Wash"));
        rig.use(Config.of(moved).withHistory().excluding("Cost").replication());

        assertThat(Adoptions.lists(rig, AdoptOptions.DEFAULT).steps()).hasSize(2);
        rig.run();

        assertThat(rig.store().tables()).noneMatch(table -> table.startsWith("revenue"));
        assertThat(rig.rows(TASKS))
                .map(row -> row.get("project_id") + " " + row.get("project_value") + " "
                        + rig.user(row.guid("sp_editor_id")).get("display_name"))
                .containsExactly("1 Tower Bob", OLD_1 + " Bridge Ada");
        assertThat(rig.store().columns(PROJECTS)).doesNotContain("cost");
        rig.assertVerifies();
    }

    @Test
    void aNewSiteAtTheOldAddressIsAdopted(Rig rig) {
        projects(rig.site(), "Bridge");
        rig.configure(Config::withHistory).run();
        rig.tenant().deleteSite(rig.site());
        projects(rig.tenant().addSite("/sites/sales"), "Tower");
        assertThat(rig.failingRun()).hasMessageContaining("spsync adopt");

        Adoptions.lists(rig);
        rig.run();

        assertAdopted(rig);
    }

    @Test
    void eachAdoptionHasARangeOfItsOwn(Rig rig) {
        projects(rig.site(), "Bridge");
        rig.run();
        for (String title : List.of("Tower", "Canal")) {
            remake(rig.site(), title);
            Adoptions.lists(rig);
            rig.run();
        }

        assertThat(rig.rows(PROJECTS))
                .map(row -> row.get("sp_item_id") + " " + row.get("title"))
                .containsExactly("1 Canal", "1000000001 Bridge", "1100000001 Tower");
    }

    @Test
    void aCombinedTableKeepsTheSitesSourceIdAndLeavesOtherSitesAlone(Rig rig) {
        TemplateSites sites = new TemplateSites(rig, 2);
        rig.run();
        StoredRow other = sites.row(TemplateSites.RISKS, "Flood b");
        long source = sites.row("proj_areas", "Area a").id("sp_source_id");
        sites.site(0).deleteList(sites.site(0).list("Areas"));
        sites.site(0).addList("Areas").add(Values.title("New area"));
        assertThat(rig.failingRun()).hasMessageContaining("spsync adopt");

        Adoptions.lists(rig);
        assertThat(sites.row(TemplateSites.RISKS, "Flood a").get("area_row_id"))
                .isEqualTo(sites.row("proj_areas", "Area a").get("sp_row_id"))
                .isEqualTo(source * 10_000_000_000L + OLD_1);
        rig.run();

        assertThat(sites.row("proj_areas", "New area").id("sp_row_id")).isEqualTo(source * 10_000_000_000L + 1);
        assertThat(sites.column("v_proj_areas", "title")).containsExactly("Area b", "New area");
        assertThat(sites.row(TemplateSites.RISKS, "Flood b")).isEqualTo(other);
        assertThat(rig.rows("sp_lists")).hasSize(4);
        rig.assertVerifies();
    }

    @Test
    void aNewItemGetsItsOwnVectorAndAnOldRowHasNone(Rig rig) {
        FakeEmbedder embedder = new FakeEmbedder();
        try (MemoryStore store = new MemoryStore(
                MemoryStore.CAPABILITIES.with(new Capabilities.Search(Capabilities.Vectors.FIXED, 100, true)))) {
            projects(rig.site(), "Bridge");
            rig.writeTo(store)
                    .embedWith(embedder)
                    .configure(config -> config.embedding("model", "Title").withPermissions())
                    .run();
            remake(rig.site(), "Tower");
            embedder.drain();

            Adoptions.lists(rig);
            rig.run();

            assertThat(embedder.drain()).singleElement().asString().contains("Tower");
            assertThat(rig.row(PROJECTS, 1).get("sp_embedding")).isNotNull();
            assertThat(rig.row(PROJECTS, OLD_1).get("sp_embedding")).isNull();
            assertThat(rig.row(PROJECTS, OLD_1).get("permitted_groups")).isNull();
            rig.assertVerifies();
        }
    }

    @Test
    void hardDeletesRemoveTheOldRows(Rig rig) {
        projects(rig.site(), "Bridge", "Tunnel");
        rig.configure(config -> config.hardDeletes().withHistory()).run();
        remake(rig.site(), "Tower");

        assertThat(Adoptions.lists(rig).steps()).singleElement().matches(AdoptionPlan.Step::removesRows);
        rig.run();

        assertThat(Leaks.find(rig, "Bridge")).isEmpty();
        assertThat(rig.rows(PROJECTS)).hasSize(1);
        rig.assertVerifies();
    }

    @Test
    void aLaterMaskCoversTheOldRowsAndTheLookupsThatShowedThem(Rig rig) {
        SpList tasks = tasks(rig.site(), projects(rig.site(), "Bridge"));
        rig.configure(Config::withHistory).run();
        tasks.delete(1);
        rig.run();
        remake(rig.site(), "Tower");
        Adoptions.lists(rig);
        rig.run();

        ListSettings masked = ListSettings.builder()
                .maskColumns(Map.of("Title", ListSettings.Mask.LAST4))
                .build();
        rig.configure(config -> config.withHistory().list("Projects", masked).list("Tasks"))
                .run();

        assertThat(Leaks.find(rig, "Bridge")).containsExactly(PROJECTS + "__tags");
        assertThat(rig.row(PROJECTS, OLD_1).text("title")).endsWith("idge");
    }

    @Test
    void anErasedPersonStaysErasedInAnotherSiteCollection(Rig rig) {
        Principal ada = rig.tenant().addPerson("Ada Lovelace", "ada@contoso.com");
        projects(rig.site()).add(Values.title("Bridge").by(ada));
        rig.run();
        try (Destination destination = rig.store().open()) {
            new StoredCopy("default", destination, rig.time()).erase("ada@contoso.com");
        }
        rig.tenant().deleteSite(rig.site());
        projects(rig.tenant().addSite("/sites/sales")).add(Values.title("Tower").by(ada));

        Adoptions.lists(rig);
        rig.run();

        assertThat(Leaks.find(rig, "Lovelace")).isEmpty();
        assertThat(rig.rows(PROJECTS)).hasSize(2).allMatch(row -> rig.user(row.guid("sp_author_id")) != null);
        rig.assertVerifies();
    }

    @Test
    void anExcludedColumnThatMayHaveAnotherNameStopsTheAdoption(Rig rig) {
        projects(rig.site(), "Bridge");
        rig.configure(config -> config.excluding("Cost")).run();
        rig.site().deleteList(rig.site().list("Projects"));
        rig.site().addList("Projects").addColumn("field_1", ColumnSpec.currency());

        assertThatThrownBy(() -> Adoptions.lists(rig))
                .hasMessageContainingAll("'cost'", "field_1", "nothing was changed");
        assertThat(rig.liveIds(PROJECTS)).containsExactly(1);
    }

    @Test
    void aHeldListCanBeAdoptedAndItsNewColumnsStayHeld(Rig rig) {
        SpList old = projects(rig.site(), "Bridge");
        rig.configure(config -> config.holdingColumns().holdingLists()).run();
        old.addColumn("Medical", ColumnSpec.text());
        rig.run();
        remake(rig.site(), "Tower");
        rig.site().list("Projects").addColumn("Medical", ColumnSpec.text()).addColumn("Pay", ColumnSpec.text());
        assertThat(rig.failingRun()).hasMessageContaining("spsync adopt");

        Adoptions.lists(rig);
        rig.run();

        assertThat(rig.row(PROJECTS, 1).get("cost")).isNotNull();
        assertThat(rig.store().columns(PROJECTS)).doesNotContain("medical", "pay");
        rig.assertVerifies();
    }

    @Test
    void aLibraryCannotTakeAListsTable(Rig rig) {
        projects(rig.site(), "Bridge");
        rig.run();
        rig.site().deleteList(rig.site().list("Projects"));
        rig.site().addLibrary("Projects");

        assertThatThrownBy(() -> Adoptions.lists(rig)).hasMessageContaining("was made for a list");
    }

    @Test
    void aKindThatCannotCombineListsIsRefusedBeforeAnyRequest(Rig rig) {
        new TemplateSites(rig, 1);
        try (MemoryStore store = new MemoryStore(MemoryStore.CAPABILITIES.with(Capabilities.Upkeep.SEPARATE_LISTS))) {
            assertThatThrownBy(() -> Adoptions.lists(rig.writeTo(store))).hasMessageContaining("cannot combine");
            assertThat(rig.server().log().entries()).isEmpty();
        }
    }

    @Test
    void aStoppedAdoptionKeepsOtherCommandsAway(Rig rig) {
        projects(rig.site(), "Bridge");
        rig.configure(Config::withHistory).run();
        remake(rig.site(), "Tower");
        AdoptionPlan plan = Adoptions.plan(rig, AdoptOptions.DEFAULT);
        TableProgress stop = new TableProgress() {
            @Override
            public void finished(String table) {
                throw SyncException.cancelled();
            }
        };
        assertThatThrownBy(() -> rig.engine(rig.store()::open, engine -> {
                    engine.adopt(plan, stop);
                    return true;
                }))
                .isInstanceOf(SyncException.class);

        assertThatThrownBy(rig::run).hasMessageContaining("spsync adopt");
        assertThatThrownBy(() -> rig.reset("Projects")).hasMessageContaining("spsync adopt");
        assertThatThrownBy(() -> Moves.migrate(rig, rig.store(), new MemoryStore(), Migration.of(rig.replication())))
                .hasMessageContaining("spsync adopt");
        assertThat(Adoptions.lists(rig).resumes()).isTrue();
        rig.run();
        assertAdopted(rig);
    }

    @Test
    void aListsAdoptionSurvivesACrashAtEveryStep() {
        Crashes.atEveryStep(
                rig -> {
                    tasks(rig.site(), projects(rig.site(), "Bridge"));
                    rig.configure(config -> config.withHistory().withPermissions())
                            .run();
                    remake(rig.site(), "Tower");
                    return () -> Adoptions.lists(rig);
                },
                rig -> {
                    assertLookupsPointAt(rig, OLD_1);
                    rig.run();
                    assertAdopted(rig);
                });
    }

    @Test
    void aNewNameGoesOnFromTheCursorsAndShutsTheOldOneOut(Rig rig) {
        TemplateSites sites = new TemplateSites(rig, 2).configure(Config::withHistory);
        rig.run();
        Replication former = rig.replication();
        List<StoredRow> rows = rig.rows(TemplateSites.RISKS);
        sites.configure(config -> config.withHistory().named("projects"));
        assertThat(rig.attempt(RunOptions.DEFAULT).lists())
                .allMatch(list -> list.failure().getMessage().contains("--from"));

        Adoptions.name(rig, "default");
        rig.server().log().clear();
        rig.run();

        assertThat(Moves.fullReads(rig)).isZero();
        assertThat(rig.rows(TemplateSites.RISKS)).isEqualTo(rows);
        assertRenamed(rig, 4);
        assertThat(rig.use(former).attempt(RunOptions.DEFAULT).lists())
                .isNotEmpty()
                .allMatch(list -> list.failure() != null);
    }

    @Test
    void aRenamingSurvivesACrashAtEveryStep() {
        Crashes.atEveryStep(
                rig -> {
                    projects(rig.site(), "Bridge");
                    rig.configure(config -> config.excluding("Cost")).run();
                    rig.configure(config -> config.excluding("Cost").named("projects"))
                            .failingRun();
                    return () -> Adoptions.name(rig, "default");
                },
                rig -> {
                    rig.server().log().clear();
                    rig.run();
                    assertThat(Moves.fullReads(rig)).isZero();
                    assertRenamed(rig, 1);
                });
    }

    private static void assertRenamed(Rig rig, int lists) {
        assertThat(rig.rows("sp_lists")).hasSize(lists);
        for (String table : List.of("sp_lists", "sp_sites", "sp_sync_events")) {
            assertThat(rig.rows(table)).as(table).allMatch(row -> "projects".equals(row.get("replication")));
        }
        assertOneEvent(rig);
        rig.assertVerifies();
    }

    private static void assertAdopted(Rig rig) {
        assertThat(rig.liveIds(PROJECTS)).containsExactly(1);
        for (String table : List.of(PROJECTS, PROJECTS + "__history")) {
            assertThat(rig.row(table, 1).get("title")).isEqualTo("Tower");
            assertThat(rig.row(table, OLD_1).get("title")).isEqualTo("Bridge");
        }
        assertThat(rig.row(PROJECTS + "__history", OLD_1).get("sp_valid_to")).isNotNull();
        assertThat(rig.row(PROJECTS + "__tags", 1).get("value")).isEqualTo("Tower");
        assertThat(rig.row(PROJECTS + "__tags", OLD_1).get("value")).isEqualTo("Bridge");
        assertOneEvent(rig);
        rig.assertVerifies();
    }

    private static void assertOneEvent(Rig rig) {
        assertThat(rig.rows("sp_sync_events"))
                .filteredOn(row -> "adopt".equals(row.get("kind")))
                .hasSize(1);
    }

    private static void assertLookupsPointAt(Rig rig, long id) {
        assertThat(rig.row(TASKS, 1).id("project_id")).isEqualTo(id);
        assertThat(rig.rows(TASKS + "__history", 1))
                .map(row -> row.id("project_id"))
                .containsOnly(id);
        assertThat(rig.row(TASKS + "__related", 1).id("lookup_id")).isEqualTo(id);
    }

    private static void remake(Site site, String... titles) {
        site.deleteList(site.list("Projects"));
        projects(site, titles);
    }

    private static SpList projects(Site site, String... titles) {
        SpList list = site.addList("Projects")
                .addColumn("Cost", ColumnSpec.currency())
                .addColumn("Tags", ColumnSpec.multiChoice(titles));
        for (String title : titles) {
            list.add(Values.title(title).number("Cost", 5).choices("Tags", title));
        }
        return list;
    }

    private static SpList tasks(Site site, SpList projects) {
        SpList list = site.addList("Tasks")
                .addColumn("Project", ColumnSpec.lookup(projects))
                .addColumn("Related", ColumnSpec.multiLookup(projects));
        list.add(Values.title("Paint").lookup("Project", 1).lookup("Related", 1));
        return list;
    }
}
