package io.spsync.sql.sqlite;

import io.spsync.core.destination.Column;
import io.spsync.core.destination.DataType;
import io.spsync.jdbc.Dialect;
import io.spsync.sqltext.Casts;
import io.spsync.sqltext.Sql;
import java.util.Map;

/** @param stored the declared type of each column of the view's table, in order */
record SqliteCasts(Dialect dialect, Map<String, String> stored) implements Casts {
    @Override
    public String cast(String value, DataType type) {
        return "CAST(" + value + " AS " + dialect.typeName(type) + ")";
    }

    /** A cast has no declared type, which is what tools go by. A subquery has that of its last SELECT, so one that gives no row lends it. */
    @Override
    public String typed(String value, Column column) {
        String cast = cast(value, column.type());
        return stored.entrySet().stream()
                .filter(each -> each.getValue().equals(dialect.typeName(column.type())))
                .findFirst()
                .map(alike -> "(SELECT " + cast + " UNION ALL SELECT t." + Sql.quote(alike.getKey()) + " LIMIT 1)")
                .orElse(cast);
    }

    /** FLOOR is missing from some builds, and a cast to an integer never fails. */
    @Override
    public String floor(String number) {
        return cast(number, DataType.INTEGER);
    }

    @Override
    public String midnight(String date) {
        return date + " || 'T00:00:00.000Z'";
    }

    @Override
    public String timestampText(String timestamp) {
        return timestamp;
    }
}
