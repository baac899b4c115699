package io.spsync.core;

import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.TimeUnit;

/** The clock and every wait, passed in so that tests need not sit through a throttle. */
public interface Timekeeper {
    Timekeeper SYSTEM = new Timekeeper() {
        @Override
        public Instant now() {
            return Instant.now();
        }

        @Override
        public void sleep(Duration time) {
            try {
                TimeUnit.NANOSECONDS.sleep(time.toNanos());
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw SyncException.cancelled();
            }
        }
    };

    Instant now();

    /** Fails with {@link ErrorCode#CANCELLED} when the thread is interrupted. */
    void sleep(Duration time);

    /** The same, for a wait that SharePoint has asked for. */
    default void sleepThrottled(Duration time) {
        sleep(time);
    }
}
