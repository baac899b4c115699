package io.spsync.sqltext;

import io.spsync.core.destination.Column;
import io.spsync.core.destination.Row;
import io.spsync.core.destination.Table;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;

/** A whole statement, and the values of its {@code ?} marks in the classes that rows use. */
public record Sql(String text, List<Object> parameters) {
    /** More than the second after which PostgreSQL cancels an autovacuum that is in the way. */
    public static final int SCHEMA_WAIT_SECONDS = 2;

    public static Sql of(String text, Object... parameters) {
        return new Sql(text, List.of(parameters));
    }

    /** The standard form of an identifier. */
    public static String quote(String name) {
        return '"' + name.replace("\"", "\"\"") + '"';
    }

    public static String quote(Column column) {
        return quote(column.name());
    }

    public static String names(List<Column> columns) {
        return join(columns, ", ", Sql::quote);
    }

    public static String join(List<Column> columns, String separator, Function<Column, String> phrase) {
        return columns.stream().map(phrase).collect(Collectors.joining(separator));
    }

    /** The columns that these prefixes, of which there is at least one, give values for. */
    public static List<Column> prefixColumns(Table table, List<Row> prefixes) {
        return table.columns().subList(0, prefixes.get(0).size());
    }

    public static String repeat(String phrase, int times) {
        return String.join(", ", Collections.nCopies(times, phrase));
    }
}
