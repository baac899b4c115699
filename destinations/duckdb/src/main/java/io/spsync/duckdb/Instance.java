package io.spsync.duckdb;

import io.spsync.core.destination.OwnerOnly;
import io.spsync.jdbc.Pool;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.AclEntry;
import java.nio.file.attribute.AclFileAttributeView;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.duckdb.DuckDBConnection;
import org.duckdb.DuckDBDriver;

/**
 * The one DuckDB engine that a process may have on a file, shared by all who open it. The file is attached rather than
 * named in the URL, where a {@code ;} would end its name and its stem could clash with a schema's.
 */
final class Instance {
    static final String CATALOG = "spsync_file";

    private static final String DRAFT = "spsync_draft";
    private static final Map<Path, Instance> OPEN = new HashMap<>();

    /** From the least access to the most. */
    private enum Access {
        NO_FILE,
        READ,
        WRITE
    }

    private final Path file;
    private final DuckDBConnection root;
    private Access access = Access.NO_FILE;
    private int users;

    private Instance(Path file) throws SQLException {
        this.file = file;
        Properties settings = new Properties();
        settings.setProperty("autoinstall_known_extensions", "false");
        settings.setProperty("autoload_known_extensions", "false");
        settings.setProperty("allow_community_extensions", "false");
        settings.setProperty("temp_directory", file + ".tmp");
        // Each checkpoint compresses a table's last rows anew; at the default 16 MB that is most of a load's time.
        settings.setProperty("checkpoint_threshold", "256MB");
        root = new DuckDBDriver().connect("jdbc:duckdb:", settings).unwrap(DuckDBConnection.class);
    }

    /** To be released once. */
    static Instance acquire(Path file, boolean readOnly) throws SQLException {
        synchronized (OPEN) {
            Instance instance = OPEN.get(file);
            if (instance == null) {
                instance = new Instance(file);
                OPEN.put(file, instance);
            }
            instance.users++;
            try {
                if (!readOnly || Files.exists(file)) {
                    instance.attach(readOnly ? Access.READ : Access.WRITE);
                }
                return instance;
            } catch (SQLException failure) {
                instance.release();
                throw failure;
            }
        }
    }

    Connection connect() throws SQLException {
        return root.duplicate();
    }

    void release() {
        synchronized (OPEN) {
            if (--users == 0) {
                OPEN.remove(file);
                Pool.discard(root);
            }
        }
    }

    /**
     * Puts a copy of the database in the file's place, since DuckDB never overwrites the blocks that it frees. False
     * when the engine has other users.
     */
    boolean rewrite() throws SQLException, IOException {
        synchronized (OPEN) {
            if (users > 1) {
                return false;
            }
            Path draft = Path.of(file + ".spsync-rewrite");
            try {
                copyTo(draft);
                run("CHECKPOINT " + CATALOG);
                replaceWith(draft);
            } finally {
                Files.deleteIfExists(draft);
                attach(Access.WRITE);
            }
            return true;
        }
    }

    private void copyTo(Path draft) throws SQLException, IOException {
        Files.deleteIfExists(draft);
        Files.deleteIfExists(Path.of(draft + ".wal"));
        run("ATTACH " + literal(draft) + " AS " + DRAFT + " (TYPE duckdb)");
        try {
            copyAccessTo(draft);
            run("COPY FROM DATABASE " + CATALOG + " TO " + DRAFT);
            run("CHECKPOINT " + DRAFT);
        } finally {
            run("DETACH DATABASE " + DRAFT);
        }
    }

    private void copyAccessTo(Path draft) throws IOException {
        PosixFileAttributeView posix = Files.getFileAttributeView(draft, PosixFileAttributeView.class);
        if (posix != null) {
            PosixFileAttributes original = Files.readAttributes(file, PosixFileAttributes.class);
            posix.setPermissions(original.permissions());
            posix.setGroup(original.group());
        }
        AclFileAttributeView windows = Files.getFileAttributeView(draft, AclFileAttributeView.class);
        if (windows != null) {
            List<AclEntry> original =
                    Files.getFileAttributeView(file, AclFileAttributeView.class).getAcl();
            // A share may let nobody change a list, and there both files have the folder's.
            if (!original.equals(windows.getAcl())) {
                windows.setAcl(original);
            }
        }
    }

    /** While the file is still locked, so that no other program writes to the old one. Windows moves only closed files. */
    private void replaceWith(Path draft) throws SQLException, IOException {
        try {
            Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        } catch (FileSystemException open) {
            detach();
            Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        }
        detach();
    }

    private void detach() throws SQLException {
        run("DETACH DATABASE IF EXISTS " + CATALOG);
        access = Access.NO_FILE;
    }

    static String literal(Path path) {
        return "'" + path.toString().replace("'", "''") + "'";
    }

    private void attach(Access wanted) throws SQLException {
        if (access.compareTo(wanted) >= 0) {
            return;
        }
        detach();
        boolean isNew = Files.notExists(file);
        // With the type given, DuckDB does not look for an extension that reads the file as something else.
        run("ATTACH " + literal(file) + " AS " + CATALOG + " (TYPE duckdb"
                + (wanted == Access.READ ? ", READ_ONLY)" : ")"));
        access = wanted;
        if (isNew) {
            OwnerOnly.restrict(file);
        }
    }

    private void run(String sql) throws SQLException {
        try (Statement statement = root.createStatement()) {
            statement.execute(sql);
        }
    }
}
