package io.spsync.lake.storage;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import io.spsync.core.ErrorCode;
import io.spsync.core.FileFailures;
import io.spsync.core.SyncException;
import io.spsync.core.Timekeeper;
import io.spsync.core.destination.Destination;
import io.spsync.core.destination.LockFile;
import io.spsync.core.destination.OwnerOnly;
import io.spsync.core.destination.Retry;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;

/** A folder. A file is written as a draft, flushed, and then given its name. */
final class LocalStorage implements Storage {
    private static final boolean WINDOWS = File.separatorChar == '\\';
    private static final String LOCKS = Lake.OWN_FOLDER + "locks";
    private static final String DRAFTS = Lake.OWN_FOLDER + "drafts";
    private static final Duration DRAFT_LIFE = Duration.ofHours(6);
    private static final Duration PAUSE = Duration.ofMillis(10);
    private static final int MAX_PAUSES = 1000;

    private final Path root;
    private volatile boolean swept;

    LocalStorage(Path root) {
        this.root = root;
    }

    private interface Work<T> {
        T run() throws IOException;
    }

    private interface Filler {
        void fill(OutputStream draft) throws IOException;
    }

    private interface Naming {
        boolean name(Path draft, Path file) throws IOException;
    }

    Path root() {
        return root;
    }

    @Override
    public String uri() {
        String path = root.toString().replace(File.separatorChar, '/').replaceFirst("/$", "");
        return (path.startsWith("//") ? "file:" : path.startsWith("/") ? "file://" : "file:///") + path;
    }

    @Override
    public Optional<Entry> find(String path) {
        return ifThere(path, () -> Files.readAttributes(root.resolve(path), BasicFileAttributes.class))
                // To Java, a file that Windows has deduplicated, or OneDrive holds, is no regular one.
                .filter(file -> !file.isDirectory())
                .map(file -> entry(path, file));
    }

    @Override
    public Optional<Content> read(String path) {
        return ifThere(path, () -> Files.readAllBytes(root.resolve(path)))
                .map(bytes -> new Content(bytes, UUID.nameUUIDFromBytes(bytes).toString()));
    }

    @Override
    public Optional<byte[]> read(String path, long offset, int length) {
        return ifThere(path, () -> {
            try (FileChannel file = FileChannel.open(root.resolve(path))) {
                ByteBuffer bytes = ByteBuffer.allocate((int) Math.max(0, Math.min(length, file.size() - offset)));
                int got = 0;
                while (bytes.hasRemaining() && got >= 0) {
                    got = file.read(bytes, offset + bytes.position());
                }
                return bytes.hasRemaining() ? Arrays.copyOf(bytes.array(), bytes.position()) : bytes.array();
            }
        });
    }

    @Override
    public void write(String path, byte[] bytes) {
        store(path, draft -> draft.write(bytes), LocalStorage::rename);
    }

    @Override
    public void write(String path, Path source) {
        store(path, draft -> Files.copy(source, draft), LocalStorage::rename);
    }

    @Override
    public boolean create(String path, byte[] bytes) {
        return store(path, draft -> draft.write(bytes), (draft, file) -> {
            try {
                // Unlike a rename, a link never overwrites, so this holds against other programs too.
                Files.createLink(file, draft);
                return true;
            } catch (FileAlreadyExistsException taken) {
                return isOwnLink(draft, file);
            } catch (FileSystemException | UnsupportedOperationException noLinks) {
                return locked(path, () -> Files.notExists(file) ? rename(draft, file) : isOwnLink(draft, file));
            }
        });
    }

    @Override
    public boolean replace(String path, String version, byte[] bytes) {
        return store(
                path,
                draft -> draft.write(bytes),
                (draft, file) -> locked(
                        path,
                        () -> read(path).map(Content::version).equals(Optional.of(version)) && rename(draft, file)));
    }

    @Override
    public List<Entry> list(String prefix) {
        int nameStart = prefix.lastIndexOf('/') + 1;
        List<Entry> found = new ArrayList<>();
        attempt("list", prefix, () -> collect(prefix.substring(0, nameStart), prefix.substring(nameStart), found));
        found.sort(Comparator.comparing(Entry::path));
        return found;
    }

    @Override
    public void delete(String path) {
        attempt("delete", path, () -> retryingDenial(() -> Files.deleteIfExists(root.resolve(path))));
    }

    Optional<Destination.Lock> tryLock(String name) {
        return attempt("lock", LOCKS, () -> locks().tryLock(name));
    }

    @Override
    public void close() {}

