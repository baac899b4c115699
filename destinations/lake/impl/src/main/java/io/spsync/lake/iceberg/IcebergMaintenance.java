package io.spsync.lake.iceberg;

import static org.apache.iceberg.TableProperties.GC_ENABLED;
import static org.apache.iceberg.TableProperties.MAX_SNAPSHOT_AGE_MS;
import static org.apache.iceberg.TableProperties.MAX_SNAPSHOT_AGE_MS_DEFAULT;

import io.spsync.core.SyncException;
import io.spsync.lake.storage.Storage;
import io.spsync.lake.table.VersionExpiry;
import java.time.Clock;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.SnapshotChanges;
import org.apache.iceberg.TableMetadata;

/** Expires a table's snapshots with their files, and removes the files that a killed run left. */
record IcebergMaintenance(Storage storage, IcebergFiles io, Clock clock) {
    void after(TableMetadata before, BaseTable table) {
        TableMetadata now = table.operations().current();
        if (!now.propertyAsBoolean(GC_ENABLED, true)
                || !VersionExpiry.isDue(
                        now.lastSequenceNumber(), Instant.ofEpochMilli(before.lastUpdatedMillis()), clock.instant())) {
            return;
        }
        long horizon = clock.millis() - now.propertyAsLong(MAX_SNAPSHOT_AGE_MS, MAX_SNAPSHOT_AGE_MS_DEFAULT);
        // The version that was current at the horizon stays, so that one replaced a moment ago keeps its readers.
        long oldestKept = now.snapshots().stream()
                .mapToLong(Snapshot::timestampMillis)
                .filter(time -> time <= horizon)
                .filter(time -> time < now.currentSnapshot().timestampMillis())
                .max()
                .orElse(0);
        if (now.snapshots().stream().anyMatch(snapshot -> snapshot.timestampMillis() < oldestKept)) {
            table.expireSnapshots()
                    .planWith(IcebergVersion.THIS_THREAD)
                    .expireOlderThan(oldestKept)
                    .commit();
            removeOrphans(table.operations().refresh());
        }
    }

    /** Leaves the current snapshot alone, whatever the table's retention. */
    void expireAll(BaseTable table) {
        TableMetadata before = table.operations().current();
        Snapshot current = before.currentSnapshot();
        if (current == null) {
            return;
        }
        if (before.snapshots().size() > 1 && before.propertyAsBoolean(GC_ENABLED, true)) {
            table.expireSnapshots()
                    .planWith(IcebergVersion.THIS_THREAD)
                    .expireOlderThan(current.timestampMillis() + 1)
                    .retainLast(1)
                    .commit();
        }
        TableMetadata after = table.operations().refresh();
        if (after.snapshots().stream().anyMatch(kept -> kept.sequenceNumber() < current.sequenceNumber())) {
            throw SyncException.refused(
                    "A tag, a branch or gc.enabled=false keeps earlier snapshots of " + table.name() + ".",
                    "Remove it, or expire the snapshots yourself.");
        }
        // Expiry spares the files that the current snapshot removed.
        SnapshotChanges.builderFor(table)
                .snapshot(current)
                .build()
                .removedDataFiles()
                .forEach(file -> io.deleteFile(file.location()));
        removeOrphans(after);
    }

    /** Only files older than every snapshot are suspects, so the oldest snapshot nearly always clears them all. */
    private void removeOrphans(TableMetadata metadata) {
        List<Snapshot> snapshots = metadata.snapshots().stream()
                .sorted(Comparator.comparing(Snapshot::timestampMillis))
                .toList();
        Instant oldest = Instant.ofEpochMilli(snapshots.get(0).timestampMillis());
        Instant settled = clock.instant().minus(VersionExpiry.GRACE);
        String folder = io.pathOf(metadata.location());
        Set<String> suspects = storage.list(folder + "/").stream()
                .filter(file ->
                        file.modified().isBefore(oldest) && file.modified().isBefore(settled))
                .map(Storage.Entry::path)
                .filter(OwnFiles.ofSnapshotsIn(storage, folder)::owns)
                .collect(Collectors.toCollection(HashSet::new));
        Manifests manifests = new Manifests(io);
        for (Snapshot snapshot : snapshots) {
            if (suspects.isEmpty() || !snapshot.deleteManifests(io).isEmpty()) {
                // Another program's delete files are not ours to judge.
                return;
            }
            suspects.remove(io.pathOf(snapshot.manifestListLocation()));
            snapshot.dataManifests(io).forEach(manifest -> suspects.remove(io.pathOf(manifest.path())));
            manifests.liveFiles(snapshot, metadata).forEach(file -> suspects.remove(io.pathOf(file.location())));
        }
        suspects.forEach(storage::delete);
    }
}
