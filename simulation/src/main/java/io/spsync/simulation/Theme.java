package io.spsync.simulation;

import java.util.EnumSet;
import java.util.Set;

/** What a scenario may be about. Each has only a few, so that the re-read that one causes does not hide a fault in another. */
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

    private final int oneIn;

    Theme(int oneIn) {
        this.oneIn = oneIn;
    }

    static Set<Theme> choose(SeededRandom random) {
        Set<Theme> themes = EnumSet.allOf(Theme.class);
        themes.removeIf(theme -> !random.oneIn(theme.oneIn));

        return themes;
    }
}
