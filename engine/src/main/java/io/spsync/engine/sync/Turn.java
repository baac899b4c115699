package io.spsync.engine.sync;

import io.spsync.core.Timekeeper;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/** The time that one list has in a poll. Long work asks between its steps whether to stop. Safe for many threads. */
public final class Turn {
    /** A read has stopped at a checkpoint, from which the list's next turn continues. */
    public static final class Over extends RuntimeException {
        Over() {
            super(null, null, false, false);
        }
    }

    /**
     * What a stopped read knows beyond its cursor. With it the read counts as unbroken, and needs no listing of ids.
     *
     * @param seen the live ids so far
     * @param startedEmpty whether the table had no rows when the read began
     */
    public record PausedRead(String position, RoaringBitmap seen, boolean startedEmpty) {}

    private final Timekeeper time;
    private final Instant started;
    private Instant end;
    private boolean underWay;
    private boolean cutShort;
    private @Nullable PausedRead paused;

    /** @param paused what the list's last turn left */
    public Turn(Timekeeper time, Instant end, @Nullable PausedRead paused) {
        this.time = time;
        this.started = time.now();
        this.end = end;
        this.paused = paused;
    }

    public static Turn endless(Timekeeper time) {
        return new Turn(time, Instant.MAX, null);
    }

    /**
     * Whether to leave the remaining work to the next turn. Each turn pays again for what precedes the first call, such
     * as reading a lookup's target. So the work gets at least as long again, and that call never stops it.
     */
    public synchronized boolean isOver() {
        Instant now = time.now();
        if (!underWay) {
            underWay = true;
            Instant worthwhile = now.plus(Duration.between(started, now));
            end = worthwhile.isAfter(end) ? worthwhile : end;
            return false;
        }
        cutShort |= !now.isBefore(end);
        return cutShort;
    }

    /** Whether it has an end, so that another turn is soon to follow. */
    public synchronized boolean isLimited() {
        return !end.equals(Instant.MAX);
    }

    /** Whether any work was told to stop. */
    public synchronized boolean wasCutShort() {
        return cutShort;
    }

    /** Gives the paused read once. */
    public synchronized Optional<PausedRead> takePaused() {
        Optional<PausedRead> read = Optional.ofNullable(paused);
        paused = null;
        return read;
    }

    synchronized void pause(PausedRead read) {
        paused = read;
    }
}
