package io.spsync.simulation;

import io.spsync.core.ErrorCode;
import io.spsync.core.SyncException;
import io.spsync.core.Timekeeper;
import io.spsync.core.destination.Capabilities;
import io.spsync.core.destination.Destination;
import io.spsync.core.source.Source;
import io.spsync.engine.Engine;
import io.spsync.engine.Listener;
import io.spsync.engine.RunOptions;
import io.spsync.engine.RunReport;
import io.spsync.engine.StoredCopy;
import io.spsync.engine.Tuning;
import io.spsync.engine.VerifyReport;
import io.spsync.graph.GraphSettings;
import io.spsync.graph.GraphSource;
import io.spsync.sandbox.SandboxServer;
import io.spsync.testkit.store.MemoryStore;
import io.spsync.testkit.store.StoreFixture;
import io.spsync.testkit.sync.CrashInjector;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BooleanSupplier;
import java.util.function.Function;

/**
 * One seed's scenario: rounds of edits and disturbed runs, then one undisturbed run. Every run must keep what is to be kept, and
 * every undisturbed one must leave the copy equal to the model. The same seed always plays the same events.
 */
final class Simulation {
    private final SandboxServer server;
    private final StoreFixture store;
    private final World world;
    private final SeededRandom random;
    private final TenantEdits edits;
    private final ScenarioSettings settings;
    private final Capabilities.Commits commits;
    private final Bug bug;
    private int crashStep = -1;
    private int steps;
    private Copy copy;

    Simulation(Scenario scenario) {
        server = scenario.rig.server();
        store = scenario.rig.store();
        bug = scenario.bug;
        random = scenario.random;
        world = new World(scenario);
        edits = new TenantEdits(world);
        settings = new ScenarioSettings(world);
        boolean atomic =
                random.oneIn(2) || scenario.rig.capabilities().commits().atomic();
        commits = new Capabilities.Commits(atomic, random.oneIn(3), random.among(1, 2, 5, 1000), 8 << 20);
        copy = new Copy(store);
    }

    /** Makes a crash at this step, counted from 1, the only thing that disturbs a run. At 0 nothing does. */
    Simulation crashingAt(int step) {
        crashStep = step;
        return this;
    }

    /** Returns how many steps the runs took before the last. */
    int play() {
        world.note(store.getClass().getSimpleName() + " " + commits);
        edits.populate();
        int rounds = random.between(2, world.has(Theme.EXCLUSIONS) ? 5 : 4);
        for (int round = crashStep < 0 ? rounds : 2; round > 0; round--) {
            boolean undisturbed = crashStep >= 0 || random.oneIn(steps == 0 ? 2 : 3);
            jumpClock();
            run(
                    undisturbed ? RunFaults.Odds.NONE : RunFaults.Odds.choose(random),
                    () -> ++steps == crashStep,
                    happens(Theme.LOST_GRANTS, 3));
            for (int i = random.between(0, 9); i > 0; i--) {
                edits.makeOne();
            }
            settings.edit();
            if (happens(Theme.RESETS, 3)) {
                reset(random.pick(world.lists));
            }
            if (happens(Theme.DAMAGE, 2)) {
                Damage.apply(world, store, copy);
                copy = new Copy(store);
            }
        }
        jumpClock();
        settings.exclusions.correctTypo();
        run(RunFaults.Odds.NONE, () -> false, false);
        verify();
        return steps;
    }

    private boolean happens(Theme theme, int oneIn) {
        return world.has(theme) && random.oneIn(oneIn);
    }

    /** By more than a scenario lasts, so that a stored time is either long past or still to come. */
    private void jumpClock() {
        Duration skew = Duration.ofDays(happens(Theme.CLOCK_JUMPS, 2) ? random.among(400, 30, -30, -400) : 0);
        if (!skew.equals(world.skew)) {
            world.note("the clock is off by " + skew.toDays() + " days");
            world.skew = skew;
        }
    }

