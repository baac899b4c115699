package io.spsync.lake.iceberg;

import io.spsync.core.destination.Column;
import io.spsync.lake.table.DataFile;
import io.spsync.lake.table.KeyBounds;
import io.spsync.lake.table.TableShape;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.Metrics;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.types.Conversions;
import org.apache.iceberg.types.Type;
import org.jspecify.annotations.Nullable;

/** Between a table's data files and its manifests' entries. */
record ManifestEntries(IcebergFiles io, Manifests manifests, TableMetadata metadata, TableShape shape) {
    Map<DataFile, org.apache.iceberg.DataFile> live() {
        Map<DataFile, org.apache.iceberg.DataFile> files = new LinkedHashMap<>();
        Snapshot snapshot = metadata.currentSnapshot();
        if (snapshot != null) {
            if (snapshot.deleteManifests(io).stream()
                    .anyMatch(manifest -> manifest.hasAddedFiles() || manifest.hasExistingFiles())) {
                throw TableShape.refusal(shape.table().name(), "another program has deleted rows with delete files");
            }
            manifests.liveFiles(snapshot, metadata).forEach(entry -> files.put(fileOf(entry), entry));
        }
        return files;
    }

    org.apache.iceberg.DataFile entryOf(DataFile file) {
        Map<Integer, Long> values = new HashMap<>();
        Map<Integer, Long> nulls = new HashMap<>();
        Map<Integer, ByteBuffer> lower = new HashMap<>();
        Map<Integer, ByteBuffer> upper = new HashMap<>();
        for (int at = 0; at < shape.table().keySize(); at++) {
            values.put(idAt(at), file.rows());
            nulls.put(idAt(at), 0L);
            if (file.bounds().lower().get(at) != null) {
                lower.put(
                        idAt(at),
                        Conversions.toByteBuffer(
                                typeAt(at), file.bounds().lower().get(at)));
                upper.put(
                        idAt(at),
                        Conversions.toByteBuffer(
                                typeAt(at), file.bounds().upper().get(at)));
            }
        }
        return DataFiles.builder(metadata.spec())
                .withPath(io.address(file.path()))
                .withFormat(FileFormat.PARQUET)
                .withFileSizeInBytes(file.bytes())
                .withMetrics(new Metrics(file.rows(), null, values, nulls, null, lower, upper))
                .build();
    }

    private DataFile fileOf(org.apache.iceberg.DataFile entry) {
        if (entry.format() != FileFormat.PARQUET) {
            throw TableShape.refusal(shape.table().name(), "it has files that are not Parquet");
        }
        return new DataFile(
                io.pathOf(entry.location()),
                entry.fileSizeInBytes(),
                entry.recordCount(),
                KeyBounds.of(
                        shape.table().keySize(),
                        at -> bound(entry.lowerBounds(), at),
                        at -> bound(entry.upperBounds(), at)));
    }

    private @Nullable Object bound(@Nullable Map<Integer, ByteBuffer> bounds, int at) {
        return bounds == null || !KeyBounds.areKept(columnAt(at))
                ? null
                : Conversions.fromByteBuffer(typeAt(at), bounds.get(idAt(at)));
    }

    private Column columnAt(int at) {
        return shape.table().columns().get(at);
    }

    private int idAt(int at) {
        return Objects.requireNonNull(shape.fieldIds().get(columnAt(at).name()));
    }

    private Type typeAt(int at) {
        return IcebergSchema.typeOf(columnAt(at).type());
    }
}
