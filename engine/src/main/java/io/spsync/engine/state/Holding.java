package io.spsync.engine.state;

import io.spsync.engine.Held;
import io.spsync.engine.ListName;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * What {@code new_columns: hold} keeps out of a list's tables, as of its last plan.
 *
 * @param emptied the internal names of copied columns that stay null, since they would reveal a held one
 * @param textless those of the lookups that get no text, since they would show a held column or list
 */
public record Holding(List<Named> columns, List<String> emptied, List<String> textless) {
    public static final Holding NOTHING = new Holding(List.of(), List.of(), List.of());

    /** A held column or list. */
    public record Named(String id, String name, String title) {}

    public boolean holds(String internalName) {
        return columns.stream().anyMatch(column -> column.name().equals(internalName));
    }

    /** The columns that were not held before. */
    public Holding since(Holding before) {
        Set<String> known = before.columns.stream().map(Named::id).collect(Collectors.toSet());
        return new Holding(
                columns.stream().filter(column -> !known.contains(column.id())).toList(), List.of(), List.of());
    }

    public List<Held> of(ListName list) {
        return columns.stream()
                .map(column -> new Held(Held.Kind.COLUMN, list, column.name(), column.title()))
                .toList();
    }
}
