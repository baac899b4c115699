package io.spsync.lake.table;

import io.spsync.lake.storage.Lake;
import io.spsync.lake.storage.Storage;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;

/**
 * A table's folder, where people may keep files of their own. SPSync's are known by their names, since a table that is
 * damaged or half written lists none.
 *
 * @param name without a {@code /} at its end
 * @param ownFiles matches the paths within the folder that SPSync writes
 */
public record TableFolder(Storage storage, String name, Pattern ownFiles) {
    public static final String UUID = "[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}";

    public boolean owns(String path) {
        return path.startsWith(name + "/")
                && ownFiles.matcher(path.substring(name.length() + 1)).matches();
    }

    /** Deletes SPSync's files in the given order. */
    public void clear(Comparator<String> order) {
        paths().stream().filter(this::owns).sorted(order).forEach(storage::delete);
    }

    /** Call it before dropping a table, so that the files which stay do not keep the table from being made again. */
    public void keepUsable() {
        if (!paths().stream().allMatch(this::owns)) {
            storage.write(mark(), new byte[1]);
        }
    }

    public boolean hasOwnFiles() {
        return paths().stream().anyMatch(this::owns);
    }

    /** Whether a new table may be made here. A folder of files that never held one is someone else's. */
    boolean isFree() {
        List<String> paths = paths();
        return paths.isEmpty()
                || (paths.stream().noneMatch(this::owns) && storage.find(mark()).isPresent());
    }

    private List<String> paths() {
        return storage.list(name + "/").stream().map(Storage.Entry::path).toList();
    }

    private String mark() {
        return Lake.OWN_FOLDER + "dropped/" + name;
    }
}
