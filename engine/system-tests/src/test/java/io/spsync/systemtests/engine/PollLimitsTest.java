package io.spsync.systemtests.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.spsync.core.Credential;
import io.spsync.core.Secret;
import io.spsync.core.destination.Destination;
import io.spsync.core.source.Source;
import io.spsync.engine.CatalogList;
import io.spsync.engine.Engine;
import io.spsync.engine.ListName;
import io.spsync.engine.ListSettings.Mask;
import io.spsync.engine.Listener;
import io.spsync.engine.Memory;
import io.spsync.engine.PollLimits;
import io.spsync.engine.RunOptions;
import io.spsync.engine.RunReport;
import io.spsync.engine.Tuning;
import io.spsync.graph.GraphSettings;
import io.spsync.graph.GraphSource;
import io.spsync.sandbox.ColumnSpec;
import io.spsync.sandbox.Fault;
import io.spsync.sandbox.Request;
import io.spsync.sandbox.SandboxServer;
import io.spsync.sandbox.Site;
import io.spsync.sandbox.SpList;
import io.spsync.sandbox.Switch;
import io.spsync.sandbox.Values;
import io.spsync.testkit.store.MemoryStore;
import io.spsync.testkit.sync.Config;
import io.spsync.testkit.sync.FakeEmbedder;
import io.spsync.testkit.sync.Rig;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Polls of thirty seconds with one worker, in which each request takes a second. */
class PollLimitsTest {
    private static final Duration INTERVAL = Duration.ofSeconds(30);

    private final MemoryStore store = new MemoryStore(MemoryStore.SEARCH);
    private final Rig rig = new Rig(store);
    private final Source source = new GraphSource(
            GraphSettings.of(URI.create(rig.server().graphUrl())).withTime(rig.time()),
            Credential.fixed(new Secret(SandboxServer.TOKEN), "app"));
    private Memory memory = new Memory(Duration.ofMinutes(5));
    private final FakeEmbedder embedder = new FakeEmbedder();
    private Config config = Config.of(rig.site());

    @BeforeEach
    void slowDown() {
        rig.server().beforeRequest(request -> {
            if (!request.batchPart()) {
                rig.time().clock().advance(Duration.ofSeconds(1));
            }
        });
    }

    @AfterEach
    void close() {
        source.close();
        rig.close();
    }

    @Test
    void aBackfillIsReadOnceOverSeveralPollsAndNeedsNoListing() {
        rig.tenant().maxPageSize(2);
        SpList orders = list(rig.site().addList("Orders"), 160);
        SpList notes = list(rig.site().addList("Notes"), 1);
        pollUntilCurrent();
        orders.addColumn("Cost", ColumnSpec.number()).edit(1, Values.of().number("Cost", 5));
        rig.server().log().clear();
        assertThat(deferred(poll(true))).contains("sales_orders");

        notes.add(Values.title("Meanwhile"));
        orders.delete(3);
        orders.edit(2, Values.title("Edited behind the read"));
        assertThat(deferred(poll(true))).containsExactly("sales_orders");
        assertThat(rig.liveIds("sales_notes")).containsExactly(1, 2);
        pollUntilCurrent();
        poll(true);

        assertThat(rig.server().log().count(request -> request.isFor(orders) && request.isDelta()))
                .isBetween(80L, 84L);
        assertThat(rig.server().log().count(request -> request.isFor(orders) && request.isItems()))
                .isZero();
        assertThat(rig.catalog().lists()).extracting(CatalogList::rows).containsExactlyInAnyOrder(159L, 2L);
        rig.assertVerifies();
    }

    @Test
    void aListWithoutDeltaQueriesIsFinishedThoughEverySecondPollIsARestart() {
        rig.tenant().maxPageSize(2);
        SpList orders = list(rig.site().addList("Orders").set(Switch.Delta.FORBIDDEN), 160);
        rig.run();
        orders.delete(1);
        Instant began = rig.time().now();

        for (int polls = 1; !poll(true).deferred().isEmpty(); polls++) {
            assertThat(polls).isLessThan(10);
            if (polls % 2 == 0) {
                memory = new Memory(Duration.ofMinutes(5));
            }
        }

        assertThat(rig.liveIds("sales_orders")).hasSize(159);
        assertThat(rig.status().get(0).lastChecked())
                .as("the copy is as old as the read's first page")
                .isBetween(began, began.plus(INTERVAL));
    }

    @Test
    void aListWithAMaskedLookupIsFinishedThoughItsTargetGivesNoCursor() {
        rig.tenant().maxPageSize(2);
        SpList clients = list(rig.site().addList("Clients").set(Switch.Delta.FORBIDDEN), 1);
        rig.site()
                .addList("Orders")
                .addColumn("Client", ColumnSpec.lookup(clients))
                .generate(160, id -> Values.title("Order").lookup("Client", 1));
        configure(plain -> plain.masking(Mask.LAST4, "Client"));
        pollUntilCurrent();

        clients.edit(1, Values.title("Renamed"));
        pollUntilCurrent();

        assertThat(rig.rows("sales_orders")).hasSize(160).allMatch(row -> "****amed".equals(row.text("client_value")));
    }

