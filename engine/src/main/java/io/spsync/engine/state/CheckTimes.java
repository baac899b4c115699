package io.spsync.engine.state;

import io.spsync.core.Due;
import java.time.Duration;
import java.time.Instant;
import java.util.EnumMap;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** When each periodic step last ran for a list, in epoch milliseconds, or 0 for never. */
public final class CheckTimes {
    /** How often the checks that cost a whole listing are made. */
    public static final Duration DAILY = Duration.ofDays(1);

    /** How often an idle run saves its times where commits are costly. */
    public static final Duration COSTLY_SAVE_EVERY = Duration.ofHours(1);

    public enum Check {
        /** A run left the list current. */
        CURRENT,
        /** Rows were written. */
        CHANGED,
        /** The stored ids were compared with the list's. */
        IDS,
        TYPES,
        LOOKUPS,
        /** The values that change without being reported were read. */
        VALUES,
        /** The evidence of the site's other lists was taken in. */
        EVIDENCE
    }

    private final Map<Check, Long> times = new EnumMap<>(Check.class);

    public long last(Check check) {
        return times.getOrDefault(check, 0L);
    }

    /** Null for never. */
    public static @Nullable Instant instant(long epochMillis) {
        return epochMillis == 0 ? null : Instant.ofEpochMilli(epochMillis);
    }

    public void mark(Check check, long time) {
        times.put(check, time);
    }

    /** Whether a daily check was made since the list was last stored as current. Unsaved, it would be repeated. */
    public boolean dailyCheckUnsaved() {
        return Stream.of(Check.IDS, Check.VALUES, Check.TYPES, Check.LOOKUPS)
                .anyMatch(check -> last(check) > last(Check.CURRENT));
    }

    /** A check that is dated in the future counts as never made. */
    void dropFuture(Instant now) {
        Stream.of(Check.CURRENT, Check.IDS, Check.TYPES, Check.LOOKUPS)
                .filter(check -> Due.isFuture(last(check), now))
                .forEach(times::remove);
        if (Due.isFuture(last(Check.CHANGED), now)) {
            mark(Check.CHANGED, now.toEpochMilli());
        }
    }
}
