package io.spsync.engine;

import java.time.Instant;

/**
 * What one {@link Engine#poll} may leave to the next. The report names those lists as {@link RunReport#deferred}.
 *
 * @param until when the next poll is due; long work then stops at a checkpoint, and lists that are still waiting go first
 *     next time
 * @param quietLists false to save quota: only the lists that changed lately or have work left are polled, and sites,
 *     lists and people are not asked for again
 */
public record PollLimits(Instant until, boolean quietLists) {
    public static final PollLimits NONE = new PollLimits(Instant.MAX, true);
}
