package io.spsync.engine.state;

import io.spsync.core.source.Evidence;
import io.spsync.engine.ListName;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All that is kept of a list between runs, but for its people and folders. It is changed in place and committed with
 * the rows that the change is about; after a failed commit it is thrown away and read again. Field names are the stored
 * form. Times are epoch milliseconds, 0 for never.
 */
public final class ListState {
    public String siteId = "";
    public String siteUrl = "";
    public String listId = "";
    public String name = "";
    public String title = "";

    public @Nullable SiteOrigin origin;

    /** The list's address that the stored rows were made under; empty if none was recorded. */
    public String listUrl = "";
    /** The config's word for the list, which keeps meaning this list after a rename. */
    public String selector = "";

    /** The table's name as the config would derive it, before escapes, clashes and cuts. */
    public String tableStem = "";

    public String zone = "";
    public String identity = "";
    public boolean hardDeletes;
    /** Where the last run's settings came from, and their digest. Empty when that is not known. */
    public String configOrigin = "";

    public String configDigest = "";
    public Mapping mapping = Mapping.empty("", "");

    /** Where to read next. Null means everything, from the start. */
    public @Nullable String position;
    /** Whether the position lies within a read, rather than at the end of one. */
    public boolean midRead;
    /** Whether that read is of everything. */
    public boolean readingAll;

    public Map<String, String> lookupCursors = Map.of();

    // Work still owed. A debt is stored no later than the position that passes its cause.
    public boolean owesEvolve;
    public boolean owesReread;
    public boolean owesSweep;
    public boolean owesPurge;
    public boolean owesPathCheck;

    /** Whether erased values may still be in the store's files. Null where the state is older than this field. */
    public @Nullable Boolean owesExpunge;

    /** How many of the former tables have been rid of the items that are gone. */
    public int trimmedTables;
    /** Former paths of folders, under which rows may be stale. */
    public List<String> movedFolders = List.of();

    /** Whether stored addresses may still be those from before the list or its site moved. */
    public boolean owesRelocation;

    /** The list's own paths from before that move. */
    public List<String> formerPaths = List.of();

    public int highestId;
    /** The highest id when the owed sweep's cause arose: rows beyond it do not count towards the guard. */
    public int sweepBaseId;
    /** Tables known to hold rows, so that one that was emptied is noticed. */
    public List<String> filledTables = List.of();
    /** Which making of {@code sp_sync_issues} holds this list's issues; 0 if it never had any. */
    public long issuesGeneration;
    /** Whether that table should hold some for this list now, so that its being emptied is noticed. */
    public boolean hasIssues;

    /** The table's columns that the view shows, in its order. Empty while no view has been made. */
    public List<String> viewColumns = List.of();

    // Of the view and the comments as last written; empty when they must be written again.
    public String viewDigest = "";
    public String commentsDigest = "";

    /** By table, the hashes of the comments that SPSync wrote. Any other comment is a user's. */
    public Map<String, List<Integer>> ownComments = Map.of();

    public PermissionState permissions = new PermissionState();
    public HistoryState history = new HistoryState();
    public Visibility visibility = new Visibility();
    public LargeItems largeItems = new LargeItems();

    public long checkedAt;
    public long changedAt;
    public long reconciledAt;
    public long typesCheckedAt;
    public long lookupsCheckedAt;
    public long valuesCheckedAt;
    public long evidenceSharedAt;

    /** The stored form of {@link #evidence()}. */
    public Map<String, String> evidence = Map.of();
    /** False while the copy may hold values that the writer of format 1 guessed, and none has been checked. */
    public boolean guessesChecked;
    /** Whether the next daily check is to read every item again. */
    public boolean owesDailyReread;

    /** Changes to it are stored with the next commit. */
    public Evidence evidence() {
        Evidence view = new Evidence(evidence);
        evidence = view.entries();
        return view;
    }

    public void oweSweep() {
        if (!owesSweep) {
            owesSweep = true;
            sweepBaseId = highestId;
        }
    }

    public boolean mayHaveRemnants() {
        return owesExpunge == null
                ? mapping.columns().stream().anyMatch(column -> column.status() == MappedColumn.Status.ERASED)
                : owesExpunge;
    }

    public void owePresentation() {
        viewDigest = "";
        commentsDigest = "";
    }

    public void forgetPosition() {
        position = null;
        midRead = false;
    }

    /** A read of everything that is under way starts again, since its earlier pages no longer serve. */
    public void oweReread() {
        owesReread = true;
        if (midRead && readingAll) {
            forgetPosition();
        }
    }

    /** Whether a once-a-day check was made since the list was last stored as current; unsaved, it would be repeated. */
    public boolean dailyCheckUnsaved() {
        return Math.max(Math.max(reconciledAt, valuesCheckedAt), Math.max(typesCheckedAt, lookupsCheckedAt))
                > checkedAt;
    }

    public boolean unfinished() {
        return midRead
                || checkedAt == 0
                || owesEvolve
                || owesReread
                || owesSweep
                || owesPurge
                || owesPathCheck
                || owesRelocation
                || history.pending();
    }

    /** Whether a word from the config or the command line names this list. */
    public boolean answersTo(String word) {
        return Stream.of(name, title, listId, selector, mapping.table()).anyMatch(word::equalsIgnoreCase);
    }

    public ListName listName() {
        return new ListName(siteUrl, title, mapping.table());
    }
}
