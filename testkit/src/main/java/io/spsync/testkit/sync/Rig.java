package io.spsync.testkit.sync;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import io.spsync.core.Credential;
import io.spsync.core.Secret;
import io.spsync.core.SyncException;
import io.spsync.core.destination.Capabilities;
import io.spsync.core.destination.Destination;
import io.spsync.core.embedding.Embedder;
import io.spsync.core.source.Source;
import io.spsync.engine.Catalog;
import io.spsync.engine.Discovery;
import io.spsync.engine.Engine;
import io.spsync.engine.Held;
import io.spsync.engine.ListStatus;
import io.spsync.engine.Listener;
import io.spsync.engine.Replication;
import io.spsync.engine.RunOptions;
import io.spsync.engine.RunReport;
import io.spsync.engine.StoredCopy;
import io.spsync.engine.Tuning;
import io.spsync.engine.VerifyReport;
import io.spsync.graph.GraphSettings;
import io.spsync.graph.GraphSource;
import io.spsync.sandbox.SampleCompany;
import io.spsync.sandbox.SandboxServer;
import io.spsync.sandbox.Site;
import io.spsync.sandbox.Tenant;
import io.spsync.testkit.store.StoreFixture;
import io.spsync.testkit.store.StoredRow;
import java.net.URI;
import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A tenant with the site {@code /sites/sales} in Berlin, served over HTTP, and a store to copy it to. Each command
 * connects anew a minute after the last, as a scheduled process would.
 */
public final class Rig implements AutoCloseable {
    private final FakeTime time = new FakeTime();
    private final Site site = new Tenant("contoso.sharepoint.com", time.clock())
            .addSite("/sites/sales", "Sales", ZoneId.of("Europe/Berlin"));
    private final SandboxServer server = SandboxServer.start(site.tenant());
    private StoreFixture store;
    private Replication replication = Config.of(site).replication();
    private Credential credential = Credential.fixed(new Secret(SandboxServer.TOKEN), "app");
    private GraphSettings graph =
            GraphSettings.of(URI.create(server.graphUrl())).withTime(time);
    private Tuning tuning = new Tuning(Tuning.DEFAULT.parallelLists(), Tuning.DEFAULT.pagesAhead(), time);

    private @Nullable Embedder embedder;
    private Duration clockError = Duration.ZERO;

    /** The store stays the caller's to close. */
    public Rig(StoreFixture store) {
        this.store = store;
    }

    public FakeTime time() {
        return time;
    }

    public Tenant tenant() {
        return server.tenant();
    }

    public Site site() {
        return site;
    }

    public SandboxServer server() {
        return server;
    }

    public StoreFixture store() {
        return store;
    }

    /** Later commands use this store, which stays the caller's to close. */
    public Rig writeTo(StoreFixture other) {
        store = other;
        return this;
    }

    public Replication replication() {
        return replication;
    }

    public Capabilities capabilities() {
        try (Destination destination = store.openReadOnly()) {
            return destination.capabilities();
        }
    }

    public Rig use(Replication changed) {
        replication = changed;
        return this;
    }

    /** Changes the config, starting from the plain one that copies the whole site. */
    public Rig configure(UnaryOperator<Config> edits) {
        return use(edits.apply(Config.of(site)).replication());
    }

    /** For a config that has {@link Config#embedding}. */
    public Rig embedWith(Embedder provider) {
        embedder = provider;
        return this;
    }

    public Rig signIn(Credential changed) {
        credential = changed;
        return this;
    }

    public Rig graph(UnaryOperator<GraphSettings> edits) {
        graph = edits.apply(graph);
        return this;
    }

    /** One list and one page at a time, so that requests and commits come in a known order. */
    public Rig oneThread() {
        tuning = new Tuning(1, 0, time);
        return this;
    }

    /** Serves the sample company instead, and copies both of its sites. */
    public SampleCompany useSampleCompany() {
        SampleCompany company = new SampleCompany();
        server.serve(company.tenant());
        use(Replication.of(company.sales().url(), company.hr().url()));
        return company;
    }

    /** A run in which no list may fail. */
    public RunReport run() {
        return run(RunOptions.DEFAULT);
    }

    public RunReport run(RunOptions options) {
        return run(store::open, options);
    }

    public RunReport run(Supplier<Destination> open, RunOptions options) {
        RunReport report = engine(open, engine -> engine.run(options));
        for (RunReport.ListRun list : report.lists()) {
            if (list.failure() != null) {
                throw new AssertionError(
                        list.list().label() + " failed: " + list.failure().getMessage(), list.failure());
            }
        }
        return report;
    }

