package io.spsync.engine.repair;

import io.spsync.core.destination.Row;
import io.spsync.core.destination.Table;
import io.spsync.core.destination.Write;
import io.spsync.engine.schema.ItemTable;
import io.spsync.engine.schema.StandardColumns;
import io.spsync.engine.sync.ListAttempt;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.roaringbitmap.RoaringBitmap;

/** Gathers patches to one table during a scan of it, and commits them a batch at a time. */
final class PatchBuffer {
    private final ListAttempt attempt;
    private final Table table;
    private final List<Row> rows = new ArrayList<>();

    /** @param table the key and the columns to set */
    PatchBuffer(ListAttempt attempt, Table table) {
        this.attempt = attempt;
        this.table = table;
    }

    void add(Row row) {
        rows.add(row);
        if (rows.size() >= attempt.batchSize()) {
            flush();
        }
    }

    void flush() {
        if (rows.isEmpty()) {
            return;
        }
        RoaringBitmap ids = new RoaringBitmap();
        rows.forEach(row -> ids.add(ItemTable.idOf(row)));
        Instant now = attempt.context().now();
        List<Row> stamps =
                ids.stream().mapToObj(id -> attempt.items().row(id, now)).toList();
        attempt.committer()
                .commit(List.of(
                        Write.patch(attempt.main().select(List.of(StandardColumns.SYNCED_AT)), stamps),
                        Write.patch(table, List.copyOf(rows))));
        attempt.stats().count(new RoaringBitmap(), ids, new RoaringBitmap());
        rows.clear();
    }
}
