package io.spsync.engine.adopt;

import io.spsync.core.destination.Batcher;
import io.spsync.core.destination.Capabilities;
import io.spsync.core.destination.Column;
import io.spsync.core.destination.ColumnRole;
import io.spsync.core.destination.Malformed;
import io.spsync.core.destination.Row;
import io.spsync.core.destination.Table;
import io.spsync.core.destination.Write;
import io.spsync.engine.TableProgress;
import io.spsync.engine.rows.LookupIds;
import io.spsync.engine.schema.CombinedRows;
import io.spsync.engine.schema.ItemTable;
import io.spsync.engine.schema.OwnTables;
import io.spsync.engine.state.FormerLists;
import io.spsync.engine.state.ListState;
import io.spsync.engine.state.MappedColumn;
import io.spsync.engine.state.Mapping;
import io.spsync.engine.state.Membership;
import io.spsync.engine.sync.StoredList;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;
import org.roaringbitmap.RoaringBitmap;

/**
 * Adds an offset to the ids of one list's stored rows, or to those in one of its lookups. An id that has one already is
 * passed over, so each step is safe to repeat.
 */
record Renumbering(StoredList list) {
    private static final int ITEMS_A_BATCH = 200;

    /** @param stored the list's tables, as the destination has them */
    void moveRows(Collection<Table> stored, int offset, TableProgress progress) {
        Set<String> own = Set.copyOf(list.mapping().tables());
        List<Table> tables = stored.stream()
                .filter(table -> own.contains(table.name()))
                .map(this::movable)
                .toList();
        progress.began(TableProgress.Step.RENUMBER, tables.size());
        for (Table table : tables) {
            RoaringBitmap ids = list.items().idsIn(table, stray -> {});
            ids.remove(FormerLists.SPAN, Integer.MAX_VALUE + 1L);
            Batcher.forEach(
                    ids,
                    batchSize(table),
                    chunk -> list.state().largeItems().split(chunk, id -> id).forEach(some -> {
                        List<Row> moved = list.items().read(table, some).stream()
                                .map(row -> moved(table, row, offset))
                                .toList();
                        list.write(
                                List.of(Write.upsert(table, moved), list.items().delete(table, some)));
                        progress.advanced(table.name(), moved.size());
                    }));
            progress.finished(table.name());
        }
        moveIssues(offset);
        list.items().finish(tables);
    }

    void shiftLookup(MappedColumn lookup, int offset, int firstId, int lastId) {
        shift(list.items(), lookup, 0, offset, item -> item >= firstId && item <= lastId);
    }

    /** Joins the ids that a lookup took from this list, before it was pointed at another, to that list's old rows. */
    void reattachLookup(MappedColumn lookup, ListState target, int offset) {
        Mapping mapping = list.mapping();
        Mapping joined = mapping;
        Membership own = mapping.membership();
        Membership theirs = target.mapping().membership();
        if (own != null && theirs != null) {
            Map<String, Membership.RowId> rowIds = new HashMap<>(own.rowIds());
            rowIds.computeIfPresent(
                    lookup.names().get(0),
                    (name, rowId) -> new Membership.RowId(rowId.column(), rowId.targetList(), theirs.sourceId()));
            joined = mapping.with(new Membership(own.owner(), own.sourceId(), own.generation(), rowIds));
        }
        shift(new ItemTable(list.destination(), joined), lookup, FormerLists.DETACHED, offset, item -> true);
    }

    private void shift(ItemTable through, MappedColumn lookup, int from, int to, IntPredicate ofItem) {
        LookupIds ids = new LookupIds(
                through,
                list.mapping(),
                table -> new Batcher<>(
                        list.batchSize(), rows -> list.write(through, List.of(Write.patch(table, rows)))));
        through.finish(ids.shift(lookup, from, to, ofItem));
    }

    /** Only those of the history and the logs are left, since an item's own go when it is deleted. */
    private void moveIssues(int offset) {
        if (!OwnTables.isWhole(list.destination(), OwnTables.ISSUES)) {
            return;
        }
        List<Row> issues = new ArrayList<>();
        list.items().scanIssues(list.mapping().features().ofVersions(), List.of("raw_value", "reason"), issue -> {
            if (ItemTable.issueKeyOf(issue).itemId() < FormerLists.SPAN) {
                issues.add(issue);
            }
        });
        Batcher.forEach(issues, list.batchSize(), rows -> {
            List<Row> moved = rows.stream()
                    .map(row -> ItemTable.renumbered(OwnTables.ISSUES, row, offset))
                    .toList();
            list.write(List.of(Write.upsert(OwnTables.ISSUES, moved), ItemTable.deleteRows(OwnTables.ISSUES, rows)));
        });
    }

    /** The table as this list sees it, without what a deleted row does not keep: its vector and its readers. */
    private Table movable(Table stored) {
        Set<String> derived = new HashSet<>(Set.of(CombinedRows.SOURCE_ID.name(), CombinedRows.ROW_ID.name()));
        Membership membership = list.mapping().membership();
        if (membership != null) {
            membership.rowIds().values().forEach(rowId -> derived.add(rowId.column()));
        }
        List<Column> columns = stored.nonKey().stream()
                .filter(column -> !derived.contains(column.name())
                        && column.use() != Column.Use.STRINGS
                        && column.role() != ColumnRole.EMBEDDING
                        && column.role() != ColumnRole.EMBEDDING_HASH)
                .toList();
        return stored.name().equals(list.mapping().table())
                ? ItemTable.main(stored.name(), columns)
                : ItemTable.child(stored.name(), columns);
    }

    /** An item may have hundreds of versions. Where commits are costly, they are few all the same. */
    private int batchSize(Table table) {
        Capabilities.Commits commits = list.destination().capabilities().commits();
        return table.name().equals(list.mapping().table())
                ? commits.maxItems()
                : Math.min(commits.maxItems(), commits.costly() ? 10 * ITEMS_A_BATCH : ITEMS_A_BATCH);
    }

    private static Row moved(Table table, Row row, int offset) {
        Row proper = Row.generate(
                row.size(), i -> row.get(i) instanceof Malformed malformed ? malformed.meaning() : row.get(i));
        return ItemTable.renumbered(table, proper, offset);
    }
}
