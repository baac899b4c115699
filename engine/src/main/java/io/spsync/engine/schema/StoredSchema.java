package io.spsync.engine.schema;

import io.spsync.core.destination.Column;
import io.spsync.core.destination.Destination;
import io.spsync.core.destination.StoredTable;
import io.spsync.core.destination.Table;
import io.spsync.engine.state.MappedColumn;
import io.spsync.engine.state.Mapping;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** How a list's tables in the destination stand against its plan. */
public final class StoredSchema {
    private final Layout layout;
    private final Mapping mapping;
    private final ItemTable items;
    private final Map<String, StoredTable> found = new HashMap<>();

    public StoredSchema(Destination destination, Plan plan) {
        this(destination, plan, Map.of());
    }

    /** @param known the tables that need not be described again */
    public StoredSchema(Destination destination, Plan plan, Map<String, StoredTable> known) {
        layout = plan.layout();
        mapping = plan.mapping();
        items = new ItemTable(destination, mapping);
        for (String table : mapping.tables()) {
            Optional.ofNullable(known.get(table))
                    .or(() -> items.describe(table))
                    .ifPresent(stored -> found.put(table, stored));
        }
    }

    public ItemTable items() {
        return items;
    }

    /** Each planned table, or column as {@code table.column}, that is not there. */
    public List<String> missing() {
        List<String> missing = new ArrayList<>();
        for (Table table : layout.tables()) {
            if (!exists(table.name())) {
                missing.add(table.name());
            } else {
                table.columnNames().stream()
                        .filter(column -> !has(table.name(), column))
                        .forEach(column -> missing.add(table.name() + "." + column));
            }
        }
        return missing;
    }

    /** What is missing although an earlier plan had it: somebody dropped it, or a run stopped before making it. */
    public List<String> lost(Mapping earlier) {
        Set<String> added = new HashSet<>(mapping.tables());
        earlier.tables().forEach(added::remove);

        for (MappedColumn column : mapping.columns()
                .subList(earlier.columns().size(), mapping.columns().size())) {
            for (String name : column.type().multiple() ? List.<String>of() : column.names()) {
                added.addAll(
                        List.of(mapping.table() + "." + name, mapping.features().history() + "." + name));
            }
        }
        return missing().stream().filter(name -> !added.contains(name)).toList();
    }

    public List<String> emptied(List<String> filledTables) {
        return layout.tables().stream()
                .map(Table::name)
                .filter(table -> filledTables.contains(table) && exists(table) && isEmpty(table))
                .toList();
    }

    public boolean exists(String table) {
        return found.containsKey(table);
    }

    public boolean has(String table, String column) {
        StoredTable stored = found.get(table);
        return stored != null && stored.columns().contains(column);
    }

    public boolean isEmpty(String table) {
        StoredTable stored = found.get(table);
        return stored == null || stored.empty();
    }

    /** Whether the table is there, or will be once the plan is carried out. */
    public boolean willHave(String table) {
        return exists(table)
                || layout.tables().stream().anyMatch(planned -> planned.name().equals(table));
    }

    /** The list's table once the plan is carried out, with the columns that are no longer copied. */
    public Table wholeMain() {
        Set<Column> columns = new LinkedHashSet<>(layout.whole(layout.main()).columns());
        Layout.singleColumns(mapping)
                .filter(column -> has(mapping.table(), column.name()))
                .forEach(columns::add);
        return ItemTable.main(mapping.table(), List.copyOf(columns));
    }

    /** Fails when a table that has yet to be made or extended would pass one of the destination's limits. */
    public void checkFits(Destination destination) {
        if (!missing().isEmpty()) {
            destination.checkFits(items.stored(wholeMain()));
            layout.tables().stream().skip(1).map(items::stored).forEach(destination::checkFits);
            destination.checkRoom(layout.tables().stream()
                    .map(Table::name)
                    .filter(table -> !exists(table))
                    .toList());
        }
    }

    /** The planned tables, then the keys of those that are no longer filled, from which values may still be erased. */
    public List<Table> allTables() {
        Map<String, Table> tables = new LinkedHashMap<>();
        Stream.of(
                        layout.tables().stream(),
                        allChildren().stream(),
                        mapping.formerTables().stream().map(former -> ItemTable.main(former, List.of())))
                .flatMap(each -> each)
                .forEach(table -> tables.putIfAbsent(table.name(), table));
        return List.copyOf(tables.values());
    }

    /** The keys of the tables that a fork left behind, as far as they are still there. */
    public List<Table> formerTables() {
        return mapping.formerTables().stream()
                .filter(this::exists)
                .map(former -> ItemTable.main(former, List.of()))
                .toList();
    }

    /** The keys of every child table that there is or will be, those of removed columns too. */
    public List<Table> allChildren() {
        return mapping.childTables().stream()
                .filter(this::willHave)
                .map(table -> ItemTable.child(table, List.of()))
                .toList();
    }
}
