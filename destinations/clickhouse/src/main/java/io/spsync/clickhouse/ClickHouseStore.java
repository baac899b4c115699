package io.spsync.clickhouse;

import io.spsync.core.SyncException;
import io.spsync.core.destination.Column;
import io.spsync.core.destination.DataType;
import io.spsync.core.destination.Renames;
import io.spsync.core.destination.Row;
import io.spsync.core.destination.Table;
import io.spsync.core.destination.Views;
import io.spsync.core.destination.whole.WholeRowStore;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/** Each table is a ReplacingMergeTree: a changed row is inserted again, and reads ask for the FINAL version. */
final class ClickHouseStore implements WholeRowStore {
    private static final int CELLS_PER_PAGE = 60_000;

    /** Merging rewrites the whole table. Past this, that is left to the server's own schedule. */
    private static final long MAX_ROWS_TO_MERGE = 2_000_000;

    private static final Table FOUND = new Table("found", List.of(Column.required("found", DataType.INTEGER)), 1);

    private final ClickHouseClient server;
    private final ClickHouseCatalog catalog;
    private final Set<String> unmerged = ConcurrentHashMap.newKeySet();

    ClickHouseStore(ClickHouseClient server) {
        this.server = server;
        this.catalog = new ClickHouseCatalog(server);
    }

    @Override
    public Optional<Table> table(String name) {
        return catalog.table(name);
    }

    @Override
    public boolean isEmpty(Table whole) {
        return catalog.find(whole.name())
                        .filter(ClickHouseCatalog.Entry::isView)
                        .isEmpty()
                && !server.hasRows(whole.name());
    }

    @Override
    public void evolve(Table table) {
        catalog.evolve(table);
    }

    @Override
    public void drop(String table) {
        server.change("drop " + table, "DROP TABLE IF EXISTS " + server.tableName(table));
    }

    @Override
    public void put(Table whole, List<Row> rows) {
        server.insert(whole, rows, UUID.randomUUID().toString());
        unmerged.add(whole.name());
    }

    /** A lightweight delete, which returns when every version of the rows is hidden. */
    @Override
    public void delete(Table whole, List<Row> keys) {
        for (String condition : ClickHouseSql.under(whole, keys)) {
            server.change(
                    "write " + whole.name(), "DELETE FROM " + server.tableName(whole.name()) + " WHERE " + condition);
            unmerged.add(whole.name());
        }
    }

    @Override
    public void read(Table whole, List<Row> prefixes, Consumer<Row> visitor) {
        ClickHouseSql.under(whole, prefixes)
                .forEach(condition -> select(whole, " WHERE " + condition).forEach(visitor));
    }

    @Override
    public void scan(Table whole, Row prefix, Consumer<Row> visitor) {
        List<String> conditions = prefix.size() == 0 ? List.of() : ClickHouseSql.under(whole, List.of(prefix));
        int limit = Math.max(1, CELLS_PER_PAGE / whole.columns().size());
        List<String> terms = conditions;
        while (true) {
            String where = terms.isEmpty() ? "" : " WHERE " + String.join(" AND ", terms);
            List<Row> page = select(whole, where + " ORDER BY " + ClickHouseSql.names(whole.key()) + " LIMIT " + limit);
            page.forEach(visitor);
            if (page.size() < limit) {
                return;
            }
            terms = new ArrayList<>(conditions);
            terms.add(ClickHouseSql.after(whole, prefix, page.get(limit - 1)));
        }
    }

    /** Without FINAL, since a deleted key has no version left to show. */
    @Override
    public boolean hasRows(Table whole, Row prefix) {
        String under = ClickHouseSql.under(whole, List.of(prefix)).get(0);
        return !server.query(
                        FOUND,
                        "SELECT toInt64(1) FROM " + server.tableName(whole.name()) + " WHERE " + under + " LIMIT 1")
                .isEmpty();
    }

    @Override
    public void finish(List<Table> tables) {
        tables.forEach(table -> merge(table.name()));
    }

    /** Whatever their size, since a query without FINAL reads a row's old versions. */
    @Override
    public void expunge(List<String> tables) {
        tables.stream().filter(table -> catalog.find(table).isPresent()).forEach(this::optimize);
    }

    @Override
    public Optional<Renames> renames() {
        return Optional.of(new ClickHouseRenames(server));
    }

    @Override
    public Optional<Views> views() {
        return Optional.of(catalog);
    }

    @Override
    public void close() {
        try {
            // The tables that all lists share are nobody's to finish.
            unmerged.forEach(this::merge);
        } catch (SyncException notNow) {
            // The rows are stored, and the server merges them in its own time.
        }
        server.close();
    }

    /** Removes old versions, so that a query without FINAL is right between runs, and erased values leave the disk. */
    private void merge(String table) {
        if (unmerged.remove(table)
                && catalog.find(table)
                        .filter(entry -> entry.rows() <= MAX_ROWS_TO_MERGE)
                        .isPresent()) {
            optimize(table);
        }
    }

    private void optimize(String table) {
        server.change("merge " + table, "OPTIMIZE TABLE " + server.tableName(table) + " FINAL");
    }

    private List<Row> select(Table whole, String rest) {
        return server.query(whole, ClickHouseSql.select(whole, server.tableName(whole.name())) + rest);
    }
}
