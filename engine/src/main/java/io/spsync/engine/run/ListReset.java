package io.spsync.engine.run;

import io.spsync.core.SyncException;
import io.spsync.core.destination.Batch;
import io.spsync.core.destination.StateChange;
import io.spsync.engine.Event;
import io.spsync.engine.catalog.StoredCatalog;
import io.spsync.engine.people.UnusedPeople;
import io.spsync.engine.repair.ResetRemnants;
import io.spsync.engine.reporting.ReportingView;
import io.spsync.engine.select.SiteUrls;
import io.spsync.engine.state.CheckTimes;
import io.spsync.engine.state.ListKey;
import io.spsync.engine.state.ListState;
import io.spsync.engine.state.Mapping;
import io.spsync.engine.state.MatchedWords;
import io.spsync.engine.state.Membership;
import io.spsync.engine.state.Presentation;
import io.spsync.engine.state.SharedSchema;
import io.spsync.engine.state.Stored;
import io.spsync.engine.sync.CopyContext;
import io.spsync.engine.sync.Issues;
import io.spsync.engine.sync.Retries;
import io.spsync.engine.sync.StoredList;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Removes lists from the copy, with their state. Safe to repeat if it was stopped. */
public final class ListReset {
    private final CopyContext copy;
    private final List<ListState> lists;
    private final Mapping first;
    private final @Nullable Stored<SharedSchema> shared;

    /** Whether no list is left in the tables, which are then dropped. */
    private final boolean whole;

    /**
     * @param lists one list, or some of one combined table's
     * @param all the replication's
     */
    private ListReset(CopyContext copy, List<ListState> lists, List<ListState> all) {
        this.copy = copy;
        this.lists = lists;
        this.first = lists.get(0).mapping();
        Membership member = first.membership();
        this.shared = member == null ? null : copy.store().shared(member.owner(), first);
        this.whole = member == null
                || all.stream()
                                .filter(state -> state.mapping().isIn(member.owner()))
                                .count()
                        == lists.size();
    }

    /** @param site its address or id; null if only one site has the list */
    public static ListReset of(CopyContext copy, String list, @Nullable String site, boolean allSites) {
        List<ListState> all = copy.lists();
        List<ListState> states = site == null || allSites
                ? all
                : all.stream()
                        .filter(state -> state.identity().siteId().equalsIgnoreCase(site.strip())
                                || SiteUrls.comparable(state.identity().siteUrl())
                                        .equals(SiteUrls.comparable(site)))
                        .toList();
        List<ListState> byTable = states.stream()
                .filter(state -> state.mapping().table().equalsIgnoreCase(list))
                .toList();
        List<ListState> matches = byTable.isEmpty()
                ? states.stream().filter(state -> state.answersTo(list)).toList()
                : byTable;
        if (matches.stream().map(state -> state.mapping().table()).distinct().count() == 1) {
            String table = matches.get(0).mapping().table();
            List<ListState> members = all.stream()
                    .filter(state -> state.mapping().table().equals(table))
                    .toList();
            if (site == null && members.size() > 1) {
                throw SyncException.config(
                        "The table " + table + " holds the lists of " + members.size() + " sites.",
                        "Name one of them with --site URL, or pass --all-sites to drop the whole table.");
            }
            if (matches.size() > 1 && !allSites) {
                throw SyncException.config(
                        "More than one site was copied from " + site + " to " + table + ".",
                        "Name it by its id: "
                                + matches.stream()
                                        .map(state -> state.identity().siteId() + " (last checked "
                                                + Objects.toString(CheckTimes.instant(state.lastCurrent()), "never")
                                                + ")")
                                        .collect(Collectors.joining(" or "))
                                + ".");
            }
            return new ListReset(copy, allSites ? members : matches, all);
        }
        List<ListState> offered = matches.isEmpty() ? states : matches;
        throw SyncException.config(
                "The replication '" + copy.replication() + "' has " + (matches.isEmpty() ? "no" : "more than one")
                        + " list '"
                        + list + "'" + (site == null || allSites ? "" : " of " + site) + " in "
                        + copy.destination().location() + ".",
                offered.isEmpty()
                        ? (all.isEmpty()
                                ? "Check the config's name and destination."
                                : "Check the site's address with `spsync status`.")
                        : "Name it by its table: "
                                + offered.stream()
                                        .map(state -> state.mapping().table())
                                        .distinct()
                                        .collect(Collectors.joining(", "))
                                + ".");
    }

