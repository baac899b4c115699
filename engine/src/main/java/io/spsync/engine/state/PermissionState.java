package io.spsync.engine.state;

import io.spsync.core.Due;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/** When a list's permissions need attention. Times are epoch milliseconds. */
public final class PermissionState {
    /** After this long an item's permissions are read again. */
    public static final Duration REFRESH_AFTER = Duration.ofHours(12);

    /** After this long they are withdrawn. */
    public static final Duration LAPSE_AFTER = Duration.ofHours(24);

    private static final int MAX_OWED = 1000;
    private static final String ALL = "all";
    private static final String OWN = "own";

    OwedItems owed = new OwedItems();

    /** When to look through the table for items that are due; 0 is at once. */
    long dueAt;

    /** No later than when the oldest stored grant lapses; 0 while there is none. */
    long lapsesAt;

    /** Whatever was read before this is due, whatever its age. */
    long dueBefore;

    int formerTablesChecked;

    /** The {@code readers_see} that the stored permissions follow. Empty while they follow none. */
    String readersSee = "";

    /** Whether they may name items' authors as such. */
    boolean namesAuthors;

    /** Items to read first, whose stored permissions are not to be trusted. */
    public OwedItems owed() {
        return owed;
    }

    /** For items that lose their rows in the table. If they are too many to note, the lack of rows shows them. */
    public void owe(List<Integer> ids) {
        if (owed.exceeds(MAX_OWED - (long) ids.size())) {
            dueNow();
        } else {
            owed.add(ids);
        }
    }

    /** For items that keep their rows in the table. */
    public void readAgain(RoaringBitmap ids, Instant now) {
        if (owed.exceeds(MAX_OWED - ids.getLongCardinality())) {
            oweAll(now);
        } else {
            owed.add(ids.stream().boxed().toList());
        }
    }

    public void oweAll(Instant now) {
        dueNow();
        dueBefore = now.toEpochMilli();
    }

    public void dueNow() {
        dueAt = 0;
    }

    public Instant dueAt() {
        return Instant.ofEpochMilli(dueAt);
    }

    public void schedule(Instant next) {
        dueAt = next.toEpochMilli();
    }

    public boolean dueBy(Instant now) {
        return Due.at(dueAt, REFRESH_AFTER, now);
    }

    /** Permissions that were read after this need not be read again yet. */
    public Instant freshAfter(Instant now) {
        return Instant.ofEpochMilli(Math.max(now.minus(REFRESH_AFTER).toEpochMilli(), dueBefore - 1));
    }

    public boolean hasGrants() {
        return lapsesAt != 0;
    }

    /** @param readAt when the oldest stored grant was read; null if there is none */
    public void oldestGrant(@Nullable Instant readAt) {
        lapsesAt = readAt == null ? 0 : readAt.plus(LAPSE_AFTER).toEpochMilli();
    }

    public boolean lapsedBy(Instant now) {
        return hasGrants() && (followsNoRules() || Due.at(lapsesAt, LAPSE_AFTER, now));
    }

    /** How many of the list's former tables have had the groups of deleted items withdrawn. */
    public int formerTablesChecked() {
        return formerTablesChecked;
    }

    public void checkedFormerTables(int count) {
        formerTablesChecked = count;
    }

    /** Whether the stored permissions may name too many people under any rules. */
    public boolean followsNoRules() {
        return readersSee.isEmpty();
    }

    public boolean follows(boolean seeAll, boolean authors) {
        return readersSee.equals(seeAll ? ALL : OWN) && namesAuthors == authors;
    }

    /** Whether the stored permissions may name someone whom these rules leave out. */
    public boolean exceeds(boolean seeAll, boolean authors) {
        return followsNoRules() || (readersSee.equals(ALL) && !seeAll) || (namesAuthors && !authors);
    }

    public void follow(boolean seeAll, boolean authors) {
        readersSee = seeAll ? ALL : OWN;
        namesAuthors = authors;
    }

    public void dropRules() {
        readersSee = "";
    }
}
