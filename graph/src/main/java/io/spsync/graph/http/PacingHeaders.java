package io.spsync.graph.http;

import java.time.Duration;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The headers that govern pacing, of a reply or of one part of a batch. */
record PacingHeaders(Function<String, @Nullable String> headers) {
    /** SharePoint's window is a minute; a far longer figure is not worth obeying on a success. */
    private static final long MAX_RESET_SECONDS = 300;

    /** How long a failure asks to wait. A throttle has two ways of saying so, and the larger counts. */
    Optional<Duration> askedWait(int status) {
        long seconds = Math.max(number("Retry-After"), status == 429 || status == 503 ? number("RateLimit-Reset") : -1);
        return seconds < 0 ? Optional.empty() : Optional.of(Duration.ofSeconds(seconds));
    }

    void tell(Pacer pacer, int units) {
        long remaining = number("RateLimit-Remaining");
        long reset = number("RateLimit-Reset");
        if (remaining >= 0 && reset >= 0) {
            pacer.allow(remaining, Duration.ofSeconds(Math.min(reset, MAX_RESET_SECONDS)), units);
        }
    }

    private long number(String header) {
        String value = headers.apply(header);
        try {
            return value == null ? -1 : Long.parseLong(value.trim());
        } catch (NumberFormatException notSeconds) {
            return -1;
        }
    }
}
