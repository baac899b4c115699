package io.spsync.app.schedule;

import io.spsync.core.Due;
import io.spsync.core.SyncException;
import io.spsync.core.Timekeeper;
import java.time.Duration;
import java.time.Instant;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/** Repeats a job on a schedule, on the caller's thread, so that no two runs overlap. */
public record Scheduler(Schedule schedule, Timekeeper time) {
    /** A sleep does not count the time that a laptop spends suspended, so the clock is read this often. */
    private static final Duration LONGEST_SLEEP = Duration.ofSeconds(30);

    /**
     * Runs the job at {@code first} and then whenever it is due. Runs that were missed, during a long run or a
     * suspension, are made up for by one. Ends only by throwing: {@code CANCELLED} when the thread is interrupted, or
     * what the job throws.
     *
     * @param waiting told when the next run is due, before each wait
     */
    public void repeat(Instant first, Consumer<Instant> waiting, Runnable job) {
        repeatPostponing(
                first,
                due -> {
                    waiting.accept(due);
                    return due;
                },
                job);
    }

    /** @param postponing told when the next run is due, and answers when it is to start */
    public void repeatPostponing(Instant first, UnaryOperator<Instant> postponing, Runnable job) {
        Instant due = first;
        Instant started = time.now();
        while (true) {
            started = await(postponing.apply(due), started);
            job.run();
            due = schedule.after(started);
        }
    }

    /** @param reckonedAt if the clock has since been put back past it, the due time is no longer to be trusted */
    private Instant await(Instant due, Instant reckonedAt) {
        while (true) {
            SyncException.throwIfInterrupted();
            Instant now = time.now();
            if (!now.isBefore(due) || Due.isFuture(reckonedAt, now)) {
                return now;
            }
            Duration left = Duration.between(now, due);
            time.sleep(left.compareTo(LONGEST_SLEEP) < 0 ? left : LONGEST_SLEEP);
        }
    }
}
