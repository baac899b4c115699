package io.spsync.sandbox;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A column's type with what that type needs. Use the factory methods.
 *
 * @param target for a lookup
 * @param formula for a calculated column
 * @param currencyLocale whose currency an amount is in
 */
public record ColumnSpec(
        ColumnType type,
        List<String> choices,
        @Nullable Target target,
        @Nullable Formula formula,
        String currencyLocale) {

    public ColumnSpec(ColumnType type, List<String> choices, @Nullable Target target, @Nullable Formula formula) {
        this(type, choices, target, formula, "en-US");
    }

    /** The list that a lookup points into, and the column of it that is shown. */
    public record Target(SpList list, String column) {
        /** The shown value; empty if the item or its list is gone, or the column blank. */
        public Optional<Value> value(int itemId) {
            return list.find(itemId)
                    .filter(item -> list.site().holds(list))
                    .flatMap(item -> definition().flatMap(shown -> shown.valueOf(item)));
        }

        /** That value in its plainest form, with no trailing zeros and dates as in ISO 8601. */
        public Optional<String> text(int itemId) {
            return value(itemId).map(Target::plain);
        }

        Optional<Column> definition() {
            return list.columns().stream()
                    .filter(shown -> shown.name().equals(column))
                    .findFirst();
        }

        private static String plain(Value value) {
            if (value instanceof Value.Numeric numeric) {
                return numeric.number().stripTrailingZeros().toPlainString();
            } else if (value instanceof Value.Day day) {
                return day.date().toString();
            } else if (value instanceof Value.Moment moment) {
                return moment.instant().toString();
            } else if (value instanceof Value.YesNo yesNo) {
                return Boolean.toString(yesNo.yes());
            }
            return value instanceof Value.Text text ? text.text() : "";
        }
    }

    /** The text is only shown; the function gives the value, or null for a blank. */
    public record Formula(String text, ColumnType result, Function<Item, @Nullable Value> function) {}

    public ColumnSpec {
        boolean lookup = type == ColumnType.LOOKUP || type == ColumnType.MULTI_LOOKUP;
        if (lookup != (target != null) || (type == ColumnType.CALCULATED) != (formula != null)) {
            throw new IllegalArgumentException(
                    "Only a lookup has a target and only a calculated column a formula, and each needs it");
        }
        choices = List.copyOf(choices);
    }

    /** Any type that needs neither a target nor a formula. */
    public static ColumnSpec of(ColumnType type) {
        return new ColumnSpec(type, List.of(), null, null);
    }

    public static ColumnSpec text() {
        return of(ColumnType.TEXT);
    }

    public static ColumnSpec richText() {
        return of(ColumnType.RICH_TEXT);
    }

    public static ColumnSpec number() {
        return of(ColumnType.NUMBER);
    }

    public static ColumnSpec currency() {
        return of(ColumnType.CURRENCY);
    }

    /** @param locale such as {@code de-DE} for euros */
    public static ColumnSpec currency(String locale) {
        return new ColumnSpec(ColumnType.CURRENCY, List.of(), null, null, locale);
    }

    public static ColumnSpec yesNo() {
        return of(ColumnType.YES_NO);
    }

    public static ColumnSpec date() {
        return of(ColumnType.DATE);
    }

    public static ColumnSpec dateTime() {
        return of(ColumnType.DATE_TIME);
    }

    public static ColumnSpec person() {
        return of(ColumnType.PERSON);
    }

    public static ColumnSpec multiPerson() {
        return of(ColumnType.MULTI_PERSON);
    }

    public static ColumnSpec hyperlink() {
        return of(ColumnType.HYPERLINK);
    }

    public static ColumnSpec location() {
        return of(ColumnType.LOCATION);
    }

    public static ColumnSpec term() {
        return of(ColumnType.TERM);
    }

    public static ColumnSpec multiTerm() {
        return of(ColumnType.MULTI_TERM);
    }

    public static ColumnSpec choice(String... choices) {
        return new ColumnSpec(ColumnType.CHOICE, List.of(choices), null, null);
    }

    public static ColumnSpec multiChoice(String... choices) {
        return new ColumnSpec(ColumnType.MULTI_CHOICE, List.of(choices), null, null);
    }

    public static ColumnSpec lookup(SpList target) {
        return lookup(target, "Title");
    }

    public static ColumnSpec lookup(SpList target, String shownColumn) {
        return new ColumnSpec(ColumnType.LOOKUP, List.of(), new Target(target, shownColumn), null);
    }

    public static ColumnSpec multiLookup(SpList target) {
        return multiLookup(target, "Title");
    }

    public static ColumnSpec multiLookup(SpList target, String shownColumn) {
        return new ColumnSpec(ColumnType.MULTI_LOOKUP, List.of(), new Target(target, shownColumn), null);
    }

    /** The result is TEXT, NUMBER, CURRENCY, YES_NO, DATE or DATE_TIME. */
    public static ColumnSpec calculated(String formula, ColumnType result, Function<Item, @Nullable Value> function) {
        return new ColumnSpec(ColumnType.CALCULATED, List.of(), null, new Formula(formula, result, function));
    }
}
