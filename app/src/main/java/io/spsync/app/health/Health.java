package io.spsync.app.health;

import io.spsync.core.SyncException;
import org.jspecify.annotations.Nullable;

/** How a list, a run or a replication stands, from best to worst. */
public enum Health {
    GOOD("Succeeded", "good"),
    MATCHES("Verified", "good"),
    NEW("Not run yet", "idle"),
    EDITED("Not run since the edit", "idle"),
    RUNNING("Running", "busy"),
    CANCELLED("Cancelled", "idle"),
    DIFFERS("Differences", "warn"),
    PARTLY("Partly failed", "warn"),
    FAILED("Failed", "bad"),
    STALE("Stale", "bad");

    private final String label;
    private final String tone;

    Health(String label, String tone) {
        this.label = label;
        this.tone = tone;
    }

    /** Of a list whose run has ended. */
    public static Health after(@Nullable SyncException failure) {
        return failure == null ? GOOD : FAILED;
    }

    public boolean needsAttention() {
        return compareTo(DIFFERS) >= 0;
    }

    /** The word that {@code /health} gives. */
    public String status() {
        return switch (this) {
            case GOOD, MATCHES -> "ok";
            case NEW, EDITED, RUNNING, CANCELLED -> "starting";
            case DIFFERS, PARTLY, FAILED -> "failing";
            case STALE -> "stale";
        };
    }

    /** What the desktop app shows. */
    public String label() {
        return label;
    }

    /** The style sheet's class. */
    public String tone() {
        return tone;
    }
}
