package io.spsync.engine.migrate;

import io.spsync.core.destination.Row;
import io.spsync.core.destination.Table;
import io.spsync.engine.schema.CombinedRows;
import io.spsync.engine.schema.ItemTable;
import io.spsync.engine.state.ListState;
import java.util.List;
import java.util.function.Predicate;

/**
 * One table on both sides.
 *
 * @param source the columns that are read
 * @param target the same under their new names, and then any that start empty
 * @param lists whose rows it holds; none for a table of all lists
 * @param belongs tests whether a row of the source is this replication's
 * @param isDeleted tests whether a row is a deleted item's, if the target holds no such rows
 */
record TableMove(Table source, Table target, List<ListState> lists, Predicate<Row> belongs, Predicate<Row> isDeleted) {
    /** Those of the target's columns that get values. */
    Table written() {
        return new Table(
                target.name(), target.columns().subList(0, source.columns().size()), target.keySize());
    }

    boolean combined() {
        return !lists.isEmpty() && lists.get(0).mapping().membership() != null;
    }

    /** The {@code sp_source_id} of a row's list, or 0 unless the table is combined. */
    int sourceOf(Row row) {
        return combined() ? CombinedRows.sourceOf(row) : 0;
    }

    int itemOf(Row row) {
        return combined() ? CombinedRows.itemOf(row) : ItemTable.idOf(row);
    }
}
