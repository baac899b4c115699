package io.spsync.engine.catalog;

import static io.spsync.engine.schema.CatalogTables.COLUMNS;
import static io.spsync.engine.schema.CatalogTables.LISTS;
import static io.spsync.engine.schema.CatalogTables.SITES;

import io.spsync.core.destination.Batch;
import io.spsync.core.destination.Destination;
import io.spsync.core.destination.Row;
import io.spsync.core.destination.Table;
import io.spsync.core.destination.Write;
import io.spsync.engine.Catalog;
import io.spsync.engine.CatalogList;
import io.spsync.engine.CatalogTable;
import io.spsync.engine.schema.CatalogTables;
import io.spsync.engine.state.ListState;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One replication's part of the catalog, as it is stored. A table that is absent, or a user's own, reads as empty. */
public record StoredCatalog(Destination destination, String replication) {
    public Catalog read() {
        List<CatalogList> lists = lists();
        MergedTables tables = new MergedTables();
        scanColumns(lists, tables::add);
        return new Catalog(
                ownRows(SITES)
                        .map(SiteRows::read)
                        .sorted(Comparator.comparing(site -> site.site().url()))
                        .toList(),
                lists,
                tables.tables());
    }

    public interface ColumnVisitor {
        /** @param table with just the row's column */
        void visit(int sourceId, int number, CatalogTable table);
    }

    /** Visits these lists' rows of {@code sp_columns}. */
    public void scanColumns(List<CatalogList> lists, ColumnVisitor visitor) {
        Map<Integer, String> tableOf =
                lists.stream().collect(Collectors.toMap(CatalogList::sourceId, CatalogList::table, (a, b) -> a));
        if (!lists.isEmpty() && CatalogTables.isOurs(destination, COLUMNS)) {
            destination.scan(COLUMNS, row -> {
                int sourceId = ColumnRows.sourceId(row);
                String table = tableOf.get(sourceId);
                if (table != null && !ColumnRows.isHeld(row)) {
                    visitor.visit(sourceId, ColumnRows.number(row), ColumnRows.read(row, table));
                }
            });
        }
    }

    /** Finds the row of {@code sp_lists} for each stored list. */
    public Function<ListState, Optional<CatalogList>> entries() {
        Map<String, CatalogList> byId = new HashMap<>();
        lists().forEach(list -> byId.put(list.siteKey() + "/" + list.listId(), list));
        return state -> Optional.ofNullable(
                byId.get(SiteRows.key(replication, state.identity().siteId()) + "/"
                        + state.identity().listId()));
    }

    private List<CatalogList> lists() {
        return ownRows(LISTS)
                .map(ListRows::read)
                .sorted(Comparator.comparing(CatalogList::table).thenComparingInt(CatalogList::sourceId))
                .toList();
    }

    /** Takes these lists out, and each site that then has none. Whatever a stop leaves, the next run or reset mends. */
    public void remove(List<ListState> states) {
        Function<ListState, Optional<CatalogList>> entries = entries();
        Set<CatalogList> gone =
                states.stream().flatMap(state -> entries.apply(state).stream()).collect(Collectors.toSet());
        if (gone.isEmpty()) {
            return;
        }
        Set<UUID> sites = gone.stream().map(CatalogList::siteKey).collect(Collectors.toCollection(HashSet::new));
        lists().stream().filter(list -> !gone.contains(list)).forEach(list -> sites.remove(list.siteKey()));
        List<Row> keys =
                gone.stream().map(list -> Row.of((long) list.sourceId())).toList();
        destination.commit(new Batch(
                Stream.of(
                                ListRows.voidHashes(keys),
                                Write.delete(COLUMNS, keys),
                                Write.delete(SITES, sites.stream().map(Row::of).toList()),
                                Write.delete(LISTS, keys))
                        .filter(write -> CatalogTables.isOurs(destination, write.table()))
                        .toList(),
                List.of()));
    }

    /** The replication's rows of {@code sp_sites} or {@code sp_lists}. */
    List<Row> rows(Table table) {
        List<Row> rows = new ArrayList<>();
        int column = table.indexOf("replication");
        String name = Cells.of(replication);
        destination.scan(table, row -> {
            if (Objects.equals(row.get(column), name)) {
                rows.add(row);
            }
        });
        return rows;
    }

    private Stream<Row> ownRows(Table table) {
        return CatalogTables.isOurs(destination, table) ? rows(table).stream() : Stream.empty();
    }
}
