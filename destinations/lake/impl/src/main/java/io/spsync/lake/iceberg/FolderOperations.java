package io.spsync.lake.iceberg;

import io.spsync.lake.storage.Storage;
import org.apache.iceberg.CatalogUtil;
import org.apache.iceberg.LocationProviders;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableOperations;
import org.apache.iceberg.exceptions.CommitFailedException;
import org.apache.iceberg.exceptions.NoSuchTableException;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.LocationProvider;

/** What Iceberg commits through, for a table with no catalog. */
final class FolderOperations implements TableOperations {
    private final IcebergFiles io;
    private final MetadataFiles files;
    private MetadataFiles.Version version;

    FolderOperations(Storage storage, MetadataFiles files, MetadataFiles.Version version) {
        this.io = new IcebergFiles(storage);
        this.files = files;
        this.version = version;
    }

    @Override
    public TableMetadata current() {
        return version.metadata();
    }

    @Override
    public TableMetadata refresh() {
        version = files.latest()
                .filter(latest -> latest.metadata().uuid().equals(current().uuid()))
                .orElseThrow(() ->
                        new NoSuchTableException("%s was dropped", current().location()));
        return current();
    }

    @Override
    @SuppressWarnings("ReferenceEquality") // Iceberg's own test of whether metadata is the same.
    public void commit(TableMetadata base, TableMetadata metadata) {
        if (base != current()) {
            throw new CommitFailedException("%s has changed", base.location());
        }
        if (base != metadata) {
            version = files.append(version, metadata);
            CatalogUtil.deleteRemovedMetadataFiles(io, base, metadata);
        }
    }

    @Override
    public FileIO io() {
        return io;
    }

    @Override
    public String metadataFileLocation(String fileName) {
        return files.address(fileName);
    }

    @Override
    public LocationProvider locationProvider() {
        return LocationProviders.locationsFor(current().location(), current().properties());
    }
}
