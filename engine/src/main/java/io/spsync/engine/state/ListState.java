package io.spsync.engine.state;

import io.spsync.core.Due;
import io.spsync.core.source.Evidence;
import io.spsync.engine.ListName;
import io.spsync.engine.state.CheckTimes.Check;
import io.spsync.engine.state.OwedWork.Kind;
import java.time.Instant;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All that is kept of a list between runs, except its people, folders and embeddings. It is changed in place and
 * committed with the rows that the change is about. After a failed commit it is thrown away and read again.
 */
public final class ListState {
    private final OwedWork owed = new OwedWork();
    private final TableContents contents = new TableContents();
    private final Presentation presentation = new Presentation();
    private final CheckTimes times = new CheckTimes();
    private final Visibility visibility = new Visibility();
    private final LargeItems largeItems = new LargeItems();
    private final RetentionState retention = new RetentionState();
    private final PendingEvents events = new PendingEvents();
    final Map<String, OwedItems> owedItems = new TreeMap<>();
    private PermissionState permissions = new PermissionState();
    private final HistoryState history = new HistoryState();
    private ListIdentity identity = ListIdentity.NONE;
    private AppliedSettings settings = AppliedSettings.NONE;
    private Mapping mapping = Mapping.empty("", "");
    private ReadCursor cursor = ReadCursor.START;
    private Map<String, String> lookupCursors = Map.of();
    private Evidence evidence = new Evidence(Map.of());
    private String columnsDigest = "";
    private @Nullable String maskKeyCheck;
    private boolean guessesChecked;
    private boolean retired;
    private boolean renaming;
    private long erasures;

    /** Whether no run has stored this list yet. */
    public boolean isNew() {
        return identity.listId().isEmpty();
    }

    public ListIdentity identity() {
        return identity;
    }

    public void identify(ListIdentity newIdentity) {
        identity = newIdentity;
    }

    public AppliedSettings settings() {
        return settings;
    }

    public void adopt(AppliedSettings newSettings) {
        settings = newSettings;
    }

    public Mapping mapping() {
        return mapping;
    }

    public void adopt(Mapping newMapping) {
        mapping = newMapping;
    }

    public OwedWork owed() {
        return owed;
    }

    public TableContents contents() {
        return contents;
    }

    public Presentation presentation() {
        return presentation;
    }

    public CheckTimes times() {
        return times;
    }

    /** When a run last left the list current, in epoch milliseconds, or 0 for never. */
    public long lastCurrent() {
        return times.last(Check.CURRENT);
    }

    public Visibility visibility() {
        return visibility;
    }

    public LargeItems largeItems() {
        return largeItems;
    }

    /** Changes to it are stored with the next commit. */
    public PendingEvents events() {
        return events;
    }

    public RetentionState retention() {
        return retention;
    }

    public PermissionState permissions() {
        return permissions;
    }

    public void forgetPermissions() {
        permissions = new PermissionState();
    }

    public HistoryState history() {
        return history;
    }

    /** The items that a per-item feature owes, under a key of its choice. Changes are stored with the next commit. */
    public OwedItems owedItems(String key) {
        return owedItems.computeIfAbsent(key, unused -> new OwedItems());
    }

    /** Changes to it are stored with the next commit. */
    public Evidence evidence() {
        return evidence;
    }

    /** Of the list's columns when they were last asked for by themselves; empty if that is not known. */
    public String columnsDigest() {
        return columnsDigest;
    }

    public void noteColumns(String digest) {
        columnsDigest = digest;
    }

    /** Tells the key of the list's hashes from another. Null if it never had any. */
    public @Nullable String maskKeyCheck() {
        return maskKeyCheck;
    }

    public void noteMaskKey(@Nullable String check) {
        maskKeyCheck = check;
    }

    public ReadCursor cursor() {
        return cursor;
    }

    public void advanceCursor(@Nullable String position, boolean lastPage) {
        cursor = cursor.next(position, lastPage);
    }

