package io.spsync.core.destination.whole;

import io.spsync.core.destination.Batch;
import io.spsync.core.destination.Capabilities;
import io.spsync.core.destination.Destination;
import io.spsync.core.destination.Row;
import io.spsync.core.destination.StateChange;
import io.spsync.core.destination.StateRecord;
import io.spsync.core.destination.StoredTable;
import io.spsync.core.destination.Table;
import io.spsync.core.destination.Views;
import io.spsync.core.destination.Write;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;

/**
 * Gives a {@link WholeRowStore} partial updates by reading, merging and writing back. Rows go first and state last, so
 * a commit that is cut short is mended by repeating it. Commits through one object that share a table or a state record
 * take turns; between processes, that is the job of the lists' locks.
 */
public final class WholeRowDestination implements Destination {
    private final WholeRowStore store;
    private final Map<String, ReentrantLock> turns = new ConcurrentHashMap<>();

    public WholeRowDestination(WholeRowStore store) {
        this.store = store;
    }

    @Override
    public Capabilities capabilities() {
        return store.capabilities();
    }

    @Override
    public String location() {
        return store.location();
    }

    @Override
    public Optional<Lock> tryLock(String name) {
        return store.tryLock(name);
    }

    @Override
    public List<StateRecord> state(String keyPrefix) {
        return store.state(keyPrefix);
    }

    @Override
    public Optional<StoredTable> describe(String table) {
        return store.table(table).map(whole -> new StoredTable(Set.copyOf(whole.columnNames()), store.isEmpty(whole)));
    }

    @Override
    public void evolve(Table table) {
        inTurn(new TreeSet<>(Set.of(table.name())), () -> store.evolve(table));
    }

    @Override
    public void checkFits(Table table) {
        store.checkFits(table);
    }

    @Override
    public void drop(String table) {
        inTurn(new TreeSet<>(Set.of(table)), () -> store.drop(table));
    }

    @Override
    public void commit(Batch batch) {
        SortedSet<String> touched = new TreeSet<>();
        batch.writes().forEach(write -> touched.add(write.table().name()));
        batch.state().forEach(change -> touched.add(change.key()));
        inTurn(touched, () -> {
            StateChange.checkRevisions(batch.state(), this::storedRevision);
            batch.writes().forEach(this::apply);
            for (StateChange change : batch.state()) {
                if (!store.changeState(change)) {
                    throw change.conflict();
                }
            }
        });
    }

    @Override
    public List<Row> read(Table table, List<Row> prefixes) {
        return store.table(table.name())
                .map(whole -> least(whole, table))
                .map(read -> store.read(read, prefixes).stream()
                        .map(new Projection(table, read)::narrow)
                        .toList())
                .orElse(List.of());
    }

    @Override
    public void scan(Table table, Row prefix, Consumer<Row> visitor) {
        store.table(table.name()).map(whole -> least(whole, table)).ifPresent(read -> {
            Projection projection = new Projection(table, read);
            store.scan(read, prefix, row -> visitor.accept(projection.narrow(row)));
        });
    }

    @Override
    public void scan(Table table, Consumer<Row> visitor) {
        store.table(table.name()).map(whole -> least(whole, table)).ifPresent(read -> {
            Projection projection = new Projection(table, read);
            store.scan(read, row -> visitor.accept(projection.narrow(row)));
        });
    }

    @Override
    public boolean awaitsFinish(List<Table> tables) {
        return store.awaitsFinish(tables);
    }

    @Override
    public void finish(List<Table> tables) {
        store.finish(tables);
    }

    @Override
    public void expunge(List<String> tables) {
        store.expunge(tables);
    }

    @Override
    public Optional<Views> views() {
        return store.views();
    }

    @Override
    public void close() {
        store.close();
    }

    /** Taking the turns in sorted order rules out a deadlock. */
    private void inTurn(SortedSet<String> names, Runnable work) {
        List<ReentrantLock> taken = names.stream()
                .map(name -> turns.computeIfAbsent(name, unused -> new ReentrantLock()))
                .toList();
        taken.forEach(ReentrantLock::lock);
        try {
            work.run();
        } finally {
            taken.forEach(ReentrantLock::unlock);
        }
    }

    private long storedRevision(String key) {
        return store.state(key).stream()
                .filter(record -> record.key().equals(key))
                .mapToLong(StateRecord::revision)
                .findAny()
                .orElse(StateChange.ABSENT);
    }

    private void apply(Write write) {
        Table named = write.table();
        Table whole = store.table(named.name()).orElseThrow(() -> Projection.missing("Table " + named.name()));
        Projection projection = new Projection(named, whole);
        if (write.kind() == Write.Kind.REPLACE) {
            replace(write, whole, projection);
        } else if (write.kind() == Write.Kind.UPSERT
                && named.columns().size() == whole.columns().size()) {
            store.change(whole, List.of(), projection.widen(write.rows()));
        } else {
            merge(write, whole, projection);
        }
    }

    private void replace(Write write, Table whole, Projection projection) {
        Set<Row> withoutSuccessor = new LinkedHashSet<>();
        store.visit(
                least(whole, whole.select(List.of())),
                write.prefixes(),
                row -> withoutSuccessor.add(row.prefix(whole.keySize())));
        write.rows().forEach(row -> withoutSuccessor.remove(row.prefix(whole.keySize())));
        if (!withoutSuccessor.isEmpty() || !write.rows().isEmpty()) {
            store.change(whole, List.copyOf(withoutSuccessor), projection.widen(write.rows()));
        }
    }

    private void merge(Write write, Table whole, Projection projection) {
        Map<Row, Row> unmet = new LinkedHashMap<>();
        write.rows().forEach(row -> unmet.put(row.prefix(whole.keySize()), row));
        MergedRows merged = new MergedRows(store, whole);
        store.visit(whole, List.copyOf(unmet.keySet()), old -> {
            Row row = unmet.remove(old.prefix(whole.keySize()));
            if (row != null) {
                merged.add(projection.merge(row, old));
            }
        });
        if (write.kind() == Write.Kind.UPSERT) {
            projection.widen(unmet.values()).forEach(merged::add);
        }
        merged.flush();
    }

    /** The fewest columns that the store can read to give the named ones. */
    private Table least(Table whole, Table named) {
        if (!store.isColumnar()) {
            return whole;
        }
        Set<String> wanted = Set.copyOf(named.columnNames());
        return whole.select(whole.columnNames().stream()
                .skip(whole.keySize())
                .filter(wanted::contains)
                .toList());
    }
}
