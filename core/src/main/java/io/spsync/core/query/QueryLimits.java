package io.spsync.core.query;

import io.spsync.core.SyncException;
import java.io.Serializable;
import java.time.Duration;

/** @param bytes of the result's values, in UTF-8 */
public record QueryLimits(Duration time, int rows, int bytes) implements Serializable {
    public static final int SQL_CHARACTERS = 20_000;

    /** So that one long text leaves room for other rows. */
    public int cellCharacters() {
        return Math.max(1, bytes / 10);
    }

    public SyncException timedOut() {
        return SyncException.refused(
                "The query was stopped at the time limit of " + time.toSeconds() + " s.",
                "Filter or aggregate earlier, and check the joins' conditions.");
    }

    public static SyncException tooLarge() {
        return SyncException.refused(
                "The query was stopped because it needs too much memory.",
                "Select fewer or shorter values, for example with substr.");
    }
}
