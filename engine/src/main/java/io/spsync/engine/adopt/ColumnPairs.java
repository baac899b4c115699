package io.spsync.engine.adopt;

import io.spsync.core.source.SourceColumn;
import io.spsync.engine.state.MappedColumn;
import io.spsync.engine.state.Mapping;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Which of the new list's columns goes on from each of the old one's: that of its internal name, or else of its title. */
final class ColumnPairs {
    private final Map<MappedColumn, SourceColumn> pairs = new LinkedHashMap<>();
    private final Mapping mapping;
    private final List<SourceColumn> columns;

    ColumnPairs(Mapping mapping, List<SourceColumn> columns) {
        this.mapping = mapping;
        this.columns = columns;
        Map<String, MappedColumn> latest = new LinkedHashMap<>();
        mapping.columns().forEach(column -> latest.put(column.sourceName(), column));
        List<MappedColumn> unpaired = new ArrayList<>();
        for (MappedColumn old : latest.values()) {
            // A column that was removed has no successor. One of its name is new, and may have to be held.
            if (old.status() != MappedColumn.Status.RETIRED) {
                named(old.sourceName()).ifPresentOrElse(column -> pairs.put(old, column), () -> unpaired.add(old));
            }
        }
        // A combined table knows its columns by their internal names alone.
        if (mapping.membership() == null) {
            for (MappedColumn old : unpaired) {
                List<SourceColumn> titled = unfamiliar().stream()
                        .filter(column -> column.title().equalsIgnoreCase(old.title()))
                        .toList();
                if (titled.size() == 1) {
                    pairs.put(old, titled.get(0));
                }
            }
        }
    }

    Map<MappedColumn, SourceColumn> all() {
        return pairs;
    }

    Map<String, String> ids() {
        Map<String, String> ids = new TreeMap<>();
        pairs.forEach((old, column) -> ids.put(old.id().toString(), column.id().toString()));
        return ids;
    }

    Map<String, String> changedNames() {
        Map<String, String> names = new TreeMap<>();
        pairs.forEach((old, column) -> names.put(old.sourceName(), column.name()));
        names.entrySet().removeIf(name -> name.getKey().equals(name.getValue()));
        return names;
    }

    /** The new list's own columns that the old one did not have. */
    List<SourceColumn> unfamiliar() {
        return columns.stream()
                .filter(column -> column.role() == SourceColumn.Role.DATA
                        && !pairs.containsValue(column)
                        && !mapping.withheld().sources().contains(column.name())
                        && mapping.columns().stream()
                                .noneMatch(old -> old.sourceName().equals(column.name())))
                .toList();
    }

    /** Whether the new list has a column in place of the one with this internal name. */
    boolean continues(String name) {
        return named(changedNames().getOrDefault(name, name)).isPresent();
    }

    private Optional<SourceColumn> named(String name) {
        return columns.stream().filter(column -> column.name().equals(name)).findFirst();
    }
}
