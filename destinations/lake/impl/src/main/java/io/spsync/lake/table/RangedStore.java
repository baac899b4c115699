package io.spsync.lake.table;

import io.spsync.core.ErrorCode;
import io.spsync.core.SyncException;
import io.spsync.core.Timekeeper;
import io.spsync.core.destination.Column;
import io.spsync.core.destination.Destination;
import io.spsync.core.destination.Retry;
import io.spsync.core.destination.Row;
import io.spsync.core.destination.Table;
import io.spsync.core.destination.whole.WholeRowDestination;
import io.spsync.core.destination.whole.WholeRowStore;
import io.spsync.lake.storage.Lake;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** A lake's tables, in any format. It closes both. */
public final class RangedStore implements WholeRowStore {
    private static final int MAX_ATTEMPTS = 30;
    private static final int PAUSE_STEP_MILLIS = 25;

    private static final String DROPPING = Lake.OWN_FOLDER + "dropping/";

    private final Set<String> begunDrops = ConcurrentHashMap.newKeySet();
    private final Map<String, FileLeadingKeys> leadingKeys = new ConcurrentHashMap<>();
    private volatile boolean dropsListed;
    private final Lake lake;
    private final TableFormat format;

    private RangedStore(Lake lake, TableFormat format) {
        this.lake = lake;
        this.format = format;
    }

    public static Destination open(Lake lake, TableFormat format) {
        return new WholeRowDestination(lake.capabilities(), lake.state(), new RangedStore(lake, format));
    }

    @Override
    public Optional<Table> table(String name) {
        return isHalfDropped(name)
                ? Optional.empty()
                : on(
                        name,
                        () -> format.load(name).map(version -> version.shape().table()));
    }

    @Override
    public boolean isEmpty(Table whole) {
        return on(
                whole.name(),
                () -> format.load(whole.name())
                        .map(version -> !(version instanceof Occupied)
                                && version.files().stream().allMatch(file -> file.rows() == 0))
                        .orElse(true));
    }

    @Override
    public void evolve(Table table) {
        if (isHalfDropped(table.name())) {
            drop(table.name());
        }
        untilCommitted(table.name(), () -> {
            if (format.load(table.name()).isEmpty()) {
                format.create(table);
            }
            TableVersion version = usable(table.name());
            List<Column> lacking = table.lacking(version.shape().table().columnNames());
            return lacking.isEmpty() || version.addColumns(lacking);
        });
    }

    @Override
    public void drop(String table) {
        if (isForeign(table)) {
            return;
        }
        untilCommitted(table, () -> {
            begunDrops.add(table);
            lake.storage().write(DROPPING + table, new byte[1]);
            format.drop(table);
            lake.storage().delete(DROPPING + table);
            begunDrops.remove(table);
            return true;
        });
    }

    @Override
    public void put(Table whole, List<Row> rows) {
        change(whole, List.of(), rows);
    }

    @Override
    public void delete(Table whole, List<Row> keys) {
        change(whole, keys, List.of());
    }

    @Override
    public void change(Table whole, List<Row> deletedKeys, List<Row> rows) {
        untilCommitted(whole.name(), () -> {
            TableVersion version = usable(whole.name());
            List<Column> columns = version.shape().table().columns();
            int width = whole.columns().size();
            if (columns.size() < width || !columns.subList(0, width).equals(whole.columns())) {
                throw SyncException.unavailable(
                        "The columns of table " + whole.name() + " changed while it was written.", "Run again.");
            }
            // A column that another run has just added is empty in this run's rows.
            List<Row> fitted = columns.size() == width
                    ? rows
                    : rows.stream().map(row -> row.prefix(columns.size())).toList();
            return new Rewrite(lake.storage(), version).commit(deletedKeys, fitted, lake.state()::checkMayWrite);
        });
    }

    @Override
    public boolean isColumnar() {
        return true;
    }

    @Override
    public void read(Table columns, List<Row> prefixes, Consumer<Row> visitor) {
        Prefixes wanted = new Prefixes(prefixes);
        visitFiles(columns, wanted::mayBeIn, (file, read) -> FileMemory.with(file.bytes(), read), row -> {
            if (wanted.match(row)) {
                visitor.accept(row);
            }
        });
    }

    @Override
    public void scan(Table columns, Row prefix, Consumer<Row> visitor) {
        Predicate<DataFile> worthReading = prefix.size() == 0 ? file -> true : new Prefixes(List.of(prefix))::mayBeIn;
        // It reserves no memory, since the visitor may commit, and so wait for another thread.
        visitFiles(columns, worthReading, (file, read) -> read.run(), prefix.filter(visitor));
    }

