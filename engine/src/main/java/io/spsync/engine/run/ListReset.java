package io.spsync.engine.run;

import io.spsync.core.Timekeeper;
import io.spsync.core.destination.Batch;
import io.spsync.core.destination.Destination;
import io.spsync.core.destination.StateChange;
import io.spsync.engine.Event;
import io.spsync.engine.catalog.StoredCatalog;
import io.spsync.engine.events.EventLog;
import io.spsync.engine.people.UnusedPeople;
import io.spsync.engine.repair.ResetRemnants;
import io.spsync.engine.reporting.ReportingView;
import io.spsync.engine.schema.ItemTable;
import io.spsync.engine.state.Claim;
import io.spsync.engine.state.ListKey;
import io.spsync.engine.state.ListState;
import io.spsync.engine.state.Mapping;
import io.spsync.engine.state.MatchedWords;
import io.spsync.engine.state.Membership;
import io.spsync.engine.state.Presentation;
import io.spsync.engine.state.SharedSchema;
import io.spsync.engine.state.StateFormat;
import io.spsync.engine.state.StateStore;
import io.spsync.engine.state.Stored;
import io.spsync.engine.sync.Issues;
import io.spsync.engine.sync.Retries;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Removes lists from the copy, with their state. Safe to repeat if it was stopped. */
public final class ListReset {
    private final Destination destination;
    private final String replication;
    private final Timekeeper time;
    private final StateStore store;
    private final EventLog events;
    private final List<ListState> lists;
    private final Mapping first;
    private final @Nullable Stored<SharedSchema> shared;

    /** Whether no list is left in the tables, which are then dropped. */
    private final boolean whole;

    /**
     * @param lists one list, or some of one combined table's
     * @param all the replication's
     */
    public ListReset(
            Destination destination, String replication, Timekeeper time, List<ListState> lists, List<ListState> all) {
        this.destination = destination;
        this.replication = replication;
        this.time = time;
        this.store = new StateStore(destination);
        this.events = new EventLog(destination, replication, time, null);
        this.lists = lists;
        this.first = lists.get(0).mapping();
        Membership member = first.membership();
        this.shared = member == null
                ? null
                : store.one(member.owner(), StateFormat.SHARED, () -> SharedSchema.empty(first.table(), first.view()));
        this.whole = member == null
                || all.stream()
                                .filter(state -> state.mapping().isIn(member.owner()))
                                .count()
                        == lists.size();
    }

    /** The tables and the view that it drops; none if other sites' rows stay in them. */
    public List<String> dropped() {
        return whole
                ? Stream.concat(tables(first).stream(), view(lists.get(0)).stream())
                        .toList()
                : List.of();
    }

    public void run() {
        ResetRemnants remnants = new ResetRemnants(destination);
        Retries.run(time, () -> remnants.owe(whole ? List.of() : first.tables()));
        Retries.run(time, () -> new StoredCatalog(destination, replication).remove(lists));
        for (int i = 0; i < lists.size(); i++) {
            ListKey key = ListKey.of(replication, lists.get(i));
            Destination.Lock lock =
                    key.lock(destination, "list '" + lists.get(i).identity().title() + "'");
            try (lock) {
                remove(key, i == lists.size() - 1);
            }
        }
        // The list is reset even if a reader is in the way of this, which the next run then tries again.
        remnants.clear();
    }

    private void remove(ListKey key, boolean last) {
        ListState state = withEvent(store.list(key));
        Mapping mapping = state.mapping();
        keepExclusions(state);
        boolean drops = whole && last;
        if (drops) {
            view(state)
                    .ifPresent(view -> Retries.run(
                            time, () -> destination.views().orElseThrow().drop(view)));
            tables(mapping).forEach(table -> Retries.run(time, () -> destination.drop(table)));
        } else if (!whole) {
            ItemTable items = new ItemTable(destination, mapping);
            mapping.tables().forEach(table -> Retries.run(time, () -> items.clear(table)));
        }
        List<StateChange> people = UnusedPeople.keepOnly(store, key, Set.of());
        if (!people.isEmpty()) {
            destination.commit(new Batch(List.of(), people));
        }
        if (last) {
            UnusedPeople.remove(destination);
        }

        // The list's own record goes before its claims: without transactions, a claim may outlive it but not the
        // reverse.
        List<StateChange> removals = new ArrayList<>();
        Stream.of(key.people(), key.folders(), key.embeddings(), key.state())
                .flatMap(prefix -> destination.state(prefix).stream())
                .forEach(record -> removals.add(new StateChange(record.key(), record.revision(), null)));
        if (drops) {
            Stream.ofNullable(shared).filter(Stored::exists).forEach(schema -> removals.add(schema.removal()));
            store.all(Claim.PREFIX, StateFormat.CLAIM).stream()
                    .filter(claim -> claim.value().owner().equals(shared == null ? key.path() : shared.key()))
                    .forEach(claim -> removals.add(claim.removal()));
        }
        boolean mayHaveIssues = shared == null || state.contents().issuesGeneration() != 0;
        destination.commit(new Batch(mayHaveIssues ? Issues.deleteAll(destination, mapping) : List.of(), removals));
    }

    /** The event is stored before anything is removed. A reset that is repeated after a stop adds none. */
    private ListState withEvent(Stored<ListState> stored) {
        ListState state = stored.value();
        if (stored.exists()) {
            String detail =
                    whole ? "The list's tables and state are dropped." : "The site's rows and state are removed.";
            state.events().addOnce(events.event(Event.Kind.RESET, detail).of(state.listName()));
            events.flush(stored.save(destination), state.events());
        }
        return state;
    }

    /** Format 1 kept what exclusions had matched in the list's own state, which is about to go. */
    private void keepExclusions(ListState state) {
        Map<String, List<String>> matched = new TreeMap<>(state.mapping().matched());
        matched.values()
                .removeIf(names -> state.mapping().columns().stream()
                        .anyMatch(column -> column.holdsValues() && names.contains(column.sourceName())));
        MatchedWords words = MatchedWords.ofColumns(destination, replication);
        words.add(MatchedWords.scope(state.identity().siteId(), state.identity().listId()), matched);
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
                : destination
                        .describe(names.view())
                        .filter(stored -> ReportingView.isOurs(shown, names, stored))
                        .map(stored -> names.view());
    }
}
