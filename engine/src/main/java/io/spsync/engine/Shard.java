package io.spsync.engine;

import org.jspecify.annotations.Nullable;

/**
 * One of several shares of a replication's lists, for processes that run side by side.
 *
 * @param index from 0
 */
public record Shard(int index, int count) {
    public static final Shard WHOLE = new Shard(0, 1);

    /** SharePoint's quota for an app in the smallest tenant. */
    private static final int LEAST_UNITS_A_MINUTE = 1250;

    public Shard {
        if (index < 0 || index >= count) {
            throw new IllegalArgumentException("There is no shard " + index + " of " + count);
        }
    }

    /** @param limit for all shards together; null, here and in the result, for none */
    public @Nullable Integer unitsPerMinute(@Nullable Integer limit) {
        if (count == 1) {
            return limit;
        }
        return shareOf(limit == null ? LEAST_UNITS_A_MINUTE : limit);
    }

    public int shareOf(int units) {
        return Math.max(1, units / count);
    }
}
