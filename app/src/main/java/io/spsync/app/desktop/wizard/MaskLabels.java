package io.spsync.app.desktop.wizard;

import io.spsync.core.source.ColumnKind;
import io.spsync.engine.Engine;
import io.spsync.engine.ListSettings.Mask;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** The masks in the user's words. */
public final class MaskLabels {
    private MaskLabels() {}

    public static String label(String mask) {
        return switch (mask.toLowerCase(Locale.ROOT)) {
            case "" -> "Not masked";
            case "hash" -> "Scrambled";
            case "last4" -> "Last four characters";
            case "year" -> "Year only";
            case "month" -> "Year and month";
            default -> mask;
        };
    }

    /** Those that suit every one of these kinds, as a config spells them. */
    static List<String> suiting(List<ColumnKind> kinds) {
        return Stream.of(Mask.values())
                .filter(mask -> kinds.stream().allMatch(kind -> isOffered(mask, kind)))
                .map(mask -> mask.name().toLowerCase(Locale.ROOT))
                .toList();
    }

    /** The engine lets any mask try a lookup's text, which is seldom a date. */
    private static boolean isOffered(Mask mask, ColumnKind kind) {
        return Engine.maskSuits(mask, kind) && (kind != ColumnKind.LOOKUP || mask == Mask.HASH || mask == Mask.LAST4);
    }
}
