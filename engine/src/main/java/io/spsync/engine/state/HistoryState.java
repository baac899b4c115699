package io.spsync.engine.state;

import java.util.Collection;
import org.roaringbitmap.RoaringBitmap;

/** What a list's history and logs still need. */
public final class HistoryState {
    /** Whose newest versions have been given an end. */
    public enum Ended {
        NONE,
        DELETED_ITEMS,
        ALL_ITEMS
    }

    boolean kept;
    String recipe = "";
    Ended ended = Ended.NONE;
    OwedItems owed = new OwedItems();
    OwedItems failing = new OwedItems();

    /** Whether the last run kept the history. */
    public boolean kept() {
        return kept;
    }

    public void keep(boolean wanted) {
        kept = wanted;
    }

    /** What else the last run took from versions, such as the logs of append-only columns. Empty for nothing. */
    public String recipe() {
        return recipe;
    }

    public void follow(String newRecipe) {
        recipe = newRecipe;
    }

    public Ended ended() {
        return ended;
    }

    public void markEnded(Ended items) {
        ended = items;
    }

    /** The items whose versions are to be read. */
    public OwedItems owed() {
        return owed;
    }

    /** Whether some versions are wanted and yet to be read. */
    public boolean pending() {
        return (kept || !recipe.isEmpty()) && !owed.isEmpty();
    }

    /** Whether the item's versions last failed to be read while those of other items were. */
    public boolean isFailing(int id) {
        return failing.contains(id);
    }

    public void retain(RoaringBitmap ids) {
        owed.retain(ids);
        failing.retain(ids);
    }

    public void done(Collection<Integer> ids) {
        owed.remove(ids);
        if (!owed.isAll()) {
            failing.retain(owed.ids());
        }
    }

    /** They stay owed. */
    public void failed(RoaringBitmap ids) {
        owed.add(ids);
        failing.add(ids);
    }
}
