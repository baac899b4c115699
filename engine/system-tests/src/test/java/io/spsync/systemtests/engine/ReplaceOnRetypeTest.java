package io.spsync.systemtests.engine;

import static io.spsync.testkit.sync.TemplateSites.RISKS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import io.spsync.core.ErrorCode;
import io.spsync.core.SyncException;
import io.spsync.core.destination.Column;
import io.spsync.core.destination.DataType;
import io.spsync.core.destination.Destination;
import io.spsync.core.destination.Table;
import io.spsync.engine.Frozen;
import io.spsync.engine.ListSettings;
import io.spsync.engine.Memory;
import io.spsync.engine.RunOptions;
import io.spsync.engine.RunReport;
import io.spsync.sandbox.ColumnSpec;
import io.spsync.sandbox.SpList;
import io.spsync.sandbox.Values;
import io.spsync.testkit.store.MemoryStore;
import io.spsync.testkit.sync.Config;
import io.spsync.testkit.sync.Crashes;
import io.spsync.testkit.sync.Leaks;
import io.spsync.testkit.sync.Rig;
import io.spsync.testkit.sync.TemplateSites;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class ReplaceOnRetypeTest implements InMemory {
    private static final String DEALS = "sales_deals";

    /** Copies a text, and then makes it a number. */
    private static SpList retyped(Rig rig) {
        SpList deals = rig.site().addList("Deals").addColumn("Budget", ColumnSpec.text());
        deals.add(Values.title("Roof").text("Budget", "about 5"));
        deals.add(Values.title("Wall").text("Budget", "secret 7"));
        rig.configure(config -> config.withViews().withHistory().replacingOnRetype())
                .run();
        deals.delete(2);
        deals.retypeColumn("Budget", ColumnSpec.number()).edit(1, Values.of().number("Budget", 5));
        deals.add(Values.title("Door").raw("Budget", "\"tbd\""));
        return deals;
    }

    private static void assertReplaced(Rig rig) {
        assertThat(rig.rows(DEALS))
                .extracting(row -> row.get("budget"), row -> row.get("budget_v1"))
                .containsExactly(tuple(5.0, "about 5"), tuple(null, "secret 7"), tuple(null, null));
        assertThat(rig.store().columns(DEALS)).doesNotContain("budget_v2");
        assertThat(rig.row("v_" + DEALS, 1).number("budget")).isEqualTo(5);
        assertThat(rig.rows("sp_sync_issues"))
                .extracting(row -> row.get("column_name"))
                .containsOnly("budget");
        assertThat(rig.rows("sp_sync_events"))
                .filteredOn(row -> "column_replaced".equals(row.get("kind")))
                .hasSize(2);
        assertThat(rig.rows("sp_columns"))
                .filteredOn(row -> DEALS.equals(row.get("table_name")) && "Budget".equals(row.get("internal_name")))
                .extracting(row -> row.get("column_name"), row -> row.get("state"))
                .containsExactlyInAnyOrder(tuple("budget", "live"), tuple("budget_v1", "frozen"));
        rig.assertVerifies();
    }

    @Test
    void thePlainNameFollowsWhereverTheRunStops() {
        Crashes.atEveryStep(
                rig -> {
                    retyped(rig);
                    return rig::run;
                },
                ReplaceOnRetypeTest::assertReplaced);
    }

    @Test
    void eachRetypeKeepsItsOldValuesAndAnExclusionErasesThemAll(Rig rig) {
        SpList deals = retyped(rig);
        assertThat(Rig.warnings(rig.run())).anyMatch(warning -> warning.contains("take over the plain name"));
        deals.recreateColumn("Budget", ColumnSpec.text()).edit(1, Values.of().text("Budget", "secret 6"));

        rig.run();

        assertThat(rig.rows(DEALS, 1))
                .extracting(row -> row.get("budget"), row -> row.get("budget_v2"))
                .containsExactly(tuple("secret 6", 5.0));
        assertThat(rig.status().get(0).frozen()).extracting(Frozen::column).containsExactly("budget_v1", "budget_v2");
        rig.configure(config -> config.excluding("Budget").withHistory().replacingOnRetype())
                .run();
        assertThat(Leaks.find(rig, "secret")).isEmpty();
    }

    @Test
    void anEarlierForkIsReplacedOnceAskedForAndAUsersColumnKeepsItsName(Rig rig) {
        retyped(rig);
        rig.configure(Config::withReportColumns).run();
        try (Destination destination = rig.store().open()) {
            destination.evolve(new Table(
                    DEALS,
                    List.of(
                            Column.required("sp_item_id", DataType.INTEGER),
                            Column.nullable("budget_v1", DataType.TEXT)),
                    1));
        }

        rig.configure(Config::replacingOnRetype).run();

        assertThat(rig.rows(DEALS, 2))
                .extracting(row -> row.get("budget_v1"), row -> row.get("budget_v1_2"))
                .containsExactly(tuple(null, "secret 7"));
        assertThat(rig.row(DEALS, 1).number("budget")).isEqualTo(5);
    }

    @Test
    void aRefusedRenameIsUndoneAndTriedAgain(Rig rig) {
        retyped(rig);
        rig.configure(config -> config.withViews().withHistory()).run();
        MemoryStore store = (MemoryStore) rig.store();
        store.beforeEachMutation(mutation -> {
            if (mutation.equals(new MemoryStore.Mutation(MemoryStore.Mutation.Kind.EVOLVE, DEALS + "__history"))) {
                throw new SyncException(ErrorCode.DESTINATION_REFUSED, "Not allowed.", "Ask.");
            }
        });

        RunReport report = rig.configure(
                        config -> config.withViews().withHistory().replacingOnRetype())
                .run();

        assertThat(report.warnings()).anyMatch(warning -> warning.contains("has yet to get its plain name"));
        assertThat(rig.row(DEALS, 2).text("budget")).isEqualTo("secret 7");
        rig.assertVerifies();
        store.beforeEachMutation(mutation -> {});
        rig.run();
        assertReplaced(rig);
    }

    @Test
    void otherCommandsAreRefusedWhileNamesAreHalfChanged(Rig rig) {
        retyped(rig);
        rig.configure(config -> config.withViews().withHistory()).run();
        MemoryStore store = (MemoryStore) rig.store();
        AtomicInteger renames = new AtomicInteger();
        store.beforeEachMutation(mutation -> {
            if (mutation.kind() == MemoryStore.Mutation.Kind.EVOLVE && renames.incrementAndGet() > 1) {
                throw new SyncException(ErrorCode.DESTINATION_UNAVAILABLE, "Gone.", "Wait.");
            }
        });
        rig.configure(config -> config.withViews().withHistory().replacingOnRetype())
                .run();
        store.beforeEachMutation(mutation -> {});

        assertThatThrownBy(rig::verify).hasMessageContaining("renaming columns of sales_deals");
        assertThatThrownBy(() -> rig.reset("Deals")).hasMessageContaining("renaming columns of sales_deals");
        rig.run();
        assertReplaced(rig);
    }

    @Test
    void aCombinedTableWaitsUntilEverySiteHasTheNewType(Rig rig) {
        TemplateSites sites = new TemplateSites(rig, 2).configure(Config::replacingOnRetype);
        rig.run();
        retypeCost(sites, 0);
        rig.run();
        assertThat(sites.row(RISKS, "Flood a").get("cost_v2_id")).isEqualTo(1L);

        retypeCost(sites, 1);
        rig.run();
        sites.add();
        retypeCost(sites, 2);
        rig.run();

        assertThat(rig.store().columns(RISKS))
                .contains("cost_v1", "cost_id", "cost_row_id")
                .noneMatch(name -> name.contains("_v2"));
        assertThat(sites.column("v_" + RISKS, "cost_value")).startsWith("Area a", "Area b", "Area c");
        assertThat(sites.row(RISKS, "Flood a").get("cost_row_id"))
                .isEqualTo(sites.row("proj_areas", "Area a").get("sp_row_id"));
        assertThat(sites.row(RISKS, "Flood b").get("cost_v1")).isNotNull();
        rig.assertVerifies();
    }

    @Test
    void pollsReplaceItAndALaterMaskCoversTheRenamedValues(Rig rig) {
        SpList deals = retyped(rig);
        rig.engine(rig.store()::open, engine -> {
            Memory memory = new Memory(Duration.ofHours(1));
            engine.poll(RunOptions.DEFAULT, memory);
            deals.add(Values.title("Gate").number("Budget", 8));
            return engine.poll(RunOptions.DEFAULT, memory);
        });
        assertThat(rig.row(DEALS, 4).number("budget")).isEqualTo(8);

        rig.configure(config -> config.masking(ListSettings.Mask.HASH, "Budget")
                        .withViews()
                        .withHistory()
                        .replacingOnRetype())
                .run();

        assertThat(rig.row(DEALS, 4).text("budget")).hasSize(64);
        assertThat(Leaks.find(rig, "secret")).isEmpty();
        rig.assertVerifies();
    }

    private static void retypeCost(TemplateSites sites, int site) {
        sites.risks(site)
                .retypeColumn("Cost", ColumnSpec.lookup(sites.site(site).list("Areas")))
                .edit(1, Values.of().lookup("Cost", 1));
    }
}
