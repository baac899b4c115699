package io.spsync.simulation;

import io.spsync.sandbox.FileTree;
import io.spsync.sandbox.ItemPermissions;
import io.spsync.sandbox.Principal;
import io.spsync.sandbox.SpList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Edits who may read a list's items, and knows the outcome as {@code principal level}. */
final class ExpectedReaders {
    private final SpList list;
    private final Map<Integer, Set<String>> unique = new HashMap<>();

    ExpectedReaders(SpList list) {
        this.list = list;
    }

    void restrict(int id, List<Principal> readers) {
        list.permissions().restrict(id, readers.toArray(Principal[]::new));
        Set<String> now = new TreeSet<>(Set.of(owners()));
        readers.forEach(reader -> now.add(reader.objectId() + " read"));
        unique.put(id, now);
    }

    void inherit(int id) {
        list.permissions().inherit(id);
        unique.remove(id);
    }

    Set<String> of(int id) {
        Set<String> own = unique.get(id);
        if (own != null) {
            return own;
        }
        return id != FileTree.TOP
                ? of(list.item(id).entry().folderId())
                : new TreeSet<>(Set.of(
                        owners(),
                        group(ItemPermissions.VISITORS_ID) + " read",
                        group(ItemPermissions.MEMBERS_ID) + " write"));
    }

    private String owners() {
        return group(ItemPermissions.OWNERS_ID) + " owner";
    }

    private String group(int number) {
        return "sitegroup:" + list.site().collectionId() + ":" + number;
    }
}
