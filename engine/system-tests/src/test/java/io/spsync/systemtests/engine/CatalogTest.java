package io.spsync.systemtests.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.spsync.core.destination.Batch;
import io.spsync.core.destination.Capabilities;
import io.spsync.core.destination.Destination;
import io.spsync.engine.Catalog;
import io.spsync.engine.CatalogColumn;
import io.spsync.engine.CatalogList;
import io.spsync.engine.CatalogTable;
import io.spsync.engine.Engine;
import io.spsync.engine.KnownSite;
import io.spsync.engine.RunOptions;
import io.spsync.engine.SchemaReport;
import io.spsync.engine.Shard;
import io.spsync.engine.StoredCopy;
import io.spsync.sandbox.ColumnSpec;
import io.spsync.sandbox.ColumnType;
import io.spsync.sandbox.Fault;
import io.spsync.sandbox.Site;
import io.spsync.sandbox.SpList;
import io.spsync.sandbox.Values;
import io.spsync.testkit.store.MemoryStore;
import io.spsync.testkit.sync.Config;
import io.spsync.testkit.sync.Rig;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class CatalogTest implements InMemory {
    private static final List<String> CATALOG = List.of("sp_sites", "sp_lists", "sp_columns");

    private static SpList staff(Site site) {
        SpList staff = site.addList("Staff").addColumn("Band", ColumnSpec.multiChoice("Over 90k"));
        staff.describeColumn("Band", "Agreed with the board");
        staff.add(Values.title("Ada"));
        return staff;
    }

    private static CatalogColumn column(Catalog catalog, String table, String name) {
        return catalog.table(table).orElseThrow().column(name).orElseThrow();
    }

    private static String stored(Rig rig) {
        return CATALOG.stream().map(rig::rows).toList().toString();
    }

    private static List<String> counts(Rig rig) {
        return rig.catalog().lists().stream()
                .map(list -> list.table() + " " + list.state() + " " + list.rows())
                .toList();
    }

    /** Runs, and returns the catalog's tables that each commit wrote to. */
    private static List<List<String>> commitsOfRun(Rig rig) {
        List<List<String>> commits = new CopyOnWriteArrayList<>();
        Destination store = rig.store().open();
        InvocationHandler spy = (proxy, method, arguments) -> {
            if (method.getName().equals("commit")) {
                commits.add(((Batch) arguments[0])
                        .writes().stream()
                                .map(write -> write.table().name())
                                .filter(CATALOG::contains)
                                .toList());
            }
            return method.invoke(store, arguments);
        };
        rig.engine(
                () -> (Destination) Proxy.newProxyInstance(
                        Destination.class.getClassLoader(), new Class<?>[] {Destination.class}, spy),
                engine -> engine.run(RunOptions.DEFAULT));
        return commits.stream().filter(tables -> !tables.isEmpty()).toList();
    }

    @Test
    void eachStoredColumnSaysWhatItHoldsAndWhatItJoinsTo(Rig rig) {
        SpList clients = rig.site().addList("Clients");
        SpList projects = rig.site()
                .addList("Projects")
                .addColumn("Client", "Our client", ColumnSpec.lookup(clients))
                .addColumn("Team", ColumnSpec.multiPerson())
                .addColumn("Done", ColumnSpec.of(ColumnType.PERCENT))
                .addColumn("Fee", ColumnSpec.currency())
                .addColumn("Notes", ColumnSpec.richText())
                .addColumn("Area", ColumnSpec.number());
        projects.describeColumn("Client", "Who pays");
        rig.configure(config -> config.zone("Europe/Berlin").withHistory()).run();
        projects.retypeColumn("Area", ColumnSpec.text());
        rig.run();

        Catalog catalog = rig.catalog();

        assertThat(catalog.sites().get(0).zone()).isEqualTo(ZoneId.of("Europe/Berlin"));
        assertThat(catalog.tables())
                .filteredOn(table -> table.listTable().equals("sales_projects"))
                .map(table -> table.name() + " " + table.role())
                .containsExactly(
                        "sales_projects ITEMS", "sales_projects__team VALUES", "sales_projects__history HISTORY");
        for (CatalogTable table : catalog.tables()) {
            assertThat(table.columns())
                    .map(column -> column.column().name())
                    .containsExactlyInAnyOrderElementsOf(rig.store().columns(table.name()));
        }
        CatalogColumn client = column(catalog, "sales_projects", "client_id");
        assertThat(client.origin())
                .isEqualTo(new CatalogColumn.Origin(
                        "Client",
                        "Our client",
                        "Who pays",
                        "lookup",
                        "lookup_id",
                        List.of(),
                        null,
                        null,
                        "",
                        "Clients",
                        null));
        assertThat(client.target()).isEqualTo(new CatalogColumn.Target("sales_clients", "sp_item_id"));
        assertThat(column(catalog, "sales_projects__team", "user_id").target())
                .isEqualTo(new CatalogColumn.Target("sp_users", "id"));
        assertThat(column(catalog, "sales_projects__team", "sp_item_id").target())
                .isEqualTo(new CatalogColumn.Target("sales_projects", "sp_item_id"));
        assertThat(List.of("done", "fee", "notes"))
                .map(name -> column(catalog, "sales_projects", name).origin().format())
                .containsExactly(
                        CatalogColumn.Format.PERCENT, CatalogColumn.Format.CURRENCY, CatalogColumn.Format.RICH_TEXT);
        assertThat(column(catalog, "sales_projects", "fee").origin().locale()).isEqualTo("en-US");
        assertThat(List.of("area", "area_v2"))
                .map(name -> column(catalog, "sales_projects", name).state())
                .containsExactly(CatalogColumn.State.FROZEN, CatalogColumn.State.LIVE);
    }

    @Test
    void theStoredSchemaIsTheOneThatSharePointGives(Rig rig) {
        rig.useSampleCompany();
        rig.run();

        try (Destination destination = rig.store().openReadOnly()) {
            SchemaReport stored = new StoredCopy("default", destination, rig.time()).schema();
            SchemaReport live = rig.engine(rig.store()::openReadOnly, Engine::describe);
            assertThat(stored.joins()).isNotEmpty().containsExactlyInAnyOrderElementsOf(live.joins());
            assertThat(stored.lists())
                    .usingRecursiveFieldByFieldElementComparatorIgnoringFields("tables.table.columns.constraint")
                    .containsExactlyInAnyOrderElementsOf(live.lists());
        }
    }

    @Test
    void aCombinedTableComesOnceAndItsSitesKeepTheirState(Rig rig) {
        List<Site> sites = IntStream.rangeClosed(1, 3)
                .mapToObj(n -> rig.tenant().addSite("/sites/p" + n))
                .toList();
        for (Site site : sites) {
            SpList risks = site.addList("Risks").addColumn("State", ColumnSpec.choice("Open", site.url()));
            risks.add(Values.title("Flood"));
            site.addList("Actions").addColumn("Risk", ColumnSpec.lookup(risks));
        }
        rig.configure(config -> config.sites("p", sites.toArray(Site[]::new)));
        IntStream.range(0, 2).forEach(shard -> rig.run(new RunOptions(List.of(), false, false, new Shard(shard, 2))));
        sites.get(1).archive();
        rig.run();

        Catalog catalog = rig.catalog();

        assertThat(catalog.tables()).map(CatalogTable::name).containsExactly("p_actions", "p_risks");
        assertThat(catalog.table("p_actions").orElseThrow().columns())
                .map(column -> column.column().name())
                .containsExactlyInAnyOrderElementsOf(rig.store().columns("p_actions"));
        assertThat(column(catalog, "p_actions", "risk_row_id").target())
                .isEqualTo(new CatalogColumn.Target("p_risks", "sp_row_id"));
        assertThat(column(catalog, "p_actions", "risk_id").target()).isNull();
        assertThat(column(catalog, "p_risks", "state").origin().choices())
                .hasSize(4)
                .startsWith("Open");
        assertThat(catalog.sites())
                .map(site -> site.site().state())
                .containsExactly(KnownSite.State.ACTIVE, KnownSite.State.ARCHIVED, KnownSite.State.ACTIVE);
        assertThat(catalog.lists())
                .filteredOn(list -> list.state() == CatalogList.State.INACTIVE)
                .map(list -> list.siteUrl() + " " + list.rows())
                .containsExactly(sites.get(1).url() + " 0", sites.get(1).url() + " 1");
    }

    @Test
    void aListThatIsExcludedLaterKeepsOnlyItsRowOfLists(Rig rig) {
        staff(rig.site());
        rig.site().addList("Projects");
        rig.run();

        rig.configure(config -> config.excludingLists("Staff")).run();

        assertThat(stored(rig)).doesNotContain("90k", "board", "Band");
        assertThat(counts(rig)).containsExactly("sales_projects ACTIVE 0", "sales_staff REMOVED 1");
    }

    @Test
    void aColumnIsExcludedFromAListThatCannotBeRead(Rig rig) {
        SpList staff = staff(rig.site());
        rig.site().addList("Projects");
        rig.run();
        rig.site().deleteList(staff);

        rig.configure(config -> config.excluding("Band")).failingRun();

        assertThat(stored(rig)).doesNotContain("90k", "board", "Band");
        assertThat(column(rig.catalog(), "sales_staff", "title").origin().type())
                .isEqualTo("text");
        assertThat(counts(rig)).contains("sales_staff FAILING 1");
    }

    @Test
    void aColumnIsExcludedAlthoughTheListsItemsThenFail(Rig rig) {
        SpList staff = staff(rig.site());
        rig.run();
        rig.server()
                .faults()
                .always(
                        request -> request.isFor(staff) && (request.isDelta() || request.isItems()),
                        Fault.error(403, "accessDenied"));

        rig.configure(config -> config.excluding("Band")).failingRun();

        assertThat(stored(rig)).doesNotContain("90k", "board", "Band");
    }

    @Test
    void replicationsKeepTheirOwnRowsAndResetRemovesAListsOnes(Rig rig) {
        staff(rig.site());
        rig.configure(config -> config.named("other").prefix("other")).run();
        rig.configure(config -> config).run();
        assertThat(counts(rig)).containsExactly("sales_staff ACTIVE 1");

        rig.reset("Staff");

        assertThat(stored(rig)).contains("other_staff").doesNotContain("sales_staff", "default");
    }

    @Test
    void aUsersTableOfTheSameNameIsLeftUntouched(Rig rig) {
        staff(rig.site());
        rig.store().createForeignTable("sp_columns");

        assertThat(rig.run().warnings()).anyMatch(warning -> warning.contains("did not make sp_columns"));
        assertThat(counts(rig)).containsExactly("sales_staff ACTIVE 1");
        rig.reset("Staff");

        assertThat(rig.rows("sp_columns")).map(Object::toString).containsExactly("{id=1, note=mine}");
    }

    @Test
    void lostTablesAreFilledAgainForEveryReplicationWithoutReadingAList(Rig rig) {
        staff(rig.site());
        rig.configure(config -> config.named("other").prefix("other")).run();
        rig.configure(config -> config).run();
        long idleUnits = rig.run().usage().units();
        String columns = rig.rows("sp_columns").toString();

        for (String table : CATALOG) {
            rig.store().dropTable(table);
            rig.configure(config -> config.named("other").prefix("other")).run();
            assertThat(rig.configure(config -> config).run().usage().units()).isEqualTo(idleUnits);
            assertThat(rig.rows("sp_columns").toString()).isEqualTo(columns);
            assertThat(counts(rig)).containsExactly("sales_staff ACTIVE 1");
            assertThat(rig.rows("sp_sites")).hasSize(2);
        }
    }

    @Test
    void whereverARunStopsTheNextMakesTheCatalogRight() {
        for (int step = 0; ; step++) {
            try (MemoryStore store = new MemoryStore();
                    Rig rig = new Rig(store).oneThread()) {
                SpList staff = staff(rig.site());
                rig.run();
                String columns = rig.rows("sp_columns").toString();
                staff.describeColumn("Band", "Changed for a day");
                staff.add(Values.title("Bo"));
                int last = step;
                int[] made = {0};
                store.beforeEachMutation(mutation -> {
                    if (made[0]++ >= last) {
                        throw new Crash();
                    }
                });
                boolean crashed = crashes(rig);
                store.beforeEachMutation(mutation -> {});
                staff.describeColumn("Band", "Agreed with the board");

                rig.run();

                assertThat(rig.rows("sp_columns").toString()).isEqualTo(columns);
                assertThat(counts(rig)).as("stopped at %d", step).containsExactly("sales_staff ACTIVE 2");
                if (!crashed) {
                    break;
                }
            }
        }
    }

    @Test
    void theCountFollowsDeletesRestoresAndPurges(Rig rig) {
        SpList staff = staff(rig.site());
        int bo = staff.add(Values.title("Bo"));
        staff.add(Values.title("Cy"));
        rig.run();
        staff.delete(1);
        staff.delete(bo);
        rig.run();
        assertThat(counts(rig)).containsExactly("sales_staff ACTIVE 1");
        staff.restore(bo);
        rig.run();
        assertThat(counts(rig)).containsExactly("sales_staff ACTIVE 2");
        rig.configure(Config::hardDeletes).run();
        assertThat(counts(rig)).containsExactly("sales_staff ACTIVE 2");
        rig.store().emptyTable("sales_staff");
        rig.run();
        assertThat(counts(rig)).containsExactly("sales_staff ACTIVE 2");
    }

    @Test
    void allListsShareACommitAndAnIdleRunWritesNoColumn(Rig rig) {
        IntStream.range(0, 30).forEach(n -> rig.site().addList("L" + n));
        assertThat(commitsOfRun(rig)).containsExactly(List.of("sp_sites", "sp_columns", "sp_lists"));

        assertThat(commitsOfRun(rig)).containsExactly(List.of("sp_sites", "sp_lists"));
        assertThat(rig.catalog().lists())
                .map(CatalogList::lastChecked)
                .containsOnly(rig.status().get(0).lastChecked());
    }

    @Test
    void whereCommitsAreCostlyAnIdleRunWritesTheCatalogOnlyHourly() {
        Capabilities usual = MemoryStore.CAPABILITIES;
        try (MemoryStore store = new MemoryStore(new Capabilities(
                        usual.names(),
                        usual.values(),
                        new Capabilities.Commits(false, true, 1000, 1 << 20),
                        usual.locking(),
                        usual.reporting()));
                Rig rig = new Rig(store)) {
            staff(rig.site());
            rig.run();
            assertThat(commitsOfRun(rig)).isEmpty();

            rig.time().clock().advance(Duration.ofHours(1));
            assertThat(commitsOfRun(rig)).containsExactly(List.of("sp_sites", "sp_lists"));
        }
    }

    private static boolean crashes(Rig rig) {
        try {
            rig.attempt(RunOptions.DEFAULT);
            return false;
        } catch (Crash crash) {
            return true;
        }
    }

    /** Nothing in the engine catches it. */
    private static final class Crash extends Error {}
}
