package io.spsync.app.mcp;

import io.spsync.core.destination.DataType;
import io.spsync.core.query.GuardedQueries;
import io.spsync.engine.CatalogColumn;
import io.spsync.engine.CatalogList;
import io.spsync.engine.CopyModel;
import io.spsync.engine.ModelColumn;
import io.spsync.engine.ModelTable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What a query of a table must heed to get its numbers right. */
final class TableNotes {
    private TableNotes() {}

    static List<String> of(AgentCopy copy, ModelTable table, @Nullable GuardedQueries queries) {
        List<String> notes = new ArrayList<>(rows(table));
        if (table.isCombined()) {
            notes.add("It combines the lists of many sites. sp_item_id and lookups' ids repeat across sites, so join"
                    + " and count on the row ids. Join sp_lists on sp_source_id for the site.");
        }
        if (copy.model().relationships().stream()
                .anyMatch(link ->
                        link.table().equals(table.name()) && link.kind() == CopyModel.Relationship.Kind.LOOKUP)) {
            notes.add("A lookup can be empty, or point at a deleted item. Use LEFT JOIN to keep such rows.");
        }
        if (table.role() == ModelTable.Role.ITEMS && table.lists().get(0).library()) {
            notes.add("Folders are rows too. Files have file_name IS NOT NULL.");
        }
        if (table.columns().stream().anyMatch(column -> column.type() == DataType.TIMESTAMP)) {
            notes.add("Timestamps are in UTC, unless a column says otherwise. SharePoint shows the site's local time.");
        }
        if (!copy.withheldIn(table).isEmpty()) {
            notes.add("A lookup into a list that this server does not show has its id only.");
        }
        if (!table.isShared()) {
            count(table, list -> list.rows() == null, "not fully copied yet, so rows are missing", notes);
            count(
                    table,
                    list -> list.state() == CatalogList.State.FAILING,
                    "failing, so rows may be out of date",
                    notes);
            count(table, list -> !list.state().isCopied(), "no longer updated", notes);
        }
        if (queries != null && !AgentCopy.canQuery(table, queries)) {
            notes.add("It cannot be queried, because it holds rows of a site that is no longer shown."
                    + " The operator can remove those with `spsync reset --site`.");
        } else if (queries != null
                && !table.columns().stream().allMatch(column -> AgentCopy.canQuery(column, queries))) {
            notes.add("Columns that keep outdated values for some sites are left out.");
        }
        return notes;
    }

    static String of(ModelColumn column) {
        List<String> notes = new ArrayList<>();
        if (column.origin().mask() != null) {
            notes.add("Masked: it does not hold the real values, so do not filter by those or add it up.");
        } else if (column.origin().format() == CatalogColumn.Format.PERCENT) {
            notes.add("A fraction: 0.25 means 25%.");
        } else if (column.origin().format() == CatalogColumn.Format.RICH_TEXT) {
            notes.add("HTML.");
        }
        if (!column.frozenSources().isEmpty()) {
            notes.add("NULL for the sites that no longer have this column, or have it with another type.");
        }
        return String.join(" ", notes);
    }

    private static List<String> rows(ModelTable table) {
        String live = "It also has the rows of deleted items. Join " + table.listTable() + " on " + table.itemKey()
                + ", and require sp_deleted_at IS NULL there.";
        return switch (table.role()) {
            case ITEMS -> List.of("Deleted items keep their rows. Require sp_deleted_at IS NULL.");
            case HISTORY -> List.of("A row is one version of an item, so an item has many.", live);
            case VALUES, LOG, PERMISSIONS, OTHER ->
                List.of(
                        "An item can have many rows here, so a sum of its columns over a join counts it many times.",
                        live);
            case PEOPLE -> List.of("Two people can have one name, so group by id. It is no list of all staff.");
            case LISTS -> List.of();
        };
    }

    private static void count(ModelTable table, Predicate<CatalogList> test, String state, List<String> notes) {
        long lists = table.lists().stream().filter(test).count();
        if (lists > 0) {
            notes.add((table.isCombined() ? "In " + lists + " of its sites the" : "The") + " list is " + state + ".");
        }
    }
}
