package io.spsync.lake.iceberg;

import io.spsync.lake.storage.Storage;
import io.spsync.lake.table.Occupied;
import io.spsync.lake.table.TableFolder;
import io.spsync.lake.table.TableVersion;
import java.util.Comparator;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableOperations;
import org.apache.iceberg.exceptions.CommitFailedException;

/** Tables with no catalog: each is the folder of its name. */
final class FolderTables implements IcebergTables {
    private final Storage storage;
    private final boolean readOnly;
    private final Map<String, MetadataFiles> folders = new ConcurrentHashMap<>();

    FolderTables(Storage storage, boolean readOnly) {
        this.storage = storage;
        this.readOnly = readOnly;
    }

    @Override
    public Optional<TableOperations> find(String table) {
        MetadataFiles folder = folder(table);
        return folder.latest().map(latest -> new FolderOperations(storage, folder, latest));
    }

    @Override
    public Optional<TableVersion> orOccupant(String table, Supplier<Optional<? extends TableVersion>> load) {
        return Occupied.unless(load, OwnFiles.in(storage, table));
    }

    @Override
    public void create(String table, Schema schema, Map<String, String> properties) {
        String location = new IcebergFiles(storage).address(table);
        try {
            folder(table)
                    .append(
                            null,
                            TableMetadata.newTableMetadata(
                                    schema, PartitionSpec.unpartitioned(), location, properties));
        } catch (CommitFailedException byRival) {
            // Theirs serves as well.
        }
    }

    /** The versions go last and oldest first, so that a stop on the way never brings back an earlier one. */
    @Override
    public void drop(String table) {
        folders.remove(table);
        TableFolder folder = OwnFiles.in(storage, table);
        if (folder.hasOwnFiles()) {
            folder.keepUsable();
            folder.clear(Comparator.comparing(MetadataFiles::numberOf));
        }
    }

    private MetadataFiles folder(String table) {
        return folders.computeIfAbsent(table, unused -> new MetadataFiles(storage, table, readOnly));
    }
}
