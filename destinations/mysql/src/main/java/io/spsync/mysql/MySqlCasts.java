package io.spsync.mysql;

import io.spsync.core.destination.DataType;
import io.spsync.sql.Casts;

final class MySqlCasts implements Casts {
    /** With its character set named, text has the tables' collation and not the connection's. */
    @Override
    public String cast(String value, DataType type) {
        String target = switch (type) {
            case SHORT_TEXT -> "CHAR(" + DataType.SHORT_TEXT_LENGTH + ") CHARACTER SET utf8mb4";
            case TEXT -> "CHAR CHARACTER SET utf8mb4";
            case GUID -> "CHAR(36) CHARACTER SET ascii";
            case INTEGER, BOOLEAN -> "SIGNED";
            case FLOAT, DECIMAL, DATE, TIMESTAMP -> MySqlType.of(type).name();
        };
        return "CAST(" + value + " AS " + target + ")";
    }

    @Override
    public String midnight(String date) {
        return date;
    }

    @Override
    public String timestampText(String timestamp) {
        return "CONCAT(REPLACE(" + cast(timestamp, DataType.SHORT_TEXT) + ", ' ', 'T'), 'Z')";
    }

    @Override
    public String shortText(String text) {
        return "CASE WHEN CHAR_LENGTH(" + text + ") <= " + DataType.SHORT_TEXT_LENGTH + " THEN " + text + " END";
    }
}
