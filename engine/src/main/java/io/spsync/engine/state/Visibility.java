package io.spsync.engine.state;

import io.spsync.core.Due;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/**
 * What of a list may be hidden from this sign-in rather than absent. Graph reports nothing when items become visible.
 */
public final class Visibility {
    /** From then on, the daily comparison of ids finds them. */
    private static final Duration WATCH_FOR = Duration.ofDays(1);

    /** Whether the last look at the whole list found no item. */
    boolean showedNothing;

    /** Whether the site's people could last be read, which takes a grant on the whole site. Null if not yet known. */
    @Nullable
    Boolean wholeSite;

    /** The items that a listing lacked and that nothing reported deleted, as {@link StoredBitmaps} has them. */
    String missing = "";

    /** When the last of them went missing, in epoch milliseconds. */
    long missingSince;

    /** Whether a later run has looked for them all. */
    boolean rechecked;

    public boolean showedNothing() {
        return showedNothing;
    }

    public boolean lacksUserList() {
        return wholeSite != null && !wholeSite;
    }

    public boolean rechecked() {
        return rechecked;
    }

    public void markRechecked() {
        rechecked = true;
    }

    /** Returns whether that differs from what the last run saw. */
    public boolean seesWholeSite(boolean whole) {
        boolean changed = wholeSite != null && wholeSite != whole;
        wholeSite = whole;
        return changed;
    }

    public void showsNothing() {
        showedNothing = true;
    }

    public void wentMissing(RoaringBitmap ids, Instant now) {
        missing = StoredBitmaps.write(RoaringBitmap.or(missingIds(now), ids));
        missingSince = now.toEpochMilli();
        rechecked = false;
    }

    /** Takes in every id that the list shows now. */
    public void shows(RoaringBitmap ids, Instant now) {
        showedNothing = ids.isEmpty();
        missing = StoredBitmaps.write(RoaringBitmap.andNot(missingIds(now), ids));
    }

    public RoaringBitmap missingIds(Instant now) {
        return StoredBitmaps.read(Due.since(missingSince, WATCH_FOR, now) ? "" : missing);
    }

    void forget() {
        missing = "";
        wholeSite = null;
    }
}
