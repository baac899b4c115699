package io.spsync.sql.postgres;

import io.spsync.core.destination.Column;
import io.spsync.core.destination.Embedding;
import io.spsync.sqltext.Sql;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Vectors and collections of strings. They are staged as the text of an array, since arrays do not nest. */
final class PostgresArrays {
    static final String STRINGS = "text[]";

    private PostgresArrays() {}

    static boolean isArray(Column column) {
        return column.use() == Column.Use.VECTOR || column.use() == Column.Use.STRINGS;
    }

    /** Selects the staged column in a type that the stored one takes. */
    static String fromStaged(Column column) {
        String cast = column.use() == Column.Use.VECTOR ? "real[]" : STRINGS;
        return isArray(column) ? Sql.quote(column) + "::" + cast + " AS " + Sql.quote(column) : Sql.quote(column);
    }

    static @Nullable String text(@Nullable Object value) {
        if (value instanceof List<?> strings) {
            return strings.stream()
                    .map(one -> '"' + one.toString().replace("\\", "\\\\").replace("\"", "\\\"") + '"')
                    .collect(Collectors.joining(",", "{", "}"));
        }
        return value == null ? null : value.toString().replace('[', '{').replace(']', '}');
    }

    /** Reads a {@code text[]}, or a vector that was selected as {@code real[]}. */
    static @Nullable Object read(ResultSet result, int index) throws SQLException {
        java.sql.Array array = result.getArray(index);
        Object elements = array == null ? null : array.getArray();
        if (elements instanceof Float[] numbers) {
            float[] values = new float[numbers.length];
            for (int i = 0; i < values.length; i++) {
                values[i] = numbers[i];
            }
            return Embedding.of(values);
        }
        return elements instanceof String[] strings && strings.length > 0 ? Arrays.asList(strings) : null;
    }
}
