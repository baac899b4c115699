package io.spsync.lake.table;

import io.spsync.core.Due;
import io.spsync.core.ErrorCode;
import io.spsync.core.SyncException;
import io.spsync.core.destination.TableRole;
import java.time.Duration;
import java.time.Instant;

/** How long a table keeps its earlier versions, and when those that have run out are cleared away. */
public final class VersionExpiry {
    /** A file that no version names may be part of a commit that is under way, so it is left for this long. */
    public static final Duration GRACE = Duration.ofHours(6);

    private static final int COMMITS_BETWEEN_CLEANINGS = 10;
    private static final Duration LULL = Duration.ofHours(1);

    private VersionExpiry() {}

    /** For a new table. SPSync's own logs take a commit from every list, and their past is of no use. */
    public static Duration of(String table) {
        return Duration.ofHours(TableRole.of(table).isBookkeeping() ? 1 : 24);
    }

    /** Every few commits, and at each one for a table that seldom changes. */
    public static boolean isDue(long commitNumber, Instant previousCommit, Instant now) {
        return commitNumber % COMMITS_BETWEEN_CLEANINGS == 0 || Due.since(previousCommit, LULL, now);
    }

    /**
     * Upkeep that meets a rival's or a transient fault is left to a later commit. The storage's refusal is reported, or
     * files would pile up unseen.
     */
    public static void attempt(Runnable maintenance) {
        try {
            maintenance.run();
        } catch (RuntimeException failure) {
            if (Failures.origin(failure) instanceof SyncException known
                    && known.code() != ErrorCode.DESTINATION_UNAVAILABLE) {
                throw known;
            }
        }
    }
}
