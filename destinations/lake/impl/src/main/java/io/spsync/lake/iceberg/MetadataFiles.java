package io.spsync.lake.iceberg;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.spsync.lake.storage.Storage;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableMetadataParser;
import org.apache.iceberg.exceptions.CommitFailedException;
import org.apache.iceberg.exceptions.CommitStateUnknownException;
import org.jspecify.annotations.Nullable;

/**
 * A table's versions as {@code metadata/vN.metadata.json} and {@code version-hint.text}, which is how readers find a
 * table by its folder. Hadoop's catalog has the same layout but commits by renaming, which S3 cannot do safely; here
 * the next number is created if it is absent.
 */
final class MetadataFiles {
    private static final Pattern VERSION = Pattern.compile(".*/metadata/v(\\d{1,18})\\.metadata\\.json");

    private final Storage storage;
    private final IcebergFiles io;
    private final String folder;
    private final boolean readOnly;
    private @Nullable Version seen;

    record Version(Storage.Entry file, TableMetadata metadata) {
        long number() {
            return numberOf(file.path());
        }
    }

    MetadataFiles(Storage storage, String table, boolean readOnly) {
        this.storage = storage;
        this.io = new IcebergFiles(storage);
        this.folder = table + "/metadata/";
        this.readOnly = readOnly;
    }

    /** 0 for any other file. */
    static long numberOf(String path) {
        Matcher version = VERSION.matcher(path);
        return version.matches() ? Long.parseLong(version.group(1)) : 0;
    }

    String address(String fileName) {
        return io.address(folder + fileName);
    }

    synchronized Optional<Version> latest() {
        Optional<Storage.Entry> file = newest();
        if (file.isEmpty()) {
            return Optional.empty();
        }
        if (seen == null || !seen.file().equals(file.get())) {
            seen = new Version(
                    file.get(),
                    TableMetadataParser.read(io, io.address(file.get().path())));
            if (!readOnly) {
                // A run may have been killed between a commit and its hint.
                keepHint(seen.number());
            }
        }
        return Optional.of(seen);
    }

    /** @param base null for a new table */
    synchronized Version append(@Nullable Version base, TableMetadata metadata) {
        long number = base == null ? 1 : base.number() + 1;
        String path = folder + "v" + number + ".metadata.json";
        String json = TableMetadataParser.toJson(metadata);
        if (!newest().equals(Optional.ofNullable(base).map(Version::file))
                || !storage.create(path, json.getBytes(UTF_8))) {
            throw new CommitFailedException("Another writer has made %s", path);
        }
        // Old versions are removed from the oldest on, so while the base is there the number was not a freed one.
        if (base != null && storage.find(base.file().path()).isEmpty()) {
            throw new CommitStateUnknownException(new IllegalStateException("Other writers overtook " + path));
        }
        keepHint(number);
        seen = new Version(storage.find(path).orElseThrow(), TableMetadataParser.fromJson(io.address(path), json));
        return seen;
    }

    private Optional<Storage.Entry> newest() {
        return storage.list(folder + "v").stream()
                .filter(file -> numberOf(file.path()) > 0)
                .max(Comparator.comparing(file -> numberOf(file.path())));
    }

    /** Whoever writes it looks again, so that of two writers the slower does not leave it behind. */
    private void keepHint(long number) {
        String path = folder + "version-hint.text";
        byte[] hint = Long.toString(number).getBytes(UTF_8);
        if (storage.read(path)
                .filter(stored -> Arrays.equals(stored.bytes(), hint))
                .isEmpty()) {
            storage.write(path, hint);
            newest().map(file -> numberOf(file.path()))
                    .filter(newer -> newer > number)
                    .ifPresent(this::keepHint);
        }
    }
}
