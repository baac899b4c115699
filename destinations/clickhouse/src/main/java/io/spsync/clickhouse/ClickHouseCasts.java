package io.spsync.clickhouse;

import io.spsync.core.destination.Column;
import io.spsync.core.destination.DataType;
import io.spsync.sqltext.Casts;

final class ClickHouseCasts implements Casts {
    @Override
    public String cast(String value, DataType type) {
        return "CAST(" + value + " AS " + ClickHouseSql.type(Column.nullable("", type)) + ")";
    }

    @Override
    public String midnight(String date) {
        return "toDateTime64(" + date + ", 3, 'UTC')";
    }

    @Override
    public String timestampText(String timestamp) {
        return "concat(replaceOne(toString(" + timestamp + "), ' ', 'T'), 'Z')";
    }

    /** Through its text, since a cast cuts digits off, and would make 0.2899 of 0.29. */
    @Override
    public String decimal(String number) {
        return "round(toDecimal128OrNull(toString(" + number + "), 18), " + DataType.DECIMAL_SCALE + ")";
    }
}