    public void resetCursor() {
        cursor = ReadCursor.START;
    }

    /** By the id of each lookup's target. */
    public Map<String, String> lookupCursors() {
        return lookupCursors;
    }

    public void followLookupsFrom(Map<String, String> cursors) {
        lookupCursors = cursors;
    }

    /** False while the copy may hold values that the writer of format 1 guessed, and none has been checked. */
    public boolean guessesChecked() {
        return guessesChecked;
    }

    public void markGuessesChecked() {
        guessesChecked = true;
    }

    /** The revision of the {@link ErasureRecord} that its tables were last cleared under. */
    public long erasures() {
        return erasures;
    }

    public void followErasures(long revision) {
        erasures = revision;
    }

    /** Whether its items were deleted on request, so that no run may read it. */
    public boolean isRetired() {
        return retired;
    }

    public void retire() {
        retired = true;
    }

    /** Whether its tables may have the names of stored {@link NameChanges} already, and its mapping has not. */
    public boolean isBeingRenamed() {
        return renaming;
    }

    public void markRenaming(boolean value) {
        renaming = value;
    }

    /** Graph will not report the items again by itself. */
    public void reinstate() {
        retired = false;
        oweRereadFromStart();
    }

    /** A full read that is under way starts again, since its earlier pages no longer serve. */
    public void oweRereadFromStart() {
        oweRereadAfterThisRead();
        if (cursor.phase() == ReadCursor.Phase.IN_FULL_READ) {
            resetCursor();
        }
    }

    /** A read that is under way goes on to its end first. */
    public void oweRereadAfterThisRead() {
        owed.set(Kind.REREAD, true);
    }

    /** The re-read stays owed until its first page is stored. It settles whatever made old values doubtful. */
    public void beginReread() {
        resetCursor();
        oweRereadAfterThisRead();
        owed.done(Kind.DAILY_REREAD);
        markGuessesChecked();
        evidence.forgetUses();
    }

    /** Forgets all that earlier reads have learned. */
    public void oweFullRefresh() {
        resetCursor();
        oweRereadAfterThisRead();
        lookupCursors = Map.of();
        evidence = new Evidence(Map.of());
        presentation.oweAll();
    }

    public void oweSweep() {
        if (!owed.has(Kind.SWEEP)) {
            owed.set(Kind.SWEEP, true);
            owed.sweepBaseId = contents.highestId();
        }
    }

    public boolean mayHaveRemnants() {
        return owed.expunge == null
                ? mapping.columns().stream().anyMatch(column -> column.status() == MappedColumn.Status.ERASED)
                : owed.expunge;
    }

    public boolean unfinished() {
        return cursor.midRead()
                || lastCurrent() == 0
                || owed.kinds.stream().anyMatch(kind -> kind != Kind.DAILY_REREAD)
                || history.pending();
    }

    /** Corrects the state after a run whose clock was ahead. */
    public void dropFutureTimes(Instant now) {
        if (Due.isFuture(lastCurrent(), now) || Due.isFuture(permissions.dueBefore, now)) {
            permissions.oweAll(now);
        }
        times.dropFuture(now);
    }

    /** Whether a word from the config or the command line names this list. */
    public boolean answersTo(String word) {
        return Stream.of(identity.name(), identity.title(), identity.listId(), identity.selector(), mapping.table())
                .anyMatch(word::equalsIgnoreCase);
    }

    /** The command that resets this list and no other. */
    public String resetCommand() {
        return "`spsync reset CONFIG --list " + mapping.table()
                + (mapping.membership() == null ? "" : " --site " + identity.siteUrl()) + "`";
    }

    public ListName listName() {
        return new ListName(identity.siteUrl(), identity.title(), mapping.table(), mapping.membership() != null);
    }

    /** For {@link StateFormat}. */
    void restore(ReadCursor storedCursor, Map<String, String> storedEvidence) {
        cursor = storedCursor;
        evidence = new Evidence(storedEvidence);
    }
}
