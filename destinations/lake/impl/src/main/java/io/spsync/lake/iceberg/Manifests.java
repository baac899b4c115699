package io.spsync.lake.iceberg;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.ManifestFile;
import org.apache.iceberg.ManifestFiles;
import org.apache.iceberg.ManifestReader;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.TableMetadata;

/** Reads one table's manifests. They never change, so it keeps those of the snapshot that it was last asked about. */
final class Manifests {
    private final IcebergFiles io;
    private Map<String, List<DataFile>> known = Map.of();

    Manifests(IcebergFiles io) {
        this.io = io;
    }

    synchronized List<DataFile> liveFiles(Snapshot snapshot, TableMetadata metadata) {
        Map<String, List<DataFile>> current = new HashMap<>();
        List<DataFile> files = new ArrayList<>();
        for (ManifestFile manifest : snapshot.dataManifests(io)) {
            List<DataFile> entries = known.get(manifest.path());
            if (entries == null) {
                entries =
                        manifest.hasAddedFiles() || manifest.hasExistingFiles() ? read(manifest, metadata) : List.of();
            }
            current.put(manifest.path(), entries);
            files.addAll(entries);
        }
        known = current;
        return files;
    }

    private List<DataFile> read(ManifestFile manifest, TableMetadata metadata) {
        try (ManifestReader<DataFile> reader = ManifestFiles.read(manifest, io, metadata.specsById())) {
            List<DataFile> entries = new ArrayList<>();
            reader.forEach(entries::add);
            return entries;
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
