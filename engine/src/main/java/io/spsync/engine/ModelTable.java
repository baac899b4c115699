package io.spsync.engine;

import io.spsync.core.destination.ColumnRole;
import io.spsync.core.destination.Table;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A table of a {@link CopyModel}. A row of {@link Role#ITEMS} is live while {@link #DELETED_AT} is null, and a row of a child
 * table while its item is. In a combined table, the rows of {@code hiddenSources} are never live.
 *
 * @param listTable the list's own table, which may be this one. A shared table names itself.
 * @param displayName unique in the model, ignoring case
 * @param columns the key's first. None is frozen in all lists, or kept empty by an exclusion.
 * @param lists those whose rows it shows; none for {@code sp_users}
 * @param hiddenSources the values of {@link #SOURCE_ID} whose rows are in the table but must not be shown
 * @param restricted whether its list has {@code permissions: true}, so that not every reader may see every row
 */
public record ModelTable(
        String name,
        String listTable,
        Role role,
        String displayName,
        String description,
        List<ModelColumn> columns,
        List<CatalogList> lists,
        List<Integer> hiddenSources,
        boolean restricted) {
    public static final String DELETED_AT = ColumnRole.DELETED_AT_COLUMN;
    public static final String SOURCE_ID = "sp_source_id";
    public static final String ROW_ID = "sp_row_id";

    /** What one row is. */
    public enum Role {
        ITEMS,
        /** One value of a column that holds many. */
        VALUES,
        HISTORY,
        /** One entry of an append-only column. */
        LOG,
        PERMISSIONS,
        OTHER,
        /** {@code sp_users}, which all replications in the destination share. */
        PEOPLE,
        /** {@code sp_lists}, which they share too. Only the rows of {@link ModelTable#lists} belong to the model. */
        LISTS
    }

    public boolean isShared() {
        return role == Role.PEOPLE || role == Role.LISTS;
    }

    public boolean isChild() {
        return !isShared() && role != Role.ITEMS;
    }

    /** Whether it holds the lists of many sites. */
    public boolean isCombined() {
        return !isShared() && lists.get(0).combined();
    }

    /** The column that tells items apart, both in the list's own table and in its child tables. */
    public String itemKey() {
        return isCombined() ? ROW_ID : ColumnRole.ITEM_ID_COLUMN;
    }

    public List<ModelColumn> key() {
        return columns.stream().filter(ModelColumn::key).toList();
    }

    public Optional<ModelColumn> column(String columnName) {
        return columns.stream()
                .filter(column -> column.name().equals(columnName))
                .findFirst();
    }

    /** To read it from the destination. */
    public Table shape() {
        return new Table(
                name, columns.stream().map(column -> column.entry().column()).toList(), key().size());
    }

    /** The oldest last check among the lists that runs still read. Empty if there is none, or one was never current. */
    public Optional<Instant> lastChecked() {
        List<CatalogList> read =
                lists.stream().filter(list -> list.state().isCopied()).toList();
        return read.stream().anyMatch(list -> list.lastChecked() == null)
                ? Optional.empty()
                : read.stream()
                        .flatMap(list -> Stream.ofNullable(list.lastChecked()))
                        .min(Comparator.naturalOrder());
    }

    /** A sentence for each column whose {@link ModelColumn#mixedUnits units are mixed}. */
    public List<String> unitWarnings() {
        return columns.stream()
                .filter(ModelColumn::mixedUnits)
                .map(column -> "The sites of " + name + " keep different currencies or units in the column '"
                        + column.displayName() + "', so it has no symbol. Add it up only by site.")
                .toList();
    }
}
