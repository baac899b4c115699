package io.spsync.engine.adopt;

import io.spsync.core.SyncException;
import io.spsync.core.destination.Batch;
import io.spsync.core.destination.Capabilities;
import io.spsync.core.destination.Column;
import io.spsync.core.destination.ColumnRole;
import io.spsync.core.destination.Destination;
import io.spsync.core.destination.Malformed;
import io.spsync.core.destination.Row;
import io.spsync.core.destination.Table;
import io.spsync.core.destination.Write;
import io.spsync.engine.TableProgress;
import io.spsync.engine.rows.Batcher;
import io.spsync.engine.schema.CombinedRows;
import io.spsync.engine.schema.ItemTable;
import io.spsync.engine.schema.Layout;
import io.spsync.engine.schema.OwnTables;
import io.spsync.engine.schema.StandardColumns;
import io.spsync.engine.state.FormerLists;
import io.spsync.engine.state.IdChunks;
import io.spsync.engine.state.ListState;
import io.spsync.engine.state.MappedColumn;
import io.spsync.engine.state.Mapping;
import io.spsync.engine.state.Membership;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.roaringbitmap.RoaringBitmap;

/**
 * Adds an offset to the ids of one list's stored rows, or to those in one of its lookups. An id that has one already is
 * passed over, so each step is safe to repeat.
 */
final class Renumbering {
    private static final int ITEMS_A_BATCH = 200;

    private final Destination destination;
    private final ListState list;
    private final Mapping mapping;
    private final ItemTable items;

    Renumbering(Destination destination, ListState list) {
        this.destination = destination;
        this.list = list;
        this.mapping = list.mapping();
        this.items = new ItemTable(destination, mapping);
    }

    /** @param stored the list's tables, as the destination has them */
    void moveRows(Collection<Table> stored, int offset, TableProgress progress) {
        Set<String> own = Set.copyOf(mapping.tables());
        List<Table> tables = stored.stream()
                .filter(table -> own.contains(table.name()))
                .map(this::movable)
                .toList();
        progress.began(TableProgress.Step.RENUMBER, tables.size());
        for (Table table : tables) {
            RoaringBitmap ids = items.idsIn(table, stray -> {});
            ids.remove(FormerLists.SPAN, Integer.MAX_VALUE + 1L);
            IdChunks.forEach(
                    ids,
                    batchSize(table),
                    chunk -> list.largeItems().split(chunk, id -> id).forEach(some -> {
                        List<Row> moved = items.read(table, some).stream()
                                .map(row -> moved(table, row, offset))
                                .toList();
                        commit(items.stored(List.of(Write.upsert(table, moved), items.delete(table, some))));
                        progress.advanced(table.name(), moved.size());
                    }));
            progress.finished(table.name());
        }
        moveIssues(offset);
        items.finish(tables);
    }

    /** In the list's table or the lookup's child table, and in the history. */
    void shiftLookup(MappedColumn lookup, int offset, int firstId, int lastId) {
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
            Batcher<Row> patches = new Batcher<>(
                    destination.capabilities().commits().maxItems(),
                    rows -> commit(items.stored(List.of(Write.patch(table, rows)))));
            items.scan(table, row -> {
                int item = ItemTable.idOf(row);
                if (item >= firstId
                        && item <= lastId
                        && row.get(table.keySize()) instanceof Long target
                        && target < FormerLists.SPAN) {
                    patches.accept(ItemTable.withKeyOf(row, table, target + offset));
                }
            });
            patches.flush();
        }
        items.finish(tables);
    }

    /** Only those of the history and the logs are left, since an item's own go when it is deleted. */
    private void moveIssues(int offset) {
        if (!OwnTables.isWhole(destination, OwnTables.ISSUES)) {
            return;
        }
        List<Row> issues = new ArrayList<>();
        items.scanIssues(mapping.features().ofVersions(), List.of("raw_value", "reason"), issue -> {
            if (ItemTable.issueKeyOf(issue).itemId() < FormerLists.SPAN) {
                issues.add(issue);
            }
        });
        int id = OwnTables.ISSUES.indexOf(StandardColumns.ITEM_ID);
        Batcher<Row> moves = new Batcher<>(
                destination.capabilities().commits().maxItems(),
                rows -> commit(List.of(
                        Write.upsert(
                                OwnTables.ISSUES,
                                rows.stream().map(row -> plus(row, id, offset)).toList()),
                        ItemTable.deleteRows(OwnTables.ISSUES, rows))));
        issues.forEach(moves);
        moves.flush();
    }

    /** The table as this list sees it, without what a deleted row does not keep: its vector and its readers. */
    private Table movable(Table stored) {
        Set<String> derived = new HashSet<>(Set.of(CombinedRows.SOURCE_ID.name(), CombinedRows.ROW_ID.name()));
        Membership membership = mapping.membership();
        if (membership != null) {
            membership.rowIds().values().forEach(rowId -> derived.add(rowId.column()));
        }
        List<Column> columns = stored.nonKey().stream()
                .filter(column -> !derived.contains(column.name())
                        && column.use() != Column.Use.STRINGS
                        && column.role() != ColumnRole.EMBEDDING
                        && column.role() != ColumnRole.EMBEDDING_HASH)
                .toList();
        return stored.name().equals(mapping.table())
                ? ItemTable.main(stored.name(), columns)
                : ItemTable.child(stored.name(), columns);
    }

    /** An item may have hundreds of versions. Where commits are costly, they are few all the same. */
    private int batchSize(Table table) {
        Capabilities.Commits commits = destination.capabilities().commits();
        return table.name().equals(mapping.table())
                ? commits.maxItems()
                : Math.min(commits.maxItems(), commits.costly() ? 10 * ITEMS_A_BATCH : ITEMS_A_BATCH);
    }

    private static Row moved(Table table, Row row, int offset) {
        Row proper = Row.generate(
                row.size(), i -> row.get(i) instanceof Malformed malformed ? malformed.meaning() : row.get(i));
        return plus(proper, table.indexOf(StandardColumns.ITEM_ID), offset);
    }

    private static Row plus(Row row, int column, int offset) {
        return Row.generate(
                row.size(), i -> i == column ? Long.valueOf(row.require(i, Long.class) + offset) : row.get(i));
    }

    private void commit(List<Write> writes) {
        if (Thread.currentThread().isInterrupted()) {
            throw SyncException.cancelled();
        }
        destination.commit(new Batch(writes, List.of()));
    }
}
