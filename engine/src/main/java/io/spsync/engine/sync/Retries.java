package io.spsync.engine.sync;

import io.spsync.core.ErrorCode;
import io.spsync.core.SyncException;
import io.spsync.core.Timekeeper;
import io.spsync.core.Verbose;
import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;

/** Repeats work after a transient failure of the destination. The work must begin by reading the state. */
public final class Retries {
    private static final List<Duration> WAITS =
            List.of(Duration.ofSeconds(1), Duration.ofSeconds(4), Duration.ofSeconds(15));

    private Retries() {}

    public static void run(Timekeeper time, Runnable work) {
        of(time, () -> {
            work.run();
            return true;
        });
    }

    public static <T> T of(Timekeeper time, Supplier<T> work) {
        for (Duration wait : WAITS) {
            try {
                return work.get();
            } catch (SyncException failure) {
                failure.rethrowUnless(ErrorCode.DESTINATION_UNAVAILABLE, ErrorCode.STATE_CONFLICT);
                Verbose.log("engine", "Try again in " + wait.toSeconds() + " s, after " + failure.code() + ".");
                time.sleep(wait);
            }
        }
        return work.get();
    }
}
