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
        @Nullable ReadersSee readersSee,
        Map<String, Mask> maskColumns,
        @Nullable NewColumns newColumns,
        @Nullable OnRetype onRetype,
        @Nullable Boolean localTimes,
        @Nullable Boolean plainText) {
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
                null,
                Map.of(),
                null,
                null,
                null,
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

    public enum Mask {
        HASH,
        LAST4,
        YEAR,
        MONTH
    }

    /** What happens to a column that appears after the list's first run. */
    public enum NewColumns {
        COPY,
        HOLD
    }

    /** Which column gets the plain name when a column's type changes: the old one or the new one. */
    public enum OnRetype {
        FORK,
        REPLACE
    }

    public static Builder builder() {
        return NONE.toBuilder();
    }

    public Builder toBuilder() {
        return new Builder(this);
    }

    /** Exclusions and masks add up, so that a list's own never bring back a column that the defaults keep out. */
    public ListSettings over(ListSettings defaults) {
        return new ListSettings(
                table,
                includeColumns.isEmpty() ? defaults.includeColumns : includeColumns,
                union(excludeColumns, defaults.excludeColumns),
                merged(renameColumns, defaults.renameColumns),
                columnNames == null ? defaults.columnNames : columnNames,
                managedMetadata == null ? defaults.managedMetadata : managedMetadata,
                history == null ? defaults.history : history,
                permissions == null ? defaults.permissions : permissions,
                union(addColumns, defaults.addColumns),
                readersSee == null ? defaults.readersSee : readersSee,
                merged(maskColumns, defaults.maskColumns),
                newColumns == null ? defaults.newColumns : newColumns,
                onRetype == null ? defaults.onRetype : onRetype,
                localTimes == null ? defaults.localTimes : localTimes,
                plainText == null ? defaults.plainText : plainText);
    }

    private static List<String> union(List<String> own, List<String> defaults) {
        return Stream.concat(own.stream(), defaults.stream()).distinct().toList();
    }

    private static <V> Map<String, V> merged(Map<String, V> own, Map<String, V> defaults) {
        Map<String, V> all = new LinkedHashMap<>(defaults);
        all.putAll(own);
        return all;
    }

    public static final class Builder {
        private @Nullable String table;
        private List<String> includeColumns;
        private List<String> excludeColumns;
        private Map<String, String> renameColumns;
        private @Nullable ColumnNames columnNames;
        private @Nullable Boolean managedMetadata;
        private @Nullable Boolean history;
        private @Nullable Boolean permissions;
        private List<String> addColumns;
        private @Nullable ReadersSee readersSee;
        private Map<String, Mask> maskColumns;
        private @Nullable NewColumns newColumns;
        private @Nullable OnRetype onRetype;
        private @Nullable Boolean localTimes;
        private @Nullable Boolean plainText;

        private Builder(ListSettings from) {
            table = from.table;
            includeColumns = from.includeColumns;
            excludeColumns = from.excludeColumns;
            renameColumns = from.renameColumns;
            columnNames = from.columnNames;
            managedMetadata = from.managedMetadata;
            history = from.history;
            permissions = from.permissions;
            addColumns = from.addColumns;
            readersSee = from.readersSee;
            maskColumns = from.maskColumns;
            newColumns = from.newColumns;
            onRetype = from.onRetype;
            localTimes = from.localTimes;
            plainText = from.plainText;
        }

        public Builder table(@Nullable String value) {
            table = value;
            return this;
        }

        public Builder includeColumns(List<String> value) {
            includeColumns = value;
            return this;
        }

        public Builder excludeColumns(List<String> value) {
            excludeColumns = value;
            return this;
        }

        public Builder renameColumns(Map<String, String> value) {
            renameColumns = value;
            return this;
        }

        public Builder columnNames(@Nullable ColumnNames value) {
            columnNames = value;
            return this;
        }

        public Builder managedMetadata(@Nullable Boolean value) {
            managedMetadata = value;
            return this;
        }

        public Builder history(@Nullable Boolean value) {
            history = value;
            return this;
        }

        public Builder permissions(@Nullable Boolean value) {
            permissions = value;
            return this;
        }

        public Builder addColumns(List<String> value) {
            addColumns = value;
            return this;
        }

        public Builder readersSee(@Nullable ReadersSee value) {
            readersSee = value;
            return this;
        }

        public Builder maskColumns(Map<String, Mask> value) {
            maskColumns = value;
            return this;
        }

        public Builder newColumns(@Nullable NewColumns value) {
            newColumns = value;
            return this;
        }

        public Builder onRetype(@Nullable OnRetype value) {
            onRetype = value;
            return this;
        }

        public Builder localTimes(@Nullable Boolean value) {
            localTimes = value;
            return this;
        }

        public Builder plainText(@Nullable Boolean value) {
            plainText = value;
            return this;
        }

        public ListSettings build() {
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
                    readersSee,
                    maskColumns,
                    newColumns,
                    onRetype,
                    localTimes,
                    plainText);
        }
    }
}
