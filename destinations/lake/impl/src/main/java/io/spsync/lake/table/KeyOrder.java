package io.spsync.lake.table;

import io.spsync.core.destination.Malformed;
import io.spsync.core.destination.Row;
import java.time.Instant;
import java.util.Comparator;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The order of keys, which for whole numbers and strings is that of the formats' statistics. Null comes first. */
final class KeyOrder {
    private KeyOrder() {}

    static Comparator<Row> ofFirst(int columns) {
        return (left, right) -> {
            int order = 0;
            for (int column = 0; column < columns && order == 0; column++) {
                order = compare(left.get(column), right.get(column));
            }
            return order;
        };
    }

    static int compare(@Nullable Object left, @Nullable Object right) {
        if (left == null || right == null) {
            return Boolean.compare(left != null, right != null);
        }
        if (left instanceof Long a && right instanceof Long b) {
            return a.compareTo(b);
        }
        if (left instanceof Instant a && right instanceof Instant b) {
            return a.compareTo(b);
        }
        return byCodePoint(left.toString(), right.toString());
    }

    static @Nullable Object asBound(@Nullable Object value) {
        if (value instanceof CharSequence || value instanceof UUID || value instanceof Malformed) {
            return value.toString();
        }
        return value instanceof Long ? value : null;
    }

    /** As UTF-8 sorts, where {@code String}'s own order puts surrogates too early. */
    private static int byCodePoint(String left, String right) {
        for (int at = 0; at < Math.min(left.length(), right.length()); at++) {
            if (left.charAt(at) != right.charAt(at)) {
                return Integer.compare(left.codePointAt(at), right.codePointAt(at));
            }
        }
        return Integer.compare(left.length(), right.length());
    }
}
