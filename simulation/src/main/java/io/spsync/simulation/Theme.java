package io.spsync.simulation;

import java.util.EnumSet;
import java.util.Set;

/** What a story may be about. Each has only a few, so that the re-read that one causes does not hide a fault in another. */
enum Theme {
    CONFIG_EDITS(3),
    COLUMN_EDITS(5),
    DAMAGE(5),
    EXCLUSIONS(2),
    NAMED_LISTS(4),
    RESETS(3),
    VIEWS(2),
    HISTORY(4),
    PERMISSIONS(6),
    LOST_GRANTS(4),
    CLOCK_JUMPS(5),
    MOVES(6);

    private final int inOneStoryOf;

    Theme(int inOneStoryOf) {
        this.inOneStoryOf = inOneStoryOf;
    }

    static Set<Theme> roll(Dice dice) {
        Set<Theme> themes = EnumSet.allOf(Theme.class);
        themes.removeIf(theme -> !dice.oneIn(theme.inOneStoryOf));

        return themes;
    }
}
