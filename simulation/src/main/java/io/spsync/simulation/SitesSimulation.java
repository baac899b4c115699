package io.spsync.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import io.spsync.core.Credential;
import io.spsync.core.Secret;
import io.spsync.core.SyncException;
import io.spsync.core.destination.Destination;
import io.spsync.core.source.SiteGroup;
import io.spsync.core.source.Source;
import io.spsync.engine.Engine;
import io.spsync.engine.Listener;
import io.spsync.engine.Replication;
import io.spsync.engine.RunOptions;
import io.spsync.engine.Shard;
import io.spsync.engine.StoredCopy;
import io.spsync.engine.Tuning;
import io.spsync.engine.VerifyReport;
import io.spsync.graph.GraphSettings;
import io.spsync.graph.GraphSource;
import io.spsync.sandbox.SandboxServer;
import io.spsync.sandbox.Tenant;
import io.spsync.testkit.store.MemoryStore;
import io.spsync.testkit.store.StoreFixture;
import io.spsync.testkit.sync.Config;
import io.spsync.testkit.sync.FakeTime;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One seed's story about many sites in one table. Sites come, move, drift and go between runs that may be cut short. */
public final class SitesSimulation {
    private static final Set<String> WRITES = Set.of("commit", "evolve", "drop", "finish", "views");

    private final long seed;
    private final SandboxServer server;
    private final StoreFixture store;
    private final Dice dice;
    private final FakeTime time = new FakeTime();
    private final Tenant tenant = new Tenant("contoso.sharepoint.com", time.clock());
    private final List<ProjectSite> sites = new ArrayList<>();
    private final List<String> history = new ArrayList<>();
    private final Replication replication;
    private final int shards;
    private int stepsLeft = -1;

    /** The server and the store, which must be empty, stay the caller's to close. */
    public SitesSimulation(long seed, SandboxServer server, StoreFixture store) {
        this.seed = seed;
        this.server = server;
        this.store = store;
        dice = new Dice(seed);
        shards = dice.among(1, 1, 2, 3);
        IntStream.range(0, dice.between(2, 4)).forEach(unused -> addSite());
        Config config = Config.of(sites.get(0).site)
                .excluding("Pay")
                .withViews()
                .sites(SiteGroup.matching("https://contoso.sharepoint.com/sites/proj-*"), "proj");
        replication = (dice.oneIn(3) ? config.withHistory() : config).replication();
        if (store instanceof MemoryStore memory) {
            memory.beforeEachMutation(mutation -> step());
        }
    }

    /** Returns its history, and fails with the seed, what is wrong and the history. */
    public List<String> play() {
        try {
            server.serve(tenant);
            for (int round = dice.between(2, 4); round > 0; round--) {
                if (dice.oneIn(2)) {
                    calmRun();
                } else {
                    disturbedRun();
                }
                for (int i = dice.between(1, 6); i > 0; i--) {
                    edit();
                }
            }
            calmRun();
            for (VerifyReport.ListCheck list : engine(store.openReadOnly(), engine -> engine.verify(RunOptions.DEFAULT))
                    .lists()) {
                assertThat(list.failure()).isNull();
                assertThat(list.examples()).as(list.list().label()).isEmpty();
            }
            return history;
        } catch (AssertionError | RuntimeException failure) {
            throw new AssertionError(
                    "Seed " + seed + ", many sites: " + failure + "\nIts history:\n" + String.join("\n", history),
                    failure);
        }
    }

    private void addSite() {
        ProjectSite site = new ProjectSite(tenant, dice, "s" + sites.size());
        sites.add(site);
        history.add(site.name + " comes, with " + site.columns);
    }

    private void edit() {
        ProjectSite site = dice.pick(readable());
        // The first site stays, since the config's word for the secret column would otherwise be a typo.
        boolean mayGo = !site.name.equals("s0");
        int event = dice.between(0, 15);
        if (event == 0) {
            addSite();
        } else if (event == 1) {
            site.site.moveTo("/sites/proj-moved-" + dice.serial());
            history.add(site.name + " moves");
        } else if (event == 2 && mayGo) {
            site.readable = false;
            if (dice.oneIn(2)) {
                tenant.deleteSite(site.site);
                history.add(site.name + " is deleted");
            } else {
                site.site.archive();
                history.add(site.name + " is archived");
            }
        } else if (event == 3 && isCopiedAtItsAddress(site)) {
            reset(site);
        } else if (event == 5 && mayGo && isCopiedAtItsAddress(site)) {
            retire(site);
        } else if (event == 4 && store.tables().contains(CombinedModel.TABLE) && store instanceof MemoryStore) {
            dice.any(store.columns(CombinedModel.TABLE).stream()
                            .filter(name -> name.matches("(cost|score|note|area).*")))
                    .ifPresent(column -> {
                        history.add("someone drops " + column);
                        store.dropColumn(CombinedModel.TABLE, column);
                    });
        } else {
            history.add(site.name + ": " + site.edit());
        }
    }

