package io.spsync.engine.schema;

import io.spsync.core.source.SourceColumn;
import io.spsync.core.source.SourceList;
import io.spsync.engine.select.SelectedList;
import io.spsync.engine.state.ListState;
import io.spsync.engine.state.Mapping;
import io.spsync.engine.state.MatchedWords;
import io.spsync.engine.state.SiteOrigin;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** What one run knows of the exclusions of combined tables, which hold for all their lists. Safe for many threads. */
public final class TableExclusions {
    private final MatchedWords columnWords;
    private final List<ListState> states;
    private final Map<String, TableMembers> members = new ConcurrentHashMap<>();
    /** The scope of each combined list's table, by the list's own scope. */
    private final Map<String, String> tableScopes = new ConcurrentHashMap<>();

    private final Map<String, SelectedList> selectedByScope = new ConcurrentHashMap<>();

    TableExclusions(MatchedWords columnWords, List<ListState> states) {
        this.columnWords = columnWords;
        this.states = states;
        states.stream()
                .filter(state -> SiteOrigin.of(state).inGroup())
                .map(ListState::identity)
                .forEach(list -> tableScopes.put(list.scope(), scope(list.tableStem())));
    }

    /** That of the list's combined table, if it is in one. */
    Optional<String> scopeOf(SourceList list) {
        return Optional.ofNullable(tableScopes.get(Exclusions.scope(list)));
    }

    /** Whether the word has matched a column in any site of the list's combined table. */
    public boolean hasMatched(SelectedList selected, String word) {
        return columnWords.in(scope(selected.tableStem())).containsKey(MatchedWords.normal(word));
    }

    /** Tests an internal name: whether no site of the list's combined table may have values of that column. */
    public Predicate<String> leftOut(SelectedList selected) {
        Set<String> excluded = selected.settings().excludeColumns().stream()
                .flatMap(word ->
                        columnWords
                                .in(scope(selected.tableStem()))
                                .getOrDefault(MatchedWords.normal(word), List.of())
                                .stream())
                .collect(Collectors.toSet());
        return name -> excluded.contains(name) || members(selected).isErased(name);
    }

    /** The lists of the same combined table, as they were stored when the run began. */
    TableMembers members(SelectedList selected) {
        return selected.combined()
                ? members.computeIfAbsent(selected.owner(), owner -> TableMembers.of(owner, states))
                : TableMembers.NONE;
    }

    /** The same for a list that the run copies, and none for another. */
    TableMembers members(SourceList list) {
        SelectedList selected = selectedByScope.get(Exclusions.scope(list));
        return selected == null ? TableMembers.NONE : members(selected);
    }

    /** Matches a combined table's words against the columns that were copied from any of its lists. */
    public void matchStored(SelectedList selected, List<ListState> lists) {
        List<SourceColumn> columns = lists.stream()
                .flatMap(state -> state.mapping().columns().stream())
                .map(column -> ColumnFilter.undefined(column.id(), column.sourceName(), column.title()))
                .distinct()
                .toList();
        ColumnFilter filter =
                new ColumnFilter(Exclusions.guards(selected.settings()), Mapping.empty("", ""), columns, Map.of());
        columnWords.add(scope(selected.tableStem()), filter.guarded());
    }

    /** Lets what a word matches in this list count for its whole table, even if the list is another shard's. */
    void add(SelectedList selected) {
        tableScopes.put(Exclusions.scope(selected.list()), scope(selected.tableStem()));
        selectedByScope.put(Exclusions.scope(selected.list()), selected);
    }

    static String scope(String tableStem) {
        return MatchedWords.scope("table " + tableStem);
    }
}
