package io.spsync.engine.state;

import io.spsync.engine.ListSettings.Mask;
import java.util.Locale;

/**
 * The mask that one column has, or last had.
 *
 * @param own false for a lookup that only shows a masked column, and so keeps its id
 * @param mixed whether it may still hold the results of an earlier mask, which must not be masked again
 */
public record Masking(Mask mask, boolean own, Stage stage, boolean mixed) {
    public enum Stage {
        /** No stored value is converted yet. Those that could be mistaken for a result are dealt with first. */
        PREPARING,
        /** Every stored value that looks like a result is one. */
        CONVERTING,
        APPLIED,
        /** The config no longer has it. Rows that cannot be read again keep their masked values. */
        REMOVED
    }

    public boolean inForce() {
        return stage != Stage.REMOVED;
    }

    /** Whether clear values may still be stored. */
    public boolean pending() {
        return stage == Stage.PREPARING || stage == Stage.CONVERTING;
    }

    public Masking at(Stage next) {
        return new Masking(mask, own, next, mixed && next == Stage.PREPARING);
    }

    /** The mask as the config spells it. */
    public String word() {
        return mask.name().toLowerCase(Locale.ROOT);
    }
}