    private List<Entry> collect(String folder, String namePrefix, List<Entry> found) throws IOException {
        try (DirectoryStream<Path> children = Files.newDirectoryStream(root.resolve(folder))) {
            for (Path child : children) {
                String name = String.valueOf(child.getFileName());
                String path = folder + name;
                if (!name.startsWith(namePrefix) || path.equals(LOCKS) || path.equals(DRAFTS)) {
                    continue;
                }
                Optional<BasicFileAttributes> file =
                        ifThere(path, () -> Files.readAttributes(child, BasicFileAttributes.class));
                if (file.isPresent() && file.get().isDirectory()) {
                    // What a link leads to is not ours to clean up.
                    if (!Files.isSymbolicLink(child)) {
                        collect(path + "/", "", found);
                    }
                } else {
                    file.ifPresent(attributes -> found.add(entry(path, attributes)));
                }
            }
        } catch (NoSuchFileException | NotDirectoryException none) {
            // As on the other storages, a folder that is not there holds no files.
        }
        return found;
    }

    private boolean store(String path, Filler filler, Naming naming) {
        return attempt("write", path, () -> {
            Path file = root.resolve(path);
            Path folder = made(Objects.requireNonNull(file.getParent()));
            Path draft = drafts().resolve(UUID.randomUUID().toString());
            try {
                try (FileChannel channel = FileChannel.open(draft, CREATE_NEW, WRITE)) {
                    filler.fill(Channels.newOutputStream(channel));
                    channel.force(false);
                }
                boolean named = naming.name(draft, file);
                flush(folder);
                return named;
            } finally {
                draft.toFile().delete();
            }
        });
    }

    /** The first time, it removes those that a killed run left. */
    private Path drafts() throws IOException {
        Path drafts = made(root.resolve(DRAFTS));
        if (!swept) {
            swept = true;
            long stale = Instant.now().minus(DRAFT_LIFE).toEpochMilli();
            for (File draft : Objects.requireNonNullElse(drafts.toFile().listFiles(), new File[0])) {
                if (draft.lastModified() < stale && draft.getName().matches("[0-9a-f-]{36}")) {
                    draft.delete();
                }
            }
        }
        return drafts;
    }

    private LockFile locks() throws IOException {
        Path file = root.resolve(LOCKS);
        return LockFile.at(
                made(Objects.requireNonNull(file.getParent())).toRealPath().resolve(file.getFileName()));
    }

    private boolean locked(String path, Work<Boolean> work) throws IOException {
        Destination.Lock lock = Retry.untilPresent(
                        MAX_PAUSES, () -> tryLock("file/" + path), attempt -> Timekeeper.SYSTEM.sleep(PAUSE))
                .orElseThrow(() -> SyncException.unavailable(
                        "Another run did not finish changing " + root.resolve(path) + ".",
                        "Let it end, then run again."));
        try (lock) {
            return work.run();
        }
    }

    /** On a network share a link may be made and its reply lost. */
    private static boolean isOwnLink(Path draft, Path file) throws IOException {
        try {
            return Files.isSameFile(draft, file);
        } catch (NoSuchFileException removedSince) {
            return false;
        }
    }

    private static boolean rename(Path draft, Path file) throws IOException {
        retryingDenial(() -> Files.move(draft, file, ATOMIC_MOVE));
        return true;
    }

    /** Windows denies access to a file while a virus scanner or a reader has it open, or while it is being replaced. */
    private static <T> T retryingDenial(Work<T> work) throws IOException {
        return Retry.onFailure(IOException.class, work::run, (failure, attempt) -> {
            boolean denied =
                    WINDOWS && failure instanceof FileSystemException && !(failure instanceof NoSuchFileException);
            if (!denied || attempt > MAX_PAUSES) {
                return false;
            }
            Timekeeper.SYSTEM.sleep(PAUSE);
            return true;
        });
    }

    /** So that after a power cut no position is ahead of the files that it stands for. */
    private static void flush(Path folder) {
        try (FileChannel channel = FileChannel.open(folder)) {
            channel.force(true);
        } catch (IOException unsupported) {
            // Windows and some network file systems cannot flush a folder.
        }
    }

    private Path made(Path folder) throws IOException {
        if (!Files.isDirectory(folder)) {
            OwnerOnly.createFolder(root);
            Files.createDirectories(folder);
        }
        return folder;
    }

    private static Entry entry(String path, BasicFileAttributes file) {
        return new Entry(path, file.size(), file.lastModifiedTime().toInstant());
    }

    private <T> Optional<T> ifThere(String path, Work<T> reading) {
        return attempt("read", path, () -> {
            try {
                return Optional.of(retryingDenial(reading));
            } catch (NoSuchFileException absent) {
                return Optional.empty();
            }
        });
    }

    private <T> T attempt(String action, String path, Work<T> work) {
        try {
            return work.run();
        } catch (IOException failure) {
            SyncException.throwIfInterrupted();
            throw new SyncException(
                    ErrorCode.DESTINATION_REFUSED,
                    "Could not " + action + " " + root.resolve(path) + " (" + FileFailures.cause(failure) + ").",
                    "Check that you may change the folder, that its disk has room, and that no program holds the file"
                            + " open.",
                    failure);
        }
    }
}
