package io.spsync.engine.mask;

import com.fasterxml.jackson.core.io.NumberOutput;
import io.spsync.core.source.NumberText;
import io.spsync.engine.naming.Texts;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.temporal.ChronoUnit;

/** The text of a value that is hashed or cut. A lookup that shows the value has the same text, and so the same hash. */
final class CanonicalText {

    private CanonicalText() {}

    static String of(Object value) {
        if (value instanceof Double number) {
            // Before Java 19, Double.toString gives more digits than some numbers have.
            return Double.isFinite(number) ? NumberText.of(new BigDecimal(NumberOutput.toString(number, true))) : "";
        }
        if (value instanceof BigDecimal amount) {
            return NumberText.ofAmount(amount);
        }
        return value instanceof Instant instant
                ? instant.truncatedTo(ChronoUnit.MILLIS).toString()
                : Texts.clean(value.toString());
    }
}
