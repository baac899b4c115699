package io.spsync.engine.run;

import io.spsync.core.Timekeeper;
import io.spsync.core.destination.Batch;
import io.spsync.core.destination.Column;
import io.spsync.core.destination.DataType;
import io.spsync.core.destination.Destination;
import io.spsync.core.destination.Table;
import io.spsync.core.destination.Write;
import io.spsync.engine.features.history.HistoryEnds;
import io.spsync.engine.features.permissions.StoredPermissions;
import io.spsync.engine.schema.ItemTable;
import io.spsync.engine.schema.StandardColumns;
import io.spsync.engine.state.CheckTimes.Check;
import io.spsync.engine.state.IdChunks;
import io.spsync.engine.state.ListState;
import io.spsync.engine.state.Mapping;
import io.spsync.engine.state.Stored;
import io.spsync.engine.sync.Issues;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Deletes every item of one list, as if SharePoint had reported each. The caller holds the list's lock. Safe to repeat. */
public record ItemDeletion(Destination destination, Timekeeper time, boolean hardDeletes) {

    /** Saves the state, which must not expect what is about to go, and removes the items' issues. */
    public void begin(Stored<ListState> stored) {
        ListState state = stored.value();
        Mapping mapping = state.mapping();
        state.contents().expectIssues(false);
        state.contents().emptied(table -> true);
        state.times().mark(Check.CHANGED, time.now().toEpochMilli());
        // The history keeps its issues for as long as it keeps its rows.
        List<String> tables = hardDeletes ? mapping.issueTables() : List.of(mapping.table());
        destination.commit(new Batch(Issues.deleteAll(destination, mapping, tables), List.of(stored.change())));
    }

    /** Returns how many items were live. */
    public long deleteAll(Mapping mapping) {
        ItemTable items = new ItemTable(destination, mapping);
        if (items.describe(mapping.table()).isEmpty()) {
            return 0;
        }
        // The parent goes last, so that a stop part-way leaves it there to be found again.
        List<Table> tables = Stream.of(
                        mapping.childTables().stream().map(table -> ItemTable.child(table, List.of())),
                        mapping.formerTables().stream().map(table -> ItemTable.main(table, List.of())),
                        Stream.of(ItemTable.main(mapping.table(), List.of())))
                .flatMap(each -> each)
                .filter(table -> items.describe(table.name()).isPresent())
                .toList();
        ItemTable.Ids ids = items.ids();
        int batchSize = destination.capabilities().commits().maxItems();
        if (hardDeletes) {
            IdChunks.forEach(
                    ids.all(),
                    batchSize,
                    chunk -> commit(
                            items,
                            tables.stream()
                                    .map(table -> items.delete(table, chunk))
                                    .toList()));
        } else {
            IdChunks.forEach(ids.live(), batchSize, chunk -> commit(items, marks(mapping, items, chunk)));
            String history = mapping.features().history();
            if (history != null && items.describe(history).isPresent()) {
                IdChunks.forEach(
                        ids.all(),
                        batchSize,
                        chunk -> commit(items, List.of(HistoryEnds.ofDeleted(destination, mapping, chunk))));
            }
        }
        items.finish(tables);

        return ids.live().getLongCardinality();
    }

    private List<Write> marks(Mapping mapping, ItemTable items, List<Integer> ids) {
        List<Write> writes = new ArrayList<>();
        if (mapping.features().permissions() != null) {
            writes.addAll(new StoredPermissions(destination, mapping).revoke(ids));
        }
        Instant now = time.now().truncatedTo(ChronoUnit.MILLIS);
        Table marks = ItemTable.main(
                mapping.table(),
                List.of(
                        Column.nullable(StandardColumns.DELETED_AT, DataType.TIMESTAMP),
                        Column.required(StandardColumns.SYNCED_AT, DataType.TIMESTAMP)));
        writes.add(Write.patch(
                marks, ids.stream().map(id -> items.row(id, now, now)).toList()));
        return writes;
    }

    private void commit(ItemTable items, List<Write> writes) {
        destination.commit(new Batch(items.stored(writes), List.of()));
    }
}
