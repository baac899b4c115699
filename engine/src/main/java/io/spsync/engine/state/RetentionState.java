package io.spsync.engine.state;

import io.spsync.core.Due;
import java.time.Duration;
import java.time.Instant;

/** What a list's last search for rows to purge found, so that an idle run need not repeat it. Times are epoch milliseconds. */
public final class RetentionState {
    /** The period that it went by; 0 if there has been no search. */
    long days;

    /** No row is marked deleted before this. */
    long oldest;

    long purgedAt;

    /** Whether a purge has begun and not ended. Its rows may be gone while their people remain. */
    boolean unfinished;

    public boolean isDue(Duration period, Instant now) {
        return unfinished
                || !follows(period)
                || (Due.since(oldest, period, now) && Due.since(purgedAt, CheckTimes.DAILY, now));
    }

    public boolean follows(Duration period) {
        return days == period.toDays();
    }

    public boolean unfinished() {
        return unfinished;
    }

    public void begin() {
        unfinished = true;
    }

    public void end(Duration period, Instant oldestKept, Instant now) {
        days = period.toDays();
        oldest = oldestKept.toEpochMilli();
        purgedAt = unfinished ? now.toEpochMilli() : purgedAt;
        unfinished = false;
    }

    /** For whoever adds rows that were deleted earlier. */
    public void rescan() {
        oldest = 0;
        purgedAt = 0;
    }
}
