package io.spsync.engine.schema;

import io.spsync.core.source.SourceColumn;
import io.spsync.engine.ListSettings;
import io.spsync.engine.select.SelectedList;
import io.spsync.engine.state.Admitted;
import io.spsync.engine.state.ListState;
import io.spsync.engine.state.MappedColumn;
import io.spsync.engine.state.Mapping;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Tells, for one run, which columns {@code new_columns: hold} lets through. A list of its own knows them by id, so one that
 * is deleted and made again is new. A combined table knows them by internal name, as it matches them. Safe for many threads.
 */
public record ColumnHolds(Admitted admitted, List<ListState> states) {
    static boolean isOn(SelectedList list) {
        return list.settings().newColumns() == ListSettings.NewColumns.HOLD;
    }

    /** Tests whether a column passes without being named in the config. */
    Predicate<SourceColumn> passes(SelectedList list, Mapping before) {
        if (!isOn(list)) {
            return column -> true;
        }
        Admitted.Gate gate = gate(list, before);
        Set<String> copied = copiedKeys(list, before).collect(Collectors.toSet());
        return column -> !isOwn(column)
                || gate.admits(key(list, column))
                || copied.contains(key(list, column))
                || (!gate.recorded() && knew(before, column.name()));
    }

    /** In a table's first run, notes a list's columns, whether or not this run copies that list. */
    void survey(SelectedList list, Mapping before, List<SourceColumn> schema) {
        if (isOn(list) && gate(list, before).open()) {
            admitted.add(scope(list), schema.stream().filter(ColumnHolds::isOwn).map(column -> key(list, column)));
        }
    }

    /** Stores what has passed. */
    void save(SelectedList list, Mapping before, Plan plan) {
        if (isOn(list)) {
            Stream<String> passed = plan.schema().stream()
                    .filter(ColumnHolds::isOwn)
                    .filter(passes(list, before))
                    .map(column -> key(list, column));
            admitted.add(
                    scope(list),
                    Stream.of(gate(list, before).keys().stream(), passed, copiedKeys(list, plan.mapping()))
                            .flatMap(keys -> keys));
            admitted.save();
        }
    }

    private Admitted.Gate gate(SelectedList list, Mapping before) {
        return admitted.gate(scope(list), () -> {
            List<Mapping> mappings = list.combined()
                    ? states.stream()
                            .map(ListState::mapping)
                            .filter(mapping -> mapping.isIn(list.owner()))
                            .toList()
                    : Stream.of(before)
                            .filter(mapping -> !mapping.columns().isEmpty()
                                    || !mapping.withheld().sources().isEmpty())
                            .toList();
            return mappings.isEmpty()
                    ? Optional.empty()
                    : Optional.of(mappings.stream()
                            .flatMap(mapping -> copiedKeys(list, mapping))
                            .collect(Collectors.toSet()));
        });
    }

    /** Whether the last run saw a column of that name. It matters when the hold has just been turned on. */
    private static boolean knew(Mapping before, String name) {
        return !before.withheld().holding().holds(name)
                && (before.withheld().sources().contains(name)
                        || before.columns().stream()
                                .anyMatch(column -> column.status() == MappedColumn.Status.COPIED
                                        && column.sourceName().equals(name)));
    }

    private static Stream<String> copiedKeys(SelectedList list, Mapping mapping) {
        return mapping.columns().stream()
                .map(column ->
                        list.combined() ? column.sourceName() : column.id().toString());
    }

    /** Built-in columns are copied only on request anyway. */
    private static boolean isOwn(SourceColumn column) {
        return column.role() != SourceColumn.Role.BUILT_IN && column.role() != SourceColumn.Role.COVERED;
    }

    private static String key(SelectedList list, SourceColumn column) {
        return list.combined() ? column.name() : column.id().toString();
    }

    private static String scope(SelectedList list) {
        return list.combined() ? TableExclusions.scope(list.tableStem()) : list.scope();
    }
}
