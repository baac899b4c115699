package io.spsync.core.source;

import org.jspecify.annotations.Nullable;

/**
 * Someone who may read an item.
 *
 * @param principal an identifier that an app can work out for its own user; the manual lists the forms
 * @param login set when the principal is known to be one person, as in {@link Person#login}
 */
public record Grant(
        String principal,
        @Nullable String name,
        Level level,
        @Nullable String login) {
    /** What reading one item's grants costs of the quota. */
    public static final int UNITS_AN_ITEM = 5;

    /** Each includes those before it. */
    public enum Level {
        READ,
        WRITE,
        OWNER
    }
}
