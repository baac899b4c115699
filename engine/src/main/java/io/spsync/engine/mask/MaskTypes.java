package io.spsync.engine.mask;

import com.fasterxml.jackson.jr.ob.JSON;
import io.spsync.core.source.ColumnKind;
import io.spsync.engine.ListSettings.Mask;
import java.util.Comparator;
import java.util.Optional;
import java.util.stream.Stream;

/** Which masks suit which columns, and what type their results have. */
public final class MaskTypes {
    private MaskTypes() {}

    public static boolean suits(Mask mask, ColumnKind kind) {
        return mask == Mask.HASH
                || switch (kind) {
                    case SHORT_TEXT, TEXT, JSON, NUMBER, CURRENCY, LINK, TERM -> mask == Mask.LAST4;
                    case DATE, DATE_TIME -> mask != Mask.LAST4;
                    case BOOLEAN, PERSON, LOCATION -> false;
                    case LOOKUP, UNTYPED -> true;
                };
    }

    /** Whether the results are text although the values are not, so that they need another column. */
    public static boolean retypes(Mask mask, ColumnKind kind) {
        return switch (kind) {
            case NUMBER, CURRENCY, BOOLEAN, DATE, DATE_TIME -> mask == Mask.HASH || mask == Mask.LAST4;
            case SHORT_TEXT, TEXT, JSON, LOOKUP, PERSON, LINK, LOCATION, TERM, UNTYPED -> false;
        };
    }

    /** Whether a stored column of this kind can take the results in place of its values. */
    public static boolean holds(ColumnKind kind, Mask mask) {
        return suits(mask, kind) && !retypes(mask, kind);
    }

    /** The one that shows least. The masks are declared in that order. */
    public static Optional<Mask> strictest(Stream<Mask> masks) {
        return masks.min(Comparator.naturalOrder());
    }
}