    private void run(RunFaults.Odds odds, BooleanSupplier crashesNow, boolean withoutAGrant) {
        boolean dayPasses = odds.equals(RunFaults.Odds.NONE)
                ? world.lists.stream().anyMatch(tracked -> tracked.awaitsReconcile)
                : random.oneIn(12);
        boolean checkable = dayPasses || world.lists.stream().noneMatch(tracked -> tracked.awaitsReconcile);
        world.clock.advance(dayPasses ? Duration.ofHours(25) : Duration.ofMinutes(1));
        RunOptions options = new RunOptions(
                List.of(), !odds.equals(RunFaults.Odds.NONE) && random.oneIn(15), withoutAGrant && random.oneIn(4));
        if (withoutAGrant) {
            Grants.lapse(world);
        }
        settings.runBegins();
        world.note("RUN" + (dayPasses ? " a day later" : "") + (options.fullRefresh() ? " --full-refresh" : "")
                + (options.allowMassDelete() ? " --allow-mass-delete" : "") + " with " + settings);
        Copy before = copy;
        boolean mistyped = settings.exclusions.hasTypo();
        RunFaults faults = new RunFaults(world, odds, crashesNow);
        Map<String, SyncException> failures = attempt(faults, options, withoutAGrant && options.allowMassDelete());
        settings.exclusions.runEnded();
        Grants.restore(world);
        if (faults.disturbed() || withoutAGrant) {
            return;
        }
        if (mistyped) {
            check(
                    failures.values().stream().anyMatch(failure -> failure.code() == ErrorCode.CONFIG),
                    "a word that matches nothing did not stop the run");
        } else if (checkable) {
            passGuard(before, failures);
            compare();
        }
    }

    /** Only a list that has lost every item may fail, and it goes on once its owner allows that. */
    private void passGuard(Copy before, Map<String, SyncException> failures) {
        List<String> guarded = new ArrayList<>();
        for (TrackedList tracked : copied()) {
            SyncException failure = failures.remove(tracked.table);
            boolean mayTrip =
                    tracked.list.items().isEmpty() && !before.liveIds(tracked).isEmpty();
            List<Integer> unproven = before.liveIds(tracked).stream()
                    .filter(tracked.unreported::contains)
                    .toList();
            if (mayTrip && failure != null && failure.code() == ErrorCode.MASS_DELETE) {
                check(copy.liveIds(tracked).containsAll(unproven), "the guard tripped too late for " + tracked.table);
                guarded.add(tracked.table);
            } else if (failure != null) {
                throw failure;
            } else {
                check(!mayTrip || unproven.isEmpty(), "the guard let " + tracked.table + " be emptied");
            }
        }
        check(failures.isEmpty(), "an undisturbed run failed: " + failures);
        if (!guarded.isEmpty()) {
            world.note("RUN --allow-mass-delete for " + guarded);
            Map<String, SyncException> again = attempt(
                    new RunFaults(world, RunFaults.Odds.NONE, () -> false),
                    new RunOptions(guarded, false, true),
                    false);
            check(again.isEmpty(), "an undisturbed run failed: " + again);
        }
    }

    private void compare() {
        List<TrackedList> copied = copied();
        none(List.copyOf(LeakCheck.stored(world, world.secrets, copy, copied::contains)));
        for (TrackedList tracked : copied) {
            none(Model.differences(world, tracked, settings, copy, store));
            tracked.settle();
        }
        // A view that someone has broken cannot be read.
        if (world.has(Theme.VIEWS) && !world.has(Theme.DAMAGE)) {
            world.lists.stream()
                    .filter(tracked -> tracked.stored && !copied.contains(tracked))
                    .forEach(tracked -> check(
                            store.rows("v_" + tracked.table).isEmpty(),
                            "v_" + tracked.table + " shows a list that is no longer copied"));
        }
        settings.remember();
        // A list that is out of the config has yet to learn of deletes, its lookup targets' too.
        if (copied.equals(world.lists)) {
            world.lists.forEach(tracked -> tracked.awaitsReconcile = false);
        }
    }

