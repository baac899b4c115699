package io.spsync.jdbc;

import io.spsync.core.destination.Destination;
import io.spsync.sqltext.Diagnosis;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Semaphore;

/** How one database is reached and locked, and what its errors mean. */
public interface Database extends AutoCloseable {
    /** For people to read. No secret. */
    String location();

    /** A new connection, in auto-commit mode. */
    Connection connect() throws SQLException;

    /** A lock that needs a connection borrows it from the pool. The lock is closed once at most. */
    Optional<Destination.Lock> tryLock(String name, Pool pool) throws SQLException;

    /** Where an engine has one writer at a time, the permit that this process's writers queue for. */
    default Optional<Semaphore> writerPermit() {
        return Optional.empty();
    }

    /** Whether a change to any table makes each other connection load the whole schema again. */
    default boolean reloadsSchema() {
        return false;
    }

    /**
     * Makes a change to tables or views wait {@link Sql#SCHEMA_WAIT_SECONDS} at most for a lock, on an engine that queues
     * other sessions behind it. A failure ends the connection.
     */
    default void beforeSchemaChange(Session session) throws SQLException {}

    /** Undoes what {@link #beforeSchemaChange} set, where that outlives a transaction. */
    default void afterSchemaChange(Session session) throws SQLException {}

    /** Does work that only reads. */
    default <T> T read(Session session, Session.Work<Session, T> work) throws SQLException {
        return work.apply(session);
    }

    /** Ends a connection whose work failed, and stores none of that work. */
    default void abandon(Connection connection) {
        Pool.discard(connection);
    }

    /** Clears erased values from what else a reader can see, such as a file's unused bytes or a table's statistics. */
    default void expunge(List<String> tables) throws SQLException {}

    Diagnosis diagnose(SQLException failure);

    /** The same for a change to tables, views or comments, whose errors quote no row and so may be shown in full. */
    default Diagnosis diagnoseSchemaChange(SQLException failure) {
        return diagnose(failure);
    }

    @Override
    default void close() {}
}
