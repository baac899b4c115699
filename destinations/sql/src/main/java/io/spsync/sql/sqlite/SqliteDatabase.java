package io.spsync.sql.sqlite;

import io.spsync.core.destination.Capabilities;
import io.spsync.core.destination.Destination;
import io.spsync.core.destination.Retry;
import io.spsync.jdbc.Database;
import io.spsync.jdbc.DatabaseFile;
import io.spsync.jdbc.JdbcDestination;
import io.spsync.jdbc.Pool;
import io.spsync.jdbc.Session;
import io.spsync.sqltext.Diagnosis;
import io.spsync.sqltext.SqlFault;
import java.net.URI;
import java.nio.file.Files;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.LockSupport;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteErrorCode;
import org.sqlite.SQLiteException;
import org.sqlite.SQLiteOpenMode;

/** A SQLite file in WAL mode, where readers and the writer do not block each other. */
record SqliteDatabase(DatabaseFile file, boolean readOnly) implements Database {
    private static final Duration BUSY_WAIT = Duration.ofSeconds(60);
    private static final Duration READER_WAIT = Duration.ofSeconds(2);
    private static final Duration BUSY_PAUSE = Duration.ofMillis(20);

    /** The pragma is the one read that does not depend on the schema. */
    private static final String TAKE_SNAPSHOT = "BEGIN DEFERRED; PRAGMA schema_version";

    Destination open(Capabilities capabilities) {
        if (!readOnly) {
            // SQLite gives its -wal and -shm files the same mode.
            file.createIfMissing();
        }
        try {
            Session first = new Session(connect(), new SqliteDialect());
            return new JdbcDestination(capabilities, this, first, new SqliteLoader(), readOnly);
        } catch (SQLException failure) {
            throw diagnose(failure).toException("open the destination", location());
        }
    }

    @Override
    public String location() {
        return file.path().toString();
    }

    @Override
    public Connection connect() throws SQLException {
        SQLiteConfig config = config();
        if (readOnly) {
            if (!Files.exists(file.path())) {
                return config.createConnection("jdbc:sqlite::memory:");
            }
            // A truly read-only connection would leave the -wal and -shm files behind.
            config.resetOpenMode(SQLiteOpenMode.CREATE);
        }
        Connection connection = config.createConnection("jdbc:sqlite:" + uri());
        try (Statement statement = connection.createStatement()) {
            if (readOnly) {
                statement.executeUpdate(
                        "PRAGMA query_only = ON; " + TAKE_SNAPSHOT + "; SELECT count(*) FROM sqlite_schema; COMMIT");
            } else {
                statement.executeUpdate("PRAGMA page_size = 8192; PRAGMA synchronous = FULL; PRAGMA secure_delete = ON;"
                        + " PRAGMA temp_store = MEMORY; PRAGMA cache_size = -16000");
                switchToWal(statement);
            }
            return connection;
        } catch (SQLException failure) {
            Pool.discard(connection);
            throw failure;
        }
    }

    static SQLiteConfig config() {
        SQLiteConfig config = new SQLiteConfig();
        config.setBusyTimeout((int) BUSY_WAIT.toMillis());
        config.setTransactionMode(SQLiteConfig.TransactionMode.IMMEDIATE);
        config.setGetGeneratedKeys(false);
        config.setOpenMode(SQLiteOpenMode.NOMUTEX);
        return config;
    }

    /** SQLite skips the busy timeout when two connections switch a new file at once. */
    private void switchToWal(Statement statement) throws SQLException {
        long start = System.nanoTime();
        Retry.onFailure(
                SQLException.class, () -> statement.executeUpdate("PRAGMA journal_mode = WAL"), (failure, attempt) -> {
                    if (diagnose(failure).fault() != SqlFault.BUSY || System.nanoTime() - start > BUSY_WAIT.toNanos()) {
                        return false;
                    }
                    LockSupport.parkNanos(BUSY_PAUSE.toNanos());
                    return true;
                });
    }

    /** A URI keeps {@code ?} and {@code #} part of the name. SQLite wants a share's host in the path. */
    String uri() {
        URI uri = file.path().toUri();
        return "file://" + (uri.getRawAuthority() == null ? "" : "//" + uri.getRawAuthority()) + uri.getRawPath();
    }

