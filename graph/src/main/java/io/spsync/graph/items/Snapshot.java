package io.spsync.graph.items;

import org.jspecify.annotations.Nullable;

/**
 * One fact about each item, read ahead in bulk. An item that is edited after that read may be reported just once, so a
 * fact older than the item is withheld.
 */
final class Snapshot<K> implements AutoCloseable {
    private final Spill<K> facts = new Spill<>();

    void put(K key, @Nullable String etag, String fact) {
        facts.put(key, revision(etag) + " " + fact);
    }

    /** @param etag the item's now, or null to take a fact of any age */
    @Nullable
    String get(K key, @Nullable String etag) {
        String entry = facts.get(key);
        if (entry == null) {
            return null;
        }
        int space = entry.indexOf(' ');
        return Integer.parseInt(entry, 0, space, 10) < revision(etag) ? null : entry.substring(space + 1);
    }

    private static int revision(@Nullable String etag) {
        return etag == null ? 0 : ValueParser.id(etag.substring(etag.lastIndexOf(',') + 1));
    }

    @Override
    public void close() {
        facts.close();
    }
}
