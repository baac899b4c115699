package io.spsync.duckdb;

import io.spsync.core.destination.Destination;
import io.spsync.core.destination.LockFile;
import io.spsync.core.destination.Retry;
import io.spsync.sqltext.SqlFault;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;

/**
 * DuckDB refuses a writer while another process reads the file. SPSync's readers therefore hold one of a few locks
 * beside it, which tells a run that the file will soon be free.
 */
final class Readers {
    private static final int SLOTS = 16;
    private static final Duration WAIT = Duration.ofSeconds(60);
    private static final Duration PAUSE = Duration.ofMillis(50);

    private Readers() {}

    /** To be closed after the file is. */
    static Destination.Lock announce(Path file) {
        return IntStream.range(0, SLOTS)
                .mapToObj(slot -> take(file, slot))
                .filter(Optional::isPresent)
                .findFirst()
                .flatMap(lock -> lock)
                .orElse(() -> {});
    }

    /** Repeats the opening of the file for as long as such a reader is in its way. */
    static <T> T waitFor(Path file, Retry.Step<T, SQLException> open) throws SQLException {
        long start = System.nanoTime();
        AtomicBoolean seen = new AtomicBoolean(true);
        return Retry.onFailure(SQLException.class, open, (failure, attempt) -> {
            if (DuckDbErrors.diagnose(failure).fault() != SqlFault.HELD_BY_ANOTHER
                    || System.nanoTime() - start > WAIT.toNanos()
                    || Thread.currentThread().isInterrupted()) {
                return false;
            }
            LockSupport.parkNanos(PAUSE.toNanos());
            // One more try after the last was seen, since it may have left since this one failed.
            return seen.getAndSet(any(file)) || seen.get();
        });
    }

    private static boolean any(Path file) {
        return IntStream.range(0, SLOTS).anyMatch(slot -> {
            Optional<Destination.Lock> free = take(file, slot);
            free.ifPresent(Destination.Lock::close);
            return free.isEmpty();
        });
    }

    /** A slot counts as free where there is no lock file, or this account may not write it. */
    private static Optional<Destination.Lock> take(Path file, int slot) {
        Path locks = Path.of(file + ".lock");
        try {
            return Files.exists(locks) ? LockFile.at(locks).tryLock("\0reader " + slot) : Optional.of(() -> {});
        } catch (IOException notOurs) {
            return Optional.of(() -> {});
        }
    }
}