    @Override
    public Optional<Destination.Lock> tryLock(String name, Pool pool) {
        return readOnly ? file.tryLockAsReader(name) : file.tryLock(name);
    }

    @Override
    public Optional<Semaphore> writerPermit() {
        return Optional.of(file.writerPermit());
    }

    @Override
    public boolean reloadsSchema() {
        return true;
    }

    @Override
    public <T> T read(Session session, Session.Work<Session, T> work) throws SQLException {
        return inSnapshot(session, work);
    }

    /**
     * Outside a transaction, a statement that finds the schema changed loads it again and starts over, 50 times at most.
     * With many tables that takes longer than other lists need to create one more. Within a snapshot it happens once.
     */
    static <T> T inSnapshot(Session session, Session.Work<Session, T> work) throws SQLException {
        session.set(TAKE_SNAPSHOT);
        T result;
        try {
            result = work.apply(session);
        } catch (SQLException failure) {
            // After any other failure the connection is closed, and SQLite may have ended the transaction itself.
            if (diagnosisOf(failure).fault() == SqlFault.MISSING_TABLE) {
                session.set("COMMIT");
            }
            throw failure;
        }
        session.set("COMMIT");
        return result;
    }

    /** Even {@code secure_delete} leaves copies behind of the rows that moved when a page was split. */
    @Override
    public void expunge(List<String> tables) throws SQLException {
        try (Connection connection = connect();
                Statement statement = connection.createStatement()) {
            // A checkpoint holds up other writers while it waits, and the copy that VACUUM makes may not fit in memory.
            statement.executeUpdate("PRAGMA busy_timeout = " + READER_WAIT.toMillis() + "; PRAGMA temp_store = FILE");
            // First too, so that a reader who would defeat it costs no rewrite.
            emptyWal(statement);
            statement.executeUpdate("VACUUM");
            emptyWal(statement);
        }
    }

    private static void emptyWal(Statement statement) throws SQLException {
        try (ResultSet busy = statement.executeQuery("PRAGMA wal_checkpoint(TRUNCATE)")) {
            if (busy.next() && busy.getBoolean(1)) {
                throw new SQLiteException("A reader is on an earlier version", SQLiteErrorCode.SQLITE_BUSY);
            }
        }
    }

    @Override
    public Diagnosis diagnose(SQLException failure) {
        return diagnosisOf(failure);
    }

    static Diagnosis diagnosisOf(SQLException failure) {
        SQLiteErrorCode code = SQLiteErrorCode.getErrorCode(failure.getErrorCode() & 0xff);
        String message = String.valueOf(failure.getMessage());
        SqlFault fault = switch (code) {
            case SQLITE_BUSY, SQLITE_LOCKED, SQLITE_PROTOCOL -> SqlFault.BUSY;
            case SQLITE_SCHEMA -> SqlFault.DEADLOCK;
            case SQLITE_NOMEM -> SqlFault.OVERLOADED;
            case SQLITE_FULL -> SqlFault.FULL;
            case SQLITE_NOTADB, SQLITE_CORRUPT -> SqlFault.NOT_A_DATABASE;
            case SQLITE_CANTOPEN, SQLITE_PERM, SQLITE_IOERR, SQLITE_READONLY -> SqlFault.FILE;
            case SQLITE_TOOBIG -> SqlFault.TOO_WIDE;
            case SQLITE_ERROR -> byMessage(message);
            default -> SqlFault.REJECTED;
        };
        // Values are always bound, so SQLITE_ERROR's text names only tables and columns.
        return new Diagnosis(fault, code == SQLiteErrorCode.SQLITE_ERROR ? message : code.name());
    }

    private static SqlFault byMessage(String message) {
        if (message.contains("no such table")) {
            return SqlFault.MISSING_TABLE;
        }
        if (message.contains("no such column") || message.contains("has no column named")) {
            return SqlFault.MISSING_COLUMN;
        }
        return message.contains("too many columns") ? SqlFault.TOO_WIDE : SqlFault.REJECTED;
    }
}
