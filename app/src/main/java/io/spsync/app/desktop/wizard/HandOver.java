package io.spsync.app.desktop.wizard;

import io.spsync.app.desktop.runs.ReplicationStatus;
import io.spsync.app.desktop.store.Proposal;
import io.spsync.app.desktop.web.BackgroundCall;
import io.spsync.app.runtime.OpenCopy;
import io.spsync.app.runtime.OpenReplication;
import io.spsync.core.SyncException;
import io.spsync.engine.StoredCopy;
import java.util.function.Predicate;

/**
 * Takes a replication's rules to its new destination: see {@link StoredCopy#handOverRules}. Without them, the first run
 * there takes all that is held, and what was renamed since a word matched it.
 */
record HandOver(Proposals proposals, Proposal from, Proposal to) {
    boolean matters() {
        return from.replication().mayWithhold() && to.replication().mayWithhold();
    }

    /**
     * @param location of the new destination, or empty if it was not reached
     * @param optional whether the user accepts a new copy without the rules
     */
    void run(String location, boolean optional) {
        try {
            handOver();
        } catch (SyncException failure) {
            if (matters() && !optional && !wasMovedByHand(location)) {
                throw new SyncException(
                        failure.code(),
                        "Nothing was saved, since the new copy could not learn from the old one what must stay out. "
                                + failure.problem(),
                        failure.remedy() + " If the old copy is lost, check the step Lists, and tick Save without the"
                                + " old copy.");
            }
        }
    }

    private void handOver() {
        boolean found = ask(from, old -> {
            try (OpenReplication next = proposals.open(proposals.library().config(to))) {
                return old.handOverRules(next::openToWrite);
            }
        });
        if (!found && hadRules()) {
            throw SyncException.config("The old destination has no copy.", "Put its file or its data back.");
        }
    }

    /** Whether the old destination was copied into, or was handed what an earlier one held. */
    private boolean hadRules() {
        ReplicationStatus status = status();
        if (status.runs().stream().flatMap(run -> run.lists().stream()).anyMatch(list -> !list.failed())) {
            return true;
        }
        // The days outlast a history that failed runs have filled.
        return status.days().stream().anyMatch(day -> day.rowsWritten() > 0)
                && (from.replication().mayHold()
                        || status.history().stream().allMatch(outcome -> outcome.isOfCopy(status.saved())));
    }

    /** A copy that the replication made there earlier does not count, since its rules are out of date. */
    private boolean wasMovedByHand(String location) {
        try {
            return !location.isEmpty()
                    && status().history().stream()
                            .noneMatch(outcome -> outcome.copy().equals(location))
                    && ask(to, StoredCopy::exists);
        } catch (SyncException unreachable) {
            return false;
        }
    }

    private ReplicationStatus status() {
        return proposals.replications().worker(from.replication().id()).status();
    }

    private boolean ask(Proposal proposal, Predicate<StoredCopy> question) {
        return BackgroundCall.within("A destination", () -> {
            try (OpenReplication replication =
                            proposals.open(proposals.library().config(proposal));
                    OpenCopy copy = replication.readCopy()) {
                return question.test(copy.stored());
            }
        });
    }
}
