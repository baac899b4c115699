package io.spsync.engine.state;

import io.spsync.core.source.ServerPaths;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The work that a list as a whole still needs. Each kind is idempotent, so a run may stop in the middle of it. */
public final class OwedWork {
    private static final int MAX_MOVED_FOLDERS = 100;

    public enum Kind {
        /** Altering the tables to fit the mapping. */
        EVOLVE,
        /** Reading every item again: a backfill. */
        REREAD,
        /** The same, but only at the next daily check. */
        DAILY_REREAD,
        /** Comparing the stored ids with a listing. */
        SWEEP,
        /** Removing the rows that are marked deleted. */
        PURGE,
        /** Refreshing the rows under folders that moved. */
        PATH_CHECK,
        /** Rewriting the stored addresses of a list that moved. */
        RELOCATION
    }

    final Set<Kind> kinds = EnumSet.noneOf(Kind.class);
    int sweepBaseId;
    List<String> movedFolders = List.of();
    List<String> formerPaths = List.of();

    /** Whether erased values may still be in the store's files. Null where the state has never said. */
    @Nullable
    Boolean expunge;

    public boolean has(Kind kind) {
        return kinds.contains(kind);
    }

    public void done(Kind kind) {
        kinds.remove(kind);
    }

    void set(Kind kind, boolean owed) {
        if (owed) {
            kinds.add(kind);
        } else {
            kinds.remove(kind);
        }
    }

    public void oweEvolve() {
        kinds.add(Kind.EVOLVE);
    }

    public void oweDailyReread(boolean owed) {
        set(Kind.DAILY_REREAD, owed);
    }

    public void owePurge(boolean owed) {
        set(Kind.PURGE, owed);
    }

    public void oweExpunge(boolean owed) {
        expunge = owed;
    }

    public void owePathCheck() {
        kinds.add(Kind.PATH_CHECK);
    }

    /** The highest id when the sweep became owed. Rows beyond it do not count towards the mass-delete guard. */
    public int sweepBaseId() {
        return sweepBaseId;
    }

    /** Former paths of folders, under which rows may be stale. */
    public List<String> movedFolders() {
        return movedFolders;
    }

    public void folderMoved(String oldPath) {
        owePathCheck();
        if (movedFolders.stream().anyMatch(folder -> ServerPaths.within(oldPath, folder))) {
            return;
        }
        if (movedFolders.size() < MAX_MOVED_FOLDERS) {
            movedFolders =
                    Stream.concat(movedFolders.stream(), Stream.of(oldPath)).toList();
        } else {
            kinds.add(Kind.REREAD);
        }
    }

    /** The check stays owed while other folders have moved. */
    public void pathsChecked(List<String> folders) {
        movedFolders =
                movedFolders.stream().filter(path -> !folders.contains(path)).toList();
        set(Kind.PATH_CHECK, !movedFolders.isEmpty());
    }

    /** The list's own paths from before it moved. */
    public List<String> formerPaths() {
        return formerPaths;
    }

    public void oweRelocation(Set<String> oldPaths) {
        kinds.add(Kind.RELOCATION);
        formerPaths = Stream.concat(formerPaths.stream(), oldPaths.stream()).toList();
    }

    public void relocated(UnaryOperator<String> newPath) {
        movedFolders = movedFolders.stream().map(newPath).toList();
        formerPaths = List.of();
        done(Kind.RELOCATION);
    }

    /** For a list whose rows are all deleted, as another list takes its tables. */
    void dropWorkOnLiveRows() {
        kinds.removeAll(Set.of(Kind.SWEEP, Kind.PATH_CHECK, Kind.RELOCATION));
        sweepBaseId = 0;
        movedFolders = List.of();
        formerPaths = List.of();
    }
}
