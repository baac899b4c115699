package io.spsync.engine.state;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.Base64;
import java.util.List;
import org.roaringbitmap.RoaringBitmap;

/** What a list's history still needs. Field names are the stored form. */
public final class HistoryState {
    /** Whether the last run kept it. */
    public boolean kept;

    /** The items whose versions are to be read: a Roaring bitmap in Base64, or empty. */
    public String owed = "";

    public RoaringBitmap owedIds() {
        RoaringBitmap ids = new RoaringBitmap();
        if (!owed.isEmpty()) {
            try {
                ids.deserialize(ByteBuffer.wrap(Base64.getDecoder().decode(owed)));
            } catch (IOException impossible) {
                throw new UncheckedIOException(impossible);
            }
        }
        return ids;
    }

    public void owe(RoaringBitmap ids) {
        store(RoaringBitmap.or(owedIds(), ids));
    }

    public void keepOnly(RoaringBitmap ids) {
        store(RoaringBitmap.and(owedIds(), ids));
    }

    public void paid(List<Integer> ids) {
        RoaringBitmap left = owedIds();
        ids.forEach(left::remove);
        store(left);
    }

    private void store(RoaringBitmap ids) {
        ids.runOptimize();
        ByteBuffer bytes = ByteBuffer.allocate(ids.serializedSizeInBytes());
        ids.serialize(bytes);
        owed = ids.isEmpty() ? "" : Base64.getEncoder().encodeToString(bytes.array());
    }
}
