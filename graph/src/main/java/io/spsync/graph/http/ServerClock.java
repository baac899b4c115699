package io.spsync.graph.http;

import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import org.jspecify.annotations.Nullable;

/** Compares this machine's clock with the {@code Date} of Graph's replies. Safe for many threads. */
final class ServerClock {
    private record Reading(String date, Instant local) {}

    private volatile @Nullable Reading latest;

    /** The header is parsed only when someone asks, as most runs never do. */
    void note(@Nullable String date, Instant local) {
        if (date != null) {
            latest = new Reading(date, local);
        }
    }

    /** How far this machine is ahead. Zero if no reply has told. */
    Duration error() {
        Reading reading = latest;
        try {
            return reading == null
                    ? Duration.ZERO
                    : Duration.between(
                            DateTimeFormatter.RFC_1123_DATE_TIME.parse(reading.date(), Instant::from), reading.local());
        } catch (DateTimeParseException unreadable) {
            return Duration.ZERO;
        }
    }
}
