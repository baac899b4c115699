package io.spsync.engine.mask;

import io.spsync.core.destination.DataType;
import io.spsync.core.destination.Malformed;
import io.spsync.engine.ListSettings.Mask;
import io.spsync.engine.state.Masking;
import java.util.UUID;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Masks cells that are already stored, in two steps that can each be repeated after a crash.
 *
 * <p>The second step must pass over the hashes that it has made, but a clear value may look like a hash too. So the
 * first step replaces each such value by its hash behind a marker, and the second takes the marker off.
 */
public record StoredCells(Masker masker, Masking masking) {
    private static final String MARKER = "spsync-hash:";
    private static final Pattern HASH = Pattern.compile("(" + MARKER + ")?[0-9a-f]{64}");

    /** What a cell should hold after the step that the masking is at. */
    public @Nullable Object next(@Nullable Object cell, DataType type) {
        Object value = cell instanceof Malformed malformed ? malformed.meaning() : cell;
        return masking.stage() == Masking.Stage.PREPARING ? prepared(value, type) : converted(value, type);
    }

    /** Nothing leads from one mask's result to another's, so an earlier result is erased. */
    private @Nullable Object prepared(@Nullable Object value, DataType type) {
        if (masking.mixed()) {
            return isEarlierResult(value) ? null : value;
        }
        return masking.mask() == Mask.HASH
                        && isHash(value)
                        && !String.valueOf(value).startsWith(MARKER)
                ? MARKER + masker.apply(Mask.HASH, value, type)
                : value;
    }

    private @Nullable Object converted(@Nullable Object value, DataType type) {
        if (masking.mask() == Mask.HASH && isHash(value)) {
            return String.valueOf(value).replace(MARKER, "");
        }
        // The other masks leave their own results as they are.
        return isPseudonym(value) ? value : masker.apply(masking.mask(), value, type);
    }

    private boolean isEarlierResult(@Nullable Object value) {
        return isHash(value)
                || isPseudonym(value)
                || (masking.mask() != Mask.LAST4 && value instanceof String text && text.startsWith(Masker.HIDDEN));
    }

    private static boolean isHash(@Nullable Object value) {
        return value instanceof String text && HASH.matcher(text).matches();
    }

    private static boolean isPseudonym(@Nullable Object value) {
        return value instanceof UUID id && Masker.isPseudonym(id);
    }
}
