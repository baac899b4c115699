package io.spsync.sandbox;

import java.math.BigDecimal;
import java.util.Locale;
import java.util.Optional;

/** The strings that a calculated result may arrive as. None loses a digit, so a copy can still be exact. */
final class CalculatedText {
    private static final int RAW_DIGITS = 15;

    private CalculatedText() {}

    /** Empty where the result goes out as an entered value would. */
    static Optional<String> of(Switches switches, ColumnType result, Value value) {
        if (value instanceof Value.FormulaError error) {
            return switch (switches.get(Switch.FormulaErrors.class)) {
                case TEXT -> Optional.of(error.code());
                case PREFIXED -> Optional.of("error;#256");
                case OBJECT -> Optional.empty();
            };
        }
        Switch.Calculated form = switches.get(Switch.Calculated.class);
        if (value instanceof Value.Numeric numeric) {
            return switch (form) {
                case NUMBERS -> Optional.empty();
                case RAW_STRINGS -> Optional.of(raw(numeric.number()));
                case DISPLAY_STRINGS ->
                    Optional.of(display(numeric.number(), result == ColumnType.CURRENCY ? "$" : ""));
                case PREFIXED_STRINGS -> Optional.of("float;#" + raw(numeric.number()));
            };
        } else if (value instanceof Value.YesNo yesNo) {
            return switch (form) {
                case NUMBERS -> Optional.empty();
                case RAW_STRINGS -> Optional.of(yesNo.yes() ? "1" : "0");
                case DISPLAY_STRINGS -> Optional.of(yesNo.yes() ? "Yes" : "No");
                case PREFIXED_STRINGS -> Optional.of(yesNo.yes() ? "boolean;#1" : "boolean;#0");
            };
        } else if (value instanceof Value.Text text && form == Switch.Calculated.PREFIXED_STRINGS) {
            return Optional.of("string;#" + text.text());
        }
        return Optional.empty();
    }

    static String raw(BigDecimal number) {
        return number.setScale(number.scale() + Math.max(0, RAW_DIGITS - number.precision()))
                .toPlainString();
    }

    private static String display(BigDecimal number, String symbol) {
        int decimals = Math.max(2, number.stripTrailingZeros().scale());
        String text = symbol + String.format(Locale.US, "%,." + decimals + "f", number.abs());
        return number.signum() < 0 ? "(" + text + ")" : text;
    }
}
