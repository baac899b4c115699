package io.spsync.testkit.store;

import io.spsync.core.destination.Column;
import io.spsync.core.destination.DataType;
import io.spsync.core.destination.Embedding;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.sql.Clob;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Plain Java values from the text that SQLite, DuckDB and PostgreSQL show, and back to literals. */
final class JdbcValues {
    private JdbcValues() {}

    static String quote(String name) {
        return '"' + name.replace("\"", "\"\"") + '"';
    }

    /** A quoted literal takes its column's type in all three engines. */
    static String literal(@Nullable Object value) {
        if (value instanceof List<?> strings) {
            return strings.stream().map(JdbcValues::literal).collect(Collectors.joining(", ", "ARRAY[", "]::text[]"));
        }
        return value == null || value instanceof Boolean
                ? String.valueOf(value)
                : "'" + value.toString().replace("'", "''") + "'";
    }

    static DataType typeOf(String declared) {
        return switch (declared.toUpperCase(Locale.ROOT).split("[ (_]")[0]) {
            case "TEXT", "VARCHAR", "NAME" -> DataType.TEXT;
            case "INTEGER", "BIGINT", "INT4", "INT8" -> DataType.INTEGER;
            case "REAL", "DOUBLE", "FLOAT8" -> DataType.FLOAT;
            case "NUMERIC", "DECIMAL" -> DataType.DECIMAL;
            case "BOOLEAN", "BOOL" -> DataType.BOOLEAN;
            case "DATE" -> DataType.DATE;
            case "TIMESTAMP", "TIMESTAMPTZ" -> DataType.TIMESTAMP;
            case "GUID", "UUID" -> DataType.GUID;
            default -> throw new AssertionError("Unexpected column type " + declared);
        };
    }

    /** As text where a driver would bring in the JVM's zone or calendar. */
    static String selected(Column column) {
        boolean temporal = column.type() == DataType.DATE || column.type() == DataType.TIMESTAMP;
        return temporal ? "CAST(" + quote(column.name()) + " AS TEXT)" : quote(column.name());
    }

    static @Nullable Object read(ResultSet result, int index, Column column) throws SQLException {
        Object value = result.getObject(index);
        if (value == null) {
            return null;
        }
        if (column.use() == Column.Use.STRINGS) {
            return List.of((String[]) result.getArray(index).getArray());
        }
        if (column.use() == Column.Use.VECTOR) {
            String[] numbers = value.toString().replaceAll("[\\[\\]]", "").split(",");
            float[] values = new float[numbers.length];
            for (int i = 0; i < values.length; i++) {
                values[i] = Float.parseFloat(numbers[i]);
            }
            return Embedding.of(values);
        }
        return switch (column.type()) {
            case SHORT_TEXT, TEXT -> value instanceof Clob ? result.getString(index) : (String) value;
            case INTEGER -> Long.valueOf(value.toString());
            case FLOAT -> (Double) value;
            case DECIMAL -> new BigDecimal(value.toString()).setScale(DataType.DECIMAL_SCALE, RoundingMode.HALF_EVEN);
            case BOOLEAN -> result.getBoolean(index);
            case DATE -> LocalDate.parse(value.toString());
            case TIMESTAMP -> Instant.parse(value.toString().replace(' ', 'T').replaceFirst("(\\+00|Z)?$", "Z"));
            case GUID -> UUID.fromString(value.toString());
        };
    }
}
