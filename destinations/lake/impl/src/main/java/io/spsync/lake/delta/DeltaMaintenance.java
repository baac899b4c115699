package io.spsync.lake.delta;

import io.delta.kernel.Snapshot;
import io.delta.kernel.TableManager;
import io.delta.kernel.internal.TableConfig;
import io.delta.kernel.internal.actions.Metadata;
import io.delta.kernel.internal.snapshot.MetadataCleanup;
import io.delta.kernel.internal.util.FileNames;
import io.spsync.lake.storage.Storage;
import io.spsync.lake.table.VersionExpiry;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Clock;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Checkpoints a table's log, and removes the log and data files that its retention no longer covers. */
record DeltaMaintenance(Storage storage, DeltaLog log, Clock clock) {
    static boolean needsCheckpoint(Snapshot snapshot) {
        return snapshot.getVersion()
                        - snapshot.getLogSegment().getCheckpointVersionOpt().orElse(0L)
                >= TableConfig.CHECKPOINT_INTERVAL.fromMetadata(snapshot.getMetadata());
    }

    void after(DeltaVersion committed) {
        Snapshot snapshot = committed.snapshot();
        Metadata metadata = snapshot.getMetadata();
        try {
            if (needsCheckpoint(snapshot)) {
                snapshot.writeCheckpoint(DeltaFiles.engine(storage));
            }
            boolean due = snapshot.getVersion() > 0
                    && log.commitFile(snapshot.getVersion() - 1)
                            .map(before ->
                                    VersionExpiry.isDue(snapshot.getVersion(), before.modified(), clock.instant()))
                            .orElse(true);
            if (due) {
                if (TableConfig.EXPIRED_LOG_CLEANUP_ENABLED.fromMetadata(metadata)) {
                    MetadataCleanup.cleanupExpiredLogs(
                            log.engine(),
                            clock::millis,
                            snapshot.getDataPath(),
                            TableConfig.LOG_RETENTION.fromMetadata(metadata));
                }
                vacuum(committed, clock.instant().minusMillis(TableConfig.TOMBSTONE_RETENTION.fromMetadata(metadata)));
            }
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    /**
     * Removes SPSync's files written well before the horizon that the table had neither then nor has now. It cannot go by
     * the log's tombstones, since a checkpoint of Kernel's forgets those of the one before.
     */
    private void vacuum(DeltaVersion current, Instant horizon) {
        List<Storage.Entry> files = storage.list(log.table() + "/");
        Pattern data = Pattern.compile(Pattern.quote(log.table()) + "/" + DeltaFormat.DATA_FILE);
        Set<String> unused = files.stream()
                .filter(file -> data.matcher(file.path()).matches())
                .filter(file -> file.modified().isBefore(horizon.minus(VersionExpiry.GRACE)))
                .map(Storage.Entry::path)
                .collect(Collectors.toCollection(HashSet::new));
        current.files().forEach(file -> unused.remove(file.path()));
        if (unused.isEmpty()) {
            return;
        }
        Snapshot then = TableManager.loadSnapshot(DeltaFiles.address(log.table()))
                .atVersion(versionAt(horizon, files))
                .build(log.engine());
        new DeltaVersion(log, then, null).files().forEach(file -> unused.remove(file.path()));
        unused.forEach(storage::delete);
    }

    /** Or the oldest that is left. */
    private long versionAt(Instant time, List<Storage.Entry> files) {
        List<Storage.Entry> commits = files.stream()
                .filter(file -> file.path().matches(Pattern.quote(log.table() + DeltaLog.FOLDER) + "\\d{20}\\.json"))
                .toList();
        Storage.Entry last = commits.stream()
                .takeWhile(commit -> !commit.modified().isAfter(time))
                .reduce(commits.get(0), (earlier, later) -> later);
        return FileNames.deltaVersion(DeltaFiles.address(last.path()));
    }
}
