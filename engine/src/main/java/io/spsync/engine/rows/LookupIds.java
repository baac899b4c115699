package io.spsync.engine.rows;

import io.spsync.core.destination.Batcher;
import io.spsync.core.destination.Column;
import io.spsync.core.destination.Row;
import io.spsync.core.destination.Table;
import io.spsync.engine.schema.ItemTable;
import io.spsync.engine.schema.Layout;
import io.spsync.engine.state.FormerLists;
import io.spsync.engine.state.MappedColumn;
import io.spsync.engine.state.Mapping;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.stream.Stream;

/**
 * The stored ids of a list's lookups: in the list's table or a child table, and in the history.
 *
 * @param patching commits patches to a table
 */
public record LookupIds(ItemTable items, Mapping mapping, Function<Table, Batcher<Row>> patching) {

    /**
     * Gives the ids that have one offset another, which is safe to repeat. Returns the tables that it has looked through.
     *
     * @param ofItem tests the id of the item that has the lookup
     */
    public List<Table> shift(MappedColumn lookup, int from, int to, IntPredicate ofItem) {
        List<Column> id = Layout.columnsOf(lookup).subList(0, 1);
        List<Table> tables = (lookup.type().multiple()
                        ? Stream.of(ItemTable.child(lookup.names().get(0), id))
                        : Stream.concat(
                                Stream.of(ItemTable.main(mapping.table(), id)),
                                Stream.ofNullable(mapping.features().history())
                                        .map(history -> ItemTable.child(history, id))))
                .filter(table -> items.describe(table.name())
                        .filter(stored -> stored.columns().contains(id.get(0).name()))
                        .isPresent())
                .toList();
        for (Table table : tables) {
            items.rewrite(
                    table,
                    row -> ofItem.test(ItemTable.idOf(row))
                                    && row.get(table.keySize()) instanceof Long target
                                    && target >= from
                                    && target - from < FormerLists.SPAN
                            ? ItemTable.withKeyOf(row, table, target - from + to)
                            : row,
                    patching.apply(table));
        }
        return tables;
    }
}