    @Override
    public boolean hasRows(Table columns, Row prefix) {
        if (prefix.size() != 1) {
            return WholeRowStore.super.hasRows(columns, prefix);
        }
        Table leading = new Table(columns.name(), columns.columns().subList(0, 1), 1);
        return on(columns.name(), () -> {
            Selection selection = select(leading);
            return leadingKeys
                    .computeIfAbsent(columns.name(), unused -> new FileLeadingKeys())
                    .contain(prefix, selection.files(), file -> {
                        Set<Row> found = new HashSet<>();
                        FileMemory.with(file.bytes(), () -> visit(file, selection.shape(), found::add));
                        return found;
                    });
        });
    }

    @Override
    public boolean awaitsFinish(List<Table> tables) {
        return format.awaitsFinish(tables);
    }

    @Override
    public void finish(List<Table> tables) {
        on(tables.stream().map(Table::name).collect(Collectors.joining(", ")), () -> {
            format.finish(tables);
            return true;
        });
    }

    @Override
    public void expunge(List<String> tables) {
        for (String table : tables) {
            untilCommitted(
                    table,
                    () -> format.load(table)
                            .filter(version -> !version.shape().isForeign())
                            .map(TableVersion::expunge)
                            .orElse(true));
        }
    }

    @Override
    public void close() {
        try {
            format.close();
        } finally {
            lake.close();
        }
    }

    /** A table that cannot be loaded is taken for a damaged one of SPSync's. */
    private boolean isForeign(String table) {
        try {
            return on(table, () -> format.load(table))
                    .filter(version -> version.shape().isForeign())
                    .isPresent();
        } catch (SyncException failure) {
            failure.rethrowUnless(ErrorCode.DESTINATION_REFUSED);
            return false;
        }
    }

    /** Files go one by one, so a drop is marked until it is whole. The marks are listed once, as there is seldom one. */
    private boolean isHalfDropped(String table) {
        if (!dropsListed) {
            lake.storage()
                    .list(DROPPING)
                    .forEach(mark -> begunDrops.add(mark.path().substring(DROPPING.length())));
            dropsListed = true;
        }
        return begunDrops.contains(table)
                && lake.storage().find(DROPPING + table).isPresent();
    }

    private void visitFiles(
            Table columns,
            Predicate<DataFile> worthReading,
            BiConsumer<DataFile, Runnable> admission,
            Consumer<Row> visitor) {
        Selection selection = on(columns.name(), () -> select(columns));
        for (DataFile file : selection.files()) {
            if (!worthReading.test(file)) {
                continue;
            }
            try {
                admission.accept(file, () -> visit(file, selection.shape(), visitor));
            } catch (SyncException failure) {
                if (Failures.isMissingFile(failure)
                        && !on(columns.name(), () -> select(columns)).files().contains(file)) {
                    throw SyncException.unavailable(
                            "Another run cleared erased values from table " + columns.name() + " while it was read.",
                            "Run again.");
                }
                throw failure;
            }
        }
    }

    /** A table's files at one moment, and how to read some columns from them. */
    private record Selection(List<DataFile> files, TableShape shape) {}

    private Selection select(Table columns) {
        TableVersion version = usable(columns.name());
        return new Selection(
                version.files(),
                new TableShape(columns).withFieldIds(version.shape().fieldIds()));
    }

    private void visit(DataFile file, TableShape shape, Consumer<Row> visitor) {
        try (ParquetRows rows = new ParquetRows(lake.storage(), file, shape)) {
            for (Row row = rows.next(); row != null; row = rows.next()) {
                visitor.accept(row);
            }
        }
    }

    private TableVersion usable(String table) {
        TableVersion version =
                format.load(table).orElseThrow(() -> SyncException.missing("Table " + table, "the destination"));
        if (version.shape().obstacle() != null) {
            throw version.shape().refusal();
        }
        return version;
    }

    private void untilCommitted(String table, BooleanSupplier attempt) {
        boolean committed = Retry.untilTrue(
                MAX_ATTEMPTS,
                () -> {
                    lake.state().checkMayWrite();
                    return on(table, attempt::getAsBoolean);
                },
                // At random, so that two rivals do not keep meeting.
                attempts -> Timekeeper.SYSTEM.sleep(
                        Duration.ofMillis(ThreadLocalRandom.current().nextInt(attempts * PAUSE_STEP_MILLIS))));
        if (!committed) {
            throw SyncException.unavailable(
                    "Other writers kept changing table " + table + ".", "Run again once they have finished.");
        }
    }

    /**
     * The work must begin by loading the table. Another run's expunge deletes the files of earlier versions at once, so
     * a missing file means damage only when it is missed twice.
     */
    private <T> T on(String table, Supplier<T> work) {
        Set<String> missed = new HashSet<>();
        return Retry.onFailure(
                SyncException.class,
                () -> {
                    try {
                        return work.get();
                    } catch (RuntimeException failure) {
                        throw Failures.ofTable(
                                "table " + table + " in " + lake.state().location(), failure);
                    }
                },
                (failure, attempt) ->
                        attempt < MAX_ATTEMPTS && Failures.isMissingFile(failure) && missed.add(failure.problem()));
    }
}
