package io.spsync.jdbc;

import io.spsync.core.ErrorCode;
import io.spsync.core.SyncException;
import io.spsync.core.destination.Retry;
import io.spsync.sqltext.Diagnosis;
import io.spsync.sqltext.SqlFault;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/** Lends a session for one piece of work, and leaves no transaction open afterwards. */
final class Transactions {
    private static final long WRITER_WAIT_MINUTES = 10;
    private static final int READ_ATTEMPTS = 5;

    /** Past this many changes, loading the schema again on each connection costs more than having several gains. */
    private static final int FEW_SCHEMA_CHANGES = 50;

    private final Database database;
    private final Dialect dialect;
    private final Pool pool;
    private final AtomicInteger schemaChanges = new AtomicInteger();
    private final Semaphore onlySession = new Semaphore(1, true);

    Transactions(Database database, Dialect dialect, Pool pool) {
        this.database = database;
        this.dialect = dialect;
        this.pool = pool;
    }

    interface Change {
        void apply(Session session) throws SQLException;
    }

    /** Makes a change to tables or views, and names the action when it fails. */
    interface SchemaChanges {
        void make(String action, Change change);
    }

    /** Gives the fallback when the table does not exist. Where readers take locks, one may lose a deadlock. */
    <T> T read(String table, T fallback, Session.Work<Session, T> work) {
        Session.Work<Session, T> reading = session -> {
            try {
                return database.read(session, work);
            } catch (SQLException failure) {
                if (database.diagnose(failure).fault() == SqlFault.MISSING_TABLE) {
                    return fallback;
                }
                throw failure;
            }
        };
        try {
            return Retry.onFailure(
                    SQLException.class,
                    () -> withSession(reading),
                    (failure, attempt) -> attempt < READ_ATTEMPTS
                            && database.diagnose(failure).fault() == SqlFault.DEADLOCK);
        } catch (SQLException failure) {
            throw explain("read " + table, failure);
        }
    }

    void write(Change change) throws SQLException {
        Optional<Semaphore> permit = database.writerPermit();
        permit.ifPresent(this::await);
        try {
            withSession(session -> {
                session.connection().setAutoCommit(false);
                session.execute(dialect.beginWrite());
                change.apply(session);
                // This commits. SQLite's commit() would take the write lock again at once.
                session.connection().setAutoCommit(true);
                return true;
            });
        } finally {
            permit.ifPresent(Semaphore::release);
        }
    }

    void noteSchemaChange() {
        schemaChanges.incrementAndGet();
    }

    SyncException explain(String action, SQLException failure) {
        return explain(action, database.diagnose(failure));
    }

    SyncException explain(String action, Diagnosis diagnosis) {
        SyncException explained = diagnosis.toException(action, database.location());
        if (explained.code() == ErrorCode.DESTINATION_UNAVAILABLE) {
            // A restart breaks the idle connections too.
            pool.clear();
        }
        return explained;
    }

    /** The pool lends the connection that came back last, so sessions that never overlap all use the same one. */
    private <T> T withSession(Session.Work<Session, T> work) throws SQLException {
        if (!database.reloadsSchema() || schemaChanges.get() <= FEW_SCHEMA_CHANGES) {
            return withConnection(work);
        }
        await(onlySession);
        try {
            return withConnection(work);
        } finally {
            onlySession.release();
        }
    }

    private <T> T withConnection(Session.Work<Session, T> work) throws SQLException {
        Connection connection = pool.take();
        boolean clean = false;
        try {
            T result = work.apply(new Session(connection, dialect));
            clean = true;
            return result;
        } finally {
            if (clean) {
                pool.giveBack(connection);
            } else {
                database.abandon(connection);
            }
        }
    }

    private void await(Semaphore permit) {
        try {
            if (!permit.tryAcquire(WRITER_WAIT_MINUTES, TimeUnit.MINUTES)) {
                throw new Diagnosis(SqlFault.BUSY, "other lists were writing")
                        .toException("write", database.location());
            }
        } catch (InterruptedException stopped) {
            Thread.currentThread().interrupt();
            throw SyncException.cancelled();
        }
    }
}
