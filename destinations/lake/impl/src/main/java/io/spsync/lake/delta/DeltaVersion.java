package io.spsync.lake.delta;

import io.delta.kernel.Operation;
import io.delta.kernel.Snapshot;
import io.delta.kernel.Transaction;
import io.delta.kernel.data.Row;
import io.delta.kernel.internal.SnapshotImpl;
import io.delta.kernel.internal.TransactionImpl;
import io.delta.kernel.internal.actions.AddFile;
import io.delta.kernel.internal.actions.Metadata;
import io.delta.kernel.internal.actions.SingleAction;
import io.delta.kernel.internal.tablefeatures.TableFeatures;
import io.spsync.core.destination.Column;
import io.spsync.lake.storage.Storage;
import io.spsync.lake.table.DataFile;
import io.spsync.lake.table.TableShape;
import io.spsync.lake.table.TableVersion;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** One version of a Delta table. */
final class DeltaVersion implements TableVersion {
    private final DeltaLog log;
    private final Snapshot snapshot;
    private final TableShape shape;
    private final Optional<Storage.Entry> commitFile;
    private @Nullable Map<DataFile, AddFile> files;

    /** @param files null to have them read from the log when they are needed */
    DeltaVersion(DeltaLog log, Snapshot snapshot, @Nullable Map<DataFile, AddFile> files) {
        this.log = log;
        this.snapshot = snapshot;
        this.shape = DeltaSchema.shapeOf(log.table(), snapshot);
        this.commitFile = log.commitFile(snapshot.getVersion());
        this.files = files;
    }

    /** Its own file tells a table that was dropped and made again, or a log that was cleaned past it. */
    boolean isLatest() {
        return commitFile.isPresent()
                && log.commitFile(snapshot.getVersion() + 1).isEmpty()
                && log.commitFile(snapshot.getVersion()).equals(commitFile);
    }

    Snapshot snapshot() {
        return snapshot;
    }

    @Override
    public TableShape shape() {
        return shape;
    }

    @Override
    public List<DataFile> files() {
        return List.copyOf(actions().keySet());
    }

    @Override
    public String newFile() {
        return log.table() + "/part-" + UUID.randomUUID() + ".snappy.parquet";
    }

    /**
     * Kernel's builder changes a schema only under column mapping, which many readers lack. The protocol needs none to
     * add a nullable column.
     */
    @Override
    public boolean addColumns(List<Column> columns) {
        Metadata extended = snapshot.getMetadata()
                .withNewSchema(DeltaSchema.extend(snapshot.getSchema(), columns))
                .withMergedConfiguration(TableShape.propertiesOf(columns));
        TableFeatures.validateKernelCanWriteToTable(snapshot.getProtocol(), extended, log.table());
        Transaction transaction = new TransactionImpl(
                false,
                snapshot.getDataPath(),
                Optional.of((SnapshotImpl) snapshot),
                DeltaLog.WRITER,
                Operation.MANUAL_UPDATE,
                Optional.empty(),
                Optional.of(extended),
                snapshot.getCommitter(),
                Optional.empty(),
                Optional.empty(),
                Optional.of(DeltaLog.NO_RETRIES),
                0,
                System::currentTimeMillis);
        return log.commit(transaction, List.of(), actions());
    }

    @Override
    public boolean swap(List<DataFile> removed, List<DataFile> added) {
        Map<DataFile, AddFile> after = new LinkedHashMap<>(actions());
        List<Row> changes = new ArrayList<>();
        for (DataFile file : removed) {
            changes.add(SingleAction.createRemoveFileSingleAction(
                    Objects.requireNonNull(after.remove(file)).toRemoveFileRow(true, Optional.empty())));
        }
        FileActions translation = new FileActions(shape.table());
        for (DataFile file : added) {
            AddFile add = translation.adding(file);
            after.put(file, add);
            changes.add(SingleAction.createAddFileSingleAction(add.toRow()));
        }
        Transaction transaction = snapshot.buildUpdateTableTransaction(DeltaLog.WRITER, Operation.WRITE)
                .withMaxRetries(DeltaLog.NO_RETRIES)
                .build(log.engine());
        return log.commit(transaction, changes, after);
    }

    /** The empty commit makes any that is under way fail, so no file that was listed before it can join the table. */
    @Override
    public boolean expunge() {
        Set<String> unused = new HashSet<>(log.dataFiles());
        files().forEach(file -> unused.remove(file.path()));
        if (!unused.isEmpty() && !swap(List.of(), List.of())) {
            return false;
        }
        log.delete(unused);
        return true;
    }

    private synchronized Map<DataFile, AddFile> actions() {
        if (files == null) {
            files = new FileActions(shape.table()).liveIn(snapshot, log.engine());
        }
        return files;
    }
}
