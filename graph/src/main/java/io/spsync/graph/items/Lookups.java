package io.spsync.graph.items;

import static java.util.Objects.requireNonNull;

import io.spsync.core.source.ReadPlan;
import io.spsync.core.source.SourceColumn;
import io.spsync.core.source.Value;
import io.spsync.graph.http.GraphClient;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Gives a list's lookups their text, which Graph leaves out of items and never reports a change of. */
final class Lookups implements AutoCloseable {
    private record Target(List<SourceColumn> columns, TargetTexts texts, OwnTexts fallback) {}

    private final List<SourceColumn> planned;
    private final Map<UUID, Target> targets = new LinkedHashMap<>();
    private final Map<UUID, ShownColumn> shownByLookup = new HashMap<>();
    private final Map<UUID, String> cursors = new HashMap<>();

    Lookups(
            GraphClient client,
            ReadPlan plan,
            Interpreter interpreter,
            boolean overLookupLimit,
            Consumer<String> warnings) {
        planned = plan.columns();
        Map<UUID, List<SourceColumn>> byTarget = new LinkedHashMap<>();
        for (SourceColumn column : planned) {
            if (column.hasLookupText()) {
                byTarget.computeIfAbsent(requireNonNull(column.lookup()).listId(), id -> new ArrayList<>())
                        .add(column);
            }
        }
        byTarget.forEach((listId, columns) -> {
            Map<String, ShownColumn> shown = new LinkedHashMap<>();
            for (SourceColumn column : columns) {
                SourceColumn.LookupTarget target = requireNonNull(column.lookup());
                shownByLookup.put(
                        column.id(),
                        shown.computeIfAbsent(target.column(), name -> new ShownColumn(target, interpreter)));
            }
            targets.put(
                    listId,
                    new Target(
                            columns,
                            new TargetTexts(client, plan.list().site(), listId, List.copyOf(shown.values())),
                            new OwnTexts(client, plan.list(), columns, this::shown, overLookupLimit, warnings)));
        });
    }

    static List<Value> elements(@Nullable Value value) {
        if (value == null) {
            return List.of();
        }
        return value instanceof Value.Many many ? many.elements() : List.of(value);
    }

    Lookups follow(Map<UUID, String> stored) {
        cursors.clear();
        targets.forEach((listId, target) ->
                target.texts().follow(stored.get(listId)).ifPresent(next -> cursors.put(listId, next)));
        return this;
    }

    void fill(List<RawItem> rows, boolean fullRead) {
        for (Target target : targets.values()) {
            int[] indexes = target.columns().stream().mapToInt(planned::indexOf).toArray();
            if (target.texts().readable()) {
                target.texts().need(idsIn(rows, indexes), fullRead);
            }
            for (int index : indexes) {
                SourceColumn column = planned.get(index);
                for (RawItem row : rows) {
                    row.values[index] = withText(column, row.values[index]);
                }
            }
        }
    }

    Map<UUID, String> cursors() {
        return Map.copyOf(cursors);
    }

    boolean touches(SourceColumn column) {
        return targetOf(column).texts().changed();
    }

    boolean showsItems(SourceColumn column) {
        return targetOf(column).texts().readable();
    }

    Optional<Value> current(SourceColumn column, int targetId) {
        Target target = targetOf(column);
        return target.texts().readable()
                ? target.texts().lookup(shown(column), targetId)
                : target.fallback().lookup(column, targetId);
    }

    @Override
    public void close() {
        for (Target target : targets.values()) {
            target.texts().close();
            target.fallback().close();
        }
    }

    private @Nullable Value withText(SourceColumn column, @Nullable Value value) {
        if (value instanceof Value.Many many) {
            return new Value.Many(many.elements().stream()
                    .map(element -> requireNonNull(withText(column, element)))
                    .toList());
        }
        if (value instanceof Value.Lookup lookup) {
            ShownColumn shown = shown(column);
            return current(column, lookup.id())
                    .orElseGet(() -> shown.lookup(lookup.id(), shown.entryOfText(lookup.text())));
        }
        return value;
    }

    private static Set<Integer> idsIn(List<RawItem> rows, int[] indexes) {
        Set<Integer> ids = new HashSet<>();
        for (RawItem row : rows) {
            for (int index : indexes) {
                for (Value value : elements(row.values[index])) {
                    if (value instanceof Value.Lookup lookup) {
                        ids.add(lookup.id());
                    }
                }
            }
        }
        return ids;
    }

    private Target targetOf(SourceColumn column) {
        return requireNonNull(targets.get(requireNonNull(column.lookup()).listId()));
    }

    private ShownColumn shown(SourceColumn column) {
        return requireNonNull(shownByLookup.get(column.id()));
    }
}
