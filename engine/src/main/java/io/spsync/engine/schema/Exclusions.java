package io.spsync.engine.schema;

import io.spsync.core.source.Site;
import io.spsync.core.source.SourceColumn;
import io.spsync.core.source.SourceList;
import io.spsync.engine.ListSettings;
import io.spsync.engine.Replication;
import io.spsync.engine.select.ExclusionWord;
import io.spsync.engine.select.SelectedList;
import io.spsync.engine.select.SiteLists;
import io.spsync.engine.select.SourceCache;
import io.spsync.engine.state.Admitted;
import io.spsync.engine.state.FormerLists;
import io.spsync.engine.state.Holding;
import io.spsync.engine.state.ListState;
import io.spsync.engine.state.MappedColumn;
import io.spsync.engine.state.Mapping;
import io.spsync.engine.state.MatchedWords;
import io.spsync.engine.state.Withheld;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What one run knows of the replication's exclusions, across its lists. Safe for many threads. */
public final class Exclusions {
    private final Replication replication;
    private final SourceCache cache;
    private final List<ListState> states;
    private final MatchedWords columnWords;
    private final ColumnHolds holds;
    private final List<SiteLists> sites;
    private final FormerLists formerLists;
    private final Map<String, Boolean> matchesInCopy = new ConcurrentHashMap<>();
    private final TableExclusions tables;
    private final List<String> wordsOfUnfoundLists;
    private final Map<UUID, List<SiteLists>> sitesByCollection;
    private final Map<String, List<ListState>> statesByCollection;

    public Exclusions(
            Replication replication,
            SourceCache cache,
            List<SiteLists> sites,
            List<ListState> states,
            MatchedWords columnWords,
            Admitted admittedColumns) {
        this.holds = new ColumnHolds(admittedColumns, states);
        this.replication = replication;
        this.cache = cache;
        this.states = states;
        this.sites = sites;
        this.formerLists = new FormerLists(states);
        this.columnWords = columnWords;
        this.wordsOfUnfoundLists = wordsOfUnfoundLists(replication, sites);
        this.sitesByCollection =
                sites.stream().collect(Collectors.groupingBy(site -> site.site().collectionId()));
        this.statesByCollection = states.stream()
                .collect(Collectors.groupingBy(
                        state -> Site.collectionOf(state.identity().siteId())));
        this.tables = new TableExclusions(columnWords, states);
        sites.stream()
                .flatMap(site -> site.selectedLists().stream())
                .filter(SelectedList::combined)
                .forEach(tables::add);
    }

    public ColumnHolds holds() {
        return holds;
    }

    public TableExclusions tables() {
        return tables;
    }

    /** Stores what the words have matched. */
    public void save() {
        columnWords.save();
    }

    /** The same, and forgets the words that the list's config no longer has. */
    public void save(SelectedList selected, Mapping before) {
        List<String> words = new GuardedWords(selected.settings()).all();
        if (words.isEmpty() && before.withheld().equals(Withheld.NOTHING)) {
            columnWords.save();
        } else {
            columnWords.keepOnly(scope(selected.list()), words);
            if (selected.combined()) {
                columnWords.keepOnly(TableExclusions.scope(selected.tableStem()), words);
            }
        }
    }

    /** Whether the config leaves out or masks any column, so that a run may erase values. */
    public boolean mayErase() {
        return replication
                        .allSettings()
                        .anyMatch(settings -> !new GuardedWords(settings).isEmpty()
                                || !settings.includeColumns().isEmpty()
                                || Objects.equals(settings.managedMetadata(), false))
                || states.stream()
                        .anyMatch(state -> !state.mapping().withheld().equals(Withheld.NOTHING)
                                || !state.mapping().matched().isEmpty());
    }

    /** Whether the word of an exclusion or a mask has ever matched a column of any list, or matches one in the copy. */
    public boolean hasMatched(String word) {
        return columnWords.anywhere(word) || matchesInCopy.computeIfAbsent(word, this::matchesInCopy);
    }

