package io.spsync.app.desktop.screens;

import io.spsync.app.runtime.OpenCopy;
import io.spsync.core.destination.StoredTable;
import io.spsync.core.destination.Table;
import io.spsync.engine.Catalog;
import io.spsync.engine.CatalogColumn;
import io.spsync.engine.CatalogList;
import io.spsync.engine.CatalogTable;
import io.spsync.engine.StoredCopy;
import io.spsync.engine.TableDescription;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/**
 * A table as the destination holds it now, with what the copy's catalog says of it.
 *
 * @param columns those that are stored
 * @param missing the columns that a run made and that are gone
 * @param readable the part whose rows can be read, since its types are known
 */
public record CopyTable(
        String name, State state, String comment, List<Entry> columns, List<String> missing, Optional<Table> readable) {
    public enum State {
        CURRENT,
        /** A run made it, and it is gone. */
        DROPPED,
        /** Its list is no longer copied. */
        STALE
    }

    /** @param type empty for a column that the catalog does not describe */
    public record Entry(String name, String type, boolean key, String comment) {}

    /** Every table of a copy, each as a function that asks the destination about it, by name. */
    static Map<String, Supplier<CopyTable>> all(OpenCopy open) {
        StoredCopy copy = open.stored();
        Catalog catalog = copy.catalog();
        Set<String> stale =
                catalog.lists().stream().map(CatalogList::table).collect(Collectors.toCollection(HashSet::new));
        catalog.lists().stream()
                .filter(list -> list.state() != CatalogList.State.REMOVED)
                .forEach(list -> stale.remove(list.table()));
        Map<String, Optional<TableDescription>> known = new LinkedHashMap<>();
        catalog.tables().forEach(table -> known.put(table.name(), described(table)));
        copy.listTables().forEach(table -> known.putIfAbsent(table, Optional.empty()));
        if (!known.isEmpty()) {
            TableDescription users = copy.schema().users();
            known.put(users.table().name(), Optional.of(users));
        }
        Map<String, Supplier<CopyTable>> tables = new LinkedHashMap<>();
        known.forEach(
                (name, description) -> tables.put(name, () -> read(name, description, stale.contains(name), open)));
        return tables;
    }

    private static Optional<TableDescription> described(CatalogTable table) {
        int keySize = (int) table.columns().stream().filter(CatalogColumn::key).count();
        return keySize == 0
                ? Optional.empty()
                : Optional.of(new TableDescription(
                        new Table(
                                table.name(),
                                table.columns().stream()
                                        .map(CatalogColumn::column)
                                        .toList(),
                                keySize),
                        table.comment(),
                        table.columns().stream()
                                .collect(Collectors.toMap(
                                        column -> column.column().name(), CatalogColumn::comment))));
    }

    private static CopyTable read(String name, Optional<TableDescription> description, boolean stale, OpenCopy open) {
        Set<String> stored =
                open.destination().describe(name).map(StoredTable::columns).orElse(null);
        if (stored == null) {
            return new CopyTable(name, State.DROPPED, "", List.of(), List.of(), Optional.empty());
        }
        Map<String, Entry> columns = new LinkedHashMap<>();
        description.ifPresent(known -> known.table()
                .columns()
                .forEach(column -> columns.put(
                        column.name(),
                        new Entry(
                                column.name(),
                                open.kind().typeName(column),
                                known.table().key().contains(column),
                                known.ofColumns().getOrDefault(column.name(), "")))));
        List<String> missing = columns.keySet().stream()
                .filter(column -> !stored.contains(column))
                .toList();
        missing.forEach(columns::remove);
        stored.stream().sorted().forEach(column -> columns.putIfAbsent(column, new Entry(column, "", false, "")));
        return new CopyTable(
                name,
                stale ? State.STALE : State.CURRENT,
                description.map(TableDescription::ofTable).orElse(""),
                List.copyOf(columns.values()),
                missing,
                description
                        .map(TableDescription::table)
                        .filter(table -> table.key().stream().noneMatch(key -> missing.contains(key.name()))));
    }
}
