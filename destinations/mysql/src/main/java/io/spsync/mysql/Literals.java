package io.spsync.mysql;

import io.spsync.core.destination.Malformed;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/** Values as SQL text. */
final class Literals {
    private Literals() {}

    static String of(@Nullable Object value) {
        StringBuilder sql = new StringBuilder();
        append(sql, value);
        return sql.toString();
    }

    static void append(StringBuilder sql, @Nullable Object value) {
        if (value instanceof String text) {
            // A doubled quote ends no string in any sql_mode, as an escaped one would under NO_BACKSLASH_ESCAPES.
            sql.append('\'')
                    .append(text.replace("\\", "\\\\").replace("'", "''"))
                    .append('\'');
        } else if (value == null) {
            sql.append("NULL");
        } else if (value instanceof Long whole) {
            sql.append(whole.longValue());
        } else if (value instanceof Double number) {
            // Without an exponent it would be read as a decimal.
            String digits = number.toString();
            sql.append(digits).append(digits.indexOf('E') < 0 ? "E0" : "");
        } else if (value instanceof BigDecimal decimal) {
            sql.append(decimal.toPlainString());
        } else if (value instanceof Boolean yes) {
            sql.append(yes ? '1' : '0');
        } else if (value instanceof Malformed malformed) {
            append(sql, malformed.stored());
        } else {
            sql.append('\'').append(text(value)).append('\'');
        }
    }

    /** Of anything but a decimal or a yes/no. */
    static String text(Object value) {
        return value instanceof Instant time
                ? LocalDateTime.ofEpochSecond(time.getEpochSecond(), time.getNano(), ZoneOffset.UTC)
                        .toString()
                : value.toString();
    }
}
