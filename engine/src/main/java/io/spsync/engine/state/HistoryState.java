package io.spsync.engine.state;

import java.util.List;
import org.roaringbitmap.RoaringBitmap;

/** What a list's history and logs still need. Field names are the stored form. */
public final class HistoryState {
    /** Whether the last run kept the history. */
    public boolean kept;

    /** The items whose versions are to be read: a Roaring bitmap in Base64, or empty. */
    public String owed = "";

    /** Those of them that failed while their neighbours answered, in the same form. */
    public String failing = "";

    /** Whose newest versions have been given an end. */
    public Ended ended = Ended.NONE;

    public enum Ended {
        NONE,
        DELETED_ITEMS,
        ALL_ITEMS
    }

    /** What else the last run took from versions, such as the logs of append-only columns. Empty for nothing. */
    public String recipe = "";

    /** Whether some versions are wanted and yet to be read. */
    public boolean pending() {
        return (kept || !recipe.isEmpty()) && !owed.isEmpty();
    }

    public RoaringBitmap owedIds() {
        return StoredBitmaps.read(owed);
    }

    public void owe(RoaringBitmap ids) {
        store(RoaringBitmap.or(owedIds(), ids));
    }

    public void keepOnly(RoaringBitmap ids) {
        store(RoaringBitmap.and(owedIds(), ids));
    }

    public void paid(List<Integer> ids) {
        RoaringBitmap left = owedIds();
        ids.forEach(left::remove);
        store(left);
    }

    public RoaringBitmap failingIds() {
        return StoredBitmaps.read(failing);
    }

    /** They stay owed. */
    public void failed(RoaringBitmap ids) {
        failing = StoredBitmaps.write(RoaringBitmap.or(failingIds(), ids));
        owe(ids);
    }

    private void store(RoaringBitmap ids) {
        owed = StoredBitmaps.write(ids);
        failing = StoredBitmaps.write(RoaringBitmap.and(failingIds(), ids));
    }
}
