package io.spsync.bigquery;

import io.spsync.core.destination.DataType;
import io.spsync.sqltext.Casts;

final class BigQueryCasts implements Casts {
    @Override
    public String cast(String value, DataType type) {
        return "CAST(" + value + " AS " + BigQueryDialect.nameOf(type) + ")";
    }

    @Override
    public String midnight(String date) {
        return "TIMESTAMP_MILLIS(UNIX_DATE(" + date + ") * 86400000)";
    }

    @Override
    public String timestampText(String timestamp) {
        return "FORMAT_TIMESTAMP('%E4Y-%m-%dT%H:%M:%E3SZ', " + timestamp + ", 'UTC')";
    }
}
