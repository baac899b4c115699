package io.spsync.engine.sync;

import io.spsync.core.destination.Capabilities;
import io.spsync.core.source.Item;
import io.spsync.core.source.Page;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Consecutive pages as one batch, with each id once, in its last state. */
public final class ItemBatch {
    private final Map<Integer, Item> items = new LinkedHashMap<>();
    private final Set<Integer> deleted = new LinkedHashSet<>();
    private final Set<String> surprises = new HashSet<>();
    private long bytes;
    private int pages;

    public static ItemBatch of(Page page) {
        ItemBatch changes = new ItemBatch();
        changes.add(page);
        return changes;
    }

    public static ItemBatch deleting(List<Integer> ids) {
        ItemBatch changes = new ItemBatch();
        changes.deleted.addAll(ids);
        return changes;
    }

    void add(Page page) {
        for (Item item : page.items()) {
            items.put(item.id(), item);
            deleted.remove(item.id());
        }
        for (Integer id : page.deleted()) {
            items.remove(id);
            deleted.add(id);
        }
        surprises.addAll(page.surprises());
        bytes += page.bytes();
        pages++;
    }

    Collection<Item> items() {
        return items.values();
    }

    Set<Integer> deleted() {
        return deleted;
    }

    Set<String> surprises() {
        return surprises;
    }

    int pages() {
        return pages;
    }

    int size() {
        return items.size() + deleted.size();
    }

    boolean fills(Capabilities.Commits limits) {
        return size() >= limits.maxItems() || bytes >= limits.maxBytes();
    }
}
