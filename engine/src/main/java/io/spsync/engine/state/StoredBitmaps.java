package io.spsync.engine.state;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.Base64;
import org.roaringbitmap.RoaringBitmap;

/** A set of ids as the state holds it: a Roaring bitmap in Base64, or the empty text. */
final class StoredBitmaps {
    private StoredBitmaps() {}

    static RoaringBitmap read(String stored) {
        RoaringBitmap ids = new RoaringBitmap();
        if (!stored.isEmpty()) {
            try {
                ids.deserialize(ByteBuffer.wrap(Base64.getDecoder().decode(stored)));
            } catch (IOException impossible) {
                throw new UncheckedIOException(impossible);
            }
        }
        return ids;
    }

    static String write(RoaringBitmap ids) {
        ids.runOptimize();
        ByteBuffer bytes = ByteBuffer.allocate(ids.serializedSizeInBytes());
        ids.serialize(bytes);
        return ids.isEmpty() ? "" : Base64.getEncoder().encodeToString(bytes.array());
    }
}
