package io.spsync.engine.privacy;

import io.spsync.core.SyncException;
import io.spsync.core.destination.Batch;
import io.spsync.core.destination.Destination;
import io.spsync.core.destination.StateChange;
import io.spsync.core.destination.StoredTable;
import io.spsync.core.destination.Table;
import io.spsync.core.destination.Write;
import io.spsync.engine.schema.ItemTable;
import io.spsync.engine.schema.OwnTables;
import io.spsync.engine.state.ListKey;
import io.spsync.engine.state.ListState;
import io.spsync.engine.state.Mapping;
import io.spsync.engine.state.StateStore;
import io.spsync.engine.state.Stored;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** One list's tables as its state describes them. Whoever writes through it must hold the list's lock. */
final class StoredList {
    private final Destination destination;
    private final ListKey key;
    private final ItemTable items;
    private final Map<String, Set<String>> columns = new HashMap<>();
    private Stored<ListState> stored;

    StoredList(Destination destination, ListKey key) {
        this.destination = destination;
        this.key = key;
        this.stored = new StateStore(destination).list(key);
        this.items = new ItemTable(destination, stored.value().mapping());
    }

    Destination destination() {
        return destination;
    }

    ListKey key() {
        return key;
    }

    ListState state() {
        return stored.value();
    }

    Mapping mapping() {
        return state().mapping();
    }

    ItemTable items() {
        return items;
    }

    int batchSize() {
        return destination.capabilities().commits().maxItems();
    }

    /** Whether the table is there with all these columns. */
    boolean has(Table table) {
        return columns.computeIfAbsent(
                        table.name(),
                        name -> items.describe(name).map(StoredTable::columns).orElse(Set.of()))
                .containsAll(table.columnNames());
    }

    /** The keys of the tables that are there. The list's own comes last, so that deleting in this order orphans nothing. */
    List<Table> tables() {
        return Stream.concat(
                        mapping().childTables().stream().map(table -> ItemTable.child(table, List.of())),
                        Stream.concat(
                                        mapping().formerTables().stream(),
                                        Stream.of(mapping().table()))
                                .map(table -> ItemTable.main(table, List.of())))
                .filter(this::has)
                .toList();
    }

    boolean mayHaveIssues() {
        return state().contents().issuesGeneration() != 0 && OwnTables.isWhole(destination, OwnTables.ISSUES);
    }

    void save() {
        commit(List.of(), List.of());
    }

    /** The list's state goes last, and its revision stops a writer that has lost the lock. */
    void commit(List<Write> writes, List<StateChange> others) {
        if (Thread.currentThread().isInterrupted()) {
            throw SyncException.cancelled();
        }
        destination.commit(new Batch(
                items.stored(writes),
                Stream.concat(others.stream(), Stream.of(stored.change())).toList()));
        stored = stored.committed();
    }
}
