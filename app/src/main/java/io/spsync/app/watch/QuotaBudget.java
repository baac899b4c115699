package io.spsync.app.watch;

import io.spsync.core.Due;
import java.time.Duration;
import java.time.Instant;

/**
 * Spreads a day's quota over the day. A tenth of it may be spent at once, and the rest comes in evenly, so no 24 hours
 * pass the limit by more than their last two polls. While it is short, polls of only the busy lists may take half of what
 * comes in, which leaves the other half for polls of every list.
 */
public final class QuotaBudget {
    private static final Duration DAY = Duration.ofDays(1);

    /** The time in which a tenth of the quota accrues, at the even rate of nine tenths a day. */
    private static final Duration RESERVE = DAY.dividedBy(9);

    private final int unitsPerDay;
    private Instant paidOff = Instant.EPOCH;
    private Instant lastSpent = Instant.EPOCH;
    private Instant busyPaidOff = Instant.EPOCH;

    public QuotaBudget(int unitsPerDay) {
        this.unitsPerDay = unitsPerDay;
    }

    int unitsPerDay() {
        return unitsPerDay;
    }

    void spend(long units, Instant from, boolean everyList) {
        Duration accrual = DAY.multipliedBy(10 * units).dividedBy(9L * unitsPerDay);
        boolean owing = paidOff.isAfter(from) && !Due.isFuture(lastSpent, from);
        lastSpent = from;
        paidOff = (owing ? paidOff : from).plus(accrual);
        if (!everyList) {
            busyPaidOff = from.plus(accrual.multipliedBy(2));
        } else if (!owing) {
            busyPaidOff = from;
        }
    }

    /** When the next poll may start if it can leave out the quiet lists. */
    Instant opensForBusyLists() {
        return busyPaidOff.isBefore(opens()) ? busyPaidOff : opens();
    }

    /** When the next poll of every list may start. */
    Instant opens() {
        return paidOff.minus(RESERVE);
    }
}
