package io.spsync.graph.http;

import io.spsync.core.Due;
import io.spsync.core.Timekeeper;
import io.spsync.core.source.Usage;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayDeque;
import java.util.Deque;

/** The one gate that all of a tenant's requests pass, so that a throttle pauses every worker. */
final class Pacer {
    private static final Duration MINUTE = Duration.ofMinutes(1);
    private static final Duration DAY = Duration.ofDays(1);

    private record Spent(Instant at, int units) {}

    private final int maxUnitsPerMinute;
    private final Timekeeper time;
    private final Deque<Spent> lastMinute = new ArrayDeque<>();
    private int unitsInLastMinute;
    private int unitsInFlight;
    private Instant pausedUntil = Instant.MIN;
    private Instant barredUntil = Instant.MIN;
    private Instant allowanceEnds = Instant.MIN;
    private Instant lastSeen = Instant.MIN;
    private long allowance;
    private long requests;
    private long unitsSpent;
    private Duration throttled = Duration.ZERO;
    private Instant throttleCountedUntil = Instant.MIN;

    Pacer(int maxUnitsPerMinute, Timekeeper time) {
        this.maxUnitsPerMinute = maxUnitsPerMinute;
        this.time = time;
    }

    /** Waits for a request's turn. Pair it with {@link #leave}. */
    void enter(int units) {
        for (Duration wait = tryEnter(units); !wait.isZero(); wait = tryEnter(units)) {
            if (isThrottled(units)) {
                time.sleepThrottled(wait);
            } else {
                time.sleep(wait);
            }
        }
    }

    synchronized void leave(int units) {
        unitsInFlight -= units;
    }

    synchronized void pause(Duration wait) {
        pausedUntil = later(pausedUntil, now().plus(wait));
    }

    /** For a wait too long to sit through: until it ends, requests fail unsent. A day's quota is back within a day. */
    synchronized void bar(Duration wait) {
        barredUntil = later(barredUntil, now().plus(wait.compareTo(DAY) < 0 ? wait : DAY));
    }

    /** Records the quota that SharePoint says is left of this minute, in its reply to a request of so many units. */
    synchronized void allow(long remaining, Duration reset, int unitsAnswered) {
        Instant now = now();
        long left = remaining - (unitsInFlight - unitsAnswered);
        // Replies overtake one another, so within one window only the smallest figure is safe.
        allowance = now.isBefore(allowanceEnds) ? Math.min(allowance, left) : left;
        allowanceEnds = now.plus(reset).plusSeconds(1);
    }

    synchronized Usage usage() {
        return new Usage(requests, unitsSpent, throttled);
    }

    private synchronized Duration tryEnter(int units) {
        Instant now = now();
        if (now.isBefore(barredUntil)) {
            throw new GraphFailure(
                    GraphFailure.Kind.THROTTLED, "asked to wait until " + barredUntil.truncatedTo(ChronoUnit.SECONDS));
        }
        Instant turn = later(pausedUntil, ownLimitAllows(units, now));
        if (allowance < units) {
            turn = later(turn, allowanceEnds);
        }
        if (turn.isAfter(now)) {
            if (turn.isAfter(throttleCountedUntil)) {
                throttled = throttled.plus(Duration.between(later(now, throttleCountedUntil), turn));
                throttleCountedUntil = turn;
            }
            return Duration.between(now, turn);
        }
        if (maxUnitsPerMinute > 0) {
            lastMinute.addLast(new Spent(now, units));
            unitsInLastMinute += units;
        }
        allowance -= units;
        unitsInFlight += units;
        unitsSpent += units;
        requests++;
        return Duration.ZERO;
    }

    private synchronized boolean isThrottled(int units) {
        Instant now = now();
        return now.isBefore(pausedUntil) || (allowance < units && now.isBefore(allowanceEnds));
    }

    private Instant ownLimitAllows(int units, Instant now) {
        while (!lastMinute.isEmpty() && !lastMinute.getFirst().at().plus(MINUTE).isAfter(now)) {
            unitsInLastMinute -= lastMinute.removeFirst().units();
        }
        boolean fits = lastMinute.isEmpty() || unitsInLastMinute + units <= maxUnitsPerMinute;
        return fits ? now : lastMinute.getFirst().at().plus(MINUTE);
    }

    /** Waits that were set before the clock was put back are over: they would last until it had caught up. */
    private Instant now() {
        Instant now = time.now();
        if (Due.isFuture(lastSeen, now)) {
            pausedUntil = Instant.MIN;
            barredUntil = Instant.MIN;
            allowanceEnds = Instant.MIN;
            throttleCountedUntil = Instant.MIN;
            lastMinute.clear();
            unitsInLastMinute = 0;
        }
        lastSeen = now;
        return now;
    }

    private static Instant later(Instant a, Instant b) {
        return a.isAfter(b) ? a : b;
    }
}
