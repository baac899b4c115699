package io.spsync.engine.adopt;

import io.spsync.core.source.SourceColumn;
import io.spsync.engine.state.MappedColumn;
import io.spsync.engine.state.Mapping;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Pattern;

/**
 * Which of the new list's columns goes on from each of the old one's: that of its internal name, or else of its title. The
 * title comes first where the two disagree, since a list made from a spreadsheet names its columns by their positions.
 */
final class ColumnPairs {
    private static final Pattern POSITIONAL = Pattern.compile("field_\\d+");

    private final Map<MappedColumn, SourceColumn> pairs = new LinkedHashMap<>();
    private final Mapping mapping;
    private final List<SourceColumn> columns;

    ColumnPairs(Mapping mapping, List<SourceColumn> columns) {
        this.mapping = mapping;
        this.columns = columns;
        Map<String, MappedColumn> latest = new LinkedHashMap<>();
        mapping.columns().forEach(column -> latest.put(column.sourceName(), column));
        // A column that was removed has no successor. One of its name is new, and may have to be held.
        List<MappedColumn> current = latest.values().stream()
                .filter(old -> old.status() != MappedColumn.Status.RETIRED)
                .toList();
        pair(current, old -> named(old.sourceName()).filter(column -> sameTitle(old, column)));
        // A combined table knows its columns by their internal names alone.
        if (mapping.membership() == null) {
            pair(current, this::titled);
        }
        pair(current, old -> named(old.sourceName()));
    }

    static boolean isPositional(String name) {
        return POSITIONAL.matcher(name).matches();
    }

    private void pair(List<MappedColumn> current, Function<MappedColumn, Optional<SourceColumn>> successor) {
        for (MappedColumn old : current) {
            successor
                    .apply(old)
                    .filter(column -> !pairs.containsValue(column))
                    .ifPresent(column -> pairs.putIfAbsent(old, column));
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

    /** The new list's own columns that are not known to be one of the old one's. */
    List<SourceColumn> unfamiliar() {
        return columns.stream()
                .filter(column -> column.role() == SourceColumn.Role.DATA)
                .filter(column -> pairs.entrySet().stream()
                        .noneMatch(pair -> pair.getValue().equals(column) && isSure(pair.getKey(), column)))
                .filter(column -> isPositional(column.name()) || !wasKnown(column.name()))
                .toList();
    }

    /** Whether the new list is known to have a column in place of the one with this internal name. */
    boolean continues(String name) {
        return pairs.entrySet().stream()
                .filter(pair -> pair.getKey().sourceName().equals(name))
                .map(pair -> isSure(pair.getKey(), pair.getValue()))
                .findFirst()
                .orElseGet(() -> !isPositional(name)
                        && named(name)
                                .filter(column -> !pairs.containsValue(column))
                                .isPresent());
    }

    /** The pairs that share only a name, although a title shows that the name now means another column. */
    Map<MappedColumn, SourceColumn> crossed() {
        Map<MappedColumn, SourceColumn> crossed = new LinkedHashMap<>(pairs);
        crossed.entrySet()
                .removeIf(pair -> sameTitle(pair.getKey(), pair.getValue())
                        || (titled(pair.getKey()).isEmpty() && !wasHeld(pair.getValue())));
        return crossed;
    }

    private boolean wasKnown(String name) {
        return mapping.withheld().sources().contains(name)
                || mapping.columns().stream().anyMatch(old -> old.sourceName().equals(name));
    }

    private boolean wasHeld(SourceColumn column) {
        return mapping.withheld().holding().columns().stream()
                .anyMatch(held -> held.title().equalsIgnoreCase(column.title()));
    }

    private static boolean isSure(MappedColumn old, SourceColumn column) {
        return sameTitle(old, column) || !isPositional(column.name());
    }

    private static boolean sameTitle(MappedColumn old, SourceColumn column) {
        return column.title().equalsIgnoreCase(old.title());
    }

    private Optional<SourceColumn> titled(MappedColumn old) {
        List<SourceColumn> titled = columns.stream()
                .filter(column -> column.role() == SourceColumn.Role.DATA && sameTitle(old, column))
                .toList();
        return titled.size() == 1 ? Optional.of(titled.get(0)) : Optional.empty();
    }

    private Optional<SourceColumn> named(String name) {
        return columns.stream().filter(column -> column.name().equals(name)).findFirst();
    }
}
