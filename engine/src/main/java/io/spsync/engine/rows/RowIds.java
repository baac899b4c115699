package io.spsync.engine.rows;

import io.spsync.core.destination.Column;
import io.spsync.core.destination.DataType;
import io.spsync.core.destination.Destination;
import io.spsync.core.destination.Row;
import io.spsync.core.destination.Table;
import io.spsync.engine.schema.Layout;
import io.spsync.engine.schema.StandardColumns;
import java.util.List;
import java.util.function.Consumer;
import org.roaringbitmap.RoaringBitmap;

/** The ids in a list's table. Rows under an id that no item can have are passed over. */
public record RowIds(RoaringBitmap live, RoaringBitmap deleted) {
    public static RowIds scan(Destination destination, String table) {
        return scan(destination, table, stray -> {});
    }

    /** @param strays hears the key of each row that is passed over */
    public static RowIds scan(Destination destination, String table, Consumer<Row> strays) {
        RowIds ids = new RowIds(new RoaringBitmap(), new RoaringBitmap());
        destination.scan(
                Layout.mainTable(table, List.of(Column.nullable(StandardColumns.DELETED_AT, DataType.TIMESTAMP))),
                row -> add(row.prefix(1), row.get(1) == null ? ids.live : ids.deleted, strays));
        return ids;
    }

    /** The ids that have rows in a child table. */
    public static RoaringBitmap owners(Destination destination, Table child) {
        return owners(destination, child, stray -> {});
    }

    public static RoaringBitmap owners(Destination destination, Table child, Consumer<Row> strays) {
        RoaringBitmap owners = new RoaringBitmap();
        destination.scan(child.select(List.of()), key -> add(key, owners, strays));
        return owners;
    }

    public RoaringBitmap all() {
        return RoaringBitmap.or(live, deleted);
    }

    private static void add(Row key, RoaringBitmap ids, Consumer<Row> strays) {
        int id = Keys.idOf(key);
        if (id == Keys.NO_ITEM) {
            strays.accept(key);
        } else {
            ids.add(id);
        }
    }
}
