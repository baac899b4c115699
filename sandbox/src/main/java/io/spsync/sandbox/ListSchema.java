package io.spsync.sandbox;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A list's columns. No change here is reported by delta. Callers hold the tenant's lock. */
final class ListSchema {
    private static final Column TITLE = new Column(
            UUID.fromString("fa564e0f-0c70-4ab9-b863-0177e6ddd247"), "Title", "Title", "", ColumnSpec.text(), null);

    /** Of the built-in columns that a list's settings add. */
    private static final Map<String, UUID> KNOWN_IDS = Map.of(
            "Target_x0020_Audiences",
            UUID.fromString("61cbb965-1e04-4273-b658-eedaa662f48d"),
            BuiltIn.MODERATION,
            UUID.fromString("fdc3b2ed-5bf2-4835-a4bc-b885f3396a61"));

    private final Map<String, Column> columns = new LinkedHashMap<>(Map.of("Title", TITLE));
    private final UUID listId;
    private final ItemStore store;
    private int made;

    ListSchema(UUID listId, ItemStore store) {
        this.listId = listId;
        this.store = store;
    }

    List<Column> all() {
        return List.copyOf(columns.values());
    }

    Column get(String name) {
        Column column = columns.getOrDefault(name, BuiltIn.SETTABLE.get(name));
        if (column == null) {
            throw new IllegalArgumentException("There is no column " + name + " among " + columns.keySet());
        }
        return column;
    }

    void add(String name, String title, ColumnSpec spec, @Nullable String parent) {
        // Ids do not ascend: a client must not read an order into them.
        UUID id = Ids.guid(listId + " column " + made++);
        UUID known = spec.type() == ColumnType.UNTYPED ? KNOWN_IDS.getOrDefault(name, id) : id;
        put(new Column(known, name, title, "", spec, parent));
    }

    void put(Column column) {
        if (columns.containsKey(column.name()) || BuiltIn.isReserved(column.name())) {
            throw new IllegalArgumentException("There is already a column named " + column.name());
        }
        columns.put(column.name(), column);
        addSiblings(column);
    }

    private void addSiblings(Column column) {
        if (column.type() != ColumnType.LOCATION) {
            return;
        }
        for (LocationPart part : LocationPart.values()) {
            String name = part.columnName;
            for (int suffix = 0; columns.containsKey(name); suffix++) {
                name = part.columnName + suffix;
            }
            add(name, column.title() + ": " + part.title, part.spec(), column.name());
        }
    }

    void project(String lookupName, String shownColumn) {
        Column lookup = get(lookupName);
        ColumnSpec.Target target = lookup.spec().target();
        if (target == null) {
            throw new IllegalArgumentException(lookupName + " is not a lookup");
        }
        var spec = new ColumnSpec(lookup.type(), List.of(), new ColumnSpec.Target(target.list(), shownColumn), null);
        add(lookupName + "_x003a_" + shownColumn, lookup.title() + ":" + shownColumn, spec, lookupName);
    }

    void remove(String name) {
        if (get(name).id().equals(TITLE.id())) {
            throw new IllegalArgumentException("SharePoint does not let Title be removed");
        }
        columns.values().removeIf(column -> column.name().equals(name) || name.equals(column.parent()));
        store.rewrite(name, value -> Optional.empty());
    }

    void retype(String name, ColumnSpec spec) {
        Column old = get(name);
        columns.put(name, new Column(old.id(), name, old.title(), old.description(), spec, null));
        if (old.type() != spec.type()) {
            columns.values().removeIf(column -> name.equals(column.parent()));
            addSiblings(get(name));
        }
        store.rewrite(name, value -> spec.formula() == null ? spec.type().convert(value) : Optional.empty());
    }

    void describe(String name, String title, String description) {
        Column old = get(name);
        columns.put(name, new Column(old.id(), name, title, description, old.spec(), old.parent()));
    }

    void check(Values values) {
        values.changes().forEach((name, value) -> {
            Column column = get(name);
            if (column.isDerived()) {
                throw new IllegalArgumentException(name + " is read-only");
            }
            if (value.isPresent() && !column.type().accepts(value.get())) {
                throw new IllegalArgumentException(name + " is " + column.type() + " and cannot hold " + value.get());
            }
        });
    }
}
