package io.spsync.duckdb;

import io.spsync.core.destination.OwnerOnly;
import io.spsync.sql.Pool;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashMap;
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

    private void attach(Access wanted) throws SQLException {
        if (access.compareTo(wanted) >= 0) {
            return;
        }
        run("DETACH DATABASE IF EXISTS " + CATALOG);
        access = Access.NO_FILE;
        boolean isNew = Files.notExists(file);
        // With the type given, DuckDB does not look for an extension that reads the file as something else.
        run("ATTACH '" + file.toString().replace("'", "''") + "' AS " + CATALOG + " (TYPE duckdb"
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
