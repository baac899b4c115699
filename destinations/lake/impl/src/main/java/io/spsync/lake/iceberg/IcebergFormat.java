package io.spsync.lake.iceberg;

import io.spsync.core.destination.DestinationSettings;
import io.spsync.core.destination.Table;
import io.spsync.lake.storage.Storage;
import io.spsync.lake.table.TableFormat;
import io.spsync.lake.table.TableShape;
import io.spsync.lake.table.TableVersion;
import io.spsync.lake.table.VersionExpiry;
import java.time.Clock;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.iceberg.TableProperties;

/** Unpartitioned Iceberg tables of format version 2, with no delete files, which several readers cannot apply. */
public final class IcebergFormat implements TableFormat {
    private static final Map<String, String> PROPERTIES = Map.of(
            TableProperties.FORMAT_VERSION, "2",
            TableProperties.METADATA_DELETE_AFTER_COMMIT_ENABLED, "true",
            TableProperties.METADATA_PREVIOUS_VERSIONS_MAX, "20",
            TableProperties.MANIFEST_MIN_MERGE_COUNT, "8");

    private final IcebergTables tables;
    private final IcebergFiles io;
    private final IcebergMaintenance maintenance;
    private final Map<String, Manifests> read = new ConcurrentHashMap<>();

    /** @param clock by which snapshots run out */
    public IcebergFormat(Storage storage, DestinationSettings settings, Clock clock) {
        this.tables = CatalogSettings.of(settings)
                .<IcebergTables>map(catalog -> new RestTables(storage, catalog))
                .orElseGet(() -> new FolderTables(storage, settings.readOnly()));
        this.io = new IcebergFiles(storage);
        this.maintenance = new IcebergMaintenance(storage, io, clock);
    }

    @Override
    public Optional<TableVersion> load(String table) {
        Manifests manifests = read.computeIfAbsent(table, unused -> new Manifests(io));
        return tables.orOccupant(
                table,
                () -> tables.find(table)
                        .map(found -> new IcebergVersion(table, found, tables, manifests, maintenance)));
    }

    @Override
    public void create(Table table) {
        Map<String, String> properties = new HashMap<>(PROPERTIES);
        properties.putAll(TableShape.propertiesOf(table));
        properties.put(
                TableProperties.MAX_SNAPSHOT_AGE_MS,
                Long.toString(VersionExpiry.of(table.name()).toMillis()));
        tables.create(table.name(), IcebergSchema.of(table), properties);
    }

    @Override
    public void drop(String table) {
        tables.drop(table);
    }

    @Override
    public void close() {
        tables.close();
    }
}
