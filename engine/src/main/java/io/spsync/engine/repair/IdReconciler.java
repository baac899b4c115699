package io.spsync.engine.repair;

import io.spsync.core.ErrorCode;
import io.spsync.core.SyncException;
import io.spsync.core.destination.Batcher;
import io.spsync.core.source.ListReader;
import io.spsync.engine.Event;
import io.spsync.engine.state.CheckTimes.Check;
import io.spsync.engine.state.ListState;
import io.spsync.engine.state.OwedWork.Kind;
import io.spsync.engine.sync.BatchApplier;
import io.spsync.engine.sync.ItemBatch;
import io.spsync.engine.sync.ListAttempt;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.roaringbitmap.RoaringBitmap;

/** Makes the copy's live ids those of a whole listing: the one way to find deletes that nothing reported. */
public record IdReconciler(
        ListAttempt attempt,
        ListReader reader,
        BatchApplier applier,
        VisibilityCheck visibility,
        boolean allowMassDelete) {
    private static final int GUARD_FLOOR = 100;

    /** @param justRead every id of a read that has just ended, which spares the listing when no row lacks from it */
    public void sweep(Optional<RoaringBitmap> justRead, Consumer<List<Integer>> fetch) {
        ListState state = attempt.state();
        RoaringBitmap live = attempt.items().liveIds();
        justRead.ifPresent(ids -> guard(live, ids));
        // A read may pass over an item that is edited while it runs, so only the listing, in id order, proves one gone.
        if (justRead.isEmpty() || !justRead.get().contains(live)) {
            RoaringBitmap listed = new RoaringBitmap();
            reader.ids(listed::add);
            guard(live, listed);
            RoaringBitmap gone = RoaringBitmap.andNot(live, listed);
            RoaringBitmap lacking = RoaringBitmap.andNot(listed, visibility.neverHidden(live));
            visibility.inferringDeletes(gone);
            Batcher.forEach(gone, attempt.batchSize(), ids -> applier.apply(ItemBatch.deleting(ids)));
            int affordable = ListAttempt.worthFetching(listed.getCardinality());
            if (lacking.getCardinality() > affordable && justRead.isEmpty()) {
                attempt.decided("Read every item again, as too many are missing to fetch singly.");
                state.oweRereadAfterThisRead();
            } else {
                Batcher.forEach(lacking, affordable, fetch);
            }
            visibility.listed(listed);
        }
        state.owed().done(Kind.SWEEP);
        attempt.mark(Check.IDS);
    }

    private void guard(RoaringBitmap live, RoaringBitmap listed) {
        long gone = RoaringBitmap.andNotCardinality(live, listed);
        long held = Math.max(live.rankLong(attempt.state().owed().sweepBaseId()), gone);
        boolean nothingListed = listed.isEmpty() && gone > 0;
        if (!(nothingListed || (gone > GUARD_FLOOR && gone * 2 > held))) {
            return;
        }
        if (allowMassDelete) {
            String detail = "--allow-mass-delete let a full read delete " + gone + " of " + held + " rows.";
            attempt.state()
                    .events()
                    .addOnce(attempt.event(Event.Kind.MASS_DELETE_ALLOWED, detail)
                            .withRows(gone));
            return;
        }
        // What could not be seen may have changed unseen, so the cursor is not to be trusted either.
        attempt.state().oweRereadAfterThisRead();
        attempt.committer().save();
        throw new SyncException(
                ErrorCode.MASS_DELETE,
                "A full read of " + attempt.selected().subject() + (nothingListed ? " returned no items, and" : "")
                        + " would delete "
                        + gone + " of its " + live.getLongCardinality()
                        + " rows, so nothing was deleted. Likely causes: the sign-in has lost a"
                        + " permission or grant, or the list shows people only their own items.",
                "If the items are really gone, run again with --allow-mass-delete"
                        + (attempt.selected().combined()
                                ? " --site " + attempt.selected().list().site().url()
                                : "") + ".");
    }
}
