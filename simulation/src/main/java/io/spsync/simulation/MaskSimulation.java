package io.spsync.simulation;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import io.spsync.core.Credential;
import io.spsync.core.Secret;
import io.spsync.core.destination.Destination;
import io.spsync.core.destination.StateRecord;
import io.spsync.core.source.SiteGroup;
import io.spsync.core.source.Source;
import io.spsync.engine.Engine;
import io.spsync.engine.ListSettings.Mask;
import io.spsync.engine.Listener;
import io.spsync.engine.RunOptions;
import io.spsync.engine.Shard;
import io.spsync.engine.Tuning;
import io.spsync.engine.VerifyReport;
import io.spsync.graph.GraphSettings;
import io.spsync.graph.GraphSource;
import io.spsync.sandbox.Principal;
import io.spsync.sandbox.SandboxServer;
import io.spsync.sandbox.Tenant;
import io.spsync.testkit.store.MemoryStore;
import io.spsync.testkit.store.Remnants;
import io.spsync.testkit.store.StoreFixture;
import io.spsync.testkit.sync.Config;
import io.spsync.testkit.sync.FakeTime;
import io.spsync.testkit.sync.Masked;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One seed's story of masks and holds that come, change and go between runs that may crash, in one site or in many. */
public final class MaskSimulation {
    private static final Set<String> WRITES = Set.of("commit", "evolve", "finish", "views", "expunge");

    private final long seed;
    private final SandboxServer server;
    private final StoreFixture store;
    private final @Nullable Path files;
    private final Dice dice;
    private final FakeTime time = new FakeTime();
    private final Tenant tenant = new Tenant("contoso.sharepoint.com", time.clock());
    private final List<StaffSite> sites = new ArrayList<>();
    private final List<String> history = new ArrayList<>();
    private final MaskModel model;
    private final HoldModel holds;
    private final Config config;
    private final int shards;
    private Bug bug = Bug.NONE;
    private boolean loaded;
    private int stepsLeft = -1;

    /**
     * The server and the store, which must be empty, stay the caller's to close.
     *
     * @param files the folder of the store's files, if it has any
     */
    MaskSimulation(long seed, SandboxServer server, StoreFixture store, @Nullable Path files) {
        this.seed = seed;
        this.server = server;
        this.store = store;
        this.files = files;
        dice = new Dice(seed);
        model = new MaskModel(store, sites);
        holds = new HoldModel(store, sites);
        List<Principal> doctors = Stream.of("ana", "bo")
                .map(name -> tenant.addPerson(StaffSite.CLEAR + "Doctor-" + name, name + "@contoso.com"))
                .toList();
        int count = dice.among(1, 2);
        IntStream.range(0, count)
                .forEach(i -> sites.add(
                        new StaffSite(tenant.addSite("/sites/hr" + i, "s" + i, ZoneOffset.UTC), dice, doctors)));
        shards = dice.between(1, count);
        Config plain = Config.of(sites.get(0).site).withViews();
        Config placed = count == 1
                ? plain.prefix("hr")
                : plain.sites(SiteGroup.matching("https://contoso.sharepoint.com/sites/hr*"), "hr");
        config = dice.oneIn(3) ? placed : placed.withHistory();
        history.add(count + " sites in " + shards + " shards");
        if (store instanceof MemoryStore memory) {
            // The catalog's many rows would be most of all steps, and its own tests stop at each.
            memory.beforeEachMutation(mutation -> {
                if (!mutation.table().equals("sp_columns")) {
                    step();
                }
            });
        }
    }

    /** Plants a bug in the engine, to show that it is caught. */
    public MaskSimulation planting(Bug planted) {
        bug = planted;
        return this;
    }

    /** Returns its history, and fails with the seed, what is wrong and the history. */
    public List<String> play() {
        return told(() -> {
            for (int round = dice.between(3, 6); round > 0; round--) {
                for (int i = dice.between(0, history.size() == 1 ? 1 : 3); i > 0; i--) {
                    editMasks();
                }
                if (loaded && dice.oneIn(2)) {
                    history.add(holds.advance());
                }
                if (dice.oneIn(2)) {
                    calmRun();
                } else {
                    run(new Shard(dice.between(0, shards - 1), shards), dice.between(0, dice.among(20, 60, 150)));
                }
                for (int i = dice.between(0, 3); i > 0; i--) {
                    StaffSite site = dice.pick(sites);
                    history.add(site.site.title() + ": " + site.edit());
                }
            }
            calmRun();
            verify();
        });
    }

