package io.spsync.engine.run;

import io.spsync.core.ErrorCode;
import io.spsync.core.SyncException;
import io.spsync.core.destination.Batch;
import io.spsync.core.destination.Capabilities;
import io.spsync.core.destination.StateChange;
import io.spsync.engine.ListName;
import io.spsync.engine.select.ListSelection;
import io.spsync.engine.sync.Retries;
import io.spsync.engine.sync.RunContext;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Commits together the states of lists that had nothing to store but a newer time and cursor. Their locks are released
 * by then, so a state that another run has saved meanwhile is left as it is. Safe for many threads.
 */
final class IdleMarks {
    static final int MOST_A_COMMIT = 100;

    /** A list takes longer than this to be reset and copied again, which could bring its state to the same revision. */
    private static final Duration FRESH = Duration.ofSeconds(2);

    /** @param lastCurrent as the state that it replaces has it */
    record Mark(ListSelection.Ready list, StateChange state, long lastCurrent, Instant made) {}

    private final RunContext context;
    private final List<Mark> waiting = new ArrayList<>();
    private final Map<ListName, SyncException> failures = new ConcurrentHashMap<>();

    IdleMarks(RunContext context) {
        this.context = context;
    }

    /** Elsewhere a revision is sure to be checked only under the list's lock. */
    static boolean arePossible(RunContext context) {
        return context.commits().atomic()
                && context.destination().capabilities().locking() == Capabilities.Locking.HELD;
    }

    void add(Mark mark) {
        List<Mark> full;
        synchronized (waiting) {
            waiting.add(mark);
            full = waiting.size() < MOST_A_COMMIT ? List.of() : take();
        }
        commit(full);
    }

    /** Commits the rest. Returns the failures of the lists whose marks could not be stored. */
    Map<ListName, SyncException> finish() {
        commit(take());
        return failures;
    }

    /** In the order of their keys, so that two runs cannot deadlock. */
    private List<Mark> take() {
        synchronized (waiting) {
            List<Mark> marks = waiting.stream()
                    .sorted(Comparator.comparing(mark -> mark.state().key()))
                    .toList();
            waiting.clear();
            return marks;
        }
    }

    private void commit(List<Mark> marks) {
        if (marks.isEmpty() || Thread.currentThread().isInterrupted()) {
            return;
        }
        try {
            Retries.run(context.tuning().time(), () -> {
                List<Mark> valid =
                        marks.stream().filter(this::replacesItsOwnState).toList();
                if (!valid.isEmpty() && !store(valid) && valid.size() > 1) {
                    valid.forEach(mark -> store(List.of(mark)));
                }
            });
        } catch (RuntimeException e) {
            SyncException failure = Workers.explain(e);
            marks.forEach(mark -> failures.put(mark.list().name(), failure));
        }
    }

    private boolean replacesItsOwnState(Mark mark) {
        return context.now().isBefore(mark.made().plus(FRESH))
                || context.store().list(mark.list().selected().key()).value().lastCurrent() == mark.lastCurrent();
    }

    /** Returns false, with nothing stored, if one of the states has changed. */
    private boolean store(List<Mark> marks) {
        try {
            context.destination()
                    .commit(new Batch(List.of(), marks.stream().map(Mark::state).toList()));
            return true;
        } catch (SyncException failure) {
            failure.rethrowUnless(ErrorCode.STATE_CONFLICT);
            return false;
        }
    }
}
