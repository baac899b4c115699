package io.spsync.app.desktop.wizard;

import io.spsync.app.config.Config;
import io.spsync.app.desktop.store.Proposal;
import io.spsync.app.desktop.web.BackgroundCall;
import io.spsync.app.runtime.OpenReplication;
import io.spsync.core.SyncException;
import io.spsync.core.destination.Destination;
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

    /** @param optional whether the user accepts a new copy without the rules */
    void run(boolean optional) {
        try {
            handOver();
        } catch (SyncException failure) {
            if (matters() && !optional && !wasMovedByHand()) {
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
        if (!found && hasRun()) {
            throw SyncException.config("The old destination has no copy.", "Put its file or its data back.");
        }
    }

    private boolean hasRun() {
        return !proposals
                .replications()
                .worker(from.replication().id())
                .status()
                .history()
                .isEmpty();
    }

    private boolean wasMovedByHand() {
        try {
            return ask(to, StoredCopy::exists);
        } catch (SyncException unreachable) {
            return false;
        }
    }

    private boolean ask(Proposal proposal, Predicate<StoredCopy> question) {
        return BackgroundCall.within("A destination", () -> {
            Config config = proposals.library().config(proposal);
            try (OpenReplication replication = proposals.open(config);
                    Destination destination = replication.openToRead()) {
                return question.test(new StoredCopy(
                        config.replication().name(),
                        destination,
                        proposals.replications().host().time()));
            }
        });
    }
}
