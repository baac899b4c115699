package io.spsync.engine.sync;

import java.time.Duration;
import java.time.Instant;

/**
 * Limits how long a run spends on work that costs a request for each item, so that it does not delay the next changes.
 *
 * @param items how many to commit at once
 */
public record TimeBudget(Instant end, int items, Turn turn) {
    public static final Duration SHORTEST = Duration.ofMinutes(5);

    private static final int ITEMS_A_COMMIT = 100;
    private static final int ITEMS_A_COSTLY_COMMIT = 1000;

    /**
     * Half the time since the last run, so that rare runs get through a list and frequent ones stay frequent.
     *
     * @param toTheEnd whether to go on however long it takes
     */
    public static TimeBudget of(ListAttempt attempt, boolean toTheEnd) {
        Instant now = attempt.now();
        long last = attempt.state().lastCurrent();
        long millis = Math.max(SHORTEST.toMillis(), last == 0 ? 0 : (now.toEpochMilli() - last) / 2);
        return new TimeBudget(
                toTheEnd ? Instant.MAX : now.plusMillis(millis),
                Math.min(
                        attempt.batchSize(),
                        attempt.context().commits().costly() ? ITEMS_A_COSTLY_COMMIT : ITEMS_A_COMMIT),
                attempt.turn());
    }

    /** Whether to start on more items. */
    public boolean allows(Instant now) {
        return now.isBefore(end) && !turn.isOver();
    }
}
