package io.spsync.testkit.store;

import static java.util.Objects.requireNonNull;

import io.spsync.core.ErrorCode;
import io.spsync.core.SyncException;
import io.spsync.core.destination.Capabilities;
import io.spsync.core.destination.Destination;
import io.spsync.core.destination.DestinationSettings;
import io.spsync.core.destination.Renames;
import io.spsync.core.destination.Row;
import io.spsync.core.destination.StateChange;
import io.spsync.core.destination.StateRecord;
import io.spsync.core.destination.Table;
import io.spsync.core.destination.View;
import io.spsync.core.destination.Views;
import io.spsync.core.destination.lease.DestinationState;
import io.spsync.core.destination.lease.StateRecords;
import io.spsync.core.destination.whole.WholeRowDestination;
import io.spsync.core.destination.whole.WholeRowStore;
import io.spsync.testkit.store.MemoryStore.Mutation;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;

/** One client of a {@link MemoryStore}. Each row is a mutation of its own, so others see a write half done. */
final class MemorySession implements WholeRowStore, StateRecords {
    private final MemoryStore store;
    private final Strictness strictness;
    private final boolean readOnly;

    MemorySession(MemoryStore store, Capabilities capabilities, boolean readOnly) {
        this.store = store;
        this.strictness = new Strictness(capabilities);
        this.readOnly = readOnly;
    }

    /** @param tables this session, or a spy on it */
    Destination open(WholeRowStore tables) {
        DestinationSettings settings = new DestinationSettings(Map.of(), Path.of(""), readOnly);
        return new WholeRowDestination(
                strictness.capabilities(), DestinationState.held(this, "memory", settings, this::tryLock), tables);
    }

    private Optional<Destination.Lock> tryLock(String name) {
        synchronized (store) {
            HeldLock lock = new HeldLock(name);
            return store.locks.putIfAbsent(name, lock) == null ? Optional.of(lock) : Optional.empty();
        }
    }

    @Override
    public List<StateRecord> startingWith(String keyPrefix) {
        return look(StateRecord.TABLE, MemoryTable::rows).orElse(List.of()).stream()
                .map(StateRecord::of)
                .filter(record -> record.key().startsWith(keyPrefix))
                .toList();
    }

    @Override
    public boolean change(StateChange change) {
        strictness.checkStateKey(change.key());
        Row row = Row.of(change.key(), change.expectedRevision() + 1, change.value());
        strictness.checkRows(StateRecord.SHAPE, List.of(row));
        announce(Mutation.Kind.STATE, StateRecord.TABLE);
        synchronized (store) {
            MemoryTable state =
                    store.tables.computeIfAbsent(StateRecord.TABLE, unused -> new MemoryTable(StateRecord.SHAPE));
            List<Row> stored = state.under(row.prefix(1));
            long revision = stored.isEmpty()
                    ? StateChange.ABSENT
                    : StateRecord.of(stored.get(0)).revision();
            if (revision != change.expectedRevision()) {
                return false;
            }
            if (change.value() == null) {
                state.remove(row.prefix(1));
            } else {
                state.put(row);
            }
            return true;
        }
    }

    @Override
    public Optional<Table> table(String name) {
        synchronized (store) {
            return store.views.shape(name).or(() -> look(name, MemoryTable::table));
        }
    }

    @Override
    public boolean isEmpty(Table whole) {
        synchronized (store) {
            return !store.views.has(whole.name())
                    && look(whole.name(), MemoryTable::isEmpty).orElse(true);
        }
    }

    @Override
    public void evolve(Table table) {
        strictness.checkNames(table);
        announce(Mutation.Kind.EVOLVE, table.name());
        synchronized (store) {
            MemoryTable stored = store.tables.computeIfAbsent(table.name(), unused -> new MemoryTable(table));
            Table evolved = stored.evolved(table);
            strictness.checkNames(evolved);
            stored.reshape(evolved);
        }
    }

    @Override
    public void drop(String table) {
        announce(Mutation.Kind.DROP, table);
        synchronized (store) {
            store.tables.remove(table);
        }
    }

