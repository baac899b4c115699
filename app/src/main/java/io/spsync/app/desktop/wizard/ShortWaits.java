package io.spsync.app.desktop.wizard;

import io.spsync.app.desktop.web.Times;
import io.spsync.core.ErrorCode;
import io.spsync.core.SyncException;
import io.spsync.core.Timekeeper;
import java.time.Duration;
import java.time.Instant;

/** The waits of a call that a page is waiting for. Retries follow at once, and a long throttle is a failure. */
record ShortWaits(Timekeeper time, Duration longestThrottle) implements Timekeeper {
    private static final Duration LONGEST_BACKOFF = Duration.ofMillis(100);

    @Override
    public Instant now() {
        return time.now();
    }

    @Override
    public void sleep(Duration wait) {
        time.sleep(wait.compareTo(LONGEST_BACKOFF) < 0 ? wait : LONGEST_BACKOFF);
    }

    @Override
    public void sleepThrottled(Duration wait) {
        if (wait.compareTo(longestThrottle) > 0) {
            throw new SyncException(
                    ErrorCode.SOURCE_UNAVAILABLE,
                    "SharePoint is busy, and asked for a wait until "
                            + Times.moment(now().plus(wait).toEpochMilli()) + ".",
                    "Try again then.");
        }
        time.sleepThrottled(wait);
    }
}
