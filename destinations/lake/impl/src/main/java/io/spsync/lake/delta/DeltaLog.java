package io.spsync.lake.delta;

import io.delta.kernel.Snapshot;
import io.delta.kernel.TableManager;
import io.delta.kernel.Transaction;
import io.delta.kernel.data.Row;
import io.delta.kernel.engine.Engine;
import io.delta.kernel.exceptions.MaxCommitRetryLimitReachedException;
import io.delta.kernel.exceptions.TableAlreadyExistsException;
import io.delta.kernel.exceptions.TableNotFoundException;
import io.delta.kernel.internal.TableConfig;
import io.delta.kernel.internal.actions.AddFile;
import io.delta.kernel.internal.util.Utils;
import io.delta.kernel.utils.CloseableIterable;
import io.spsync.core.destination.Table;
import io.spsync.lake.storage.Storage;
import io.spsync.lake.table.DataFile;
import io.spsync.lake.table.TableShape;
import io.spsync.lake.table.VersionExpiry;
import java.time.Clock;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One table's log, and the latest version that this process has seen of it. */
final class DeltaLog {
    static final String FOLDER = "/_delta_log/";
    static final String WRITER = "SPSync";

    /** Kernel would retry as if it were appending, and so could store a key twice. */
    static final int NO_RETRIES = 0;

    private final Storage storage;
    private final Engine engine;
    private final String table;
    private final DeltaMaintenance maintenance;
    private volatile @Nullable DeltaVersion seen;

    DeltaLog(Storage storage, String table, Clock clock) {
        this.storage = storage;
        this.engine = DeltaFiles.engine(storage);
        this.table = table;
        this.maintenance = new DeltaMaintenance(storage, this, clock);
    }

    String table() {
        return table;
    }

    Engine engine() {
        return engine;
    }

    Optional<Storage.Entry> commitFile(long version) {
        return storage.find(table + FOLDER + String.format(Locale.ROOT, "%020d.json", version));
    }

    /** Those that SPSync wrote, of any version or none. */
    List<String> dataFiles() {
        Pattern own = Pattern.compile(Pattern.quote(table) + "/" + DeltaFormat.DATA_FILE);
        return storage.list(table + "/").stream()
                .map(Storage.Entry::path)
                .filter(own.asMatchPredicate())
                .toList();
    }

    void delete(Set<String> dataFiles) {
        dataFiles.forEach(storage::delete);
    }

    Optional<DeltaVersion> latest() {
        DeltaVersion version = seen;
        if (version == null || !version.isLatest()) {
            try {
                Snapshot snapshot =
                        TableManager.loadSnapshot(DeltaFiles.address(table)).build(engine);
                version = new DeltaVersion(this, snapshot, null);
            } catch (TableNotFoundException none) {
                version = null;
            }
            seen = version;
        }
        return Optional.ofNullable(version);
    }

    void create(Table shape) {
        String retention = "interval " + VersionExpiry.of(table).toHours() + " hours";
        Map<String, String> properties = new HashMap<>(TableShape.propertiesOf(shape));
        properties.put(TableConfig.TOMBSTONE_RETENTION.getKey(), retention);
        properties.put(TableConfig.LOG_RETENTION.getKey(), retention);
        properties.put(TableConfig.DATA_SKIPPING_NUM_INDEXED_COLS.getKey(), Integer.toString(shape.keySize()));
        try {
            Transaction creation = TableManager.buildCreateTableTransaction(
                            DeltaFiles.address(table), DeltaSchema.of(shape), WRITER)
                    .withTableProperties(properties)
                    .withMaxRetries(NO_RETRIES)
                    .build(engine);
            commit(creation, List.of(), Map.of());
        } catch (TableAlreadyExistsException byRival) {
            // Theirs serves as well.
        }
    }

    /**
     * False when a rival has taken the version.
     *
     * @param files the table's once it is committed, which spares reading them back
     */
    boolean commit(Transaction transaction, List<Row> actions, Map<DataFile, AddFile> files) {
        Snapshot committed;
        try {
            committed = transaction
                    .commit(engine, CloseableIterable.inMemoryIterable(Utils.toCloseableIterator(actions.iterator())))
                    .getPostCommitSnapshot()
                    .orElseThrow();
        } catch (MaxCommitRetryLimitReachedException taken) {
            return false;
        }
        DeltaVersion version = new DeltaVersion(this, committed, files);
        // A snapshot knows no checkpoint that was written after it.
        seen = DeltaMaintenance.needsCheckpoint(committed) ? null : version;
        VersionExpiry.attempt(() -> maintenance.after(version));
        return true;
    }
}
