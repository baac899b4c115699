package io.spsync.engine;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How to copy a list. Columns are named by internal name, title or id. Null or empty leaves a setting to the defaults.
 *
 * @param table the table's whole name
 * @param excludeColumns a word with {@code *} is a pattern
 * @param addColumns copied besides the usual ones: built-in columns, and those that draw on an excluded column
 */
public record ListSettings(
        @Nullable String table,
        List<String> includeColumns,
        List<String> excludeColumns,
        Map<String, String> renameColumns,
        @Nullable ColumnNames columnNames,
        @Nullable Boolean managedMetadata,
        @Nullable Boolean history,
        @Nullable Boolean permissions,
        List<String> addColumns,
        @Nullable ReadersSee readersSee) {
    public static final ListSettings NONE = new ListSettings(null, List.of(), List.of(), Map.of(), null, null);

    public ListSettings(
            @Nullable String table,
            List<String> includeColumns,
            List<String> excludeColumns,
            Map<String, String> renameColumns,
            @Nullable ColumnNames columnNames,
            @Nullable Boolean managedMetadata) {
        this(table, includeColumns, excludeColumns, renameColumns, columnNames, managedMetadata, null, null);
    }

    public ListSettings(
            @Nullable String table,
            List<String> includeColumns,
            List<String> excludeColumns,
            Map<String, String> renameColumns,
            @Nullable ColumnNames columnNames,
            @Nullable Boolean managedMetadata,
            @Nullable Boolean history,
            @Nullable Boolean permissions) {
        this(
                table,
                includeColumns,
                excludeColumns,
                renameColumns,
                columnNames,
                managedMetadata,
                history,
                permissions,
                List.of(),
                null);
    }

    /** Which items the list's advanced settings let a reader see. Graph does not tell. */
    public enum ReadersSee {
        OWN,
        ALL
    }

    public enum ColumnNames {
        INTERNAL,
        DISPLAY
    }

    /** Exclusions add up, so that a list's own never bring back a column that the defaults keep out. */
    public ListSettings over(ListSettings defaults) {
        Map<String, String> renames = new LinkedHashMap<>(defaults.renameColumns);
        renames.putAll(renameColumns);
        return new ListSettings(
                table,
                includeColumns.isEmpty() ? defaults.includeColumns : includeColumns,
                union(excludeColumns, defaults.excludeColumns),
                renames,
                columnNames == null ? defaults.columnNames : columnNames,
                managedMetadata == null ? defaults.managedMetadata : managedMetadata,
                history == null ? defaults.history : history,
                permissions == null ? defaults.permissions : permissions,
                union(addColumns, defaults.addColumns),
                readersSee == null ? defaults.readersSee : readersSee);
    }

    public ListSettings withAddColumns(List<String> columns) {
        return new ListSettings(
                table,
                includeColumns,
                excludeColumns,
                renameColumns,
                columnNames,
                managedMetadata,
                history,
                permissions,
                columns,
                readersSee);
    }

    public ListSettings withReadersSee(@Nullable ReadersSee items) {
        return new ListSettings(
                table,
                includeColumns,
                excludeColumns,
                renameColumns,
                columnNames,
                managedMetadata,
                history,
                permissions,
                addColumns,
                items);
    }

    private static List<String> union(List<String> own, List<String> defaults) {
        return Stream.concat(own.stream(), defaults.stream()).distinct().toList();
    }
}
