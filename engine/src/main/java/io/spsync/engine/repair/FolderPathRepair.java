package io.spsync.engine.repair;

import static java.util.Objects.requireNonNull;

import io.spsync.core.destination.Batcher;
import io.spsync.core.destination.Table;
import io.spsync.core.source.ListReader;
import io.spsync.core.source.ServerPaths;
import io.spsync.engine.naming.Texts;
import io.spsync.engine.schema.ItemTable;
import io.spsync.engine.schema.StandardColumns;
import io.spsync.engine.state.ListState;
import io.spsync.engine.sync.ListAttempt;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.roaringbitmap.RoaringBitmap;

/** Refreshes the rows under folders that were renamed or moved, which SharePoint does not report. */
public final class FolderPathRepair {
    private static final int MAX_SAMPLES = 200;

    private FolderPathRepair() {}

    public static void repair(ListAttempt attempt, ListReader reader, Consumer<List<Integer>> fetch) {
        ListState state = attempt.state();
        Set<String> folders = attempt.folders().livePaths();
        List<String> moved = new ArrayList<>(state.owed().movedFolders());
        Map<String, Integer> strays = new HashMap<>();
        forEachLive(attempt, (id, path) -> {
            if (!folders.contains(path)
                    && !path.equals(attempt.selected().list().path())
                    && !isUnder(path, moved)
                    && strays.size() < MAX_SAMPLES) {
                strays.putIfAbsent(path, id);
            }
        });
        // A path that no known folder has is stale, unless its folder is hidden from this sign-in. One row of it tells.
        Map<Integer, String> sampled = new HashMap<>();
        strays.forEach((path, id) -> sampled.put(id, path));
        reader.fetch(
                List.copyOf(sampled.keySet()),
                page -> page.items().forEach(item -> {
                    String stored = requireNonNull(sampled.get(item.id()));
                    if (item.location() != null
                            && !stored.equals(Texts.clean(item.location().folderPath()))) {
                        moved.add(stored);
                    }
                }));
        RoaringBitmap live = new RoaringBitmap();
        RoaringBitmap stale = new RoaringBitmap();
        if (!moved.isEmpty()) {
            forEachLive(attempt, (id, path) -> {
                live.add(id);
                if (isUnder(path, moved)) {
                    stale.add(id);
                }
            });
        }
        List<String> checked = state.owed().movedFolders();
        int affordable = ListAttempt.worthFetching(live.getCardinality());
        if (stale.getCardinality() > affordable) {
            attempt.decided("Read every item again, as too many paths are stale to fetch singly.");
            state.oweRereadAfterThisRead();
        } else {
            Batcher.forEach(stale, affordable, fetch);
        }
        state.owed().pathsChecked(checked);
        // A folder that was fetched may have moved again, leaving rows under a path that it was never seen at.
        if (!stale.isEmpty()) {
            state.owed().owePathCheck();
        }
    }

    private static boolean isUnder(String path, List<String> folders) {
        return folders.stream().anyMatch(folder -> ServerPaths.within(path, folder));
    }

    private static void forEachLive(ListAttempt attempt, BiConsumer<Integer, String> visitor) {
        Optional<String> column = attempt.folderColumn();
        if (column.isEmpty()) {
            return;
        }
        Table paths = attempt.main().select(List.of(StandardColumns.DELETED_AT, column.get()));
        attempt.items().scan(paths, row -> {
            String path = row.get(paths.indexOf(column.get()), String.class);
            if (row.get(paths.indexOf(StandardColumns.DELETED_AT)) == null
                    && path != null
                    && ItemTable.idOf(row) != ItemTable.NO_ITEM) {
                visitor.accept(ItemTable.idOf(row), path);
            }
        });
    }
}
