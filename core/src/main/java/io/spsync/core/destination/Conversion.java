package io.spsync.core.destination;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** How a view shows a value in a column of another type. What that type cannot hold is null. */
public enum Conversion {
    NONE,
    /** Past 255 characters it is null on the engines that bound such a column, and whole on the others. */
    TEXT_TO_SHORT_TEXT,
    /** Rounded to four places, and null beyond {@link #LARGEST_DECIMAL}. */
    FLOAT_TO_DECIMAL,
    DECIMAL_TO_FLOAT,
    /** Midnight in UTC. */
    DATE_TO_TIMESTAMP,
    /** Of a float or a decimal. A whole number has no point, and a very large or small one may have an exponent. */
    NUMBER_TO_TEXT,
    /** {@code true} or {@code false}. */
    BOOLEAN_TO_TEXT,
    /** Such as {@code 2026-03-01}. */
    DATE_TO_TEXT,
    /** Such as {@code 2026-03-01T08:30:00.000Z}. */
    TIMESTAMP_TO_TEXT;

    /** Whole, since some engines round a float to 15 digits on its way to a decimal. */
    public static final long LARGEST_DECIMAL = 999_999_999_999_999L;

    private static final DateTimeFormatter MOMENT = DateTimeFormatter.ofPattern(
                    "uuuu-MM-dd'T'HH:mm:ss.SSS'Z'", Locale.ROOT)
            .withZone(ZoneOffset.UTC);
    private static final double FLOAT_NOISE = 1e-14;
    private static final double HALF_A_PLACE = 0.0000501;

    /** Empty when no value of the one type can be shown as the other. */
    public static Optional<Conversion> between(DataType from, DataType to) {
        if (from == to) {
            return Optional.of(NONE);
        }
        boolean toText = to == DataType.TEXT || to == DataType.SHORT_TEXT;
        return Optional.ofNullable(
                switch (from) {
                    case SHORT_TEXT -> toText ? NONE : null;
                    case TEXT -> toText ? TEXT_TO_SHORT_TEXT : null;
                    case FLOAT -> toText ? NUMBER_TO_TEXT : to == DataType.DECIMAL ? FLOAT_TO_DECIMAL : null;
                    case DECIMAL -> toText ? NUMBER_TO_TEXT : to == DataType.FLOAT ? DECIMAL_TO_FLOAT : null;
                    case BOOLEAN -> toText ? BOOLEAN_TO_TEXT : null;
                    case DATE -> toText ? DATE_TO_TEXT : to == DataType.TIMESTAMP ? DATE_TO_TIMESTAMP : null;
                    case TIMESTAMP -> toText ? TIMESTAMP_TO_TEXT : null;
                    case INTEGER, GUID -> null;
                });
    }

    /** The conversion of an output that has values. */
    public static Optional<Conversion> of(View.Output output) {
        return output.origin()
                .type()
                .flatMap(from -> between(from, output.column().type()));
    }

    public @Nullable Object apply(@Nullable Object value) {
        if (value == null) {
            return null;
        }
        return switch (this) {
            case NONE, TEXT_TO_SHORT_TEXT -> value;
            case FLOAT_TO_DECIMAL ->
                Math.abs((Double) value) > LARGEST_DECIMAL
                        ? null
                        : BigDecimal.valueOf((Double) value).setScale(DataType.DECIMAL_SCALE, RoundingMode.HALF_UP);
            case DECIMAL_TO_FLOAT -> ((BigDecimal) value).doubleValue();
            case DATE_TO_TIMESTAMP ->
                ((LocalDate) value).atStartOfDay(ZoneOffset.UTC).toInstant();
            case NUMBER_TO_TEXT -> {
                BigDecimal number = new BigDecimal(value.toString()).stripTrailingZeros();
                String plain = number.toPlainString();
                yield plain.length() <= DataType.SHORT_TEXT_LENGTH ? plain : number.toString();
            }
            case BOOLEAN_TO_TEXT, DATE_TO_TEXT -> value.toString();
            case TIMESTAMP_TO_TEXT -> MOMENT.format((Instant) value);
        };
    }

    /** Whether an engine may show the value so. They differ in a float's last digit, in ties and in exponents. */
    public boolean allows(@Nullable Object value, @Nullable Object shown) {
        Object converted = apply(value);
        if (Objects.equals(converted, shown)) {
            return true;
        }
        if (value == null || converted == null) {
            return false;
        }
        return switch (this) {
            case TEXT_TO_SHORT_TEXT -> shown == null && value.toString().length() > DataType.SHORT_TEXT_LENGTH;
            case FLOAT_TO_DECIMAL -> isNear((Number) value, shown, HALF_A_PLACE);
            case DECIMAL_TO_FLOAT, NUMBER_TO_TEXT -> isNear((Number) value, shown, 0);
            case NONE, DATE_TO_TIMESTAMP, BOOLEAN_TO_TEXT, DATE_TO_TEXT, TIMESTAMP_TO_TEXT -> false;
        };
    }

    private static boolean isNear(Number value, @Nullable Object shown, double rounding) {
        try {
            double number = value.doubleValue();
            return Math.abs(new BigDecimal(String.valueOf(shown)).doubleValue() - number)
                    <= rounding + Math.abs(number) * FLOAT_NOISE;
        } catch (NumberFormatException noNumber) {
            return false;
        }
    }
}