    /**
     * Tells another story, in which a copy with deleted rows gets every mask at once, in a run that crashes at this step
     * if it has so many.
     */
    public List<String> playCrashingAt(int step) {
        return told(() -> {
            calmRun();
            sites.forEach(site -> site.delete(1));
            calmRun();
            MaskModel.SUITED.forEach((column, masks) -> model.set(column, masks.get(0)));
            run(new Shard(0, 1), step);
            calmRun();
            verify();
        });
    }

    private List<String> told(Runnable story) {
        try {
            if (files != null) {
                Files.createDirectories(files);
            }
            server.serve(tenant);
            story.run();
            return history;
        } catch (AssertionError | IOException | RuntimeException failure) {
            throw new AssertionError(
                    "Seed " + seed + ", masks: " + failure + "\nIts history:\n" + String.join("\n", history), failure);
        }
    }

    private void editMasks() {
        String column = dice.pick(List.copyOf(MaskModel.SUITED.keySet()));
        Mask before = model.masks.get(column);
        Mask mask = before != null && dice.oneIn(2) ? null : dice.pick(requireNonNull(MaskModel.SUITED.get(column)));
        model.set(column, mask);
        history.add(column + " goes from " + before + " to " + mask);
    }

    private void calmRun() {
        IntStream.range(0, shards).forEach(shard -> run(new Shard(shard, shards), -1));
        loaded = true;
        model.check();
        holds.check();
        checkAbsent(model.secrets());
    }

    private void checkAbsent(List<String> secrets) {
        String everything;
        try (Destination destination = store.openReadOnly()) {
            everything = destination.state("")
                    + store.tables().stream()
                            .filter(table -> !table.equals(StateRecord.TABLE))
                            .map(table -> store.rows(table).toString())
                            .collect(Collectors.joining());
        }
        for (String secret : secrets) {
            assertThat(everything.contains(secret)).as("still clear: " + secret).isFalse();
            try {
                assertThat(files == null ? List.of() : Remnants.of(secret, files))
                        .as("files with " + secret)
                        .isEmpty();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    /** @param fatalStep negative for a run that does not crash */
    private void run(Shard shard, int fatalStep) {
        history.add("RUN " + shard + " with " + model.masks + (fatalStep < 0 ? "" : ", to CRASH at step " + fatalStep));
        time.clock().advance(Duration.ofMinutes(1));
        Set<String> clearBefore = model.clearCells();
        stepsLeft = fatalStep;

        try {
            assertThat(engine(
                                    crashing(store.open()),
                                    engine -> engine.run(new RunOptions(List.of(), false, false, shard)))
                            .lists())
                    .allSatisfy(list -> assertThat(list.failure()).isNull());
        } catch (RunFaults.Crash crash) {
            history.add("  it crashed");
        }
        stepsLeft = -1;
        model.checkMaskedAtMostOnce();
        if (loaded) {
            checkAbsent(holds.secrets());
        }
        assertThat(model.clearCells()).as("written in clear").isSubsetOf(clearBefore);
    }

    private void verify() {
        for (VerifyReport.ListCheck list : engine(store.openReadOnly(), engine -> engine.verify(RunOptions.DEFAULT))
                .lists()) {
            assertThat(list.failure()).isNull();
            assertThat(list.examples()).as(list.list().label()).isEmpty();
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
        return WriteSteps.of(destination, WRITES, this::step, bug);
    }

    private <T> T engine(Destination destination, Function<Engine, T> command) {
        Config masked = holds.apply(config);
        for (Map.Entry<String, Mask> mask : model.masks.entrySet()) {
            masked = masked.masking(mask.getValue(), mask.getKey());
        }
        GraphSettings graph = GraphSettings.of(URI.create(server.graphUrl())).withTime(time);
        try (destination;
                Source source = new GraphSource(graph, Credential.fixed(new Secret(SandboxServer.TOKEN), "app"))) {
            return command.apply(new Engine(
                            bug.misread(masked.replication()),
                            source,
                            destination,
                            Listener.NONE,
                            new Tuning(1, 0, time))
                    .withMaskKey(Masked::key));
        }
    }
}
