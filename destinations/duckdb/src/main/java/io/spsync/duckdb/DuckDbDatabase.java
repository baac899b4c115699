package io.spsync.duckdb;

import io.spsync.core.FileFailures;
import io.spsync.core.SyncException;
import io.spsync.core.destination.Capabilities;
import io.spsync.core.destination.Destination;
import io.spsync.jdbc.Database;
import io.spsync.jdbc.DatabaseFile;
import io.spsync.jdbc.JdbcDestination;
import io.spsync.jdbc.Pool;
import io.spsync.jdbc.Session;
import io.spsync.sqltext.Diagnosis;
import io.spsync.sqltext.SqlFault;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;

/** One schema of a DuckDB file. */
final class DuckDbDatabase implements Database {
    private final DatabaseFile file;
    private final String schema;
    private final boolean readOnly;
    private final Instance instance;
    private final Destination.Lock reading;
    private final AtomicBoolean closed = new AtomicBoolean();

    private DuckDbDatabase(DatabaseFile file, String schema, boolean readOnly) throws SQLException {
        this.file = file;
        this.schema = schema;
        this.readOnly = readOnly;
        this.reading = readOnly ? Readers.announce(file.path()) : () -> {};
        try {
            this.instance = readOnly
                    ? Instance.acquire(file.path(), true)
                    : Readers.waitFor(file.path(), () -> Instance.acquire(file.path(), false));
        } catch (SQLException failure) {
            reading.close();
            throw failure;
        }
    }

    static Destination open(DatabaseFile file, String schema, Capabilities capabilities, boolean readOnly) {
        DuckDbDatabase database = null;
        try {
            database = new DuckDbDatabase(file, schema, readOnly);
            Session first = new Session(database.connect(), new DuckDbDialect(schema));
            return new JdbcDestination(capabilities, database, first, new DuckDbLoader(schema), readOnly);
        } catch (SQLException failure) {
            if (database != null) {
                database.close();
            }
            throw DuckDbErrors.diagnose(failure)
                    .toException("open the destination", file.path().toString());
        }
    }

    @Override
    public String location() {
        return file.path() + ", schema " + schema;
    }

    @Override
    public Connection connect() throws SQLException {
        return instance.connect();
    }

    @Override
    public Optional<Destination.Lock> tryLock(String name, Pool pool) {
        String scoped = schema + "\0" + name;
        return readOnly ? file.tryLockAsReader(scoped) : file.tryLock(scoped);
    }

    /** DuckDB fails the later of two transactions that touch one row, where other engines make it wait. */
    @Override
    public Optional<Semaphore> writerPermit() {
        return Optional.of(file.writerPermit());
    }

    @Override
    public void expunge(List<String> tables) throws SQLException {
        try {
            if (!instance.rewrite()) {
                throw new Diagnosis(SqlFault.HELD_BY_ANOTHER, "another command has it open")
                        .toException("rewrite the file", location());
            }
        } catch (SQLException failure) {
            if (diagnose(failure).fault() != SqlFault.REJECTED) {
                throw failure;
            }
            throw SyncException.refused(
                    "DuckDB cannot copy " + file.path() + ", as happens when a table in it has a foreign key.",
                    "Keep such tables in another file.");
        } catch (IOException failure) {
            throw new Diagnosis(SqlFault.FILE, FileFailures.cause(failure)).toException("rewrite the file", location());
        }
    }

    @Override
    public Diagnosis diagnose(SQLException failure) {
        return DuckDbErrors.diagnose(failure);
    }

    @Override
    public void close() {
        if (!closed.getAndSet(true)) {
            instance.release();
            reading.close();
        }
    }
}
