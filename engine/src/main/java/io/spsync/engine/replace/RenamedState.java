package io.spsync.engine.replace;

import io.spsync.engine.state.ListState;
import io.spsync.engine.state.Mapping;
import io.spsync.engine.state.Membership;
import io.spsync.engine.state.NameChanges;
import io.spsync.engine.state.Presentation;
import io.spsync.engine.state.SharedSchema;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Puts the new names wherever the state has the old ones. */
record RenamedState(NameChanges changes) {
    void apply(ListState state) {
        Mapping before = state.mapping();
        state.adopt(of(before));
        state.contents().filledOnly(all(state.contents().filledTables()));
        state.presentation().viewShows(viewColumns(state.presentation(), before));
        state.presentation().followTables(changes::of);
        state.presentation().oweAll();
    }

    SharedSchema of(SharedSchema schema) {
        Map<String, List<String>> made = rekeyed(schema.made(), columns -> columns);
        schema.names()
                .tableAndHistory()
                .forEach(table -> made.computeIfPresent(table, (unused, columns) -> all(columns)));
        return schema.with(
                        of(schema.names()),
                        rekeyed(schema.rowIds(), changes::of),
                        rekeyed(schema.describers(), list -> list))
                .withMade(made, schema.generation())
                .withView(viewColumns(schema.presentation(), schema.names()), "");
    }

    private Mapping of(Mapping mapping) {
        Mapping renamed = mapping.with(mapping.columns().stream()
                        .map(column -> column.withNames(all(column.names())))
                        .toList())
                .withDisplayNames(rekeyed(mapping.displayNames(), changes::of));
        Membership member = mapping.membership();
        if (member == null) {
            return renamed;
        }
        Map<String, Membership.RowId> rowIds = new TreeMap<>();
        member.rowIds()
                .forEach((name, rowId) -> rowIds.put(
                        changes.of(name),
                        changes.columns().containsKey(name)
                                ? new Membership.RowId(
                                        changes.of(rowId.column()), rowId.targetList(), rowId.targetSource())
                                : rowId));
        return renamed.with(new Membership(member.owner(), member.sourceId(), member.generation(), rowIds));
    }

    /** Both the old names and the new, by which the view is known for ours until it is written again. */
    private List<String> viewColumns(Presentation shown, Mapping before) {
        List<String> columns = shown.viewColumns();
        return columns.isEmpty()
                ? columns
                : Stream.of(
                                columns,
                                all(columns),
                                List.copyOf(before.displayNames().values()))
                        .flatMap(List::stream)
                        .distinct()
                        .toList();
    }

    private List<String> all(List<String> names) {
        return names.stream().map(changes::of).toList();
    }

    private <V> Map<String, V> rekeyed(Map<String, V> byName, UnaryOperator<V> values) {
        Map<String, V> renamed = new TreeMap<>();
        byName.forEach((name, value) -> renamed.put(changes.of(name), values.apply(value)));
        return renamed;
    }
}
