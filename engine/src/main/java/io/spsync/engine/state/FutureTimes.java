package io.spsync.engine.state;

import io.spsync.core.Due;
import java.time.Instant;
import java.util.function.LongUnaryOperator;

/** Corrects a list's state after a run whose clock was ahead. Its times are compared with each other, too. */
public final class FutureTimes {
    private FutureTimes() {}

    /** A check that is dated in the future counts as never made. */
    public static void drop(ListState state, Instant now) {
        LongUnaryOperator unlessFuture = time -> Due.isFuture(time, now) ? 0 : time;
        if (Due.isFuture(state.checkedAt, now) || Due.isFuture(state.permissions.dueBefore, now)) {
            state.permissions.oweAll(now);
        }
        state.checkedAt = unlessFuture.applyAsLong(state.checkedAt);
        state.reconciledAt = unlessFuture.applyAsLong(state.reconciledAt);
        state.typesCheckedAt = unlessFuture.applyAsLong(state.typesCheckedAt);
        state.lookupsCheckedAt = unlessFuture.applyAsLong(state.lookupsCheckedAt);
        if (Due.isFuture(state.changedAt, now)) {
            state.changedAt = now.toEpochMilli();
        }
    }
}