    /** The tables and the view that it drops; none if other sites' rows stay in them. */
    public List<String> dropped() {
        return whole
                ? Stream.concat(tables(first).stream(), view(lists.get(0)).stream())
                        .toList()
                : List.of();
    }

    public void run() {
        ResetRemnants remnants = new ResetRemnants(copy.destination());
        Retries.run(copy.time(), () -> remnants.owe(whole ? List.of() : first.tables()));
        Retries.run(copy.time(), () -> new StoredCatalog(copy.destination(), copy.replication()).remove(lists));
        for (int i = 0; i < lists.size(); i++) {
            ListState list = lists.get(i);
            boolean last = i == lists.size() - 1;
            copy.locked(copy.key(list), "list '" + list.identity().title() + "'", locked -> remove(locked, last));
        }
        // The list is reset even if a reader is in the way of this, which the next run then tries again.
        remnants.clear();
    }

    private void remove(StoredList list, boolean last) {
        ListKey key = list.key();
        ListState state = list.state();
        recordEvent(list);
        Mapping mapping = state.mapping();
        keepExclusions(state);
        boolean drops = whole && last;
        if (drops) {
            view(state)
                    .ifPresent(view -> Retries.run(
                            copy.time(),
                            () -> copy.destination().views().orElseThrow().drop(view)));
            tables(mapping)
                    .forEach(table ->
                            Retries.run(copy.time(), () -> copy.destination().drop(table)));
        } else if (!whole) {
            mapping.tables()
                    .forEach(
                            table -> Retries.run(copy.time(), () -> list.items().clear(table)));
        }
        copy.store().commit(UnusedPeople.keepOnly(copy.store(), key, Set.of()));
        if (last) {
            UnusedPeople.remove(copy.destination());
        }

        // The list's own record goes before its claims: without transactions, a claim may outlive it but not the
        // reverse.
        List<StateChange> removals = new ArrayList<>();
        Stream.of(key.people(), key.folders(), key.embeddings(), key.state())
                .flatMap(prefix -> copy.destination().state(prefix).stream())
                .forEach(record -> removals.add(record.removal()));
        if (drops) {
            Stream.ofNullable(shared).filter(Stored::exists).forEach(schema -> removals.add(schema.removal()));
            copy.store().claims().stream()
                    .filter(claim -> claim.value().owner().equals(shared == null ? key.path() : shared.key()))
                    .forEach(claim -> removals.add(claim.removal()));
        }
        boolean mayHaveIssues = shared == null || state.contents().issuesGeneration() != 0;
        copy.destination()
                .commit(new Batch(
                        mayHaveIssues
                                ? Issues.deleteAll(copy.destination(), mapping, mapping.issueTables())
                                : List.of(),
                        removals));
    }

    /** The event is stored before anything is removed. A reset that is repeated after a stop adds none. */
    private void recordEvent(StoredList list) {
        if (!list.state().isNew()) {
            String detail =
                    whole ? "The list's tables and state are dropped." : "The site's rows and state are removed.";
            list.state().events().addOnce(list.event(Event.Kind.RESET, detail));
            list.save();
            list.flushEvents();
        }
    }

    /** Format 1 kept what exclusions had matched in the list's own state, which is about to go. */
    private void keepExclusions(ListState state) {
        Map<String, List<String>> matched = new TreeMap<>(state.mapping().matched());
        matched.values()
                .removeIf(names -> state.mapping().columns().stream()
                        .anyMatch(column -> column.holdsValues() && names.contains(column.sourceName())));
        MatchedWords words = MatchedWords.ofColumns(copy.destination(), copy.replication());
        words.add(state.identity().scope(), matched);
        words.save();
    }

    private List<String> tables(Mapping mapping) {
        return Stream.concat(
                        mapping.tables().stream(),
                        shared == null ? Stream.empty() : shared.value().made().keySet().stream())
                .distinct()
                .toList();
    }

    private Optional<String> view(ListState state) {
        Presentation shown =
                shared == null ? state.presentation() : shared.value().presentation();
        Mapping names = shared == null ? state.mapping() : shared.value().names();
        return shown.viewColumns().isEmpty()
                ? Optional.empty()
                : copy.destination()
                        .describe(names.view())
                        .filter(stored -> ReportingView.isOurs(shown, names, stored))
                        .map(stored -> names.view());
    }
}