    private boolean matchesInCopy(String word) {
        ExclusionWord exclusion = new ExclusionWord(word);
        return states.stream()
                        .flatMap(state -> state.mapping().columns().stream())
                        .anyMatch(column -> exclusion.matches(
                                column.sourceName(), column.title(), column.id().toString()))
                || states.stream()
                        .anyMatch(state -> !state.mapping()
                                .matched()
                                .getOrDefault(word, List.of())
                                .isEmpty());
    }

    /** Matches the config's words against the columns of the list, and of those that it looks up. Returns all of them. */
    public List<SourceColumn> survey(SelectedList selected) {
        TargetList own = targetList(selected.list().site(), selected.list().id());
        List<SourceColumn> schema =
                cache.columnsNow(selected.list(), own.mapping().inferredById(), false);
        filter(selected.list(), selected.settings(), own.mapping(), schema);
        List<SourceColumn> all = new ArrayList<>(schema);
        schema.stream()
                .flatMap(column -> Stream.ofNullable(column.lookup()))
                .map(lookup -> targetList(selected.list().site(), lookup.listId()))
                .filter(other -> other.selected() == null)
                .distinct()
                .forEach(other -> columns(other).ifPresent(columns -> {
                    filter(other.list(), other.settings(), other.mapping(), columns);
                    all.addAll(columns);
                }));
        return all;
    }

    /** Has the next plan read the columns of the lists that these columns look up. */
    public void forgetTargets(SelectedList selected, List<SourceColumn> columns) {
        columns.stream()
                .flatMap(column -> Stream.ofNullable(column.lookup()))
                .forEach(lookup -> cache.forgetDefinitions(
                        targetList(selected.list().site(), lookup.listId()).list()));
    }

    ColumnFilter filter(SourceList list, ListSettings settings, Mapping before, List<SourceColumn> schema) {
        ColumnFilter filter = new ColumnFilter(
                settings,
                before,
                schema,
                new GuardedWords(settings).isEmpty() ? Map.of() : remembered(list, before, schema),
                onceHeld(list, settings));
        remade(list, before, schema).remember(filter.guarded());
        return filter;
    }

    /** What the words have matched in the list, and those of its columns that have taken the place of such a one. */
    Map<String, List<String>> remembered(SourceList list, Mapping before, List<SourceColumn> schema) {
        return remade(list, before, schema).addedTo(remembered(list));
    }

    private RemadeColumns remade(SourceList list, Mapping before, List<SourceColumn> schema) {
        return new RemadeColumns(
                columnWords, scope(list), tables.scopeOf(list).orElse(null), tables.members(list), before, schema);
    }

    /** A combined table matches columns by internal name, so a name that is excluded in one of its lists is so in all. */
    Map<String, List<String>> remembered(SourceList list) {
        Map<String, List<String>> own = columnWords.in(scope(list));
        return tables.scopeOf(list)
                .map(table -> MatchedWords.merged(own, columnWords.in(table)))
                .orElse(own);
    }

    /** The internal names of the list's columns that were ever held. They matter only beside {@code add_columns}. */
    Set<String> onceHeld(SourceList list, ListSettings settings) {
        return settings.addColumns().isEmpty() ? Set.of() : holds.admitted().onceHeld(holdScope(list));
    }

    /** Stores what has passed a hold, and what waits. It must come before the plan's mapping is stored. */
    public void saveHolds(SelectedList selected, Mapping before, Plan plan) {
        holds.admitted()
                .noteHeld(
                        holdScope(selected.list()),
                        plan.mapping().withheld().holding().columns().stream()
                                .map(Holding.Named::name)
                                .toList());
        holds.save(selected, before, plan);
    }

    private String holdScope(SourceList list) {
        return tables.scopeOf(list).orElseGet(() -> scope(list));
    }

    /**
     * A list that a lookup points at, copied or not.
     *
     * @param selected null unless the config copies it
     * @param settings those of its own, or else only the exclusions and masks that hold for every list
     * @param excluded whether {@code exclude_lists} leaves it out
     */
    record TargetList(
            SourceList list,
            @Nullable SelectedList selected,
            ListSettings settings,
            Mapping mapping,
            boolean excluded) {}

