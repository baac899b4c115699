package io.spsync.engine.sync;

import io.spsync.core.ErrorCode;
import io.spsync.core.SyncException;
import io.spsync.core.source.ListReader;
import io.spsync.engine.rows.People;
import io.spsync.engine.state.ListState;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.roaringbitmap.RoaringBitmap;

/** Reads a list and pays what it owes, until it is current and owes nothing. */
final class CatchUp {
    static final Duration RECONCILE_EVERY = Duration.ofDays(1);
    private static final int MAX_RESTARTS = 4;
    private static final int MAX_STEPS = 24;

    private final Job job;
    private final Schema schema;
    private final ListReader reader;
    private final Applier applier;
    private final VisibilityCheck visibility;
    private final Sweeper sweeper;
    private Optional<RoaringBitmap> justRead = Optional.empty();
    private boolean current;
    private int restarts;

    CatchUp(Job job, Schema schema, ListReader reader, People people, boolean allowMassDelete) {
        this.job = job;
        this.schema = schema;
        this.reader = reader;
        this.applier = new Applier(job, schema, people);
        this.visibility = new VisibilityCheck(job, reader, schema.isRecalled());
        this.sweeper = new Sweeper(job, reader, applier, visibility, allowMassDelete);
    }

    void run() {
        GuessedValues.prepare(job);
        SharedEvidence.borrow(job);
        visibility.begin();
        applier.refreshPeople();
        LookupPatcher.follow(job, schema, reader);
        for (int step = 0; step < MAX_STEPS; step++) {
            if (!step()) {
                new Housekeeper(job).recountIssues();
                return;
            }
        }
        job.ledger().save();
        job.tally().warn("The list changed faster than this run could follow; the next run goes on from here.");
    }

    /** Reported changes come before a re-read, so that deletes that SharePoint vouches for never meet the guard. */
    private boolean step() {
        ListState state = job.state();
        if (!current) {
            read();
        } else if (state.owesReread || state.evidence().isOutdated()) {
            state.owesReread = true;
            state.owesDailyReread = false;
            state.guessesChecked = true;
            state.evidence().forgetUses();
            state.forgetPosition();
            read();
        } else if (state.owesSweep) {
            sweeper.sweep(justRead, this::fetch);
            justRead = Optional.empty();
        } else if (state.owesPathCheck) {
            PathMender.mend(job, reader, this::fetch);
        } else if (!state.guessesChecked) {
            GuessedValues.check(job, this::fetch);
        } else if (UnreportedChanges.isDue(job)) {
            if (UnreportedChanges.check(job, reader, this::fetch)) {
                state.forgetPosition();
                read();
            }
        } else if (job.place().now().toEpochMilli() - state.reconciledAt >= RECONCILE_EVERY.toMillis()) {
            justRead = Optional.empty();
            state.oweSweep();
        } else if (visibility.findsItems()) {
            justRead = Optional.empty();
        } else {
            return false;
        }
        return true;
    }

    private void read() {
        boolean wasEmpty = applier.tableIsEmpty();
        if (job.state().position == null) {
            job.state().valuesCheckedAt = job.place().now().toEpochMilli();
        }
        try {
            Pass pass = Pass.run(job, schema, applier, reader);
            current = pass.isCurrent();
            justRead = pass.everyId();
            justRead.ifPresent(ids -> visibility.read(ids, wasEmpty));
            if (wasEmpty && justRead.filter(RoaringBitmap::isEmpty).isPresent()) {
                job.tally()
                        .warn(
                                "The list shows no items. If it has some, this sign-in lacks a permission, or the list"
                                        + " shows people only their own items; the first run after that is mended copies them.");
            }
        } catch (SyncException failure) {
            if (failure.code() != ErrorCode.CURSOR_EXPIRED || ++restarts > MAX_RESTARTS) {
                throw failure;
            }
            job.tally().warn("SharePoint could not go on from the stored position, so the whole list is read again.");
            job.state().forgetPosition();
            // The old position may work again, and would not replay the rows of a batch that was cut short.
            job.saveAhead();
            current = false;
        }
    }

    private void fetch(List<Integer> ids) {
        try (ByteBudget.Reservation memory = ByteBudget.OF_HEAP.reserve(ByteBudget.FIRST_GUESS)) {
            reader.fetch(ids, page -> {
                memory.resize(page.bytes());
                schema.learn(page.learned());
                applier.apply(Changes.of(page));
            });
        }
    }
}
