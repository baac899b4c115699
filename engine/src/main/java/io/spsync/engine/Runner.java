package io.spsync.engine;

import io.spsync.core.SyncException;
import io.spsync.engine.plan.Choice;
import io.spsync.engine.rows.OwnTables;
import io.spsync.engine.state.ListKey;
import io.spsync.engine.sync.Expunger;
import io.spsync.engine.sync.ListSync;
import io.spsync.engine.sync.Tally;
import io.spsync.engine.sync.Workplace;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;

/** Runs the selected lists side by side, and reports on each. */
final class Runner {
    private final Workplace place;
    private final Listener listener;
    private final RunOptions options;
    private final Memory memory;
    private final RunLog log;
    private final Set<String> builtIns = Collections.synchronizedSet(new TreeSet<>());

    private final List<ListKey> withRemnants = new CopyOnWriteArrayList<>();

    Runner(Workplace place, String replication, Listener listener, RunOptions options, Memory memory) {
        this.place = place;
        this.listener = listener;
        this.options = options;
        this.memory = memory;
        this.log = new RunLog(place.destination(), replication);
    }

    List<RunReport.ListRun> run(List<Choice> choices) {
        Instant started = place.now();
        memory.keepOnly(choices);
        List<Tally> tallies = choices.stream()
                .map(choice -> new Tally(choice.name(), listener))
                .toList();
        return Workers.map(
                place.tuning().parallelLists(),
                IntStream.range(0, choices.size()).boxed().toList(),
                i -> run(i + 1, choices.get(i), tallies.get(i)),
                (i, failure) -> tallies.get(i).report(Duration.between(started, place.now()), failure));
    }

    /** After the lists have run. Returns a warning if it could not. */
    Optional<String> expunge() {
        return new Expunger(place.destination()).expunge(withRemnants);
    }

    /** The one line that the built-in columns of every list share. */
    Optional<String> builtInsWarning() {
        return builtIns.isEmpty()
                ? Optional.empty()
                : Optional.of("SharePoint's built-in columns are skipped: " + String.join(", ", builtIns) + ".");
    }

    private RunReport.ListRun run(int number, Choice choice, Tally tally) {
        Instant started = place.now();
        SyncException resting = choice instanceof Choice.Ready ? memory.resting(choice.name(), started) : null;
        SyncException failure = choice instanceof Choice.Failed failed ? failed.failure() : resting;
        if (choice instanceof Choice.Ready ready && resting == null) {
            try {
                new ListSync(place, ready, options, tally).run();
            } catch (RuntimeException e) {
                failure = Workers.explain(e);
            }
            if (tally.hasRemnants()) {
                withRemnants.add(ready.target().key());
            }
        }
        builtIns.addAll(tally.builtIns());
        Duration time = Duration.between(started, place.now());
        boolean newFailure = resting == null && memory.isNews(choice.name(), failure, place.now());
        if ((newFailure || tally.didSomething())
                && !log.record(number, started, tally.report(time, failure))
                && failure == null) {
            tally.warn("This run could not be recorded in " + OwnTables.RUNS.name() + ".");
        }
        listener.finished(choice.name(), failure);
        return tally.report(time, failure);
    }
}
