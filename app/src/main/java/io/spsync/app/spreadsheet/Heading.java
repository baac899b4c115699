package io.spsync.app.spreadsheet;

import io.spsync.engine.CatalogColumn;
import io.spsync.engine.ModelColumn;
import java.text.DecimalFormatSymbols;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;

/** @param format Excel's number format for the column; empty for text and for numbers that need none */
record Heading(String title, String format) {
    static Heading text(String title) {
        return new Heading(title, "");
    }

    static Heading of(ModelColumn column) {
        return new Heading(column.heading(), format(column));
    }

    /** Numbered if its title is taken, since a program that reads by heading would lose a column. It takes the result. */
    Heading unlike(Set<String> taken) {
        String free = title;
        for (int number = 2; !taken.add(free); number++) {
            free = title + " " + number;
        }
        return new Heading(free, format);
    }

    private static String format(ModelColumn column) {
        return switch (column.type()) {
            case DATE -> "yyyy-mm-dd";
            case TIMESTAMP -> "yyyy-mm-dd hh:mm:ss";
            case FLOAT, DECIMAL -> numberFormat(column.origin());
            case SHORT_TEXT, TEXT, INTEGER, BOOLEAN, GUID -> "";
        };
    }

    private static String numberFormat(CatalogColumn.Origin origin) {
        int places = Objects.requireNonNullElse(origin.places(), 2);
        String fraction = places == 0 ? "" : "." + "0".repeat(places);
        if (origin.format() == CatalogColumn.Format.PERCENT) {
            return "0" + fraction + "%";
        }
        if (origin.format() == CatalogColumn.Format.CURRENCY) {
            return symbol(Locale.forLanguageTag(origin.locale())) + "#,##0" + fraction;
        }
        return origin.places() == null ? "" : "0" + fraction;
    }

    private static String symbol(Locale locale) {
        return locale.getCountry().isEmpty()
                ? ""
                : "[$" + DecimalFormatSymbols.getInstance(locale).getCurrencySymbol() + "]";
    }
}
