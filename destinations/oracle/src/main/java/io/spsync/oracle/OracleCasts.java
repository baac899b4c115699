package io.spsync.oracle;

import io.spsync.core.destination.Conversion;
import io.spsync.core.destination.DataType;
import io.spsync.sqltext.Casts;

/** Every format is spelt out, so that the reader's language settings have no say. */
record OracleCasts(OracleValues values) implements Casts {
    /** A session's calendar, such as the Thai or the Persian, would change the year and the month. */
    private static final String GREGORIAN = "'NLS_CALENDAR=GREGORIAN'";

    /** Nothing can be cast to a LOB, nor text of the database's character set to the national one. */
    @Override
    public String cast(String value, DataType type) {
        String name = values.typeName(type);
        if (type == DataType.TEXT) {
            return "TO_" + name + "(" + value + ")";
        }
        boolean national = type == DataType.SHORT_TEXT && values == OracleValues.NATIONAL;
        return "CAST(" + (national ? "TO_NCHAR(" + value + ")" : value) + " AS " + name + ")";
    }

    @Override
    public String midnight(String date) {
        return date;
    }

    @Override
    public String dateText(String date) {
        return "TO_CHAR(" + date + ", 'YYYY-MM-DD', " + GREGORIAN + ")";
    }

    @Override
    public String timestampText(String timestamp) {
        return "TO_CHAR(" + timestamp + ", 'YYYY-MM-DD\"T\"HH24:MI:SS.FF3\"Z\"', " + GREGORIAN + ")";
    }

    /** Rounded to 15 digits, since all 17 would show 0.1 as 0.10000000000000001. */
    @Override
    public String floatText(String number) {
        String exact = "CAST(" + number + " AS NUMBER)";
        String plain = "RTRIM(TO_CHAR(ROUND(" + exact + ", 14 - FLOOR(LOG(10, ABS(" + exact
                + ")))), 'FM9999999999999990.99999999999999999999'), '.')";
        return cast(
                "CASE WHEN ABS(" + number + ") BETWEEN 0.00001 AND " + Conversion.LARGEST_DECIMAL + " THEN " + plain
                        + " ELSE TRIM(TO_CHAR(" + number + ", '9.9999999999999999EEEE')) END",
                DataType.SHORT_TEXT);
    }

    @Override
    public String isTrue(String flag) {
        return flag + " = 1";
    }

    @Override
    public String shortText(String text) {
        String toText = values == OracleValues.NATIONAL ? "TO_NCHAR" : "TO_CHAR";
        return "CASE WHEN LENGTH(" + text + ") <= " + DataType.SHORT_TEXT_LENGTH + " THEN " + toText + "(SUBSTR(" + text
                + ", 1, " + DataType.SHORT_TEXT_LENGTH + ")) END";
    }
}
