package io.spsync.core;

import java.time.Duration;
import java.time.Instant;

/**
 * Says when timed work is due. A time that was noted while the clock ran ahead counts as due: waiting for it could take
 * years.
 */
public final class Due {
    /** How far machines' clocks may differ before a stored time is taken to be wrong. */
    public static final Duration SKEW = Duration.ofMinutes(5);

    private Due() {}

    /** Whether the period has passed since the work was last done. */
    public static boolean since(Instant last, Duration period, Instant now) {
        return !now.isBefore(last.plus(period)) || isFuture(last, now);
    }

    public static boolean since(long lastEpochMillis, Duration period, Instant now) {
        return since(Instant.ofEpochMilli(lastEpochMillis), period, now);
    }

    /** Whether a deadline has come that is never set further ahead than the longest wait. */
    public static boolean at(Instant deadline, Duration longestWait, Instant now) {
        return !now.isBefore(deadline) || isFuture(deadline, now.plus(longestWait));
    }

    public static boolean at(long deadlineEpochMillis, Duration longestWait, Instant now) {
        return at(Instant.ofEpochMilli(deadlineEpochMillis), longestWait, now);
    }

    /** Whether something is said to have happened at a time that has not come. */
    public static boolean isFuture(Instant stored, Instant now) {
        return stored.isAfter(now.plus(SKEW));
    }

    public static boolean isFuture(long storedEpochMillis, Instant now) {
        return isFuture(Instant.ofEpochMilli(storedEpochMillis), now);
    }
}
