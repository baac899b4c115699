package io.spsync.systemtests.engine;

import static io.spsync.testkit.sync.TemplateSites.RISKS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.spsync.core.ErrorCode;
import io.spsync.core.SyncException;
import io.spsync.core.destination.Batch;
import io.spsync.core.destination.Capabilities;
import io.spsync.core.destination.Destination;
import io.spsync.engine.RunOptions;
import io.spsync.engine.RunReport;
import io.spsync.engine.Shard;
import io.spsync.engine.StoredCopy;
import io.spsync.sandbox.ColumnSpec;
import io.spsync.sandbox.Values;
import io.spsync.testkit.store.MemoryStore;
import io.spsync.testkit.store.StoredRow;
import io.spsync.testkit.sync.Config;
import io.spsync.testkit.sync.Rig;
import io.spsync.testkit.sync.TemplateSites;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class CombinedTablesTest implements InMemory {
    private static final String VIEW = "v_proj_risks";

    @Test
    void theCommonTypeKeepsThePlainNameWhicheverSiteIsReadFirst() {
        for (int odd = 0; odd < 4; odd++) {
            try (Rig rig = new Rig(new MemoryStore()).oneThread()) {
                TemplateSites sites = new TemplateSites(rig, 4);
                sites.risks(odd)
                        .recreateColumn("Cost", ColumnSpec.yesNo())
                        .edit(1, Values.of().yesNo("Cost", true));
                sites.risks((odd + 1) % 4)
                        .recreateColumn("Cost", ColumnSpec.text())
                        .edit(1, Values.of().text("Cost", "high"));

                // One site alone must already count the others.
                RunReport first =
                        rig.run(RunOptions.DEFAULT.onSite(sites.site(odd).url()));
                rig.run();

                assertThat(Rig.warnings(first))
                        .anyMatch(warning -> warning.contains("another type here") && warning.contains("cost_v2"));
                assertThat(sites.column(RISKS, "cost"))
                        .filteredOn("100.0000"::equals)
                        .hasSize(2);
                assertThat(sites.column(RISKS, "cost_v2")).containsOnlyOnce("true");
                assertThat(sites.column(RISKS, "cost_v3")).containsOnlyOnce("high");
                rig.assertVerifies();
            }
        }
    }

    @Test
    void numberAndCurrencyShareAColumn(Rig rig) {
        TemplateSites sites = new TemplateSites(rig, 3);
        sites.risks(0)
                .recreateColumn("Cost", ColumnSpec.number())
                .edit(1, Values.of().number("Cost", 0.123456));
        sites.risks(0).edit(2, Values.of().number("Cost", 7.25));
        rig.run();

        assertThat(rig.store().columns(RISKS)).doesNotContain("cost_v2");
        assertThat(sites.column(RISKS, "cost"))
                .containsExactly("0.1235", "100.0000", "100.0000", "7.2500", "20.5000", "20.5000");
        assertThat(rig.rows("sp_sync_issues")).singleElement().satisfies(issue -> {
            assertThat(issue.get("table_name")).isEqualTo(RISKS);
            assertThat(issue.get("sp_item_id"))
                    .isEqualTo(sites.row(RISKS, "Flood a").get("sp_row_id"));
        });
        assertThat(rig.status())
                .filteredOn(status -> status.openIssues() > 0)
                .extracting(status -> status.list().siteUrl())
                .containsExactly(sites.site(0).url());

        // The same item's edit in another site leaves the issue alone, and so does that site's reset.
        sites.risks(1)
                .retypeColumn("Cost", ColumnSpec.number())
                .edit(1, Values.of().number("Cost", 1.00001));
        rig.run();
        assertThat(rig.rows("sp_sync_issues")).hasSize(2);
        rig.reset("Risks", sites.site(1).url());
        assertThat(rig.rows("sp_sync_issues"))
                .extracting(issue -> issue.get("raw_value"))
                .containsExactly("0.123456");
    }

    @Test
    void aColumnThatReturnsIsFilledAgainAndTheViewFollowsEachSite(Rig rig) {
        TemplateSites sites = new TemplateSites(rig, 2);
        rig.run();
        sites.risks(0)
                .retypeColumn("Cost", ColumnSpec.text())
                .edit(1, Values.of().text("Cost", "high"));
        rig.run();
        assertThat(sites.row(RISKS, "Flood a").get("cost")).hasToString("100.0000");
        assertThat(sites.column(VIEW, "cost")).containsExactly("null", "100.0000", "null", "20.5000");
        rig.assertVerifies();

        sites.risks(0)
                .recreateColumn("Cost", ColumnSpec.currency())
                .edit(1, Values.of().number("Cost", 3));
        rig.run();
        assertThat(sites.column(VIEW, "cost")).containsExactly("3.0000", "100.0000", "null", "20.5000");
        assertThat(rig.store().columns(RISKS)).doesNotContain("cost_v3");
        rig.assertVerifies();
    }

    @Test
    void aDroppedColumnOrTableIsRefilledForEverySiteThoughOneSiteMakesItAgain(Rig rig) {
        TemplateSites sites = new TemplateSites(rig, 3);
        rig.oneThread().run();
        for (String column : List.of("cost", "area_row_id", "sp_row_id", "sp_modified")) {
            List<String> before = sites.column(RISKS, column);
            rig.store().dropColumn(RISKS, column);
            rig.run(RunOptions.DEFAULT.onSite(sites.site(0).url()));
            rig.run();
            assertThat(sites.column(RISKS, column)).as(column).isEqualTo(before);
        }
        rig.store().dropTable(RISKS + "__tags");
        rig.run();
        assertThat(rig.rows(RISKS + "__tags")).hasSize(6);
        rig.assertVerifies();
    }

    @Test
    void verifyFindsAWrongRowIdInItsOwnSiteAndRepairCorrectsIt(Rig rig) {
        TemplateSites sites = new TemplateSites(rig, 3);
        rig.run();
        rig.store().setCell(RISKS, StoredRow.of("title", "Flood b"), "area_row_id", 5L);
        rig.store().setCell(RISKS, StoredRow.of("title", "Flood c"), "sp_row_id", 6L);

        assertThat(rig.verify().lists())
                .filteredOn(list -> list.differences() > 0)
                .extracting(list -> list.list().siteUrl())
                .containsExactlyInAnyOrder(sites.site(1).url(), sites.site(2).url());
        rig.repair();
        rig.assertVerifies();
    }

    @Test
    void aLookupGetsItsRowIdOnceItsTargetIsCopiedToo(Rig rig) {
        TemplateSites sites = new TemplateSites(rig, 2).configure(config -> config.list("Risks"));
        rig.run();
        assertThat(sites.column(RISKS, "area_row_id")).containsOnly("null");

        sites.configure(config -> config.list("Risks").list("Areas"));
        rig.run();
        assertThat(sites.row(RISKS, "Flood b").get("area_row_id"))
                .isEqualTo(sites.row("proj_areas", "Area b").id("sp_row_id"));
    }

    @Test
    void anExcludedColumnStaysOutUnderAnotherTitleAndLeavesEverySiteWhenExcludedLater(Rig rig) {
        TemplateSites sites = new TemplateSites(rig, 3)
                .configure(config -> config.excluding("Yearly pay").withHistory());
        for (int i = 0; i < 3; i++) {
            sites.risks(i)
                    .addColumn("Salary", i == 2 ? "Yearly pay" : "Gehalt", ColumnSpec.text())
                    .edit(1, Values.of().text("Salary", "secret"));
        }
        rig.oneThread().run();
        assertThat(rig.store().columns(RISKS)).doesNotContain("salary");
        assertThat(rig.rows(RISKS + "__history")).hasSize(9);

        sites.site(1).archive();
        sites.configure(config -> config.excluding("Yearly pay", "Area", "Tags").withHistory());
        rig.run();
        for (String table : List.of(RISKS, RISKS + "__history")) {
            assertThat(rig.rows(table))
                    .flatExtracting(
                            row -> row.get("area_id"), row -> row.get("area_row_id"), row -> row.get("area_value"))
                    .containsOnlyNulls();
        }
        assertThat(rig.rows(RISKS + "__tags")).isEmpty();
    }

    @Test
    void historyAndPermissionsAreKeptForEachSite(Rig rig) {
        TemplateSites sites = new TemplateSites(rig, 2)
                .configure(config -> config.withHistory().withPermissions().hardDeletes());
        sites.risks(0).edit(1, Values.of().number("Cost", 1));
        rig.run();
        long kept = sites.row(RISKS, "Flood b").id("sp_row_id");
        long gone = sites.row(RISKS, "Flood a").id("sp_row_id");
        assertThat(rig.rows(RISKS + "__history"))
                .extracting(row -> row.id("sp_row_id"))
                .containsOnlyOnce(kept)
                .filteredOn(id -> id == gone)
                .hasSize(2);

        sites.risks(0).delete(1);
        rig.run();
        for (String child : List.of("__history", "__permissions", "__tags")) {
            assertThat(rig.rows(RISKS + child))
                    .extracting(row -> row.id("sp_row_id"))
                    .contains(kept)
                    .doesNotContain(gone);
        }
        rig.assertVerifies();
    }

    @Test
    void permissionsCanBeTurnedOffAndOnAgain(Rig rig) {
        TemplateSites sites = new TemplateSites(rig, 2).configure(Config::withPermissions);
        rig.run();
        int grants = rig.rows(RISKS + "__permissions").size();

        sites.configure(config -> config);
        rig.run();
        assertThat(rig.rows(RISKS + "__permissions")).isEmpty();

        sites.configure(Config::withPermissions);
        rig.run();
        assertThat(rig.rows(RISKS + "__permissions")).isNotEmpty().hasSize(grants);
    }

    @Test
    void theMassDeleteGuardCountsOneSitesRows(Rig rig) {
        TemplateSites sites = new TemplateSites(rig, 3);
        rig.run();
        sites.risks(1).hide(id -> true);
        rig.time().clock().advance(Duration.ofDays(2));

        SyncException failure = rig.failingRun();
        assertThat(failure.code()).isEqualTo(ErrorCode.MASS_DELETE);
        assertThat(rig.liveIds(RISKS)).hasSize(6);
    }

    @Test
    void aListThatIsMadeAgainNeverCountsTwice(Rig rig) {
        TemplateSites sites = new TemplateSites(rig, 2);
        rig.run();
        sites.site(0).deleteList(sites.risks(0));
        sites.site(0).addList("Risks").add(Values.title("Flood a"));

        assertThat(rig.failingRun())
                .hasMessageContainingAll("spsync adopt", sites.site(0).url());
        rig.reset(RISKS, sites.site(0).url());
        rig.run();
        assertThat(sites.column(VIEW, "title")).containsExactly("Flood a", "Flood b", "Strike b");
    }

    @Test
    void theViewLeavesOutAListThatTheConfigDropsUntilItIsBack(Rig rig) {
        TemplateSites sites = new TemplateSites(rig, 2);
        rig.run();
        sites.configure(config -> config.sites("proj", sites.site(1)));
        assertThat(Rig.warnings(rig.run())).anyMatch(warning -> warning.startsWith(VIEW + " no longer shows"));
        assertThat(sites.column(VIEW, "title")).containsExactly("Flood b", "Strike b");
        assertThat(rig.rows(RISKS)).hasSize(4);

        sites.configure(config -> config);
        rig.run();
        assertThat(rig.rows(VIEW)).hasSize(4);
    }

    @Test
    void aResetOfTheWholeTableMustBeAskedForAndFreesItsNames(Rig rig) {
        TemplateSites sites = new TemplateSites(rig, 2);
        rig.run();
        long rowId = sites.row(RISKS, "Flood b").id("sp_row_id");
        assertThatThrownBy(() -> rig.reset("Risks")).hasMessageContaining("--all-sites");

        rig.reset("Risks", StoredCopy.ALL_SITES);
        assertThat(rig.store().tables())
                .noneMatch(table -> table.contains("risks"))
                .contains("proj_areas");
        rig.run();
        assertThat(sites.row(VIEW, "Flood b").id("sp_row_id")).isEqualTo(rowId);
    }

    @Test
    void aListThatHasATableOfItsOwnDoesNotMoveIntoACombinedOne(Rig rig) {
        TemplateSites sites = new TemplateSites(rig, 1);
        rig.use(Config.of(sites.site(0)).prefix("proj").list("Risks").replication())
                .run();

        sites.configure(config -> config.list("Risks"));
        assertThat(rig.failingRun()).hasMessageContaining("give the config another name");
    }

    @Test
    void shardsMakeAndExtendOneTableAtOnce(Rig rig) {
        TemplateSites sites = new TemplateSites(rig, 12);
        sites.risks(0).recreateColumn("Cost", ColumnSpec.text());
        runShards(rig);
        for (int i = 0; i < 12; i++) {
            sites.risks(i).addColumn("Done", i < 5 ? ColumnSpec.text() : ColumnSpec.yesNo());
            sites.risks(i)
                    .edit(
                            1,
                            i < 5 ? Values.of().text("Done", "no") : Values.of().yesNo("Done", true));
        }
        runShards(rig);

        assertThat(rig.rows(VIEW))
                .extracting(row -> row.id("sp_row_id"))
                .hasSize(24)
                .doesNotHaveDuplicates();
        assertThat(sites.column(VIEW, "done")).filteredOn("true"::equals).hasSize(7);
        assertThat(sites.column(VIEW, "done_v2")).filteredOn("no"::equals).hasSize(5);
        rig.assertVerifies();
    }

    @Test
    void whereCommitsAreCostlyManyListsShareOne() {
        Capabilities usual = MemoryStore.CAPABILITIES;
        MemoryStore store = new MemoryStore(new Capabilities(
                usual.names(),
                usual.values(),
                new Capabilities.Commits(false, true, 5000, 8 << 20),
                usual.locking(),
                usual.reporting()));
        try (Rig rig = new Rig(store)) {
            new TemplateSites(rig, 40).configure(config -> config.list("Risks"));
            AtomicInteger writes = new AtomicInteger();
            Destination real = store.open();
            InvocationHandler counting = (proxy, method, arguments) -> {
                if (method.getName().equals("commit")) {
                    ((Batch) arguments[0])
                            .writes().stream()
                                    .filter(write -> write.table().name().equals(RISKS))
                                    .forEach(write -> writes.incrementAndGet());
                }
                return method.invoke(real, arguments);
            };
            rig.engine(
                    () -> (Destination) Proxy.newProxyInstance(
                            getClass().getClassLoader(), new Class<?>[] {Destination.class}, counting),
                    engine -> engine.run(RunOptions.DEFAULT));

            assertThat(rig.rows(RISKS)).hasSize(80);
            assertThat(writes.get()).isBetween(1, 10);
            rig.assertVerifies();
        }
    }

    private static void runShards(Rig rig) {
        List<CompletableFuture<RunReport>> shards = IntStream.range(0, 4)
                .mapToObj(index -> CompletableFuture.supplyAsync(
                        () -> rig.run(new RunOptions(List.of(), false, false, new Shard(index, 4))),
                        work -> new Thread(work).start()))
                .toList();
        shards.forEach(CompletableFuture::join);
    }
}
