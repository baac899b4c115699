package io.spsync.sqlserver.standin;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.math.MathContext;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Locale;

/** T-SQL's FORMAT, for H2 to call, with the formats that are used. */
public final class Formats {
    private Formats() {}

    /** @param value a float or a timestamp, as H2 spells it */
    public static String format(String value, String format, String culture) {
        assertThat(culture).isEqualTo("en-US");
        if (value == null) {
            return null;
        }
        if (format.equals("G15")) {
            BigDecimal number = new BigDecimal(value, new MathContext(15)).stripTrailingZeros();
            return number.precision() - number.scale() > 15 ? number.toString() : number.toPlainString();
        }
        return LocalDateTime.parse(value.replace(' ', 'T'))
                .format(DateTimeFormatter.ofPattern(format.replace("fff", "SSS"), Locale.ROOT));
    }
}
