package io.spsync.graph.items;

import java.math.BigDecimal;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Numbers that arrive as text, as a calculated column's may: raw, or formatted for display in a locale we don't know. */
final class Numbers {
    private static final int MAX_LENGTH = 400;
    private static final Pattern RAW = Pattern.compile("[-+]?(\\d+(\\.\\d*)?|\\.\\d+)([eE][-+]?\\d{1,4})?");
    private static final String SIGN = "[-\\u2212]?";
    private static final String UNIT = "(?:\\p{L}{0,3}\\p{Sc}|\\p{L}{1,3}\\.?)?";
    private static final Pattern DISPLAY =
            Pattern.compile(SIGN + UNIT + SIGN + "(\\d(?:[\\d.,]*\\d)?)(?:%|" + UNIT + ")" + SIGN);
    private static final Pattern SYMBOL = Pattern.compile("[\\p{Sc}\\p{L}]");
    private static final Pattern SPACING = Pattern.compile("[\\s\\p{Z}\\p{Cf}'\\u2019]");
    private static final Pattern COULD_BE_THOUSANDS = Pattern.compile("[1-9]\\d{0,2}[.,]\\d{3}");
    private static final Pattern GROUPED = Pattern.compile("\\d+|[1-9]\\d{0,2}([.,]\\d{2,3})*[.,]\\d{3}");

    private Numbers() {}

    static @Nullable BigDecimal raw(String text) {
        return text.length() <= MAX_LENGTH && RAW.matcher(text).matches() ? new BigDecimal(text) : null;
    }

    /** Null when the text is no number, or {@linkplain #isAmbiguous could be two}. */
    static @Nullable BigDecimal displayed(String text) {
        if (isAmbiguous(text)) {
            return null;
        }
        BigDecimal raw = raw(text);
        String digits = digitsOf(text);
        return raw != null || digits == null ? raw : signed(text, magnitude(digits));
    }

    /** An ambiguous text under known separators; null when it has another. */
    static @Nullable BigDecimal displayed(String text, char decimal, String grouping) {
        String digits = digitsOf(text);
        if (digits == null || !COULD_BE_THOUSANDS.matcher(digits).matches()) {
            return displayed(text);
        }
        char separator = digits.charAt(digits.length() - 4);
        BigDecimal whole = new BigDecimal(digits.replace(String.valueOf(separator), ""));
        if (separator == decimal) {
            return signed(text, whole.movePointLeft(3));
        }
        return grouping.indexOf(separator) < 0 ? null : signed(text, whole);
    }

    /** Whether its one separator could mark either thousands or a fraction. */
    static boolean isAmbiguous(String text) {
        String digits = digitsOf(text);
        return digits != null && COULD_BE_THOUSANDS.matcher(digits).matches();
    }

    /** The decimal separator that the text proves, by having it or by grouping with the other. */
    static Optional<Character> decimalSeparator(String text) {
        String digits = digitsOf(text);
        if (digits == null || COULD_BE_THOUSANDS.matcher(digits).matches() || magnitude(digits) == null) {
            return Optional.empty();
        }
        int last = lastSeparator(digits);
        if (last < 0) {
            return Optional.empty();
        }
        char separator = digits.charAt(last);
        char other = separator == '.' ? ',' : '.';
        return Optional.of(digits.indexOf(separator) == last ? separator : other);
    }

    /** Whether it has a currency's symbol and no separator, as in {@code $12}. */
    static boolean isWholeAmount(String text) {
        String digits = digitsOf(text);
        return digits != null
                && lastSeparator(digits) < 0
                && SYMBOL.matcher(text).find();
    }

    /** Its digits and separators, or null if it is no formatted number. */
    private static @Nullable String digitsOf(String text) {
        if (text.length() > MAX_LENGTH) {
            return null;
        }
        String compact = compact(text);
        Matcher display = DISPLAY.matcher(isBracketed(compact) ? compact.substring(1, compact.length() - 1) : compact);
        return display.matches() ? display.group(1) : null;
    }

    private static @Nullable BigDecimal signed(String text, @Nullable BigDecimal magnitude) {
        if (magnitude == null) {
            return null;
        }
        BigDecimal number = text.contains("%") ? magnitude.movePointLeft(2) : magnitude;
        return isBracketed(compact(text)) || text.contains("-") || text.contains("\u2212") ? number.negate() : number;
    }

    private static @Nullable BigDecimal magnitude(String digits) {
        int last = lastSeparator(digits);
        boolean hasFraction = last >= 0 && digits.indexOf(digits.charAt(last)) == last;
        String whole = hasFraction ? digits.substring(0, last) : digits;
        if (!GROUPED.matcher(whole).matches() || (whole.contains(".") && whole.contains(","))) {
            return null;
        }
        return new BigDecimal(whole.replaceAll("[.,]", "") + (hasFraction ? "." + digits.substring(last + 1) : ""));
    }

    private static int lastSeparator(String digits) {
        return Math.max(digits.lastIndexOf('.'), digits.lastIndexOf(','));
    }

    private static String compact(String text) {
        return SPACING.matcher(text).replaceAll("");
    }

    private static boolean isBracketed(String compact) {
        return compact.startsWith("(") && compact.endsWith(")");
    }
}
