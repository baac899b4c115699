package io.spsync.engine.sync;

import io.spsync.core.SyncException;
import io.spsync.core.destination.Batch;
import io.spsync.core.destination.Destination;
import io.spsync.core.destination.StateChange;
import io.spsync.core.destination.StoredTable;
import io.spsync.core.destination.Table;
import io.spsync.core.destination.Write;
import io.spsync.engine.Event;
import io.spsync.engine.schema.ItemTable;
import io.spsync.engine.schema.OwnTables;
import io.spsync.engine.state.ListKey;
import io.spsync.engine.state.ListState;
import io.spsync.engine.state.Mapping;
import io.spsync.engine.state.Stored;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * One list's tables as its state describes them, for work that has no plan. Whoever writes through it must hold the
 * list's lock.
 */
public final class StoredList {
    private final CopyContext copy;
    private final Destination destination;
    private final ListKey key;
    private final ItemTable items;
    private final Map<String, Set<String>> columns = new HashMap<>();
    private Stored<ListState> stored;

    public StoredList(CopyContext copy, ListKey key) {
        this.copy = copy;
        this.destination = copy.destination();
        this.key = key;
        this.stored = copy.store().list(key);
        this.items = new ItemTable(destination, stored.value().mapping());
    }

    public CopyContext copy() {
        return copy;
    }

    public Destination destination() {
        return destination;
    }

    public ListKey key() {
        return key;
    }

    public ListState state() {
        return stored.value();
    }

    public Mapping mapping() {
        return state().mapping();
    }

    public ItemTable items() {
        return items;
    }

    public int batchSize() {
        return destination.capabilities().commits().maxItems();
    }

    /** Whether the table is there with all these columns. */
    public boolean has(Table table) {
        return columns.computeIfAbsent(
                        table.name(),
                        name -> items.describe(name).map(StoredTable::columns).orElse(Set.of()))
                .containsAll(table.columnNames());
    }

    /** The keys of the tables that are there. The list's own comes last, so that deleting in this order orphans nothing. */
    public List<Table> tables() {
        return Stream.concat(
                        mapping().childTables().stream().map(table -> ItemTable.child(table, List.of())),
                        Stream.concat(
                                        mapping().formerTables().stream(),
                                        Stream.of(mapping().table()))
                                .map(table -> ItemTable.main(table, List.of())))
                .filter(this::has)
                .toList();
    }

    public boolean mayHaveIssues() {
        return state().contents().issuesGeneration() != 0 && OwnTables.isWhole(destination, OwnTables.ISSUES);
    }

    /** An event of this list, to be added to its state's outbox. */
    public Event event(Event.Kind kind, String detail) {
        return copy.events().event(kind, detail).of(state().listName());
    }

    /** Writes the rows of the events that have been saved. */
    public void flushEvents() {
        stored = copy.events().flush(stored, state().events());
    }

    public void save() {
        commit(List.of(), List.of());
    }

    /** The list's state goes last, and its revision stops a writer that has lost the lock. */
    public void commit(List<Write> writes, List<StateChange> others) {
        SyncException.throwIfInterrupted();
        destination.commit(new Batch(
                items.stored(writes),
                Stream.concat(others.stream(), Stream.of(stored.change())).toList()));
        stored = stored.committed();
    }

    /** Commits rows without the state, for work that the saved state owes already. */
    public void write(List<Write> writes) {
        write(items, writes);
    }

    /** The same, with the row ids of a combined table derived as these items have them. */
    public void write(ItemTable through, List<Write> writes) {
        SyncException.throwIfInterrupted();
        destination.commit(new Batch(through.stored(writes), List.of()));
    }
}
