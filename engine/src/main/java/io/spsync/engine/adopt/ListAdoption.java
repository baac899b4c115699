package io.spsync.engine.adopt;

import io.spsync.core.Timekeeper;
import io.spsync.core.destination.Batch;
import io.spsync.core.destination.Destination;
import io.spsync.engine.Event;
import io.spsync.engine.TableProgress;
import io.spsync.engine.events.EventLog;
import io.spsync.engine.migrate.StoredTables;
import io.spsync.engine.run.ItemDeletion;
import io.spsync.engine.schema.ItemTable;
import io.spsync.engine.schema.OwnTables;
import io.spsync.engine.state.AdoptionJournal;
import io.spsync.engine.state.FormerLists;
import io.spsync.engine.state.ListIdentity;
import io.spsync.engine.state.ListKey;
import io.spsync.engine.state.ListState;
import io.spsync.engine.state.MappedColumn;
import io.spsync.engine.state.SourceIds;
import io.spsync.engine.state.StateStore;
import io.spsync.engine.state.Stored;
import io.spsync.engine.state.Succession;
import io.spsync.engine.sync.Retries;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Hands lists' tables to their successors. It first writes a journal, which keeps runs away. Then it deletes and
 * renumbers all the old rows, and only then moves any state, so a repeat finds every lookup's target as it was.
 */
public final class ListAdoption {
    private final Destination destination;
    private final String replication;
    private final Timekeeper time;
    private final EventLog events;
    private final TableProgress progress;
    private final StateStore store;
    private final AdoptionJournal journal;

    public ListAdoption(
            Destination destination, String replication, Timekeeper time, EventLog events, TableProgress progress) {
        this.destination = destination;
        this.replication = replication;
        this.time = time;
        this.events = events;
        this.progress = progress;
        this.store = new StateStore(destination);
        this.journal = new AdoptionJournal(destination, replication);
    }

    public void run(List<Succession> steps) {
        List<Destination.Lock> locks = new ArrayList<>();
        try {
            touched(steps)
                    .forEach((key, list) ->
                            locks.add(key.lock(destination, "list '" + list.title() + "' on " + list.siteUrl())));
            if (journal.successions().isEmpty()) {
                journal.begin(steps);
            }
            Retries.run(time, this::finishJournal);
        } finally {
            locks.forEach(Destination.Lock::close);
        }
    }

    /** The old lists, and those that look them up. */
    private Map<ListKey, ListIdentity> touched(List<Succession> steps) {
        List<ListState> states = store.lists(replication);
        Set<ListKey> old =
                steps.stream().map(step -> ListKey.of(replication, step.from())).collect(Collectors.toSet());
        StoredLookups lookups = new StoredLookups(states);
        Map<ListKey, ListIdentity> touched = new LinkedHashMap<>();
        states.stream()
                .filter(state -> old.contains(ListKey.of(replication, state)))
                .flatMap(state -> Stream.concat(
                        Stream.of(state), lookups.into(state).stream().map(StoredLookups.Referrer::list)))
                .forEach(state -> touched.put(ListKey.of(replication, state), state.identity()));
        return touched;
    }

    private void finishJournal() {
        List<Succession> steps = journal.successions();
        StoredLookups lookups = new StoredLookups(store.lists(replication));
        Map<ListKey, ListKey> keys = new LinkedHashMap<>();
        for (Succession step : steps) {
            Stored<ListState> old = store.list(ListKey.of(replication, step.from()));
            if (old.exists()) {
                setAside(old, step, lookups);
            }
            keys.put(ListKey.of(replication, step.from()), ListKey.of(replication, step.to()));
        }
        SourceIds.handOver(destination, keys);
        ListRecords records = new ListRecords(destination, replication);
        for (Succession step : steps) {
            Stored<ListState> old = store.list(ListKey.of(replication, step.from()));
            if (old.exists()) {
                succeed(old.value(), step);
                destination.commit(new Batch(List.of(), records.move(old, step)));
            }
            Stored<ListState> adopted = store.list(ListKey.of(replication, step.to()));
            if (FormerLists.of(adopted.value()).anyMatch(FormerLists.Former::isCurrent)) {
                rereadReferrers(adopted.value());
            }
            events.flush(adopted, adopted.value().events());
        }
        journal.end();
    }

    private void setAside(Stored<ListState> stored, Succession step, StoredLookups lookups) {
        ListState old = stored.value();
        int offset = FormerLists.nextOffset(old);
        ItemDeletion deletion = new ItemDeletion(destination, time, step.removesRows());
        deletion.begin(stored);
        deletion.deleteAll(old.mapping());
        Renumbering rows = new Renumbering(destination, old);
        for (MappedColumn column : old.mapping().columns()) {
            Integer shift = StoredLookups.isLookup(column)
                    ? step.lookupOffsets().get(column.names().get(0))
                    : null;
            if (shift != null) {
                rows.shiftLookup(column, shift, 1, Integer.MAX_VALUE);
            }
        }
        for (StoredLookups.Referrer referrer : lookups.into(old)) {
            new Renumbering(destination, referrer.list())
                    .shiftLookup(referrer.column(), offset, referrer.firstId(), referrer.lastId());
        }
        if (!step.removesRows()) {
            rows.moveRows(
                    new StoredTables(destination, replication, List.of(old), List.of())
                            .tables()
                            .values(),
                    offset,
                    progress);
        }
    }

    private void succeed(ListState state, Succession step) {
        String rows = step.removesRows()
                ? "were removed."
                : "are marked deleted, with " + FormerLists.nextOffset(state) + " added to their ids.";
        step.applyTo(state);
        if (OwnTables.isWhole(destination, OwnTables.ISSUES)) {
            new ItemTable(destination, state.mapping())
                    .scanIssues(
                            state.mapping().issueTables(),
                            List.of(),
                            issue -> state.contents().expectIssues(true));
        }
        state.events()
                .add(events.event(
                                Event.Kind.ADOPT,
                                "The list " + step.to().listId() + " took the place of the list "
                                        + step.from().listId() + " of "
                                        + step.from().siteUrl() + ", whose rows " + rows)
                        .of(state.listName()));
    }

    /** Lookups into a list that has taken its table back point at its live rows again. */
    private void rereadReferrers(ListState restored) {
        ListKey own = ListKey.of(replication, restored);
        new StoredLookups(store.lists(replication))
                .into(restored).stream()
                        .map(referrer -> ListKey.of(replication, referrer.list()))
                        .filter(key -> !key.equals(own))
                        .distinct()
                        .map(store::list)
                        .forEach(referrer -> {
                            referrer.value().oweRereadFromStart();
                            referrer.save(destination);
                        });
    }
}
