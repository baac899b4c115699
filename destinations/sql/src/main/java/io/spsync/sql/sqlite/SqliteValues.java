package io.spsync.sql.sqlite;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.spsync.core.destination.Column;
import io.spsync.core.destination.DataType;
import io.spsync.core.destination.Malformed;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.HexFormat;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Between a row's values and SQLite's integers, floats and text. */
final class SqliteValues {
    private static final byte[] TIMESTAMP = "0000-00-00T00:00:00.000Z".getBytes(ISO_8859_1);

    private static final int DATE_LENGTH = 10;

    /** Bytes, in a form that can be compared and shown. */
    private record Blob(String hex) {
        @Override
        public String toString() {
            return "x'" + hex + "'";
        }
    }

    private SqliteValues() {}

    static Object toStored(Object value) {
        if (value instanceof String || value instanceof Long || value instanceof Double) {
            return value;
        }
        if (value instanceof Instant instant) {
            return format(instant);
        }
        if (value instanceof BigDecimal decimal) {
            return decimal.doubleValue();
        }
        if (value instanceof Boolean flag) {
            return flag ? 1L : 0L;
        }
        if (value instanceof Malformed malformed) {
            return malformed.stored() instanceof Blob blob ? HexFormat.of().parseHex(blob.hex()) : malformed.stored();
        }
        return value.toString();
    }

    /** A local time has no {@code Z}, which would tell readers to convert it. */
    static Object toStored(Object value, Column column) {
        return value instanceof Instant instant && column.use() == Column.Use.LOCAL_TIME
                ? format(instant).substring(0, TIMESTAMP.length - 1)
                : toStored(value);
    }

    static Object fromLocalTime(Object stored) {
        return fromStored(stored + "Z", DataType.TIMESTAMP) instanceof Instant instant
                ? instant
                : malformed(stored, DataType.TIMESTAMP);
    }

    /** SQLite lets a user put anything in any column, and compares it as it is spelt. */
    static Object fromStored(Object stored, DataType type) {
        if (stored instanceof byte[] bytes) {
            return malformed(new Blob(HexFormat.of().formatHex(bytes)), type);
        }
        Object value = switch (type) {
            case SHORT_TEXT, TEXT -> stored instanceof String ? stored : null;
            case INTEGER -> stored instanceof Number whole && !(stored instanceof Double) ? whole.longValue() : null;
            case FLOAT -> stored instanceof Number number ? number.doubleValue() : null;
            case DECIMAL -> stored instanceof Number number ? decimal(number) : null;
            case BOOLEAN -> stored instanceof Number number ? Malformed.flag(number) : null;
            case DATE -> parsed(stored, DATE_LENGTH, LocalDate::parse);
            case TIMESTAMP -> parsed(stored, TIMESTAMP.length, Instant::parse);
            case GUID -> Malformed.guid(stored.toString());
        };
        return value == null ? malformed(stored, type) : value;
    }

    /** Text and whole numbers can be parts of a key, which is never null. They mean what SQLite's own cast gives. */
    private static Malformed malformed(Object stored, DataType type) {
        if (type == DataType.INTEGER) {
            return new Malformed(stored, stored instanceof Number number ? number.longValue() : 0L);
        }
        return new Malformed(stored, type == DataType.SHORT_TEXT || type == DataType.TEXT ? stored.toString() : null);
    }

    private static Object decimal(Number number) {
        return number instanceof Double
                ? Malformed.decimal(number.doubleValue())
                : BigDecimal.valueOf(number.longValue()).setScale(DataType.DECIMAL_SCALE);
    }

    /** Null unless it is spelt just as it would be written. */
    private static @Nullable Object parsed(Object stored, int length, Function<String, Object> parse) {
        try {
            String text = stored.toString();
            Object value = text.length() == length && text.charAt(4) == '-' ? parse.apply(text) : null;
            return value != null && toStored(value).equals(text) ? value : null;
        } catch (DateTimeException unreadable) {
            return null;
        }
    }

    /** Of fixed width, so that text order is time order. Several times faster than a DateTimeFormatter. */
    private static String format(Instant instant) {
        LocalDateTime time = LocalDateTime.ofEpochSecond(instant.getEpochSecond(), 0, ZoneOffset.UTC);
        byte[] text = TIMESTAMP.clone();
        digits(text, 3, time.getYear());
        digits(text, 6, time.getMonthValue());
        digits(text, 9, time.getDayOfMonth());
        digits(text, 12, time.getHour());
        digits(text, 15, time.getMinute());
        digits(text, 18, time.getSecond());
        digits(text, 22, instant.getNano() / 1_000_000);
        return new String(text, ISO_8859_1);
    }

    private static void digits(byte[] text, int last, int number) {
        for (int at = last, rest = number; rest > 0; at--, rest /= 10) {
            text[at] = (byte) ('0' + rest % 10);
        }
    }
}
