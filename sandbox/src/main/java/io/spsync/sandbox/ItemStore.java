package io.spsync.sandbox;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A list's live items: those made on demand by a function, under those added, edited or removed since. Callers hold
 * the tenant's lock.
 */
final class ItemStore {
    private final NavigableMap<Integer, Item> stored = new TreeMap<>();
    private final Set<Integer> removed = new HashSet<>();
    private final Map<Integer, List<Item>> recycleBin = new HashMap<>();
    private final ItemVersions versions;
    private @Nullable IntFunction<Item> generator;
    private int generated;
    private int lastId;

    ItemStore(ItemVersions versions) {
        this.versions = versions;
    }

    int nextId() {
        return ++lastId;
    }

    int lastId() {
        return lastId;
    }

    void skipTo(int id) {
        if (id <= lastId) {
            throw new IllegalArgumentException("The id " + id + " has been passed");
        }
        lastId = id - 1;
    }

    void generate(int count, IntFunction<Item> items) {
        if (lastId > 0) {
            throw new IllegalStateException("Only a list that never had an item can be generated");
        }
        generator = items;
        generated = count;
        lastId = count;
    }

    Optional<Item> find(int id) {
        Item item = stored.get(id);
        if (item == null && generator != null && id >= 1 && id <= generated && !removed.contains(id)) {
            item = generator.apply(id);
        }
        return Optional.ofNullable(item);
    }

    /** Up to {@code limit} items with higher ids, ascending. */
    List<Item> after(int id, int limit) {
        var page = new ArrayList<Item>();
        for (int passed = id; passed < generated && page.size() < limit; passed++) {
            find(passed + 1).ifPresent(page::add);
        }
        for (Item item : stored.tailMap(Math.max(id, generated), false).values()) {
            if (page.size() == limit) {
                break;
            }
            page.add(item);
        }
        return page;
    }

    /** Generated items lie at the top, so for the top this leaves them out. */
    List<Item> children(int folderId) {
        return stored.values().stream()
                .filter(item -> item.entry().folderId() == folderId)
                .toList();
    }

    void put(Item item) {
        stored.put(item.id(), item);
    }

    void remove(int id) {
        stored.remove(id);
        removed.add(id);
    }

    /** What was deleted together, under the id of the item that the user deleted. */
    Map<Integer, List<Item>> recycleBin() {
        return recycleBin;
    }

    /** Changes one column's values everywhere, the recycle bin included, and leaves the eTags alone. */
    void rewrite(String column, Function<Value, Optional<Value>> conversion) {
        UnaryOperator<Item> rewritten = item -> item.value(column)
                .map(old -> conversion
                        .apply(old)
                        .map(value -> Values.of().set(column, value))
                        .orElseGet(() -> Values.of().clear(column)))
                .map(change -> item.withValues(change.applyTo(item.values())))
                .orElse(item);
        stored.replaceAll((id, item) -> rewritten.apply(item));
        recycleBin.replaceAll((id, items) -> items.stream().map(rewritten).toList());
        versions.rewrite(rewritten);
        IntFunction<Item> before = generator;
        if (before != null) {
            generator = id -> rewritten.apply(before.apply(id));
        }
    }
}
