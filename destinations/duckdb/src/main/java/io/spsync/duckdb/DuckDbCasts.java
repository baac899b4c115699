package io.spsync.duckdb;

import io.spsync.core.destination.DataType;
import io.spsync.jdbc.Dialect;
import io.spsync.sqltext.Casts;

/** Times pass through counts from 1970, since a cast would use the reader's zone. */
record DuckDbCasts(Dialect dialect) implements Casts {
    @Override
    public String cast(String value, DataType type) {
        return "CAST(" + value + " AS " + dialect.typeName(type) + ")";
    }

    @Override
    public String midnight(String date) {
        return "to_timestamp(epoch(" + date + "))";
    }

    @Override
    public String timestampText(String timestamp) {
        return "strftime(epoch_ms(epoch_ms(" + timestamp + ")), '%Y-%m-%dT%H:%M:%S.%gZ')";
    }
}
