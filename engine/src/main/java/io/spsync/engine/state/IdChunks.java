package io.spsync.engine.state;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.roaringbitmap.RoaringBitmap;

/** Splits a set of item ids into batches. */
public final class IdChunks {
    private IdChunks() {}

    /** Visits the ids in ascending order, at most {@code size} at a time. */
    public static void forEach(RoaringBitmap ids, int size, Consumer<List<Integer>> visitor) {
        List<Integer> chunk = new ArrayList<>();
        for (int id : ids) {
            chunk.add(id);
            if (chunk.size() == size) {
                visitor.accept(chunk);
                chunk = new ArrayList<>();
            }
        }
        if (!chunk.isEmpty()) {
            visitor.accept(chunk);
        }
    }
}
