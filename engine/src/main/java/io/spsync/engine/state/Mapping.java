package io.spsync.engine.state;

import io.spsync.core.source.ColumnType;
import java.time.ZoneId;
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
 * @param membership null unless its tables are shared with other sites' lists
 * @param localZone that of its local times; null while it has none
 */
public record Mapping(
        String table,
        String view,
        List<MappedColumn> columns,
        Map<String, ColumnType> inferred,
        Map<String, List<String>> matched,
        Map<String, String> displayNames,
        List<String> formerTables,
        FeatureTables features,
        Withheld withheld,
        @Nullable Membership membership,
        @Nullable ZoneId localZone) {
    public static Mapping empty(String table, String view) {
        return new Mapping(
                table,
                view,
                List.of(),
                Map.of(),
                Map.of(),
                Map.of(),
                List.of(),
                FeatureTables.NONE,
                Withheld.NOTHING,
                null,
                null);
    }

    public Mapping with(List<MappedColumn> newColumns) {
        return with(newColumns, displayNames, features, withheld, membership);
    }

    public Mapping with(Withheld newWithheld) {
        return with(columns, displayNames, features, newWithheld, membership);
    }

    public Mapping with(FeatureTables newFeatures) {
        return with(columns, displayNames, newFeatures, withheld, membership);
    }

    public Mapping withDisplayNames(Map<String, String> names) {
        return with(columns, names, features, withheld, membership);
    }

    public Mapping with(Membership newMembership) {
        return with(columns, displayNames, features, withheld, newMembership);
    }

    private Mapping with(
            List<MappedColumn> columns,
            Map<String, String> displayNames,
            FeatureTables features,
            Withheld withheld,
            @Nullable Membership membership) {
        return new Mapping(
                table,
                view,
                columns,
                inferred,
                matched,
                displayNames,
                formerTables,
                features,
                withheld,
                membership,
                localZone);
    }

    /** Whether the list shares the combined table that has this key. */
    public boolean isIn(String combinedTable) {
        return membership != null && membership.owner().equals(combinedTable);
    }

    /** Its {@code sp_source_id} in a combined table, or 0 if its tables are its own. */
    public int sourceId() {
        return membership == null ? 0 : membership.sourceId();
    }

    /** Whether excluded values are yet to be erased, or clear ones to be masked. */
    public boolean isErasing() {
        return !withheld.erasing().isEmpty()
                || withheld.masks().pending()
                || columns.stream().anyMatch(column -> column.status() == MappedColumn.Status.ERASING);
    }

    public List<String> childTables() {
        Stream<String> ofColumns =
                columns.stream().filter(column -> column.type().multiple()).flatMap(column -> column.names().stream());
        return Stream.concat(ofColumns, features.all().stream()).toList();
    }

    /** Every table that the list has or had: its own first. */
    public List<String> tables() {
        return Stream.of(List.of(table), childTables(), formerTables)
                .flatMap(List::stream)
                .toList();
    }

    /** Whether a former table may have values of the column. The mapping no longer has their names or their type. */
    public boolean leftBehind(MappedColumn column) {
        return column.names().isEmpty() && column.status() == MappedColumn.Status.RETIRED && !formerTables.isEmpty();
    }

    /** The list's own table, and the history, which repeats its columns. */
    public List<String> tableAndHistory() {
        return features.history() == null ? List.of(table) : List.of(table, features.history());
    }

    /** The names that the list's rows of {@code sp_sync_issues} stand under. */
    public List<String> issueTables() {
        return Stream.concat(Stream.of(table), features.ofVersions().stream()).toList();
    }

    public Map<UUID, ColumnType> inferredById() {
        return inferred.entrySet().stream()
                .collect(Collectors.toMap(entry -> UUID.fromString(entry.getKey()), Map.Entry::getValue));
    }
}
