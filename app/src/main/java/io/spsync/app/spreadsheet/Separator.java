package io.spsync.app.spreadsheet;

import java.text.DecimalFormatSymbols;
import java.util.Locale;

/** What stands between the fields of a CSV file. Excel expects a semicolon wherever numbers have a decimal comma. */
public enum Separator {
    COMMA(',', '.'),
    SEMICOLON(';', ',');

    final char field;
    final char decimal;

    Separator(char field, char decimal) {
        this.field = field;
        this.decimal = decimal;
    }

    /** The one that Excel expects under these regional settings. */
    public static Separator of(Locale locale) {
        return DecimalFormatSymbols.getInstance(locale).getDecimalSeparator() == ',' ? SEMICOLON : COMMA;
    }
}