    /** The rules of an adopted list hold for the texts that lookups took from the list that it replaced. */
    TargetList targetList(Site from, UUID listId) {
        TargetList own = listNear(from, listId);
        return formerLists
                .successor(from.id(), listId)
                .filter(successor -> own.selected() == null)
                .map(successor ->
                        listNear(siteWithId(successor.siteId()).orElse(from), UUID.fromString(successor.listId())))
                .orElse(own);
    }

    /** Whether a stored lookup's ids are those of another list than the one that this column points into. */
    public boolean isRepointed(SelectedList selected, Mapping before, MappedColumn lookup, SourceColumn column) {
        SourceColumn.LookupTarget target = column.lookup();
        return target != null
                && !lookup.shows(target.listId(), target.column())
                && LookupRecipe.pointsElsewhere(
                        before,
                        lookup,
                        target.listId(),
                        statesByCollection.getOrDefault(
                                selected.list().site().collectionId().toString(), List.of()));
    }

    private Optional<Site> siteWithId(String id) {
        return sites.stream()
                .filter(site -> site.origin().siteId().equals(id))
                .map(SiteLists::site)
                .findFirst();
    }

    /** A lookup stays within its site collection, and most often within its site. */
    private TargetList listNear(Site from, UUID listId) {
        List<SiteLists> near = sitesByCollection.getOrDefault(from.collectionId(), List.of()).stream()
                .sorted(Comparator.comparing(site -> !site.site().id().equals(from.id())))
                .toList();
        boolean excluded = near.stream().anyMatch(site -> site.excludes(listId));
        Optional<SelectedList> selected = near.stream()
                .flatMap(site -> site.selectedLists().stream())
                .filter(each -> each.list().id().equals(listId))
                .findFirst();
        SourceList list = selected.map(SelectedList::list)
                .orElseGet(() ->
                        new SourceList(from, listId, listId.toString(), listId.toString(), "", "", "", false, true));
        Mapping mapping = statesByCollection.getOrDefault(from.collectionId().toString(), List.of()).stream()
                .filter(state -> state.identity().listId().equals(listId.toString()))
                .min(Comparator.comparing(state ->
                        !Site.isSame(state.identity().siteId(), list.site().id())))
                .map(state -> state.mapping())
                .orElse(Mapping.empty("", ""));
        return new TargetList(
                list,
                selected.orElse(null),
                selected.map(SelectedList::settings).orElseGet(() -> guards(replication.defaults())),
                mapping,
                excluded && selected.isEmpty());
    }

    /** Whether {@code new_lists: hold} keeps out a list that a lookup of this site points at. */
    boolean holdsList(Site from, UUID listId) {
        return sitesByCollection.getOrDefault(from.collectionId(), List.of()).stream()
                .anyMatch(site -> site.holds(listId, site.site().id().equals(from.id())));
    }

    /** Empty when this sign-in may not read them. */
    Optional<List<SourceColumn>> columns(TargetList other) {
        return cache.definitions(other.list(), other.mapping().inferredById());
    }

    /** The words written for lists that this run could not find, any of which may be a lookup's target. */
    List<String> wordsOfUnfoundLists() {
        return wordsOfUnfoundLists;
    }

    private static List<String> wordsOfUnfoundLists(Replication replication, List<SiteLists> sites) {
        Set<List<String>> found = sites.stream()
                .flatMap(site -> site.selectedLists().stream())
                .map(selected -> new GuardedWords(selected.own()).all())
                .collect(Collectors.toSet());
        return replication.sites().stream()
                .flatMap(site -> site.lists().stream())
                .map(list -> new GuardedWords(list.settings()).all())
                .filter(words -> !found.contains(words))
                .flatMap(List::stream)
                .toList();
    }

    static ListSettings guards(ListSettings settings) {
        return ListSettings.builder()
                .excludeColumns(settings.excludeColumns())
                .maskColumns(settings.maskColumns())
                .build();
    }

    static ListSettings excluding(Collection<String> words) {
        return new ListSettings(null, List.of(), List.copyOf(words), Map.of(), null, null);
    }

    static String scope(SourceList list) {
        return MatchedWords.scope(list.site().id(), list.id().toString());
    }
}
