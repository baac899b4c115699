package io.spsync.engine;

import org.jspecify.annotations.Nullable;

/**
 * A column or table that keeps old values and is no longer updated.
 *
 * @param column null when it is the whole table
 * @param replacement the column or table that has the current values; null when none has
 */
public record Frozen(
        String table, @Nullable String column, @Nullable String replacement) {
    /** As {@code table} or {@code table.column}. */
    public String name() {
        return column == null ? table : table + "." + column;
    }

    public String sentence() {
        return name() + " keeps old values and is no longer updated"
                + (replacement == null ? "." : "; current ones are in " + replacement + ".");
    }
}
