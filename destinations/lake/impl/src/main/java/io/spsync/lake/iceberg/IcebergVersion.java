package io.spsync.lake.iceberg;

import io.spsync.core.SyncException;
import io.spsync.core.destination.Column;
import io.spsync.lake.table.DataFile;
import io.spsync.lake.table.TableShape;
import io.spsync.lake.table.TableVersion;
import io.spsync.lake.table.VersionExpiry;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.ExecutorService;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.OverwriteFiles;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableOperations;
import org.apache.iceberg.Transaction;
import org.apache.iceberg.UpdateProperties;
import org.apache.iceberg.UpdateSchema;
import org.apache.iceberg.exceptions.CommitFailedException;
import org.apache.iceberg.exceptions.CommitStateUnknownException;
import org.apache.iceberg.exceptions.ValidationException;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.relocated.com.google.common.util.concurrent.MoreExecutors;
import org.jspecify.annotations.Nullable;

/** One version of an Iceberg table, for one thread. */
final class IcebergVersion implements TableVersion {
    /** Iceberg polls its own pool in steps that take longer than our few manifests do. */
    static final ExecutorService THIS_THREAD = MoreExecutors.newDirectExecutorService();

    private final String name;
    private final BaseTable table;
    private final TableMetadata metadata;
    private final TableShape shape;
    private final IcebergTables tables;
    private final IcebergFiles io;
    private final IcebergMaintenance maintenance;
    private final ManifestEntries entries;
    private @Nullable Map<DataFile, org.apache.iceberg.DataFile> files;

    IcebergVersion(
            String name,
            TableOperations operations,
            IcebergTables tables,
            Manifests manifests,
            IcebergMaintenance maintenance) {
        this.name = name;
        this.table = new BaseTable(operations, name, report -> {});
        this.metadata = operations.current();
        this.shape = IcebergSchema.shapeOf(name, metadata);
        this.tables = tables;
        this.io = maintenance.io();
        this.maintenance = maintenance;
        this.entries = new ManifestEntries(io, manifests, metadata, shape);
    }

    @Override
    public TableShape shape() {
        return shape;
    }

    @Override
    public List<DataFile> files() {
        return List.copyOf(live().keySet());
    }

    @Override
    public String newFile() {
        return io.pathOf(table.locationProvider().newDataLocation(UUID.randomUUID() + ".parquet"));
    }

    @Override
    public boolean addColumns(List<Column> columns) {
        return committed(() -> {
            Transaction transaction = table.newTransaction();
            if (transaction.table().schema().schemaId() != metadata.currentSchemaId()) {
                throw new CommitFailedException("The columns of %s have changed", name);
            }
            UpdateSchema schema = transaction.updateSchema();
            columns.forEach(column -> schema.addColumn(null, column.name(), IcebergSchema.typeOf(column.type())));
            schema.commit();
            UpdateProperties properties = transaction.updateProperties();
            TableShape.propertiesOf(columns).forEach(properties::set);
            properties.commit();
            transaction.commitTransaction();
        });
    }

    /** Any rival's rows are a conflict, since they could hold one of the keys. */
    @Override
    public boolean swap(List<DataFile> removed, List<DataFile> added) {
        OverwriteFiles overwrite = table.newOverwrite()
                .scanManifestsWith(THIS_THREAD)
                .writeManifestsWith(THIS_THREAD, 1)
                .conflictDetectionFilter(Expressions.alwaysTrue())
                .validateNoConflictingData()
                .validateNoConflictingDeletes();
        if (metadata.currentSnapshot() != null) {
            overwrite.validateFromSnapshot(metadata.currentSnapshot().snapshotId());
        }
        removed.forEach(file -> overwrite.deleteFile(Objects.requireNonNull(live().get(file))));
        added.forEach(file -> overwrite.addFile(entries.entryOf(file)));
        if (!committed(overwrite::commit)) {
            return false;
        }
        VersionExpiry.attempt(() -> maintenance.after(metadata, table));
        return true;
    }

    @Override
    public boolean expunge() {
        return committed(() -> maintenance.expireAll(table));
    }

    private boolean committed(Runnable commit) {
        return tables.calling(() -> {
            try {
                commit.run();
                return true;
            } catch (CommitFailedException | ValidationException conflict) {
                return false;
            } catch (CommitStateUnknownException unknown) {
                throw SyncException.unavailable(
                        "A commit to table " + name + " was not confirmed.", "Run again; nothing is lost either way.");
            }
        });
    }

    private Map<DataFile, org.apache.iceberg.DataFile> live() {
        if (files == null) {
            files = entries.live();
        }
        return files;
    }
}
