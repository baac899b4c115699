package io.spsync.sql.postgres;

import io.spsync.core.destination.Column;
import io.spsync.core.destination.DataType;
import java.util.Arrays;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.postgresql.core.Oid;

/** A type as PostgreSQL knows it. */
record PostgresType(String name, int oid, String arrayName, int arrayOid) {
    private static final PostgresType LOCAL_TIME =
            new PostgresType("timestamp", Oid.TIMESTAMP, "_timestamp", Oid.TIMESTAMP_ARRAY);

    static PostgresType of(Column column) {
        return column.use() == Column.Use.LOCAL_TIME ? LOCAL_TIME : of(column.type());
    }

    static PostgresType of(DataType type) {
        return switch (type) {
            case SHORT_TEXT, TEXT -> new PostgresType("text", Oid.TEXT, "_text", Oid.TEXT_ARRAY);
            case INTEGER -> new PostgresType("bigint", Oid.INT8, "_int8", Oid.INT8_ARRAY);
            case FLOAT -> new PostgresType("double precision", Oid.FLOAT8, "_float8", Oid.FLOAT8_ARRAY);
            case DECIMAL -> new PostgresType("numeric(19,4)", Oid.NUMERIC, "_numeric", Oid.NUMERIC_ARRAY);
            case BOOLEAN -> new PostgresType("boolean", Oid.BOOL, "_bool", Oid.BOOL_ARRAY);
            case DATE -> new PostgresType("date", Oid.DATE, "_date", Oid.DATE_ARRAY);
            case TIMESTAMP -> new PostgresType("timestamptz", Oid.TIMESTAMPTZ, "_timestamptz", Oid.TIMESTAMPTZ_ARRAY);
            case GUID -> new PostgresType("uuid", Oid.UUID, "_uuid", Oid.UUID_ARRAY);
        };
    }

    static String arrayOids() {
        return Stream.concat(Arrays.stream(DataType.values()).map(PostgresType::of), Stream.of(LOCAL_TIME))
                .map(type -> Integer.toString(type.arrayOid()))
                .collect(Collectors.joining(","));
    }
}
