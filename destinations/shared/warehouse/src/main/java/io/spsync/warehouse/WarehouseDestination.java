package io.spsync.warehouse;

import io.spsync.core.SyncException;
import io.spsync.core.destination.Batch;
import io.spsync.core.destination.Capabilities;
import io.spsync.core.destination.Column;
import io.spsync.core.destination.Destination;
import io.spsync.core.destination.DestinationSettings;
import io.spsync.core.destination.Renames;
import io.spsync.core.destination.Row;
import io.spsync.core.destination.StateChange;
import io.spsync.core.destination.StateRecord;
import io.spsync.core.destination.StoredTable;
import io.spsync.core.destination.Table;
import io.spsync.core.destination.View;
import io.spsync.core.destination.Views;
import io.spsync.core.destination.lease.DestinationState;
import io.spsync.sqltext.ViewSql;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Rows go first, one MERGE for each table, and state last, so repeating a commit that was cut short completes it. */
public final class WarehouseDestination implements Destination {
    /** A batch is large, since each costs statements, yet twelve of them must fit in memory. */
    public static final Capabilities.Commits COMMITS = new Capabilities.Commits(false, true, 100_000, 32 << 20);

    private static final int MAX_ALTERATIONS = 5;
    private static final Pattern NAME = Pattern.compile("[\\p{L}\\p{M}\\p{N}_]+");

    private final Warehouse warehouse;
    private final Capabilities capabilities;
    private final Reads reads;
    private final LeadingKeys leadingKeys;
    private final Map<String, RequestCoalescer<String, Optional<StoredTable>>> descriptions = new ConcurrentHashMap<>();
    private final WarehouseState records;
    private final DestinationState state;
    private final Map<String, ReentrantLock> mutexes = new ConcurrentHashMap<>();

    public WarehouseDestination(Warehouse warehouse, Capabilities capabilities, DestinationSettings settings) {
        this.warehouse = warehouse;
        this.capabilities = capabilities;

        this.reads = new Reads(warehouse);
        this.leadingKeys = new LeadingKeys(reads, warehouse.dialect(), settings.time());
        this.records = new WarehouseState(warehouse);
        this.state = DestinationState.leased(records, warehouse.location(), settings);
    }

    @Override
    public Capabilities capabilities() {
        return capabilities;
    }

    @Override
    public String location() {
        return warehouse.location();
    }

    @Override
    public Optional<Lock> tryLock(String name) {
        return state.tryLock(name);
    }

    @Override
    public List<StateRecord> state(String keyPrefix) {
        return state.state(keyPrefix);
    }

    /** Each list of a combined table asks, and whether a table is empty may cost a statement. */
    @Override
    public Optional<StoredTable> describe(String table) {
        if (leadingKeys.anyKnown(table)) {
            return warehouse.find(table).map(entry -> new StoredTable(entry.columns(), false));
        }
        return descriptions
                .computeIfAbsent(
                        table,
                        name -> new RequestCoalescer<>(
                                asked -> Collections.nCopies(asked.size(), warehouse.describe(name))))
                .ask(table);
    }

    @Override
    public void evolve(Table table) {
        state.checkWritable();
        for (int round = 0; round < MAX_ALTERATIONS; round++) {
            Optional<Warehouse.Entry> stored = warehouse.find(table.name());
            if (stored.isEmpty()) {
                warehouse.create(table);
                continue;
            }
            List<Column> lacking = table.lacking(stored.get().columns());
            if (lacking.isEmpty()) {
                return;
            }
            warehouse.addColumns(table.name(), lacking);
        }
        throw SyncException.unavailable(
                "The table " + table.name() + " in " + location() + " does not show the columns that were just added.",
                "Run again once nobody else is altering it.");
    }

    /** Neither service takes much besides in a name, and the engine gives nothing else. */
    @Override
    public void checkFits(Table table) {
        for (String name : Stream.concat(Stream.of(table.name()), table.columnNames().stream())
                .toList()) {
            if (!NAME.matcher(name).matches()) {
                throw SyncException.refused(
                        location() + " cannot take the name '" + name
                                + "': names are limited to letters, digits and _.",
                        "Give the list another table, or exclude the column.");
            }
        }
    }

    @Override
    public void drop(String table) {
        drop(table, false);
    }

    @Override
    public void commit(Batch batch) {
        state.checkWritable();
        List<Merge> merges = Merge.of(batch.writes());
        if (!merges.isEmpty()) {
            records.check(batch.state());
            merges.forEach(this::run);
        }
        Optional<StateChange> conflict = records.change(batch.state());
        if (conflict.isPresent()) {
            throw conflict.get().conflict();
        }
    }

    @Override
    public List<Row> read(Table table, List<Row> prefixes) {
        return reads.under(table, prefixes);
    }

    @Override
    public void scan(Table table, Row prefix, Consumer<Row> visitor) {
        reads.under(table, List.of(prefix), visitor);
    }

    @Override
    public void scan(Table table, Consumer<Row> visitor) {
        reads.visit(RowQuery.all(table), visitor);
    }

    @Override
    public boolean hasRows(Table table, Row prefix) {
        if (prefix.size() == 1 && prefix.get(0) instanceof Long first) {
            return leadingKeys.contain(table, first);
        }
        return Destination.super.hasRows(table, prefix);
    }

    @Override
    public Optional<Renames> renames() {
        return Optional.of(new Renames() {
            @Override
            public void column(String table, String from, String to) {
                state.checkWritable();
                warehouse.renameColumn(table, from, to);
            }

            @Override
            public void table(String from, String to) {
                state.checkWritable();
                leadingKeys.forget(from);
                warehouse.renameTable(from, to);
            }
        });
    }

    @Override
    public Optional<Views> views() {
        return Optional.of(new Views() {
            @Override
            public void put(View view) {
                putView(view);
            }

            @Override
            public void drop(String name) {
                WarehouseDestination.this.drop(name, true);
            }
        });
    }

    @Override
    public void close() {
        state.close();
        warehouse.close();
    }

    private void run(Merge merge) {
        // Lists share some tables, where their statements would collide and have to be run again.
        ReentrantLock mutex = mutexes.computeIfAbsent(merge.table().name(), name -> new ReentrantLock());
        try (StagedRows sent = warehouse.send(merge.source())) {
            mutex.lock();
            try {
                state.checkMayWrite();
                warehouse.merge(merge.table(), merge.statement(warehouse.dialect(), sent));
            } finally {
                if (merge.removes()) {
                    leadingKeys.forget(merge.table().name());
                }
                mutex.unlock();
            }
        }
    }

    private void putView(View view) {
        state.checkWritable();
        String query =
                ViewSql.select(view, warehouse.dialect()::table, warehouse.dialect()::quote, warehouse.dialect());
        Optional<Warehouse.Entry> stored = warehouse.find(view.name());
        if (stored.isPresent() && stored.get().viewQuery().isEmpty()) {
            throw SyncException.refused(
                    "The view " + view.name() + " cannot be made, as " + location() + " has a table of that name.",
                    "Rename or drop the table.");
        }
        if (!stored.flatMap(Warehouse.Entry::viewQuery).equals(Optional.of(query))) {
            warehouse.putView(view.name(), query, stored.isPresent());
        }
    }

    private void drop(String name, boolean view) {
        state.checkWritable();
        if (warehouse
                .find(name)
                .filter(entry -> entry.viewQuery().isPresent() == view)
                .isPresent()) {
            leadingKeys.forget(name);
            warehouse.drop(name, view);
        }
    }
}