    /**
     * Returns the failures, by table.
     *
     * @param givesUpRows whether the owner lets the run delete what it cannot see
     */
    private Map<String, SyncException> attempt(RunFaults faults, RunOptions options, boolean givesUpRows) {
        Copy before = copy;
        ExclusionEdits exclusions = settings.exclusions;
        Set<TrackedList> inConfig = new HashSet<>(copied());
        world.secrets = exclusions.secrets();
        List<RetentionCheck> retention = world.lists.stream()
                .map(tracked -> new RetentionCheck(tracked, settings, copy))
                .toList();
        server.serve(world.tenant);
        server.beforeRequest(request -> faults.beforeRequest(request, () -> {
            edits.makeOne();
            world.secrets = world.secrets.and(exclusions.secrets());
            inConfig.addAll(copied());
        }));
        server.faults().choose(faults::fault);
        Map<String, SyncException> failures = new TreeMap<>();
        LeakCheck leaks = new LeakCheck(world);
        AccessCheck access = new AccessCheck(world, store, before, () -> settings.permissions() && !faults.edited());
        world.running = true;
        try {
            for (RunReport.ListRun list : engine(
                            intercepted(faulty(faults), access, leaks, bug), engine -> engine.run(options))
                    .lists()) {
                Optional.ofNullable(list.failure())
                        .ifPresent(failure -> failures.put(list.list().label(), failure));
            }
        } catch (SyncException failure) {
            failures.put("the run", failure);
        } catch (CrashInjector.Crash crash) {
            failures.clear();
        }
        world.running = false;
        failures.forEach((table, failure) -> {
            world.note("  " + table + " failed with " + failure.code());
            if (failure.code() == ErrorCode.INTERNAL) {
                throw failure;
            }
        });
        copy = new Copy(store);
        none(leaks.written());
        none(access.found());
        Set<String> arrived = LeakCheck.stored(world, world.secrets, copy, any -> true);
        if (!arrived.isEmpty()) {
            arrived.removeAll(LeakCheck.stored(world, world.secrets, before, any -> true));
        }
        none(List.copyOf(arrived));
        Set<TrackedColumn> possible = exclusions.possible();
        for (int i = 0; i < world.lists.size(); i++) {
            TrackedList tracked = world.lists.get(i);
            tracked.allowErasing(possible);
            if (!givesUpRows) {
                none(retention.get(i).lostIn(copy, !inConfig.contains(tracked)));
            }

            tracked.copiedFolders.clear();
            tracked.copiedFolders.addAll(copy.liveIds(tracked));
        }
        return failures;
    }

    /** One that is stopped is not always repeated. */
    private void reset(TrackedList tracked) {
        world.note("RESET " + tracked.table);
        RunFaults faults = new RunFaults(world, new RunFaults.Odds(random.among(0, 0, 0, 10), 0, 0, 0), () -> false);
        try (Destination destination = intercepted(faulty(faults), bug)) {
            new StoredCopy("default", destination, world.time()).reset(tracked.table);
            check(new Copy(store).tables(tracked).isEmpty(), "the reset left tables of " + tracked.table);
        } catch (SyncException failure) {
            check(failure.code() == ErrorCode.CONFIG && !tracked.stored, "the reset failed: " + failure);
        } catch (CrashInjector.Crash crash) {
            world.note("  the reset is left half done");
        }
        tracked.stored = false;
        tracked.sightings.clear();
        copy = new Copy(store);
    }

    private Destination faulty(RunFaults faults) {
        if (!commits.atomic() && store instanceof MemoryStore memory) {
            memory.beforeEachMutation(mutation -> {
                // The catalog's many rows of columns would be most of all steps, and its own tests stop at each.
                if (mutation.kind() != MemoryStore.Mutation.Kind.PUT
                        || !mutation.table().equals("sp_columns")) {
                    faults.step("within it, at " + mutation.kind() + " " + mutation.table());
                }
            });
        }
        return intercepted(store.open(), faults);
    }

    /** The last interceptor is the nearest to the engine. */
    private Destination intercepted(Destination destination, Interceptor... interceptors) {
        Destination outer = destination;
        for (Interceptor interceptor : interceptors) {
            outer = new InterceptedDestination(outer, world, commits, interceptor);
        }
        return outer;
    }

    private void verify() {
        world.note("VERIFY");
        server.serve(world.tenant);
        for (VerifyReport.ListCheck list : engine(store.openReadOnly(), engine -> engine.verify(RunOptions.DEFAULT))
                .lists()) {
            check(list.failure() == null && list.differences() == 0 && list.inFlux() == 0, "verify found " + list);
        }
    }

    private <T> T engine(Destination destination, Function<Engine, T> command) {
        Timekeeper time = world.time();
        GraphSettings graph = GraphSettings.of(URI.create(server.graphUrl())).withTime(time);
        try (destination;
                Source source = new GraphSource(graph, settings.credential())) {
            return command.apply(new Engine(
                    bug.misread(settings.replication()), source, destination, Listener.NONE, new Tuning(1, 0, time)));
        }
    }

    private List<TrackedList> copied() {
        return settings.exclusions.copied();
    }

    private static void none(List<String> faults) {
        check(faults.isEmpty(), String.join("\n  ", faults));
    }

    private static void check(boolean holds, String otherwise) {
        if (!holds) {
            throw new AssertionError(otherwise);
        }
    }
}
