package io.spsync.app.output;

import io.spsync.engine.Discovery;
import java.time.Duration;
import java.util.OptionalLong;
import java.util.stream.LongStream;

/** What {@code watch} spends in a day in which nothing changes. */
record WatchCost(Discovery discovery, Duration recheck, int maxUnitsPerDay) {
    private static final long DAY = Duration.ofDays(1).toSeconds();

    /** A recheck is made by the first poll that finds it due. */
    long unitsADay(long seconds) {
        long pollsARecheck = Math.max(1, (recheck.toSeconds() + seconds - 1) / seconds);
        return discovery.pollUnits() * DAY / seconds
                + (discovery.idleUnits() - discovery.pollUnits()) * DAY / (seconds * pollsARecheck)
                + discovery.dailyUnits();
    }

    /** In seconds. Empty if not even a poll a day fits. A tenth of the budget is kept for bursts. */
    OptionalLong shortestInterval() {
        return LongStream.rangeClosed(1, DAY)
                .filter(seconds -> unitsADay(seconds) <= maxUnitsPerDay * 9L / 10)
                .findFirst();
    }
}
