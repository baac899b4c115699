package io.spsync.engine.state;

import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;

/**
 * The span in which runs stamped rows by a clock that was behind. Times are epoch milliseconds, by that clock.
 *
 * @param lag how far behind it was at most, in milliseconds; 0 if it never was
 */
public record SlowClock(long from, long to, long lag) {
    public static final SlowClock NEVER = new SlowClock(0, 0, 0);

    /** The latest moment at which a row with this stamp can really have been deleted. */
    public Instant corrected(Instant stamp) {
        return stamp.toEpochMilli() >= from && stamp.toEpochMilli() <= to ? stamp.plusMillis(lag) : stamp;
    }

    /** Widened by whole days, so that a clock which stays wrong changes it only once a day. */
    public SlowClock including(Instant now, Duration behind) {
        Instant day = now.truncatedTo(ChronoUnit.DAYS);
        return new SlowClock(
                lag == 0 ? day.toEpochMilli() : Math.min(from, day.toEpochMilli()),
                Math.max(to, day.plus(Duration.ofDays(2)).toEpochMilli()),
                Math.max(lag, Duration.ofDays(behind.toDays() + 1).toMillis()));
    }
}
