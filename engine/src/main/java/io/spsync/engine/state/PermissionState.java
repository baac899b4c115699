package io.spsync.engine.state;

import io.spsync.core.Due;
import io.spsync.engine.features.permissions.ItemGrants;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;

/** When a list's permissions need attention. Field names are the stored form; times are epoch milliseconds. */
public final class PermissionState {
    private static final int MAX_OWED = 1000;
    private static final String ALL = "all";
    private static final String OWN = "own";

    /** Items to read first, whose stored permissions are not to be trusted. */
    public List<Integer> owed = List.of();

    /** When to look through the table for items that are due; 0 is at once. */
    public long dueAt;

    /** No later than when the oldest stored grant lapses; 0 while there is none. */
    public long lapsesAt;

    /** Whatever was read before this is due, whatever its age. */
    public long dueBefore;

    /** How many of the list's former tables have had the groups of deleted items withdrawn. */
    public int formerTablesChecked;

    /** The {@code readers_see} that the stored permissions follow. Empty while they follow none, and may name too many. */
    public String readersSee = "";

    /** Whether they may name items' authors as such. */
    public boolean namesAuthors;

    public boolean follows(boolean seeAll, boolean authors) {
        return readersSee.equals(seeAll ? ALL : OWN) && namesAuthors == authors;
    }

    /** Whether the stored permissions may name someone whom these rules leave out. */
    public boolean exceeds(boolean seeAll, boolean authors) {
        return readersSee.isEmpty() || (readersSee.equals(ALL) && !seeAll) || (namesAuthors && !authors);
    }

    public void follow(boolean seeAll, boolean authors) {
        readersSee = seeAll ? ALL : OWN;
        namesAuthors = authors;
    }

    /** For items that lose their rows in the table: too many to note are found by that. */
    public void owe(List<Integer> ids) {
        if (owed.size() + ids.size() > MAX_OWED) {
            dueAt = 0;
        } else {
            owed = Stream.concat(owed.stream(), ids.stream()).distinct().toList();
        }
    }

    public void oweAll(Instant now) {
        dueAt = 0;
        dueBefore = now.toEpochMilli();
    }

    public boolean dueBy(Instant now) {
        return Due.at(dueAt, ItemGrants.REFRESH_AFTER, now);
    }

    public boolean lapsedBy(Instant now) {
        return lapsesAt != 0 && (readersSee.isEmpty() || Due.at(lapsesAt, ItemGrants.LAPSE_AFTER, now));
    }
}
