package io.spsync.jdbc;

import io.spsync.core.destination.Destination;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Deque;
import java.util.Optional;
import java.util.concurrent.ConcurrentLinkedDeque;

/**
 * The connections not in use. It never makes a caller wait or tests a connection: the callers' threads bound its size,
 * and a failure empties it.
 */
public final class Pool {
    private final Database database;
    private final Deque<Connection> idle = new ConcurrentLinkedDeque<>();
    private volatile boolean closed;

    Pool(Database database) {
        this.database = database;
    }

    public Connection take() throws SQLException {
        if (closed) {
            throw new IllegalStateException("The destination is closed");
        }
        Connection connection = idle.pollFirst();
        return connection == null ? database.connect() : connection;
    }

    /** The connection must be in auto-commit mode. */
    public void giveBack(Connection connection) {
        idle.addFirst(connection);
        if (closed) {
            clear();
        }
    }

    /** Takes a lock that belongs to a transaction, which stays open on a connection of its own until the lock is closed. */
    public Optional<Destination.Lock> hold(Attempt attempt) throws SQLException {
        Connection connection = take();
        try {
            connection.setAutoCommit(false);
            if (attempt.locks(connection)) {
                return Optional.of(() -> release(connection));
            }
        } catch (SQLException failure) {
            discard(connection);
            throw failure;
        }
        release(connection);
        return Optional.empty();
    }

    public interface Attempt {
        boolean locks(Connection connection) throws SQLException;
    }

    private void release(Connection connection) {
        try {
            connection.rollback();
            connection.setAutoCommit(true);
            giveBack(connection);
        } catch (SQLException lost) {
            discard(connection);
        }
    }

    /** Runs the statement that sets a new connection up, and closes the connection if that fails. */
    public static Connection configure(Connection connection, String settings) throws SQLException {
        // Not prepared, since SQL Server undoes a setting at the end of a prepared call.
        try (Statement statement = connection.createStatement()) {
            statement.execute(settings);
            return connection;
        } catch (SQLException failure) {
            discard(connection);
            throw failure;
        }
    }

    /** Closing rolls back whatever was under way. */
    public static void discard(Connection connection) {
        try {
            connection.close();
        } catch (SQLException alreadyBroken) {
            // Nothing is left to release, and the failure that led here is the one to report.
        }
    }

    void clear() {
        for (Connection connection = idle.poll(); connection != null; connection = idle.poll()) {
            discard(connection);
        }
    }

    void close() {
        closed = true;
        clear();
    }
}
