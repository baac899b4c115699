package io.spsync.engine.state;

import io.spsync.core.source.ColumnType;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The names that a list has been given.
 *
 * @param view the name held for its reporting view
 * @param inferred types that SharePoint does not declare, by column id
 * @param matched the internal names that each word of the config has matched, so that it still does after a rename
 * @param displayNames the view's column for each column of person ids; none before the list has had a view
 * @param formerTables those that the list was copied to before a retyped column forked its table, oldest first
 * @param permissions the table of who may read each item, from when that is asked for until it is erased
 * @param history the table of versions, from when they are first asked for
 * @param formerHistories those that a fork of the table left behind, as their columns had the old types
 * @param logs the table of entries of each column that is or was append-only, by its place in {@code columns}
 * @param featureTables the tables that other per-item features have ever asked for, by their keys
 */
public record Mapping(
        String table,
        String view,
        List<MappedColumn> columns,
        Map<String, ColumnType> inferred,
        Map<String, List<String>> matched,
        Map<String, String> displayNames,
        List<String> formerTables,
        @Nullable String permissions,
        @Nullable String history,
        List<String> formerHistories,
        Map<String, String> logs,
        Map<String, String> featureTables,
        Withheld withheld) {

    public static Mapping empty(String table, String view) {
        return new Mapping(
                table,
                view,
                List.of(),
                Map.of(),
                Map.of(),
                Map.of(),
                List.of(),
                null,
                null,
                List.of(),
                Map.of(),
                Map.of(),
                Withheld.NOTHING);
    }

    public Mapping with(List<MappedColumn> newColumns) {
        return new Mapping(
                table,
                view,
                newColumns,
                inferred,
                matched,
                displayNames,
                formerTables,
                permissions,
                history,
                formerHistories,
                logs,
                featureTables,
                withheld);
    }

    public Mapping with(Withheld newWithheld) {
        return new Mapping(
                table,
                view,
                columns,
                inferred,
                matched,
                displayNames,
                formerTables,
                permissions,
                history,
                formerHistories,
                logs,
                featureTables,
                newWithheld);
    }

    public Mapping withPermissions(@Nullable String name) {
        return new Mapping(
                table,
                view,
                columns,
                inferred,
                matched,
                displayNames,
                formerTables,
                name,
                history,
                formerHistories,
                logs,
                featureTables,
                withheld);
    }

    /** Whether excluded values are yet to be erased. */
    public boolean isErasing() {
        return !withheld.erasing().isEmpty()
                || columns.stream().anyMatch(column -> column.status() == MappedColumn.Status.ERASING);
    }

    public List<String> childTables() {
        return Stream.of(
                        columns.stream()
                                .filter(column -> column.type().multiple())
                                .flatMap(column -> column.names().stream()),
                        Stream.ofNullable(permissions),
                        versionTables().stream(),
                        featureTables.values().stream())
                .flatMap(names -> names)
                .toList();
    }

    /** The history and the logs, those no longer updated too. */
    public List<String> versionTables() {
        return Stream.of(Stream.ofNullable(history), formerHistories.stream(), logs.values().stream())
                .flatMap(names -> names)
                .toList();
    }

    /** The names that the list's rows of {@code sp_sync_issues} stand under. */
    public List<String> issueTables() {
        return Stream.concat(Stream.of(table), versionTables().stream()).toList();
    }

    public Map<UUID, ColumnType> inferredById() {
        return inferred.entrySet().stream()
                .collect(Collectors.toMap(entry -> UUID.fromString(entry.getKey()), Map.Entry::getValue));
    }
}
