package io.spsync.engine.run;

import io.spsync.core.SyncException;
import io.spsync.engine.Listener;
import io.spsync.engine.Memory;
import io.spsync.engine.Replication;
import io.spsync.engine.RunOptions;
import io.spsync.engine.RunReport;
import io.spsync.engine.catalog.ListEntry;
import io.spsync.engine.repair.FileScrubber;
import io.spsync.engine.schema.OwnTables;
import io.spsync.engine.select.ListSelection;
import io.spsync.engine.state.ListKey;
import io.spsync.engine.sync.GroupCommit;
import io.spsync.engine.sync.ListStats;
import io.spsync.engine.sync.RunContext;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Runs the selected lists side by side, and reports on each. */
public final class Runner {
    private final RunContext context;
    private final Listener listener;
    private final RunOptions options;
    private final Memory memory;
    private final RunLog log;
    private final CatalogUpdate catalog;
    private final Set<String> builtIns = Collections.synchronizedSet(new TreeSet<>());

    private final List<ListKey> withRemnants = new CopyOnWriteArrayList<>();

    public Runner(
            RunContext context,
            String replication,
            Listener listener,
            RunOptions options,
            Memory memory,
            CatalogUpdate catalog) {
        this.context = context;
        this.listener = listener;
        this.options = options;
        this.memory = memory;
        this.catalog = catalog;
        this.log = new RunLog(context, replication);
    }

    public List<RunReport.ListRun> run(List<ListSelection> lists) {
        return run(lists, false);
    }

    /** Runs the lists in which {@code verify} found differences. */
    public List<RunReport.ListRun> repair(List<ListSelection> lists) {
        return run(lists, true);
    }

    private List<RunReport.ListRun> run(List<ListSelection> lists, boolean repair) {
        Instant started = context.now();
        memory.keepOnly(lists.stream().map(ListSelection::name).toList());
        List<ListStats> allStats =
                lists.stream().map(list -> new ListStats(list.name(), listener)).toList();
        return Workers.map(
                context.groupCommit().isPresent()
                        ? GroupCommit.MAX_LISTS
                        : context.tuning().parallelLists(),
                IntStream.range(0, lists.size()).boxed().toList(),
                i -> {
                    Supplier<RunReport.ListRun> work = () -> run(i + 1, lists.get(i), allStats.get(i), repair);
                    return context.groupCommit().map(group -> group.admit(work)).orElseGet(work);
                },
                (i, failure) -> allStats.get(i).report(Duration.between(started, context.now()), failure));
    }

    /** After the lists have run. Returns warnings. */
    public List<String> eraseUnread(Replication replication, RunSelection selection) {
        return new UnreadLists(context, replication, selection).eraseExcluded(options, withRemnants::add);
    }

    /** After the lists have run. Returns a warning if it could not. */
    public Optional<String> expunge() {
        return new FileScrubber(context.destination()).expunge(withRemnants);
    }

    /** The one line that the built-in columns of every list share. */
    public Optional<String> builtInsWarning() {
        return builtIns.isEmpty()
                ? Optional.empty()
                : Optional.of("SharePoint's built-in columns are skipped: " + String.join(", ", builtIns) + ".");
    }

    private RunReport.ListRun run(int number, ListSelection list, ListStats stats, boolean repair) {
        Instant started = context.now();
        SyncException resting = list instanceof ListSelection.Ready ? memory.resting(list.name(), started) : null;
        SyncException failure = list instanceof ListSelection.Failed failed ? failed.failure() : resting;
        if (list instanceof ListSelection.Ready ready && resting == null) {
            ListEntry entry = catalog.start(ready);
            try {
                new ListSync(context, ready, options, repair, stats, entry).run();
            } catch (RuntimeException e) {
                failure = Workers.explain(e);
            }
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
