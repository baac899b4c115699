package io.spsync.jdbc;

import io.spsync.core.FileFailures;
import io.spsync.core.SyncException;
import io.spsync.core.destination.Destination;
import io.spsync.core.destination.DestinationFactory.Option;
import io.spsync.core.destination.DestinationSettings;
import io.spsync.core.destination.LocalPaths;
import io.spsync.core.destination.LockFile;
import io.spsync.core.destination.OwnerOnly;
import io.spsync.sqltext.Diagnosis;
import io.spsync.sqltext.SqlFault;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Semaphore;

/** A database that is a file, with a lock file beside it. There is one object per file in a process. */
public final class DatabaseFile {
    private static final Map<Path, DatabaseFile> KNOWN = new HashMap<>();

    private final Path path;
    private final Path lockPath;
    private final Semaphore writerPermit = new Semaphore(1, true);

    private DatabaseFile(Path path) {
        this.path = path;
        this.lockPath = Path.of(path + ".lock");
    }

    /** The file that the settings name. Unless they are read-only, its folder is made. */
    public static DatabaseFile of(DestinationSettings settings, String defaultName) {
        Path path =
                resolve(settings.folder(), settings.option(Option.CONNECTION).orElse(defaultName));
        try {
            Path folder = path.getParent();
            if (folder != null && !settings.readOnly() && !Files.isDirectory(folder)) {
                Files.createDirectories(folder);
            }
            Path real = LocalPaths.real(path);
            synchronized (KNOWN) {
                return KNOWN.computeIfAbsent(real, DatabaseFile::new);
            }
        } catch (IOException failure) {
            throw refusal("make the database's folder", path, failure);
        }
    }

    public Path path() {
        return path;
    }

    /** What removes the file, its lock file and their folders, as far as they are not there now. */
    public Optional<Runnable> removalIfNew() {
        return LocalPaths.removalIfNew(path, lockPath);
    }

    /** One thread at a time, since closing the new file would drop the locks that another had taken on it. */
    public synchronized void createIfMissing() {
        try {
            OwnerOnly.createFile(path);
        } catch (IOException failure) {
            throw refusal("open the destination", path, failure);
        }
    }

    public Semaphore writerPermit() {
        return writerPermit;
    }

    /** A reader makes no lock file; without one, nobody holds a lock. */
    public Optional<Destination.Lock> tryLockAsReader(String name) {
        return Files.exists(lockPath) ? tryLock(name) : Optional.of(() -> {});
    }

    public Optional<Destination.Lock> tryLock(String name) {
        try {
            return LockFile.at(lockPath).tryLock(name);
        } catch (IOException failure) {
            throw refusal("take a lock", lockPath, failure);
        }
    }

    private static Path resolve(Path folder, String name) {
        Path path = LocalPaths.resolve(folder, name, DatabaseFile::badPath);
        if (Files.isDirectory(path)) {
            throw badPath("is the folder " + path);
        }
        return path;
    }

    private static SyncException badPath(String why) {
        return SyncException.config(
                "destination.connection " + why + ".",
                "Give the database file's path, such as data/sharepoint.db, or check destination.kind.");
    }

    private static SyncException refusal(String action, Path path, IOException failure) {
        return new Diagnosis(SqlFault.FILE, FileFailures.cause(failure)).toException(action, path.toString());
    }
}
