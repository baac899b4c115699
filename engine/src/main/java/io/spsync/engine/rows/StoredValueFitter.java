package io.spsync.engine.rows;

import io.spsync.core.destination.Capabilities;
import io.spsync.core.destination.Column;
import io.spsync.core.destination.DataType;
import io.spsync.core.destination.Malformed;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Fits a value that one destination has stored to the limits of another, as a run would have. For one thread. */
public final class StoredValueFitter {
    private static final String ROUNDED = "rounded to ";
    private static final String MALFORMED = "not in the form that SPSync writes";

    private final ValueFitter fitter;
    private String reason = "";

    public StoredValueFitter(Capabilities.ValueRules rules) {
        this.fitter = new ValueFitter(rules, (raw, why) -> reason = why);
    }

    /** Whether a value with this issue would be stored otherwise, or get another issue, under the other rules. */
    public static boolean dependsOnRules(
            String raw, String reason, Capabilities.ValueRules one, Capabilities.ValueRules other) {
        boolean sameLimits = one.narrow().equals(other.narrow());
        if (reason.startsWith("outside the destination's dates")) {
            return !one.firstDay().equals(other.firstDay()) || !one.lastDay().equals(other.lastDay());
        } else if (reason.startsWith(ROUNDED) && sameLimits) {
            return roundsOtherwise(raw, one, other);
        }
        return !sameLimits
                && !reason.equals("longer than " + DataType.SHORT_TEXT_LENGTH + " characters")
                && Stream.of(ROUNDED, "outside the destination's numbers", "longer than ")
                        .anyMatch(reason::startsWith);
    }

    public @Nullable Object fit(Column column, Object value) {
        Object meaning = value instanceof Malformed malformed ? malformed.meaning() : value;
        reason = MALFORMED;
        Object kept = meaning == null ? null : fitProper(column, meaning);
        if (value instanceof Malformed) {
            reason = MALFORMED;
        }
        return kept;
    }

    /** Why the last value came out otherwise than it went in. It quotes no value. */
    public String reason() {
        return reason.startsWith(ROUNDED) ? "rounded" : reason;
    }

    private @Nullable Object fitProper(Column column, Object value) {
        if (value instanceof String text) {
            return fitter.text(text, column.type());
        } else if (value instanceof Double number) {
            reason = Double.isFinite(number) ? ROUNDED : reason;
            return Double.isFinite(number) ? fitter.number(number) : null;
        } else if (value instanceof BigDecimal amount) {
            return fitter.money(amount);
        } else if (value instanceof LocalDate day) {
            return fitter.day(day);
        } else if (value instanceof Instant time) {
            reason = "cut to the precision of the destination's times";
            return fitter.moment(time);
        }
        return value;
    }

    private static boolean roundsOtherwise(String raw, Capabilities.ValueRules one, Capabilities.ValueRules other) {
        try {
            BigDecimal amount = new BigDecimal(raw);
            BigDecimal here = new StoredValueFitter(one).fitter.money(amount);
            BigDecimal there = new StoredValueFitter(other).fitter.money(amount);
            return here == null || there == null || here.compareTo(there) != 0;
        } catch (NumberFormatException noAmount) {
            return false;
        }
    }
}
