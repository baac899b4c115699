package io.spsync.sql.postgres;

import io.spsync.core.destination.DataType;
import io.spsync.sqltext.Casts;

final class PostgresCasts implements Casts {
    @Override
    public String cast(String value, DataType type) {
        return "CAST(" + value + " AS " + PostgresType.of(type).name() + ")";
    }

    @Override
    public String midnight(String date) {
        return "CAST(" + date + " AS timestamp) AT TIME ZONE 'UTC'";
    }

    @Override
    public String dateText(String date) {
        return "to_char(CAST(" + date + " AS timestamp), 'YYYY-MM-DD')";
    }

    @Override
    public String timestampText(String timestamp) {
        return "to_char(" + timestamp + " AT TIME ZONE 'UTC', 'YYYY-MM-DD\"T\"HH24:MI:SS.MS\"Z\"')";
    }
}
