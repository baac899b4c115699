package io.spsync.engine.reporting;

import io.spsync.core.destination.Destination;
import io.spsync.core.destination.StoredTable;
import io.spsync.engine.Frozen;
import io.spsync.engine.state.ListState;
import io.spsync.engine.state.MappedColumn;
import io.spsync.engine.state.Mapping;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Finds what a list's copy still holds and no longer updates. */
public final class FrozenParts {
    private FrozenParts() {}

    public static List<Frozen> of(Destination destination, ListState list) {
        return of(destination, list.mapping(), list.history().kept());
    }

    /**
     * What its user has dropped is left out.
     *
     * @param historyKept whether the list's versions are still copied
     */
    public static List<Frozen> of(Destination destination, Mapping mapping, boolean historyKept) {
        List<Frozen> frozen = new ArrayList<>();
        for (MappedColumn old : mapping.columns()) {
            if (old.status() != MappedColumn.Status.RETIRED) {
                continue;
            }
            Optional<MappedColumn> successor = Successors.of(mapping, old);
            for (int i = 0; i < old.names().size(); i++) {
                int part = i;
                String name = old.names().get(part);
                String replacement = successor
                        .map(current -> Successors.nameIn(current, old, part))
                        .orElse(null);
                frozen.add(
                        old.type().multiple()
                                ? new Frozen(name, null, replacement)
                                : new Frozen(mapping.table(), name, replacement));
            }
        }
        mapping.formerTables().forEach(table -> frozen.add(new Frozen(table, null, mapping.table())));
        mapping.features()
                .formerHistories()
                .forEach(table ->
                        frozen.add(new Frozen(table, null, mapping.features().history())));
        if (mapping.features().history() != null && !historyKept) {
            frozen.add(new Frozen(mapping.features().history(), null, null));
        }
        Map<String, Optional<StoredTable>> tables = new HashMap<>();
        return frozen.stream()
                .filter(each -> tables.computeIfAbsent(each.table(), destination::describe)
                        .filter(stored ->
                                each.column() == null || stored.columns().contains(each.column()))
                        .isPresent())
                .toList();
    }
}
