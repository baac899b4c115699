package io.spsync.mysql;

import io.spsync.core.destination.Destination;
import io.spsync.core.destination.LockNumber;
import io.spsync.jdbc.Database;
import io.spsync.jdbc.Pool;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Timer;
import java.util.TimerTask;
import org.jspecify.annotations.Nullable;

/**
 * The locks of one destination, all on one connection. The server ends that connection when it falls silent, which frees
 * the locks of a machine that vanished without closing it.
 */
final class NamedLocks {
    private static final int SILENCE_SECONDS = 180;
    private static final long PING_MILLIS = 30_000;

    private final Database database;
    private final String databaseName;

    /** The server would grant a connection its own lock again. */
    private final Map<String, Held> held = new HashMap<>();

    private @Nullable Connection connection;
    private @Nullable Timer pinger;

    NamedLocks(Database database, String databaseName) {
        this.database = database;
        this.databaseName = databaseName;
    }

    /** Names are server-wide and of at most 64 characters. Some servers ignore the case of a database's. */
    static String serverName(String databaseName, String lock) {
        return "spsync/" + LockNumber.of(databaseName.toLowerCase(Locale.ROOT) + "\0" + lock);
    }

    synchronized Optional<Destination.Lock> tryLock(String lock) throws SQLException {
        String name = serverName(databaseName, lock);
        if (held.containsKey(name) || !answersYes("SELECT GET_LOCK('" + name + "', 0)")) {
            return Optional.empty();
        }
        Held taken = new Held(name);
        held.put(name, taken);
        return Optional.of(taken);
    }

    synchronized void close() {
        held.values().forEach(lock -> lock.lost = true);
        if (pinger != null) {
            pinger.cancel();
            pinger = null;
        }
        if (connection != null) {
            Pool.discard(connection);
            connection = null;
        }
    }

    private synchronized void release(Held lock) {
        if (!lock.lost) {
            tell("SELECT RELEASE_LOCK('" + lock.name + "')");
        }
        held.remove(lock.name);
    }

    private synchronized void tell(String sql) {
        try {
            if (connection != null) {
                answersYes(sql);
            }
        } catch (SQLException broken) {
            // The connection is closed by now, and each of its locks says that it was lost.
        }
    }

    private boolean answersYes(String sql) throws SQLException {
        try (Statement statement = connection().createStatement();
                ResultSet result = statement.executeQuery(sql)) {
            return result.next() && result.getBoolean(1);
        } catch (SQLException failure) {
            close();
            throw failure;
        }
    }

    private Connection connection() throws SQLException {
        if (connection == null) {
            connection = database.connect();
            try (Statement statement = connection.createStatement()) {
                statement.execute("SET SESSION wait_timeout = " + SILENCE_SECONDS);
            }
            pinger = new Timer("spsync-locks", true);
            pinger.schedule(
                    new TimerTask() {
                        @Override
                        public void run() {
                            tell("SELECT 1");
                        }
                    },
                    PING_MILLIS,
                    PING_MILLIS);
        }
        return connection;
    }

    private final class Held implements Destination.Lock {
        private final String name;
        private volatile boolean lost;

        Held(String name) {
            this.name = name;
        }

        @Override
        public boolean lost() {
            return lost;
        }

        @Override
        public void close() {
            release(this);
        }
    }
}
