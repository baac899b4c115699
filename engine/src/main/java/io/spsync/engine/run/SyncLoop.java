package io.spsync.engine.run;

import io.spsync.core.ErrorCode;
import io.spsync.core.SyncException;
import io.spsync.core.source.ListReader;
import io.spsync.engine.repair.FolderPathRepair;
import io.spsync.engine.repair.GuessedValues;
import io.spsync.engine.repair.IdReconciler;
import io.spsync.engine.repair.LookupPatcher;
import io.spsync.engine.repair.UnreportedChanges;
import io.spsync.engine.repair.VisibilityCheck;
import io.spsync.engine.state.CheckTimes;
import io.spsync.engine.state.CheckTimes.Check;
import io.spsync.engine.state.ListState;
import io.spsync.engine.state.OwedWork.Kind;
import io.spsync.engine.sync.BatchApplier;
import io.spsync.engine.sync.ByteBudget;
import io.spsync.engine.sync.ItemBatch;
import io.spsync.engine.sync.ListAttempt;
import io.spsync.engine.sync.ListReading;
import io.spsync.engine.sync.ReadPass;
import io.spsync.engine.sync.SharedEvidence;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.roaringbitmap.RoaringBitmap;

/** Reads a list and does its owed work, until it is current and nothing is owed. */
final class SyncLoop {

    private static final int MAX_RESTARTS = 4;
    private static final int MAX_STEPS = 24;

    private final ListAttempt attempt;

    private final ListReading reading;
    private final ListReader reader;
    private final BatchApplier applier;
    private final VisibilityCheck visibility;
    private final IdReconciler reconciler;
    private Optional<RoaringBitmap> justRead = Optional.empty();
    private boolean current;
    private int restarts;
    private OptionalLong currentAsOf = OptionalLong.empty();

    SyncLoop(ListAttempt attempt, ListReading reading, BatchApplier applier, boolean allowMassDelete) {
        this.attempt = attempt;

        this.reading = reading;
        this.reader = reading.reader();
        this.applier = applier;
        this.visibility = new VisibilityCheck(attempt, reader, attempt.schema().isCached());
        this.reconciler = new IdReconciler(attempt, reader, applier, visibility, allowMassDelete);
    }

    /** Returns when the last read began, if an earlier process began it and the copy has not caught up since. */
    OptionalLong run() {
        GuessedValues.prepare(attempt);
        SharedEvidence.borrow(attempt);
        visibility.begin();
        applier.refreshPeople();
        LookupPatcher.follow(attempt, reading);
        for (int step = 0; step < MAX_STEPS; step++) {
            if (!step()) {
                attempt.issues().recount();
                return currentAsOf;
            }
        }
        attempt.committer().save();
        attempt.stats().warn("The list changed faster than this run could follow; the next run goes on from here.");
        return currentAsOf;
    }

    /** Reported changes come before a re-read, so that confirmed deletes never trip the mass-delete guard. */
    private boolean step() {
        ListState state = attempt.state();
        if (!current) {
            read();
        } else if (state.owed().has(Kind.REREAD) || state.evidence().isOutdated()) {
            attempt.decided(
                    state.evidence().isOutdated()
                            ? "Read every item again, as dates or numbers are now interpreted otherwise."
                            : "Start the backfill that is owed.");
            state.beginReread();
            read();
        } else if (state.owed().has(Kind.SWEEP)) {
            attempt.decided("Compare the stored ids with SharePoint's.");
            reconciler.sweep(justRead, this::fetch);
            justRead = Optional.empty();
        } else if (state.owed().has(Kind.PATH_CHECK)) {
            attempt.decided("Check the paths under folders that may have moved.");
            FolderPathRepair.repair(attempt, reader, this::fetch);
        } else if (!state.guessesChecked()) {
            GuessedValues.check(attempt, this::fetch);
        } else if (UnreportedChanges.isDue(attempt)) {
            if (UnreportedChanges.check(attempt, reader, this::fetch)) {
                attempt.decided("Read every item again, as the daily check of changes that Graph does not report.");
                state.resetCursor();
                read();
            }
        } else if (attempt.now().toEpochMilli() - state.times().last(Check.IDS) >= CheckTimes.DAILY.toMillis()) {
            justRead = Optional.empty();
            attempt.decided("Sweep, as a day has passed.");
            state.oweSweep();
        } else if (visibility.findsItems()) {
            justRead = Optional.empty();
        } else {
            return false;
        }
        return true;
    }

    private void read() {
        attempt.decided(attempt.state().cursor().atStart() ? "Read from the start." : "Read from the stored cursor.");
        if (attempt.state().cursor().atStart()) {
            attempt.mark(Check.VALUES);
        }
        try {
            ReadPass pass = ReadPass.run(attempt, applier, reader);
            boolean wasEmpty = pass.startedEmpty();
            // Without a cursor, catching up takes another whole read, which a restart could break off as well.
            boolean leftToNextPoll = !pass.isCurrent()
                    && attempt.state().cursor().atStart()
                    && attempt.turn().isLimited();
            current = pass.isCurrent() || leftToNextPoll;
            currentAsOf =
                    leftToNextPoll ? OptionalLong.of(attempt.state().times().last(Check.VALUES)) : OptionalLong.empty();
            justRead = pass.everyId();
            justRead.ifPresent(ids -> visibility.read(ids, wasEmpty));
            if (wasEmpty && justRead.filter(RoaringBitmap::isEmpty).isPresent()) {
                attempt.stats()
                        .warn(
                                "The list shows no items. If it has some, this sign-in lacks a permission, or the list"
                                        + " shows people only their own items; the first run after that is corrected copies them.");
            }
        } catch (SyncException failure) {
            if (failure.code() != ErrorCode.CURSOR_EXPIRED || ++restarts > MAX_RESTARTS) {
                throw failure;
            }
            // A list that refuses the sign-in refuses its cursor too, and must fail without losing it.
            attempt.schema().askIfUnasked(attempt.plan());
            attempt.stats().warn("SharePoint could not go on from the stored cursor, so the whole list is read again.");
            attempt.state().resetCursor();
            current = false;
        }
    }

    private void fetch(List<Integer> ids) {
        try (ByteBudget.Reservation memory = ByteBudget.OF_HEAP.reserve(ByteBudget.FIRST_GUESS)) {
            reader.fetch(ids, page -> {
                memory.resize(page.bytes());
                attempt.schema().learn(page.learned());
                applier.apply(ItemBatch.of(page));
            });
        }
    }
}
