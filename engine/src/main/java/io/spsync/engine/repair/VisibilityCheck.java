package io.spsync.engine.repair;

import io.spsync.core.source.ListReader;
import io.spsync.engine.state.OwedWork.Kind;
import io.spsync.engine.state.ReadCursor;
import io.spsync.engine.state.Visibility;
import io.spsync.engine.sync.ListAttempt;
import java.util.List;
import java.util.stream.IntStream;
import org.roaringbitmap.RoaringBitmap;

/** Looks for items that a grant has made visible. It asks only about a list that has given cause for doubt. */
public final class VisibilityCheck {
    private static final int IDS_A_UNIT = 500;

    /** The quota for a check that is repeated on every run. Beyond it, a sample stands for the missing items. */
    private static final int MAX_UNITS = 20;

    private static final int SAMPLE = 5;

    /** Gaps above this id are not kept, which bounds the state. */
    private static final long MAX_GAP_ID = 100_000;

    private final ListAttempt attempt;
    private final ListReader reader;
    private final Visibility state;
    private final boolean quickPoll;
    private boolean done;

    /** @param quickPoll whether this is a poll between two of a watch's rechecks */
    public VisibilityCheck(ListAttempt attempt, ListReader reader, boolean quickPoll) {
        this.attempt = attempt;
        this.reader = reader;
        this.state = attempt.state().visibility();
        this.quickPoll = quickPoll;
    }

    /**
     * Before any read. Changes may pass unseen while a grant has lapsed, so a change in what the site shows has the
     * list's ids compared.
     */
    public void begin() {
        boolean wholeSite = attempt.context()
                .cache()
                .people(attempt.selected().list().site())
                .isPresent();
        if (state.seesWholeSite(wholeSite)) {
            if (wholeSite && attempt.state().owed().has(Kind.SWEEP)) {
                // A run stopped before it learnt what the lapse had hidden, and the cursor may have passed its edits.
                attempt.state().oweRereadAfterThisRead();
            }
            attempt.state().oweSweep();
            attempt.committer().save();
        }
        ReadCursor cursor = attempt.state().cursor();
        if (!cursor.atStart() && !cursor.midRead() && attempt.startedEmpty()) {
            state.showsNothing();
        }
    }

    /** Takes in the ids of a whole read. SharePoint numbers items in order, so few among many gaps hint at a part. */
    public void read(RoaringBitmap ids, boolean first) {
        listed(ids);
        if (first && !ids.isEmpty() && ids.getLongCardinality() * 2 < ids.last()) {
            RoaringBitmap gaps = RoaringBitmap.bitmapOfRange(1, Math.min(ids.last(), MAX_GAP_ID));
            gaps.andNot(ids);
            state.wentMissing(gaps, attempt.now());
        }
    }

    void listed(RoaringBitmap ids) {
        state.shows(ids, attempt.now());
        done = true;
    }

    /** Leaves out the rows that a stopped sweep was about to delete. Their items may have changed unseen. */
    RoaringBitmap neverHidden(RoaringBitmap live) {
        return RoaringBitmap.andNot(live, state.missingIds(attempt.now()));
    }

    /** Called before these items are deleted only because a listing lacks them. */
    void inferringDeletes(RoaringBitmap ids) {
        if (!ids.isEmpty()) {
            state.wentMissing(ids, attempt.now());
            attempt.committer().save();
        }
    }

    /** Once a run, unless it has seen the whole list anyway. Returns whether more work is now owed. */
    public boolean findsItems() {
        if (done) {
            return false;
        }
        done = true;
        if (state.showedNothing()) {
            return showsUnreadItems();
        }
        RoaringBitmap missing = state.missingIds(attempt.now());
        if (missing.isEmpty() || (quickPoll && state.rechecked())) {
            return false;
        }
        if (showsAny(missing)) {
            attempt.state().oweSweep();
            return true;
        }
        if (!state.rechecked()) {
            state.markRechecked();
            attempt.committer().save();
        }
        return false;
    }

    private boolean showsUnreadItems() {
        RoaringBitmap ids = listing();
        if (!ids.isEmpty() && !attempt.items().liveIds().contains(ids)) {
            attempt.decided("Read every item again, as the list now shows items that it did not.");
            attempt.state().oweRereadFromStart();
            return true;
        }
        listed(ids);
        return false;
    }

    private boolean showsAny(RoaringBitmap missing) {
        int count = missing.getCardinality();
        int listingUnits = 2 + attempt.state().contents().highestId() / IDS_A_UNIT;
        boolean all = !state.rechecked() || Math.min(count, listingUnits) <= MAX_UNITS;
        if (all && listingUnits < count) {
            return RoaringBitmap.intersects(listing(), missing);
        }
        int asked = all ? count : SAMPLE;
        List<Integer> ids = IntStream.range(0, asked)
                .mapToObj(i -> missing.select((int) ((long) i * count / asked)))
                .toList();
        return !fetchable(reader, ids).isEmpty();
    }

    /**
     * The unanswered items that are out of sight altogether, because they were just deleted or a grant has lapsed. They
     * may come back unchanged, and nothing would then ask about them again.
     *
     * @param asked how many items were asked about; if none was answered, a sample stands for them all
     */
    public static List<Integer> outOfSight(ListReader reader, List<Integer> unanswered, int asked) {
        if (unanswered.isEmpty()) {
            return List.of();
        }
        List<Integer> checked = unanswered.size() < asked ? unanswered : unanswered.subList(0, Math.min(SAMPLE, asked));
        RoaringBitmap visible = fetchable(reader, checked);
        return visible.isEmpty()
                ? unanswered
                : checked.stream().filter(id -> !visible.contains(id)).toList();
    }

    private static RoaringBitmap fetchable(ListReader reader, List<Integer> ids) {
        RoaringBitmap found = new RoaringBitmap();
        reader.fetch(ids, page -> page.items().forEach(item -> found.add(item.id())));
        return found;
    }

    private RoaringBitmap listing() {
        RoaringBitmap ids = new RoaringBitmap();
        reader.ids(ids::add);
        return ids;
    }
}
