package io.spsync.databricks;

import io.spsync.core.destination.DataType;
import io.spsync.sqltext.Casts;

/** Times pass through counts from 1970, since casts and formats use the reader's zone. */
final class DatabricksCasts implements Casts {
    @Override
    public String cast(String value, DataType type) {
        return "CAST(" + value + " AS " + DatabricksDialect.nameOf(type) + ")";
    }

    @Override
    public String midnight(String date) {
        return "TIMESTAMP_MILLIS(CAST(UNIX_DATE(" + date + ") AS BIGINT) * 86400000)";
    }

    @Override
    public String timestampText(String timestamp) {
        String millis = "UNIX_MILLIS(" + timestamp + ")";
        String ofDay = "pmod(" + millis + ", 86400000)";
        return "CAST(date_from_unix_date(CAST((" + millis + " - " + ofDay
                + ") DIV 86400000 AS INT)) AS STRING) || format_string('T%02d:%02d:%02d.%03dZ', " + ofDay
                + " DIV 3600000, " + ofDay + " DIV 60000 % 60, " + ofDay + " DIV 1000 % 60, " + ofDay + " % 1000)";
    }
}
