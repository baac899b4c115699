package io.spsync.engine.state;

import java.util.List;

/**
 * What the config keeps out of a list's tables, as of its last plan.
 *
 * @param sources the internal names of the columns that are left out
 * @param textless those of the lookups that get no text
 * @param standard the standard columns that stay null
 * @param erasing columns that remain in use but whose stored values are yet to be erased; the name of a child table
 *     stands for its lookup text
 */
public record Withheld(
        List<String> sources,
        List<String> textless,
        List<String> standard,
        List<String> erasing,
        Holding holding,
        Masks masks) {
    public static final Withheld NOTHING =
            new Withheld(List.of(), List.of(), List.of(), List.of(), Holding.NOTHING, Masks.NONE);

    public Withheld erased() {
        return new Withheld(sources, textless, standard, List.of(), holding, masks);
    }

    public Withheld with(Masks newMasks) {
        return new Withheld(sources, textless, standard, erasing, holding, newMasks);
    }
}
