package io.spsync.engine.run;

import io.spsync.core.SyncException;
import io.spsync.engine.Held;
import io.spsync.engine.ListName;
import io.spsync.engine.Listener;
import io.spsync.engine.Memory;
import io.spsync.engine.RunReport;
import io.spsync.engine.catalog.ListRunTracker;
import io.spsync.engine.schema.KnownTables;
import io.spsync.engine.schema.OwnTables;
import io.spsync.engine.select.ListSelection;
import io.spsync.engine.state.ListKey;
import io.spsync.engine.sync.GroupCommit;
import io.spsync.engine.sync.ListStats;
import io.spsync.engine.sync.RunContext;
import io.spsync.engine.sync.Turn;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;

/** Runs the selected lists side by side, and reports on each. */
final class Runner {
    private final RunContext context;
    private final RunSelection selection;
    private final Turns turns;
    private final IdleMarks marks;
    private final Listener listener;

    private final Memory memory;
    private final RunLog log;
    private final CatalogUpdate catalog;
    private final List<Held> held = new ArrayList<>();
    private final Set<String> builtIns = Collections.synchronizedSet(new TreeSet<>());

    private final List<ListKey> withRemnants = new CopyOnWriteArrayList<>();

    Runner(
            RunContext context,
            RunSelection selection,
            Listener listener,
            Memory memory,
            CatalogUpdate catalog,
            Turns turns) {
        this.context = context;
        this.selection = selection;
        this.turns = turns;
        this.marks = new IdleMarks(context);
        this.listener = listener;

        this.memory = memory;
        this.catalog = catalog;
        this.log = new RunLog(context);
    }

    /** @param repair whether they are the lists in which {@code verify} found differences */
    List<RunReport.ListRun> run(List<ListSelection> lists, boolean repair) {
        Instant started = context.now();
        memory.keepOnly(lists.stream().map(ListSelection::name).toList());
        List<ListStats> allStats =
                lists.stream().map(list -> new ListStats(list.name(), listener)).toList();
        List<Integer> order = turns.order(lists, context.copy().replication(), selection.stored());
        KnownTables known = KnownTables.of(
                context.destination(),
                lists.stream()
                        .filter(list -> list instanceof ListSelection.Ready ready && turns.affords(ready))
                        .map(list -> list.ready().first())
                        .toList());
        List<RunReport.ListRun> inOrder = Workers.map(
                context.groupCommit().isPresent()
                        ? GroupCommit.MAX_LISTS
                        : context.tuning().parallelLists(),
                order,
                i -> {
                    Supplier<RunReport.ListRun> work = () -> run(i + 1, lists.get(i), allStats.get(i), repair, known);
                    return context.groupCommit().map(group -> group.admit(work)).orElseGet(work);
                },
                (i, failure) -> allStats.get(i).report(Duration.between(started, context.now()), failure));
        allStats.forEach(stats -> held.addAll(stats.held()));
        Map<ListName, SyncException> unsaved = marks.finish();
        List<RunReport.ListRun> runs = new ArrayList<>(inOrder);
        for (int place = 0; place < order.size(); place++) {
            int i = order.get(place);
            RunReport.ListRun run = inOrder.get(place);
            SyncException failure = run.failure() == null ? unsaved.get(run.list()) : null;
            runs.set(i, failure == null ? run : allStats.get(i).report(run.time(), failure));
        }
        return runs;
    }

    /** The lists whose erased values may remain in the destination's files. Later steps of the run add to them. */
    List<ListKey> withRemnants() {
        return withRemnants;
    }

    /** After the lists have run. */
    List<Held> heldColumns() {
        return held;
    }

    /** The one line that the built-in columns of every list share. */
    Optional<String> builtInsWarning() {
        return builtIns.isEmpty()
                ? Optional.empty()
                : Optional.of("SharePoint's built-in columns are skipped: " + String.join(", ", builtIns) + ".");
    }

    private RunReport.ListRun run(int number, ListSelection list, ListStats stats, boolean repair, KnownTables known) {
        Instant started = context.now();
        SyncException resting = list instanceof ListSelection.Ready ? memory.resting(list.name(), started) : null;
        SyncException failure = list instanceof ListSelection.Failed failed ? failed.failure() : resting;
        if (list instanceof ListSelection.Ready ready && resting == null) {
            Turn turn = turns.start(ready).orElse(null);
            if (turn == null) {
                catalog.skip(ready);
                return stats.report(Duration.ZERO, memory.lastFailure(list.name()));
            }
            ListRunTracker entry = catalog.start(ready);
            ListSync sync = new ListSync(context, ready, selection.options(), repair, stats, entry, turn, known);
            try {
                sync.run();
            } catch (Turn.Over over) {
                turns.defer(ready);
            } catch (RuntimeException e) {
                failure = Workers.explain(e);
            }
            sync.unsavedMark().ifPresent(marks::add);
            turns.end(ready, turn, stats.didSomething(), failure);
            catalog.end(ready, entry, failure);
            if (stats.hasRemnants()) {
                withRemnants.add(ready.selected().key());
            }
        }
        builtIns.addAll(stats.builtIns());
        Duration time = Duration.between(started, context.now());
        boolean newFailure = resting == null && memory.isNews(list.name(), failure, context.now());
        if ((newFailure || stats.didSomething())
                && !log.record(number, started, stats.report(time, failure))
                && failure == null) {
            stats.warn("This run could not be recorded in " + OwnTables.RUNS.name() + ".");
        }
        listener.finished(list.name(), failure);
        return stats.report(time, failure);
    }
}
