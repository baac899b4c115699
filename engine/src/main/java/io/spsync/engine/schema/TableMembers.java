package io.spsync.engine.schema;

import io.spsync.engine.state.ListState;
import io.spsync.engine.state.MappedColumn;
import io.spsync.engine.state.Mapping;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What the stored mappings of a combined table's lists say about its columns. Safe for many threads. */
final class TableMembers {
    static final TableMembers NONE = new TableMembers(List.of());

    private final List<Mapping> mappings;
    private final Map<String, Set<String>> byWord = new ConcurrentHashMap<>();
    private final Set<String> erased = new HashSet<>();

    private TableMembers(List<Mapping> mappings) {
        this.mappings = mappings;
        columns()
                .filter(column -> column.status() == MappedColumn.Status.ERASED)
                .forEach(column -> erased.add(column.sourceName()));
        columns().filter(MappedColumn::holdsValues).forEach(column -> erased.remove(column.sourceName()));
    }

    /** @param owner the key of the combined table */
    static TableMembers of(String owner, List<ListState> states) {
        return new TableMembers(states.stream()
                .map(ListState::mapping)
                .filter(mapping -> mapping.isIn(owner))
                .toList());
    }

    /** The internal names that a word of {@code include_columns} stands for in any of the lists. */
    Set<String> meanings(String word) {
        return byWord.computeIfAbsent(
                word,
                unused -> Stream.concat(
                                mappings.stream()
                                        .flatMap(mapping -> mapping.matched().getOrDefault(word, List.of()).stream()),
                                columns()
                                        .filter(column -> Stream.of(
                                                        column.sourceName(),
                                                        column.title(),
                                                        column.id().toString())
                                                .anyMatch(word::equalsIgnoreCase))
                                        .map(MappedColumn::sourceName))
                        .collect(Collectors.toSet()));
    }

    /** Whether {@code include_columns} leaves the column out. It never does while one of its words may be a typo. */
    boolean omits(List<String> included, String sourceName) {
        return !included.isEmpty()
                && included.stream()
                        .map(this::meanings)
                        .noneMatch(names -> names.isEmpty() || names.contains(sourceName));
    }

    /** Whether the column was erased from every list that had values in it. */
    boolean isErased(String sourceName) {
        return erased.contains(sourceName);
    }

    /** Whether any of the lists has values of a column with this internal name and title. */
    boolean hasCopied(String sourceName, String title) {
        return columns()
                .anyMatch(column -> column.holdsValues()
                        && column.sourceName().equals(sourceName)
                        && column.title().equals(title));
    }

    private Stream<MappedColumn> columns() {
        return mappings.stream().flatMap(mapping -> mapping.columns().stream());
    }
}
