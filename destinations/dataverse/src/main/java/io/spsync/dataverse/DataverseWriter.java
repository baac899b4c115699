package io.spsync.dataverse;

import io.spsync.core.destination.Row;
import io.spsync.core.destination.Table;
import io.spsync.core.destination.Write;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Applies writes. Only an upsert comes in bulk, so the other kinds first look up which rows exist. */
final class DataverseWriter {
    private final DataverseCatalog catalog;
    private final Customizer customizer;
    private final RowReader reader;
    private final Upserts upserts;
    private final Deletes deletes;
    private final Map<String, Object> turns = new ConcurrentHashMap<>();

    DataverseWriter(WebApi api, Names names, DataverseCatalog catalog, Customizer customizer, RowReader reader) {
        this.catalog = catalog;
        this.customizer = customizer;
        this.reader = reader;
        this.upserts = new Upserts(api, names, catalog);
        this.deletes = new Deletes(api, names, catalog);
    }

    void apply(Write write) {
        Table table = write.table();
        if (!write.rows().isEmpty()) {
            customizer.awaitKey(table);
        }
        // Bulk calls on one table at once deadlock, and all lists share the users and the issues.
        synchronized (turns.computeIfAbsent(table.name(), name -> new Object())) {
            List<Row> rows = write.rows();
            switch (write.kind()) {
                case UPSERT -> upsert(table, rows);
                case PATCH -> upserts.send(table, byPresence(table, rows).stored(), List.of());
                case REPLACE -> replace(table, write.prefixes(), rows);
            }
        }
    }

    /** A new row's Yes/No column would start as No if it were left out. */
    private void upsert(Table table, List<Row> rows) {
        List<String> flags = unnamed(table, attribute -> attribute.kind().equals(Attributes.BOOLEAN));
        if (flags.isEmpty()) {
            upserts.send(table, rows, List.of());
            return;
        }
        Presence split = byPresence(table, rows);
        upserts.send(table, split.stored(), List.of());
        upserts.send(table, split.absent(), flags);
    }

    /** A row that stays is updated, so that it keeps the id to which an app may have linked. */
    private void replace(Table table, List<Row> prefixes, List<Row> rows) {
        List<String> blanked = unnamed(table, attribute -> true);
        Set<Row> kept = Set.copyOf(keys(table, rows));
        deletes.send(
                table.name(),
                reader.under(table.select(List.of()), prefixes).stream()
                        .filter(found -> !kept.contains(found.row()))
                        .map(RowReader.Found::id)
                        .toList());
        upserts.send(table, rows, blanked);
    }

    private record Presence(List<Row> stored, List<Row> absent) {}

    private Presence byPresence(Table table, List<Row> rows) {
        Set<Row> found = reader.under(table.select(List.of()), keys(table, rows)).stream()
                .map(RowReader.Found::row)
                .collect(Collectors.toSet());
        Presence split = new Presence(new ArrayList<>(), new ArrayList<>());
        rows.forEach(row -> (found.contains(row.prefix(table.keySize())) ? split.stored() : split.absent()).add(row));
        return split;
    }

    private List<String> unnamed(Table table, Predicate<Definition.Attribute> chosen) {
        List<String> named = table.columnNames();
        return catalog.require(table.name()).columns().entrySet().stream()
                .filter(column -> !named.contains(column.getKey()))
                .filter(column -> column.getValue().clearable() && chosen.test(column.getValue()))
                .map(Map.Entry::getKey)
                .toList();
    }

    private static List<Row> keys(Table table, List<Row> rows) {
        return rows.stream().map(row -> row.prefix(table.keySize())).toList();
    }
}
