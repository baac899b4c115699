package io.spsync.engine.state;

import static java.util.Objects.requireNonNull;

import io.spsync.core.destination.StateChange;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/**
 * The last known path of each of a list's folders. Rows do not hold a folder's name, and SharePoint does not report the
 * descendants of one that moved, went or came back.
 */
public final class Folders {
    private static final int IDS_PER_RECORD = 1000;

    public record Folder(String path, boolean deleted) {}

    private final StateStore store;
    private final ListKey key;
    private final Map<Integer, Stored<Map<String, Folder>>> loaded = new HashMap<>();
    private final Set<Integer> changed = new TreeSet<>();

    public Folders(StateStore store, ListKey key) {
        this.store = store;
        this.key = key;
    }

    public Optional<Folder> get(int id) {
        return Optional.ofNullable(bucket(id).get(Integer.toString(id)));
    }

    public void put(int id, Folder folder) {
        if (!folder.equals(bucket(id).put(Integer.toString(id), folder))) {
            changed.add(id / IDS_PER_RECORD);
        }
    }

    /** Changes every folder's path, deleted ones' too. */
    public void repath(UnaryOperator<String> change) {
        for (Stored<Map<String, Folder>> bucket : store.all(key.folders(), StateFormat.FOLDERS)) {
            bucket.value()
                    .forEach((id, folder) ->
                            put(Integer.parseInt(id), new Folder(change.apply(folder.path()), folder.deleted())));
        }
    }

    public List<StateChange> changes() {
        return changed.stream()
                .map(bucket -> requireNonNull(loaded.get(bucket)).change())
                .toList();
    }

    public Set<String> livePaths() {
        return store.all(key.folders(), StateFormat.FOLDERS).stream()
                .flatMap(bucket -> bucket.value().values().stream())
                .filter(folder -> !folder.deleted())
                .map(Folder::path)
                .collect(Collectors.toSet());
    }

    private Map<String, Folder> bucket(int id) {
        return loaded.computeIfAbsent(
                        id / IDS_PER_RECORD,
                        bucket -> store.one(key.folders() + bucket + "/", StateFormat.FOLDERS, TreeMap::new))
                .value();
    }
}
