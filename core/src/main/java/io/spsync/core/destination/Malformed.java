package io.spsync.core.destination;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Stands in a {@link Row} that was read for a value in a form that SPSync never writes, such as an id in upper case or
 * text in a number's column. It equals no proper value, and is not null, just as a query would find. As part of a key,
 * a destination takes it back for what it stores.
 *
 * @param stored what the store holds
 * @param meaning the nearest proper value, if there is one
 */
public record Malformed(Object stored, @Nullable Object meaning) {
    /** For a store that keeps a GUID as text: the id, or a {@code Malformed}. */
    public static Object guid(String text) {
        try {
            UUID id = UUID.fromString(text);
            return id.toString().equals(text) ? id : new Malformed(text, id);
        } catch (IllegalArgumentException noGuid) {
            return new Malformed(text, null);
        }
    }

    /** For a store that keeps a boolean as a number: the boolean, or a {@code Malformed}. */
    public static Object flag(Number number) {
        double value = number.doubleValue();
        return value == 0 || value == 1 ? Boolean.valueOf(value == 1) : new Malformed(number, true);
    }

    /** For a store that keeps more places than {@link DataType#DECIMAL}: the decimal, or a {@code Malformed}. */
    public static Object decimal(double number) {
        if (!Double.isFinite(number)) {
            return new Malformed(number, null);
        }
        BigDecimal rounded = BigDecimal.valueOf(number).setScale(DataType.DECIMAL_SCALE, RoundingMode.HALF_EVEN);
        return rounded.doubleValue() == number ? rounded : new Malformed(number, rounded);
    }

    @Override
    public String toString() {
        return stored.toString();
    }
}
