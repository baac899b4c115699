package io.spsync.lake.adls;

import io.spsync.core.destination.Column;
import io.spsync.lake.storage.Lake;
import io.spsync.lake.storage.Storage;
import io.spsync.lake.table.DataFile;
import io.spsync.lake.table.TableFolder;
import io.spsync.lake.table.TableShape;
import io.spsync.lake.table.TableVersion;
import io.spsync.lake.table.VersionExpiry;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A table's working files at one version of its manifest. Readers never look at them.
 *
 * @param version of the manifest's file
 * @param afterSwap is run when rows have changed
 */
record WorkingTable(Storage storage, Clock clock, String name, Manifest manifest, String version, Runnable afterSwap)
        implements TableVersion {
    /** Long enough for a scan or a {@code verify} to end. */
    private static final Duration RETIRED_FOR = Duration.ofHours(1);

    private static final Pattern PARTS = Pattern.compile(TableFolder.UUID + "\\.parquet");

    /** Its Parquet files. */
    static TableFolder parts(Storage storage, String table) {
        return new TableFolder(storage, Lake.OWN_FOLDER + "tables/" + table, PARTS);
    }

    static String folder(String table) {
        return Lake.OWN_FOLDER + "tables/" + table + "/";
    }

    static String manifestPath(String table) {
        return folder(table) + "manifest.json";
    }

    static Optional<WorkingTable> load(Storage storage, Clock clock, String table, Runnable afterSwap) {
        String path = manifestPath(table);
        return storage.read(path)
                .map(stored -> new WorkingTable(
                        storage,
                        clock,
                        table,
                        Manifest.parse(stored.bytes(), storage.uri() + "/" + path),
                        stored.version(),
                        afterSwap));
    }

    @Override
    public TableShape shape() {
        return manifest.shape(name);
    }

    @Override
    public List<DataFile> files() {
        return manifest.files().stream().map(Manifest.Part::file).toList();
    }

    @Override
    public String newFile() {
        return folder(name) + UUID.randomUUID() + ".parquet";
    }

    @Override
    public boolean addColumns(List<Column> columns) {
        return commit(manifest.adding(columns));
    }

    @Override
    public boolean swap(List<DataFile> removed, List<DataFile> added) {
        Set<DataFile> leaving = Set.copyOf(removed);
        List<DataFile> next = Stream.concat(files().stream().filter(file -> !leaving.contains(file)), added.stream())
                .toList();
        boolean swapped = commit(manifest.holding(next, clock.instant(), Manifest.UNPUBLISHED));
        if (swapped) {
            afterSwap.run();
        }
        return swapped;
    }

    /** @param joined the files that the published one was made from */
    boolean markPublished(List<DataFile> joined, long bytes) {
        return commit(manifest.holding(joined, clock.instant(), bytes));
    }

    /** Makes a new version of the same content, so that a rival's change to this one fails. */
    boolean touch() {
        return commit(manifest.forgetting(List.of()));
    }

    @Override
    public boolean expunge() {
        return remove(manifest.retired());
    }

    /** Removes the retired files whose time is up. */
    void tidy() {
        long limit = clock.instant().minus(RETIRED_FOR).toEpochMilli();
        remove(manifest.retired().stream()
                .filter(file -> file.atMillis() < limit)
                .toList());
    }

    /** With them go any that a killed run left unnamed. */
    private boolean remove(List<Manifest.Retired> due) {
        if (due.isEmpty()) {
            return true;
        }
        Instant now = clock.instant();
        Manifest tidied = manifest.forgetting(due);
        Set<String> named = manifest.paths();
        Set<String> kept = tidied.paths();
        for (Storage.Entry file : storage.list(folder(name))) {
            boolean unused = named.contains(file.path())
                    ? !kept.contains(file.path())
                    : file.modified().isBefore(now.minus(VersionExpiry.GRACE));
            if (unused && parts(storage, name).owns(file.path())) {
                storage.delete(file.path());
            }
        }
        return commit(tidied);
    }

    private boolean commit(Manifest next) {
        return storage.replace(manifestPath(name), version, next.bytes());
    }
}
