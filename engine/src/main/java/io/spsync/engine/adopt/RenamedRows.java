package io.spsync.engine.adopt;

import static java.util.Objects.requireNonNull;

import io.spsync.core.destination.Batch;
import io.spsync.core.destination.Batcher;
import io.spsync.core.destination.Destination;
import io.spsync.core.destination.Row;
import io.spsync.core.destination.Table;
import io.spsync.core.destination.Write;
import io.spsync.engine.catalog.SiteRows;
import io.spsync.engine.schema.CatalogTables;
import io.spsync.engine.schema.ItemTable;
import io.spsync.engine.schema.OwnTables;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;

/** Puts a replication's new name in the catalog and the events. The log of runs keeps the name that each ran under. */
record RenamedRows(Destination destination, String former, String name) {
    private static final String REPLICATION = "replication";
    private static final String SITE_KEY = "site_key";

    /** The sites go last, since the lists' new keys are worked out from their old rows. */
    void rewrite() {
        Table sites = CatalogTables.SITES;
        Map<Object, UUID> keys = new HashMap<>();
        change(sites, rows -> {
            rows.forEach(row -> keys.put(
                    requireNonNull(row.get(0)), SiteRows.key(name, String.valueOf(row.get(sites.indexOf("site_id"))))));
            return List.of();
        });
        for (Table table : List.of(
                OwnTables.EVENTS.select(List.of(REPLICATION)),
                CatalogTables.LISTS.select(List.of(REPLICATION, SITE_KEY)))) {
            change(table, rows -> List.of(Write.patch(table, renamed(table, rows, keys))));
        }
        change(
                sites,
                rows -> List.of(Write.upsert(sites, renamed(sites, rows, keys)), ItemTable.deleteRows(sites, rows)));
    }

    /** @param writes are made from a batch of the former name's rows */
    private void change(Table table, Function<List<Row>, List<Write>> writes) {
        if (!CatalogTables.isOurs(destination, table)) {
            return;
        }
        List<Row> rows = new ArrayList<>();
        int column = table.indexOf(REPLICATION);
        destination.scan(table, row -> {
            if (former.equals(row.get(column))) {
                rows.add(row);
            }
        });
        Batcher.forEach(rows, destination.capabilities().commits().maxItems(), some -> {
            Batch batch = new Batch(writes.apply(some), List.of());
            if (!batch.writes().isEmpty()) {
                destination.commit(batch);
            }
        });
    }

    private List<Row> renamed(Table table, List<Row> rows, Map<Object, UUID> siteKeys) {
        List<String> columns = table.columnNames();
        return rows.stream()
                .map(row -> Row.generate(row.size(), i -> switch (columns.get(i)) {
                    case REPLICATION -> name;
                    case SITE_KEY -> siteKeys.containsKey(row.get(i)) ? siteKeys.get(row.get(i)) : row.get(i);
                    default -> row.get(i);
                }))
                .toList();
    }
}