    @Test
    void aLookupsTextThatChangesBetweenTwoTurnsReachesTheRowsOfBoth() {
        rig.tenant().maxPageSize(2);
        SpList clients = list(rig.site().addList("Clients"), 1);
        rig.site()
                .addList("Orders")
                .addColumn("Client", ColumnSpec.lookup(clients))
                .generate(100, id -> Values.title("Order").lookup("Client", 1));
        assertThat(deferred(poll(true))).contains("sales_orders");
        assertThat(rig.rows("sales_orders")).isNotEmpty();

        clients.edit(1, Values.title("Renamed"));
        pollUntilCurrent();

        assertThat(rig.rows("sales_orders")).hasSize(100).allMatch(row -> "Renamed".equals(row.text("client_value")));
    }

    @Test
    void theListsOfACombinedTableTakeTurnsAndKeepTheirView() {
        rig.tenant().maxPageSize(2);
        list(rig.site().addList("Risks"), 100);
        Site other = rig.tenant().addSite("/sites/other");
        SpList small = list(other.addList("Risks"), 1);
        configure(plain -> plain.sites("proj", rig.site(), other).withViews());
        poll(true);
        small.add(Values.title("Meanwhile"));
        poll(true);
        assertThat(rig.rows("proj_risks")).anyMatch(row -> "Meanwhile".equals(row.text("title")));

        pollUntilCurrent();

        assertThat(rig.rows("v_proj_risks")).hasSize(102);
        rig.assertVerifies();
    }

    @Test
    void permissionsAreReadOverSeveralPolls() {
        list(rig.site().addList("Orders"), 900);
        configure(Config::withPermissions);

        assertThat(poll(true).time()).isLessThan(INTERVAL.multipliedBy(2));
        assertThat(memory.hasBusyLists()).isTrue();
        poll(false);
        poll(false);

        assertThat(memory.hasBusyLists()).isFalse();
        assertThat(rig.rows("sales_orders")).noneMatch(row -> List.of().equals(row.get("permitted_groups")));
    }

    @Test
    void soAreEmbeddingsMade() {
        list(rig.site().addList("Orders"), 1500);
        poll(true);
        configure(plain -> plain.embedding("small", "Title"));
        store.beforeEachMutation(mutation -> rig.time().clock().advance(Duration.ofMillis(100)));
        poll(true);
        int first = embedder.drain().size();
        assertThat(first).isBetween(1, 1499);

        IntStream.range(0, 20).takeWhile(n -> memory.hasBusyLists()).forEach(n -> poll(false));

        assertThat(embedder.drain()).hasSize(1500 - first);
    }

    @Test
    void quietListsThatDoNotFitOnePollGoFirstInTheNextAndAllFailTogether() {
        List<SpList> lists = IntStream.range(0, 40)
                .mapToObj(n -> list(rig.site().addList("List" + n), 1))
                .toList();
        pollUntil(() -> rig.status().size() == lists.size());

        List<String> first = deferred(poll(true));
        List<String> second = deferred(poll(true));
        assertThat(first).isNotEmpty().doesNotContainAnyElementsOf(second);

        rig.server().faults().always(Request::isDelta, Fault.html(502));
        assertThat(poll(true).lists()).allMatch(list -> list.failure() != null);
        rig.server().faults().clear();
        RunReport recovered = poll(true);
        assertThat(recovered.deferred()).isEmpty();
        assertThat(recovered.lists()).allMatch(list -> list.failure() == null);
    }

    @Test
    void aPollWithoutQuietListsAsksOnlyAboutThoseThatChangedInTheLastDay() {
        SpList active = list(rig.site().addList("Active"), 1);
        list(rig.site().addList("Quiet"), 1);
        SpList refused = list(rig.site().addList("Refused"), 1);
        rig.server().faults().always(request -> request.isFor(refused), Fault.error(403, "accessDenied"));
        poll(true);
        assertThat(memory.hasBusyLists()).as("after first reads").isFalse();
        active.add(Values.title("New"));
        poll(true);

        rig.time().clock().advance(Duration.ofHours(1));
        RunReport report = poll(false);
        assertThat(report.usage().units()).isOne();
        assertThat(deferred(report)).containsExactly("sales_quiet", "sales_refused");
        assertThat(report.lists()).filteredOn(list -> list.failure() != null).hasSize(1);
        assertThat(rig.catalog().lists())
                .filteredOn(list -> list.table().equals("sales_quiet"))
                .extracting(CatalogList::state)
                .containsExactly(CatalogList.State.ACTIVE);

        rig.time().clock().advance(Duration.ofDays(1));
        poll(true);
        assertThat(memory.hasBusyLists()).isFalse();
    }

    private static SpList list(SpList list, int items) {
        return list.generate(items, id -> Values.title("Item " + id));
    }

    private void configure(UnaryOperator<Config> edits) {
        config = edits.apply(config);
        rig.use(config.replication());
    }

    private RunReport poll(boolean quietLists) {
        try (Destination destination = store.open()) {
            return new Engine(
                            config.replication(),
                            source,
                            destination,
                            Listener.NONE,
                            new Tuning(1, 0, rig.time()),
                            embedder)
                    .poll(
                            RunOptions.DEFAULT,
                            memory,
                            new PollLimits(rig.time().now().plus(INTERVAL), quietLists));
        }
    }

    private void pollUntilCurrent() {
        for (int polls = 0; !poll(true).deferred().isEmpty(); polls++) {
            assertThat(polls).isLessThan(40);
        }
    }

    private void pollUntil(BooleanSupplier done) {
        for (int polls = 0; !done.getAsBoolean(); polls++) {
            assertThat(polls).isLessThan(20);
            poll(true);
        }
    }

    private static List<String> deferred(RunReport report) {
        return report.deferred().stream().map(ListName::label).sorted().toList();
    }
}