    private void reset(ProjectSite site) {
        CombinedModel before = new CombinedModel(store);
        history.add("RESET " + site.name);
        withCopy(copy -> copy.reset(CombinedModel.TABLE, site.site.url()));
        CombinedModel after = new CombinedModel(store);
        sites.forEach(each ->
                assertThat(after.liveness(each)).isEqualTo(each.equals(site) ? Map.of() : before.liveness(each)));
    }

    private void retire(ProjectSite site) {
        CombinedModel before = new CombinedModel(store);
        history.add("RETIRE " + site.name);
        withCopy(copy -> copy.retire(site.site.url(), Replication.Deletes.SOFT));
        site.readable = false;
        site.items.clear();
        CombinedModel after = new CombinedModel(store);
        assertThat(after.liveness(site)).hasSameSizeAs(before.liveness(site)).doesNotContainValue(true);
        readable().forEach(each -> assertThat(after.liveness(each)).isEqualTo(before.liveness(each)));
    }

    /** A site that has moved since the last run is still known by its old address. */
    private boolean isCopiedAtItsAddress(ProjectSite site) {
        try (Destination destination = store.openReadOnly()) {
            return new StoredCopy(replication.name(), destination, time)
                    .status().stream()
                            .anyMatch(list ->
                                    CombinedModel.TABLE.equals(list.list().table())
                                            && list.list().siteUrl().equals(site.site.url()));
        }
    }

    private void withCopy(Consumer<StoredCopy> command) {
        try (Destination destination = store.open()) {
            command.accept(new StoredCopy(replication.name(), destination, time));
        }
    }

    private void calmRun() {
        int first = dice.between(0, shards - 1);
        for (int i = 0; i < shards; i++) {
            Shard shard = new Shard((first + i) % shards, shards);
            history.add("RUN " + shard);
            assertThat(run(new RunOptions(List.of(), false, false, shard))).isEmpty();
        }
        new CombinedModel(store).check(readable());
    }

    private void disturbedRun() {
        RunOptions options = dice.oneIn(4)
                ? RunOptions.DEFAULT.onSite(dice.pick(readable()).site.url())
                : new RunOptions(List.of(), dice.oneIn(8), false, new Shard(dice.between(0, shards - 1), shards));
        stepsLeft = dice.between(0, dice.among(20, 100, 400));
        history.add("RUN " + options + ", to CRASH at step " + stepsLeft);
        try {
            assertThat(run(options)).isEmpty();
        } catch (RunFaults.Crash crash) {
            history.add("  it crashed");
        } finally {
            stepsLeft = -1;
        }
    }

    /** Returns the failures. However it ends, no secret is stored, no row is lost and no live item is marked deleted. */
    private List<SyncException> run(RunOptions options) {
        time.clock().advance(dice.oneIn(6) ? Duration.ofHours(25) : Duration.ofMinutes(1));
        CombinedModel before = new CombinedModel(store);
        try {
            return engine(crashing(store.open()), engine -> engine.run(options)).lists().stream()
                    .flatMap(list -> Stream.ofNullable(list.failure()))
                    .toList();
        } finally {
            CombinedModel after = new CombinedModel(store);
            after.checkNoSecret();
            for (ProjectSite site : sites) {
                Map<Integer, Boolean> rows = after.liveness(site);
                assertThat(rows.keySet())
                        .as("the rows of " + site.name)
                        .containsAll(before.liveness(site).keySet());
                site.items
                        .keySet()
                        .forEach(id -> assertThat(rows.get(id))
                                .as("item %d of %s lives", id, site.name)
                                .isNotEqualTo(false));
                if (!site.readable) {
                    assertThat(rows).as("the rows of " + site.name).isEqualTo(before.liveness(site));
                }
            }
        }
    }

    /** Once it has crashed, every later write does too, as a process that is gone makes none. */
    private void step() {
        if (stepsLeft == 0) {
            throw new RunFaults.Crash();
        }
        stepsLeft -= stepsLeft > 0 ? 1 : 0;
    }

    private Destination crashing(Destination destination) {
        return WriteSteps.of(destination, WRITES, this::step, Bug.NONE);
    }

    private <T> T engine(Destination destination, Function<Engine, T> command) {
        GraphSettings graph = GraphSettings.of(URI.create(server.graphUrl())).withTime(time);
        try (destination;
                Source source = new GraphSource(graph, Credential.fixed(new Secret(SandboxServer.TOKEN), "app"))) {
            return command.apply(new Engine(replication, source, destination, Listener.NONE, new Tuning(1, 0, time)));
        }
    }

    private List<ProjectSite> readable() {
        return sites.stream().filter(site -> site.readable).toList();
    }
}
