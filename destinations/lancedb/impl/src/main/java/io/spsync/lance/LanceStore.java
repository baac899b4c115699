package io.spsync.lance;

import io.spsync.core.SyncException;
import io.spsync.core.destination.Column;
import io.spsync.core.destination.ColumnRole;
import io.spsync.core.destination.Row;
import io.spsync.core.destination.StateChange;
import io.spsync.core.destination.StateRecord;
import io.spsync.core.destination.Table;
import io.spsync.core.destination.lease.StateRecords;
import io.spsync.core.destination.whole.WholeRowStore;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;

/** Rows are merged whole, since a merge of some columns would rewrite those columns for a whole fragment. */
final class LanceStore implements WholeRowStore, StateRecords {
    private static final Table STATE = StateRecord.SHAPE;

    private final Folder folder;
    private final LanceMaintenance maintenance;
    private final KeyRanges ranges = new KeyRanges();
    private final Queue<String> beingScanned = new ConcurrentLinkedQueue<>();

    private interface Reading<T> {
        T from(OpenTable table) throws IOException;
    }

    private interface Use {
        void of(OpenTable table) throws IOException;
    }

    private interface Work {
        void run() throws IOException;
    }

    LanceStore(Folder folder, LanceMaintenance maintenance) {
        this.folder = folder;
        this.maintenance = maintenance;
    }

    @Override
    public List<StateRecord> startingWith(String keyPrefix) {
        String filter = Filters.startingWith(STATE.columns().get(0), keyPrefix);
        return look(STATE.name(), table -> table.read(STATE, filter)).orElse(List.of()).stream()
                .map(StateRecord::of)
                .toList();
    }

    @Override
    public boolean change(StateChange change) {
        return folder.locked("write", STATE.name(), () -> {
            List<Row> key = List.of(Row.of(change.key()));
            long revision = revision(change.key());
            if (revision != change.expectedRevision()) {
                return false;
            }
            if (change.value() != null) {
                if (!folder.has(STATE.name())) {
                    OpenTable.create(folder.of(STATE.name()), STATE);
                }
                Row next = Row.of(change.key(), revision + 1, change.value());
                apply(STATE.name(), table -> table.put(STATE, List.of(next)));
            } else if (revision != StateChange.ABSENT) {
                apply(STATE.name(), table -> table.delete(STATE, key));
            }
            return true;
        });
    }

    @Override
    public Optional<Table> table(String name) {
        return look(name, table -> ArrowFields.table(name, table.dataset().getSchema()));
    }

    @Override
    public boolean isEmpty(Table whole) {
        return look(whole.name(), table -> table.dataset().countRows() == 0).orElse(true);
    }

    @Override
    public void evolve(Table wanted) {
        locked("create or alter", wanted.name(), () -> {
            if (folder.has(wanted.name())) {
                try (OpenTable table = new OpenTable(folder.of(wanted.name()), ranges)) {
                    table.addMissing(wanted);
                }
            } else {
                OpenTable.create(folder.of(wanted.name()), wanted);
            }
        });
    }

    @Override
    public void drop(String table) {
        locked("drop", table, () -> TableFiles.remove(folder.of(table)));
    }

    @Override
    public void put(Table whole, List<Row> rows) {
        locked("write", whole.name(), () -> apply(whole.name(), table -> table.put(whole, rows)));
    }

    @Override
    public void delete(Table whole, List<Row> keys) {
        locked("write", whole.name(), () -> apply(whole.name(), table -> table.delete(whole, keys)));
    }

    @Override
    public boolean isColumnar() {
        return true;
    }

    @Override
    public void read(Table whole, List<Row> prefixes, Consumer<Row> visitor) {
        if (!prefixes.isEmpty()) {
            keepingVersion(whole.name(), table -> table.read(whole, prefixes, visitor));
        }
    }

    @Override
    public void scan(Table whole, Row prefix, Consumer<Row> visitor) {
        keepingVersion(whole.name(), table -> table.scan(whole, prefix, visitor));
    }

    @Override
    public void finish(List<Table> tables) {
        for (Table finished : tables) {
            for (Column column : table(finished.name()).map(Table::columns).orElse(List.of())) {
                // A vector column of the user's own is theirs to index.
                if (column.role() == ColumnRole.EMBEDDING) {
                    locked("index", finished.name(), () -> {
                        apply(finished.name(), table -> maintenance.index(table.dataset(), column));
                    });
                }
            }
        }
    }

    @Override
    public void expunge(List<String> tables) {
        List<String> tagged = tables.stream()
                .filter(name -> !folder.locked(
                        "clear",
                        name,
                        () -> look(name, table -> maintenance.expunge(table.dataset()))
                                .orElse(true)))
                .toList();
        if (!tagged.isEmpty()) {
            throw SyncException.refused(
                    "A tag keeps an earlier version of " + String.join(", ", tagged) + ".", "Delete the tag.");
        }
    }

    @Override
    public void close() {}

    /** For a reading whose visitor may write to the table. */
    private void keepingVersion(String name, Use reading) {
        beingScanned.add(name);
        try {
            look(name, table -> {
                reading.of(table);
                return true;
            });
        } finally {
            beingScanned.remove(name);
        }
    }

    /** Empty when there is no such table. */
    private <T> Optional<T> look(String name, Reading<T> reading) {
        return folder.attempt("read " + name, () -> {
            if (!folder.has(name)) {
                return Optional.empty();
            }
            try (OpenTable table = new OpenTable(folder.of(name), ranges)) {
                return Optional.of(reading.from(table));
            }
        });
    }

    private void locked(String action, String name, Work work) {
        folder.locked(action, name, () -> {
            work.run();
            return true;
        });
    }

    private void apply(String name, Use change) throws IOException {
        try (OpenTable table = new OpenTable(folder.of(name), ranges)) {
            change.of(table);
            maintenance.afterWrite(table.dataset(), beingScanned.contains(name));
        }
    }
}
