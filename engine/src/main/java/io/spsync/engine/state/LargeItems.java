package io.spsync.engine.state;

import io.spsync.core.source.Item;
import io.spsync.core.source.Value;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToIntFunction;
import org.roaringbitmap.RoaringBitmap;

/**
 * Which stored rows are large, so that they can be read back a few at a time: an item that is small now may have been
 * large when it was stored.
 */
public final class LargeItems {
    private static final long SMALLEST = 16 << 10;
    private static final long BYTES_A_RUN =
            Math.max(4L << 20, Runtime.getRuntime().maxMemory() / 64);

    /** By a power of two, the items whose text is at least that long and less than twice as long. */
    Map<String, String> byLength = Map.of();

    /** Notes the sizes of items that are about to be stored. */
    public void note(Collection<Item> items) {
        Map<Long, RoaringBitmap> classes = classes();
        for (Item item : items) {
            if (!classes.isEmpty()) {
                classes.values().forEach(ids -> ids.remove(item.id()));
            }
            long length = textLength(item);
            if (length >= SMALLEST) {
                classes.computeIfAbsent(Long.highestOneBit(length), unused -> new RoaringBitmap())
                        .add(item.id());
            }
        }
        classes.values().removeIf(RoaringBitmap::isEmpty);
        Map<String, String> stored = new TreeMap<>();
        classes.forEach((length, ids) -> stored.put(length.toString(), StoredBitmaps.write(ids)));
        byLength = stored;
    }

    /** Follows rows whose ids have had the offset added. */
    void renumber(int offset) {
        Map<String, String> stored = new TreeMap<>();
        classes().forEach((length, ids) -> {
            RoaringBitmap moved = new RoaringBitmap();
            ids.forEach((int id) -> moved.add(id < FormerLists.SPAN ? id + offset : id));
            stored.put(length.toString(), StoredBitmaps.write(moved));
        });
        byLength = stored;
    }

    public boolean any() {
        return !byLength.isEmpty();
    }

    /** Cuts things into runs, at least one, whose stored rows take a few megabytes at most. */
    public <T> List<List<T>> split(Collection<T> things, ToIntFunction<T> id) {
        Map<Long, RoaringBitmap> classes = classes();
        if (classes.isEmpty()) {
            return List.of(List.copyOf(things));
        }
        List<List<T>> runs = new ArrayList<>();
        List<T> run = new ArrayList<>();
        long bytes = 0;
        for (T thing : things) {
            long size = 0;
            for (Map.Entry<Long, RoaringBitmap> each : classes.entrySet()) {
                size += each.getValue().contains(id.applyAsInt(thing)) ? each.getKey() : 0;
            }
            if (size > 0 && bytes > 0 && bytes + size > BYTES_A_RUN) {
                runs.add(run);
                run = new ArrayList<>();
                bytes = 0;
            }
            run.add(thing);
            bytes += size;
        }
        runs.add(run);
        return runs;
    }

    private Map<Long, RoaringBitmap> classes() {
        Map<Long, RoaringBitmap> classes = new HashMap<>();
        byLength.forEach((length, ids) -> classes.put(Long.valueOf(length), StoredBitmaps.read(ids)));
        return classes;
    }

    private static long textLength(Item item) {
        long length = 0;
        for (Value value : item.values()) {
            if (value instanceof Value.Text text) {
                length += text.text().length();
            } else if (value instanceof Value.Json json) {
                length += json.json().length();
            }
        }
        return length;
    }
}
