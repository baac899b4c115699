package io.spsync.app.recording;

import io.spsync.core.SyncException;
import io.spsync.core.Timekeeper;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.atomic.AtomicLong;

/** A clock that jumps ahead in place of waiting, so that a recorded throttle or outage replays at once. */
public final class SkippedWaits implements Timekeeper {
    private final Timekeeper real;
    private final AtomicLong skippedNanos = new AtomicLong();

    public SkippedWaits(Timekeeper real) {
        this.real = real;
    }

    @Override
    public Instant now() {
        return real.now().plusNanos(skippedNanos.get());
    }

    @Override
    public void sleep(Duration time) {
        SyncException.throwIfInterrupted();
        skippedNanos.addAndGet(time.toNanos());
    }
}
