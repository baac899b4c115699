package io.spsync.engine.run;

import io.spsync.core.destination.Batcher;
import io.spsync.core.destination.Table;
import io.spsync.core.destination.Write;
import io.spsync.engine.features.history.HistoryEnds;
import io.spsync.engine.features.permissions.StoredPermissions;
import io.spsync.engine.schema.ItemTable;
import io.spsync.engine.state.CheckTimes.Check;
import io.spsync.engine.state.ListState;
import io.spsync.engine.state.Mapping;
import io.spsync.engine.sync.Issues;
import io.spsync.engine.sync.StoredList;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;

/** Deletes every item of one list, as if SharePoint had reported each. The caller holds the list's lock. Safe to repeat. */
public record ItemDeletion(StoredList list, boolean hardDeletes) {
    /** Saves the state, which must not expect what is about to go, and removes the items' issues. */
    public void begin() {
        ListState state = list.state();
        Mapping mapping = state.mapping();
        state.contents().expectIssues(false);
        state.contents().emptied(table -> true);
        state.times().mark(Check.CHANGED, list.copy().time().now().toEpochMilli());
        // The history keeps its issues for as long as it keeps its rows.
        List<String> tables = hardDeletes ? mapping.issueTables() : List.of(mapping.table());
        list.commit(Issues.deleteAll(list.destination(), mapping, tables), List.of());
    }

    /** Returns how many items were live. */
    public long deleteAll() {
        ItemTable items = list.items();
        if (!list.has(items.marks().select(List.of()))) {
            return 0;
        }
        List<Table> tables = list.tables();
        ItemTable.Ids ids = items.ids();
        if (hardDeletes) {
            Batcher.forEach(
                    ids.all(),
                    list.batchSize(),
                    some -> list.write(tables.stream()
                            .map(table -> items.delete(table, some))
                            .toList()));
        } else {
            Batcher.forEach(ids.live(), list.batchSize(), this::markDeleted);
            String history = list.mapping().features().history();
            if (history != null && items.describe(history).isPresent()) {
                Batcher.forEach(
                        ids.all(),
                        list.batchSize(),
                        some -> list.write(List.of(HistoryEnds.ends(list.destination(), list.mapping(), some, null))));
            }
        }
        items.finish(tables);
        return ids.live().getLongCardinality();
    }

    private void markDeleted(List<Integer> ids) {
        List<Write> writes = new ArrayList<>();
        if (list.mapping().features().permissions() != null) {
            writes.addAll(new StoredPermissions(list.destination(), list.mapping()).revoke(ids));
        }
        writes.add(list.items().markDeleted(ids, list.copy().time().now().truncatedTo(ChronoUnit.MILLIS)));
        list.write(writes);
    }
}
