package io.spsync.engine.rows;

import io.spsync.core.destination.Row;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Consumer;
import org.roaringbitmap.RoaringBitmap;

/** Item ids as a destination's key prefixes, and back. */
public final class Keys {
    /** SharePoint numbers items from 1. */
    public static final int NO_ITEM = 0;

    private Keys() {}

    public static Row of(int id) {
        return Row.of((long) id);
    }

    public static List<Row> of(Collection<Integer> ids) {
        return ids.stream().map(id -> of((int) id)).toList();
    }

    public static List<Row> ofIssues(String table, Collection<Integer> ids) {
        return ids.stream().map(id -> Row.of(table, (long) id)).toList();
    }

    /** Of a row of a list's table or child table. {@link #NO_ITEM} for an id that no item can have. */
    public static int idOf(Row row) {
        return idAt(row, 0);
    }

    public static int idAt(Row row, int column) {
        return row.get(column) instanceof Long id && id > 0 && id <= Integer.MAX_VALUE ? id.intValue() : NO_ITEM;
    }

    /** Visits the ids in ascending runs of at most so many. */
    public static void inChunks(RoaringBitmap ids, int size, Consumer<List<Integer>> visitor) {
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
