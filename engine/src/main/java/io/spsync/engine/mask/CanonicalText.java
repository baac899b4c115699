package io.spsync.engine.mask;

import com.fasterxml.jackson.core.io.NumberOutput;
import io.spsync.core.destination.DataType;
import io.spsync.engine.naming.Texts;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.temporal.ChronoUnit;

/** The text of a value that is hashed or cut. A lookup that shows the value has the same text, and so the same hash. */
final class CanonicalText {
    private static final int MAX_PLAIN_SCALE = 400;

    private CanonicalText() {}

    static String of(Object value) {
        if (value instanceof Double number) {
            // Before Java 19, Double.toString gives more digits than some numbers have.
            return Double.isFinite(number) ? digits(new BigDecimal(NumberOutput.toString(number, true))) : "";
        }
        if (value instanceof BigDecimal amount) {
            boolean rounds = amount.scale() > DataType.DECIMAL_SCALE && amount.scale() <= MAX_PLAIN_SCALE;
            return digits(rounds ? amount.setScale(DataType.DECIMAL_SCALE, RoundingMode.HALF_UP) : amount);
        }
        return value instanceof Instant instant
                ? instant.truncatedTo(ChronoUnit.MILLIS).toString()
                : Texts.clean(value.toString());
    }

    private static String digits(BigDecimal number) {
        BigDecimal shortest = number.stripTrailingZeros();
        return Math.abs(shortest.scale()) > MAX_PLAIN_SCALE ? shortest.toString() : shortest.toPlainString();
    }
}
