package io.spsync.engine.adopt;

import io.spsync.core.destination.Destination;
import io.spsync.engine.Event;
import io.spsync.engine.TableProgress;
import io.spsync.engine.migrate.StoredTables;
import io.spsync.engine.run.ItemDeletion;
import io.spsync.engine.schema.ItemTable;
import io.spsync.engine.schema.LookupRecipe;
import io.spsync.engine.schema.OwnTables;
import io.spsync.engine.state.AdoptionJournal;
import io.spsync.engine.state.FormerLists;
import io.spsync.engine.state.ListIdentity;
import io.spsync.engine.state.ListKey;
import io.spsync.engine.state.ListState;
import io.spsync.engine.state.MappedColumn;
import io.spsync.engine.state.SourceIds;
import io.spsync.engine.state.Stored;
import io.spsync.engine.state.Succession;
import io.spsync.engine.sync.CopyContext;
import io.spsync.engine.sync.Retries;
import io.spsync.engine.sync.StoredList;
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
public record ListAdoption(CopyContext copy, TableProgress progress) {
    public void run(List<Succession> steps) {
        List<Destination.Lock> locks = new ArrayList<>();
        try {
            touched(steps)
                    .forEach((key, list) -> locks.add(
                            key.lock(copy.destination(), "list '" + list.title() + "' on " + list.siteUrl())));
            if (journal().successions().isEmpty()) {
                journal().begin(steps);
            }
            Retries.run(copy.time(), this::finishJournal);
        } finally {
            locks.forEach(Destination.Lock::close);
        }
    }

    /** The old lists, and those that look them up. */
    private Map<ListKey, ListIdentity> touched(List<Succession> steps) {
        List<ListState> states = copy.lists();
        Set<ListKey> old = steps.stream().map(step -> copy.key(step.from())).collect(Collectors.toSet());
        StoredLookups lookups = new StoredLookups(states);
        Map<ListKey, ListIdentity> touched = new LinkedHashMap<>();
        states.stream()
                .filter(state -> old.contains(copy.key(state)))
                .flatMap(state -> Stream.concat(
                        Stream.of(state),
                        Stream.concat(lookups.into(state).stream(), lookups.detachedFrom(state).stream())
                                .map(StoredLookups.Referrer::list)))
                .forEach(state -> touched.put(copy.key(state), state.identity()));
        return touched;
    }

    private void finishJournal() {
        List<Succession> steps = journal().successions();
        StoredLookups lookups = new StoredLookups(copy.lists());
        Map<ListKey, ListKey> keys = new LinkedHashMap<>();
        for (Succession step : steps) {
            StoredList old = new StoredList(copy, copy.key(step.from()));
            if (!old.state().isNew()) {
                setAside(old, step, lookups);
            }
            keys.put(copy.key(step.from()), copy.key(step.to()));
        }
        SourceIds.handOver(copy.destination(), keys);
        ListRecords records = new ListRecords(copy.destination(), copy.replication());
        for (Succession step : steps) {
            Stored<ListState> old = copy.store().list(copy.key(step.from()));
            if (old.exists()) {
                succeed(old.value(), step);
                copy.store().commit(records.move(old, step));
            }
            Stored<ListState> adopted = copy.store().list(copy.key(step.to()));
            if (FormerLists.of(adopted.value()).anyMatch(FormerLists.Former::isCurrent)) {
                rereadReferrers(adopted.value());
            }
            copy.events().flush(adopted, adopted.value().events());
        }
        journal().end();
    }

    private void setAside(StoredList list, Succession step, StoredLookups lookups) {
        ListState old = list.state();
        int offset = FormerLists.nextOffset(old);
        ItemDeletion deletion = new ItemDeletion(list, step.removesRows());
        deletion.begin();
        deletion.deleteAll();
        Renumbering rows = new Renumbering(list);
        for (MappedColumn column : old.mapping().columns()) {
            Integer shift = LookupRecipe.isLookup(column)
                    ? step.lookupOffsets().get(column.names().get(0))
                    : null;
            if (shift != null) {
                rows.shiftLookup(column, shift, 1, Integer.MAX_VALUE);
            }
        }
        for (StoredLookups.Referrer referrer : lookups.into(old)) {
            new Renumbering(new StoredList(copy, copy.key(referrer.list())))
                    .shiftLookup(referrer.column(), offset, referrer.firstId(), referrer.lastId());
        }
        for (StoredLookups.Referrer referrer : lookups.detachedFrom(old)) {
            new Renumbering(new StoredList(copy, copy.key(referrer.list())))
                    .reattachLookup(referrer.column(), old, offset);
        }
        if (!step.removesRows()) {
            rows.moveRows(
                    new StoredTables(copy.destination(), copy.replication(), List.of(old), List.of())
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
        if (OwnTables.isWhole(copy.destination(), OwnTables.ISSUES)) {
            new ItemTable(copy.destination(), state.mapping())
                    .scanIssues(
                            state.mapping().issueTables(),
                            List.of(),
                            issue -> state.contents().expectIssues(true));
        }
        String detail = "The list " + step.to().listId() + " took the place of the list "
                + step.from().listId() + " of "
                + step.from().siteUrl() + ", whose rows " + rows;
        state.events().add(copy.events().event(Event.Kind.ADOPT, detail).of(state.listName()));
    }

    /** Lookups into a list that has taken its table back point at its live rows again. */
    private void rereadReferrers(ListState restored) {
        ListKey own = copy.key(restored);
        new StoredLookups(copy.lists())
                .into(restored).stream()
                        .map(referrer -> copy.key(referrer.list()))
                        .filter(key -> !key.equals(own))
                        .distinct()
                        .map(copy.store()::list)
                        .forEach(referrer -> {
                            referrer.value().oweRereadFromStart();
                            referrer.save(copy.destination());
                        });
    }

    private AdoptionJournal journal() {
        return new AdoptionJournal(copy.destination(), copy.replication());
    }
}