    @Override
    public void put(Table whole, List<Row> rows) {
        strictness.checkRows(whole, rows);
        for (Row row : rows) {
            change(Mutation.Kind.PUT, whole, stored -> stored.put(MemoryTable.convert(row, whole, stored.table())));
        }
    }

    @Override
    public void delete(Table whole, List<Row> keys) {
        for (Row key : keys) {
            change(Mutation.Kind.DELETE, whole, stored -> stored.remove(key));
        }
    }

    @Override
    public void read(Table whole, List<Row> prefixes, Consumer<Row> visitor) {
        strictness.checkRows(whole, prefixes);
        select(
                        whole,
                        stored -> prefixes.stream()
                                .flatMap(prefix -> stored.under(prefix).stream())
                                .toList())
                .forEach(visitor);
    }

    @Override
    public void scan(Table whole, Row prefix, Consumer<Row> visitor) {
        select(whole, MemoryTable::rows).forEach(prefix.filter(visitor));
    }

    @Override
    public Optional<Renames> renames() {
        return strictness.capabilities().reporting() == Capabilities.Reporting.NONE
                ? Optional.empty()
                : Optional.of(new SessionRenames());
    }

    @Override
    public Optional<Views> views() {
        return strictness.capabilities().reporting() == Capabilities.Reporting.NONE
                ? Optional.empty()
                : Optional.of(new SessionViews());
    }

    @Override
    public void close() {
        synchronized (store) {
            store.locks.values().removeIf(lock -> lock.holder().equals(this));
        }
    }

    private List<Row> select(Table whole, Function<MemoryTable, List<Row>> choice) {
        return look(
                        whole.name(),
                        stored -> choice.apply(stored).stream()
                                .map(row -> MemoryTable.convert(row, stored.table(), whole))
                                .toList())
                .orElse(List.of());
    }

    private <T> Optional<T> look(String table, Function<MemoryTable, T> question) {
        synchronized (store) {
            return Optional.ofNullable(store.tables.get(table))
                    .or(() -> store.views.result(table))
                    .map(question);
        }
    }

    private void change(Mutation.Kind kind, Table table, Consumer<MemoryTable> change) {
        announce(kind, table.name());
        synchronized (store) {
            change.accept(look(table.name(), stored -> stored)
                    .orElseThrow(() -> refused("Table " + table.name() + " was dropped.")));
        }
    }

    private void announce(Mutation.Kind kind, String table) {
        if (readOnly) {
            throw refused("The store was opened for reading only.");
        }
        store.announce(new Mutation(kind, table));
    }

    private static SyncException refused(String problem) {
        return new SyncException(ErrorCode.DESTINATION_REFUSED, problem, "Run again.");
    }

    private final class SessionRenames implements Renames {
        @Override
        public void column(String table, String from, String to) {
            announce(Mutation.Kind.EVOLVE, table);
            synchronized (store) {
                requireNonNull(store.tables.get(table)).renameColumn(from, to);
                store.views.outdateAll();
            }
        }

        @Override
        public void table(String from, String to) {
            announce(Mutation.Kind.EVOLVE, from);
            synchronized (store) {
                if (store.tables.containsKey(to)) {
                    throw new IllegalArgumentException(to + " exists");
                }
                MemoryTable moved = requireNonNull(store.tables.remove(from));
                moved.rename(to);
                store.tables.put(to, moved);
                store.views.outdateAll();
            }
        }
    }

    private final class SessionViews implements Views {
        @Override
        public void put(View view) {
            announce(Mutation.Kind.EVOLVE, view.name());
            synchronized (store) {
                if (store.tables.containsKey(view.name())) {
                    throw refused(view.name() + " is a table.");
                }
                store.views.put(view);
            }
        }

        @Override
        public void drop(String name) {
            announce(Mutation.Kind.DROP, name);
            synchronized (store) {
                store.views.drop(name);
            }
        }
    }

    final class HeldLock implements Destination.Lock {
        private final String name;

        HeldLock(String name) {
            this.name = name;
        }

        MemorySession holder() {
            return MemorySession.this;
        }

        @Override
        public void close() {
            synchronized (store) {
                store.locks.remove(name, this);
            }
        }
    }
}
