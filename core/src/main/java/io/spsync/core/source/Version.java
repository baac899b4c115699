package io.spsync.core.source;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An item as one save left it.
 *
 * @param editor with the id 0 where SharePoint gave only a name or an address
 * @param approved whether SharePoint says that it passed content approval
 * @param values one for each of the plan's columns, as in {@link Item}
 */
public record Version(
        int major,
        int minor,
        @Nullable Instant saved,
        Value.PersonRef editor,
        boolean approved,
        List<@Nullable Value> values) {
    /** The quota that reading one item's versions takes. */
    public static final int UNITS_AN_ITEM = 2;

    private static final long MINORS = 512;

    /** SharePoint's own number for it, under which 10.0 follows 9.0. */
    public long number() {
        return major * MINORS + minor;
    }

    /** Whether the version with that {@link #number} is no draft. */
    public static boolean isMajor(long number) {
        return number % MINORS == 0;
    }

    public String label() {
        return major + "." + minor;
    }
}
