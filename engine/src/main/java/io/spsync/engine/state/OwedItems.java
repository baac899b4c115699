package io.spsync.engine.state;

import static java.util.Objects.requireNonNull;

import java.util.Collection;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/**
 * The items for which a feature still has work to do: some ids, or every item. A stored record that is damaged counts as
 * every item, since the work is idempotent and doing too much only costs time.
 */
public final class OwedItems {
    private static final String ALL = "all";

    /** Stored as a Roaring bitmap in Base64, the empty text for none, or "all". */
    static final Codec<OwedItems> AS_BITMAP =
            codec(new Codec<>(json -> StoredBitmaps.read((String) json), StoredBitmaps::write));

    /** Stored as an array of ids, or "all". */
    static final Codec<OwedItems> AS_ARRAY = codec(new Codec<>(
            json -> bitmapOf(Codec.INT.list().read.apply(json)),
            ids -> ids.stream().boxed().toList()));

    /** Null for every item. */
    private @Nullable RoaringBitmap ids;

    public OwedItems() {
        this(new RoaringBitmap());
    }

    OwedItems(@Nullable RoaringBitmap ids) {
        this.ids = ids;
    }

    public boolean isEmpty() {
        return ids != null && ids.isEmpty();
    }

    public boolean isAll() {
        return ids == null;
    }

    public boolean contains(int id) {
        return ids == null || ids.contains(id);
    }

    public boolean exceeds(long count) {
        return ids == null || ids.getLongCardinality() > count;
    }

    /** A copy of the ids. While every item is owed there are none to give, so call {@link #retain} first. */
    public RoaringBitmap ids() {
        return requireNonNull(ids, "Every item is owed").clone();
    }

    public void add(RoaringBitmap more) {
        if (ids != null) {
            ids.or(more);
        }
    }

    public void add(Collection<Integer> more) {
        add(bitmapOf(more));
    }

    public void addAll() {
        ids = null;
    }

    /** While every item is owed, these stay owed too. */
    public void remove(Collection<Integer> done) {
        if (ids != null) {
            ids.andNot(bitmapOf(done));
        }
    }

    /** Keeps only those among these ids. It turns "every item" into ids. */
    public void retain(RoaringBitmap kept) {
        ids = ids == null ? kept.clone() : RoaringBitmap.and(ids, kept);
    }

    public void clear() {
        ids = new RoaringBitmap();
    }

    OwedItems copy() {
        return new OwedItems(ids == null ? null : ids.clone());
    }

    boolean covers(OwedItems other) {
        return ids == null || (other.ids != null && ids.contains(other.ids));
    }

    private static Codec<OwedItems> codec(Codec<RoaringBitmap> form) {
        return new Codec<>(
                json -> {
                    try {
                        return new OwedItems(json.equals(ALL) ? null : form.read.apply(json));
                    } catch (RuntimeException damaged) {
                        return new OwedItems(null);
                    }
                },
                owed -> owed.ids == null ? ALL : form.write.apply(owed.ids));
    }

    private static RoaringBitmap bitmapOf(Collection<Integer> ids) {
        return RoaringBitmap.bitmapOfUnordered(ids.stream().mapToInt(id -> id).toArray());
    }
}