    public RunReport attempt(RunOptions options) {
        return engine(store::open, engine -> engine.run(options));
    }

    /** The failure of a run in which exactly one list must fail. */
    public SyncException failingRun() {
        List<SyncException> failures = attempt(RunOptions.DEFAULT).lists().stream()
                .flatMap(list -> Stream.ofNullable(list.failure()))
                .toList();
        assertThat(failures).hasSize(1);
        return failures.get(0);
    }

    public Discovery discover() {
        return engine(store::openReadOnly, engine -> engine.discover(RunOptions.DEFAULT));
    }

    public VerifyReport verify() {
        return engine(store::openReadOnly, engine -> engine.verify(RunOptions.DEFAULT));
    }

    public VerifyReport repair() {
        return engine(store::open, engine -> engine.repair(RunOptions.DEFAULT));
    }

    public void assertVerifies() {
        assertThat(verify().lists()).isNotEmpty().allSatisfy(list -> {
            assertThat(list.failure()).isNull();
            assertThat(list.examples())
                    .as("what verify finds in " + list.list().label())
                    .isEmpty();
        });
    }

    public List<ListStatus> status() {
        return read(StoredCopy::status);
    }

    public List<Held> held() {
        return read(StoredCopy::held);
    }

    public Catalog catalog() {
        return read(StoredCopy::catalog);
    }

    public void reset(String list) {
        reset(list, null);
    }

    public void reset(String list, @Nullable String siteUrl) {
        change(store::open, copy -> copy.reset(list, siteUrl));
    }

    /** Any query of the stored copy. */
    public <T> T read(Function<StoredCopy, T> query) {
        try (Destination destination = store.openReadOnly()) {
            return query.apply(new StoredCopy(replication.name(), destination, time));
        }
    }

    /** Any change to the stored copy that needs no source, on a destination that the caller may have wrapped. */
    public void change(Supplier<Destination> open, Consumer<StoredCopy> command) {
        try (Destination destination = open.get()) {
            command.accept(new StoredCopy(replication.name(), destination, time).withMaskKey(Masked::key));
        }
    }

    /** Runs commands on a machine whose clock is this far ahead. */
    public void withClockError(Duration error, Runnable commands) {
        clockError = error;
        time.clock().advance(error);
        try {
            commands.run();
        } finally {
            time.clock().advance(error.negated());
            clockError = Duration.ZERO;
        }
    }

    /** Any use of the engine, on a destination that the caller may have wrapped. */
    public <T> T engine(Supplier<Destination> open, Function<Engine, T> command) {
        time.clock().advance(Duration.ofMinutes(1));
        try (Source source = source();
                Destination destination = open.get()) {
            return command.apply(new Engine(replication, source, destination, Listener.NONE, tuning, embedder)
                    .withMaskKey(Masked::key));
        }
    }

    /** The sandbox cannot show that a clock is wrong, since the JDK's server dates each reply by the real one. */
    private Source source() {
        Source source = new GraphSource(graph, credential);
        return clockError.isZero()
                ? source
                : Proxies.of(
                        Source.class,
                        source,
                        (method, arguments, forward) -> method.equals("clockError") ? clockError : forward.call());
    }

    public List<StoredRow> rows(String table) {
        return store.rows(table);
    }

    /** The rows of one item, in a child table or among the issues. */
    public List<StoredRow> rows(String table, int itemId) {
        return rows(table).stream()
                .filter(row -> row.id("sp_item_id") == itemId)
                .toList();
    }

    public StoredRow row(String table, int itemId) {
        List<StoredRow> rows = rows(table, itemId);
        assertThat(rows).as("item %d of %s", itemId, table).hasSize(1);
        return rows.get(0);
    }

    public List<Integer> liveIds(String table) {
        return rows(table).stream()
                .filter(row -> row.get("sp_deleted_at") == null)
                .map(row -> (int) row.id("sp_item_id"))
                .toList();
    }

    /** The row of {@code sp_users} that an id points at. */
    public StoredRow user(@Nullable UUID id) {
        return rows("sp_users").stream()
                .filter(row -> requireNonNull(row.guid("id")).equals(id))
                .findFirst()
                .orElseThrow(() -> new AssertionError("sp_users lacks " + id));
    }

    /** Those of the run and those of its lists. */
    public static List<String> warnings(RunReport report) {
        return Stream.concat(
                        report.warnings().stream(), report.lists().stream().flatMap(list -> list.warnings().stream()))
                .toList();
    }

    @Override
    public void close() {
        server.close();
    }
}
