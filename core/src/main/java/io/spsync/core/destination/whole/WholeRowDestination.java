package io.spsync.core.destination.whole;

import io.spsync.core.destination.Batch;
import io.spsync.core.destination.Batcher;
import io.spsync.core.destination.Capabilities;
import io.spsync.core.destination.Destination;
import io.spsync.core.destination.Embedding;
import io.spsync.core.destination.Renames;
import io.spsync.core.destination.Row;
import io.spsync.core.destination.StateRecord;
import io.spsync.core.destination.StoredTable;
import io.spsync.core.destination.Table;
import io.spsync.core.destination.Views;
import io.spsync.core.destination.Write;
import io.spsync.core.destination.lease.DestinationState;
import java.util.ArrayList;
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
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Gives a {@link WholeRowStore} partial updates by reading, merging and writing back. Commits through one object
 * that share a table or a state record run one at a time; between processes, the lists' locks keep writers to different rows.
 */
public final class WholeRowDestination implements Destination {
    private static final int BYTES_PER_VALUE = 32;

    private final Capabilities capabilities;
    private final DestinationState state;
    private final WholeRowStore store;
    private final Map<String, ReentrantLock> mutexes = new ConcurrentHashMap<>();

    /** It closes the state and the store. */
    public WholeRowDestination(Capabilities capabilities, DestinationState state, WholeRowStore store) {
        this.capabilities = capabilities;
        this.state = state;
        this.store = store;
    }

    @Override
    public Capabilities capabilities() {
        return capabilities;
    }

    @Override
    public String location() {
        return state.location();
    }

    @Override
    public Optional<Lock> tryLock(String name) {
        return state.tryLock(name);
    }

    @Override
    public List<StateRecord> state(String keyPrefix) {
        return state.state(keyPrefix);
    }

    @Override
    public Optional<StoredTable> describe(String table) {
        return store.table(table).map(whole -> new StoredTable(Set.copyOf(whole.columnNames()), store.isEmpty(whole)));
    }

    @Override
    public void evolve(Table table) {
        exclusively(new TreeSet<>(Set.of(table.name())), () -> store.evolve(table));
    }

    @Override
    public void checkFits(Table table) {
        store.checkFits(table);
    }

    @Override
    public void drop(String table) {
        exclusively(new TreeSet<>(Set.of(table)), () -> store.drop(table));
    }

    @Override
    public void commit(Batch batch) {
        SortedSet<String> touched = new TreeSet<>();
        batch.writes().forEach(write -> touched.add(write.table().name()));
        batch.state().forEach(change -> touched.add(change.key()));
        exclusively(touched, () -> state.commit(batch, this::apply));
    }

    @Override
    public List<Row> read(Table table, List<Row> prefixes) {
        List<Row> rows = new ArrayList<>();
        project(table, rows::add, (stored, visitor) -> store.read(stored, prefixes, visitor));
        return rows;
    }

    @Override
    public void scan(Table table, Row prefix, Consumer<Row> visitor) {
        project(table, visitor, (stored, narrowing) -> store.scan(stored, prefix, narrowing));
    }

    @Override
    public void scan(Table table, Consumer<Row> visitor) {
        scan(table, Row.of(), visitor);
    }

    @Override
    public boolean hasRows(Table table, Row prefix) {
        return store.table(table.name())
                .filter(whole -> store.hasRows(least(whole, whole.select(List.of())), prefix))
                .isPresent();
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
    public Optional<Renames> renames() {
        return store.renames();
    }

    @Override
    public Optional<Views> views() {
        return store.views();
    }

    @Override
    public void close() {
        state.close();
        store.close();
    }

    /** Locking in sorted order rules out a deadlock. */
    private void exclusively(SortedSet<String> names, Runnable work) {
        state.checkWritable();
        List<ReentrantLock> taken = names.stream()
                .map(name -> mutexes.computeIfAbsent(name, unused -> new ReentrantLock()))
                .toList();
        taken.forEach(ReentrantLock::lock);
        try {
            work.run();
        } finally {
            taken.forEach(ReentrantLock::unlock);
        }
    }

    /** Runs a query of the stored table, if there is one, and shows the visitor only the named columns. */
    private void project(Table named, Consumer<Row> visitor, BiConsumer<Table, Consumer<Row>> query) {
        store.table(named.name()).map(whole -> least(whole, named)).ifPresent(stored -> {
            Projection projection = new Projection(named, stored);
            query.accept(stored, row -> visitor.accept(projection.narrow(row)));
        });
    }

    private void change(Table whole, List<Row> deletedKeys, List<Row> rows) {
        state.checkMayWrite();
        store.change(whole, deletedKeys, rows);
    }

    private void apply(Write write) {
        Table named = write.table();
        Table whole = store.table(named.name()).orElseThrow(() -> Projection.missing("Table " + named.name()));
        Projection projection = new Projection(named, whole);
        if (write.kind() == Write.Kind.REPLACE) {
            replace(write, whole, projection);
        } else if (write.kind() == Write.Kind.UPSERT
                && named.columns().size() == whole.columns().size()) {
            change(whole, List.of(), projection.widen(write.rows()));
        } else {
            merge(write, whole, projection);
        }
    }

    private void replace(Write write, Table whole, Projection projection) {
        Set<Row> withoutSuccessor = new LinkedHashSet<>();
        store.read(
                least(whole, whole.select(List.of())),
                write.prefixes(),
                row -> withoutSuccessor.add(row.prefix(whole.keySize())));
        write.rows().forEach(row -> withoutSuccessor.remove(row.prefix(whole.keySize())));
        if (!withoutSuccessor.isEmpty() || !write.rows().isEmpty()) {
            change(whole, List.copyOf(withoutSuccessor), projection.widen(write.rows()));
        }
    }

    private void merge(Write write, Table whole, Projection projection) {
        Map<Row, Row> unmet = new LinkedHashMap<>();
        write.rows().forEach(row -> unmet.put(row.prefix(whole.keySize()), row));
        // A small write may name rows that are large when whole.
        Batcher<Row> merged = new Batcher<>(
                Integer.MAX_VALUE,
                capabilities.commits().maxBytes(),
                WholeRowDestination::bytes,
                rows -> change(whole, List.of(), rows));
        store.read(whole, List.copyOf(unmet.keySet()), old -> {
            Row row = unmet.remove(old.prefix(whole.keySize()));
            if (row != null) {
                merged.accept(projection.merge(row, old));
            }
        });
        if (write.kind() == Write.Kind.UPSERT) {
            projection.widen(unmet.values()).forEach(merged);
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

    private static long bytes(Row row) {
        return IntStream.range(0, row.size()).mapToLong(i -> weight(row.get(i))).sum();
    }

    private static long weight(@Nullable Object value) {
        if (value instanceof String text) {
            return BYTES_PER_VALUE + (long) text.length();
        }
        if (value instanceof Embedding vector) {
            return BYTES_PER_VALUE + (long) Float.BYTES * vector.dimensions();
        }
        return value instanceof List<?> texts
                ? texts.stream().mapToLong(WholeRowDestination::weight).sum()
                : BYTES_PER_VALUE;
    }
}
