package io.spsync.engine.reporting;

import static java.util.Objects.requireNonNull;

import io.spsync.engine.TableDescription;
import io.spsync.engine.schema.CombinedRows;
import io.spsync.engine.select.SelectedList;
import io.spsync.engine.state.MappedColumn;
import io.spsync.engine.state.Mapping;
import io.spsync.engine.state.SharedSchema;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;

/**
 * One list's share of the comments on a combined table. A column is described by one of its lists, so that sites whose
 * definitions differ do not overwrite each other. Any list marks a column as left out or masked, since its comment must then go.
 */
public final class CombinedComments {
    private static final Map<String, String> KEYS = Map.of(
            CombinedRows.SOURCE_ID.name(), "The site and list that the item is in, as sp_lists names them.",
            CombinedRows.ROW_ID.name(), "The item's id across all sites.");

    private CombinedComments() {}

    /**
     * @param own the descriptions that the list's tables would have if they were its own
     * @param leftOut tests the internal names of the columns that the list lacks, whose own sites may be read no more
     */
    public static List<TableDescription> shareOf(
            SelectedList selected,
            Mapping mapping,
            SharedSchema schema,
            List<TableDescription> own,
            Predicate<String> leftOut) {
        Set<String> others = new HashSet<>();
        boolean any = false;
        for (int i = 0; i < mapping.columns().size(); i++) {
            MappedColumn column = mapping.columns().get(i);
            boolean describes = (column.status() == MappedColumn.Status.COPIED
                            && mapping.withheld().masks().of(i).isPresent())
                    || column.status() == MappedColumn.Status.ERASED
                    || column.status() == MappedColumn.Status.ERASING
                    || (column.status() == MappedColumn.Status.COPIED
                            && column.names().stream()
                                    .anyMatch(name -> selected.key()
                                            .path()
                                            .equals(schema.describers().get(name))));
            any |= describes;
            if (!describes) {
                others.addAll(column.names());
            }
        }
        Map<String, String> emptied = new TreeMap<>();
        List<TableDescription> tables = new ArrayList<>(own);
        for (MappedColumn column : schema.names().columns()) {
            if (!leftOut.test(column.sourceName())
                    || mapping.columns().stream()
                            .anyMatch(entry -> entry.names().equals(column.names()))) {
                continue;
            }
            any = true;
            if (column.type().multiple()) {
                tables.add(Descriptions.ofOldChild(column, Descriptions.LEFT_OUT));
            } else {
                column.names().forEach(name -> emptied.put(name, Descriptions.LEFT_OUT));
            }
        }
        return tables.stream()
                .filter(any ? table -> !others.contains(table.table().name()) : table -> false)
                .map(table -> combined(selected, mapping, table, others, emptied))
                .toList();
    }

    /** One of the list's tables with all its comments, worded for a combined table. */
    public static TableDescription whole(SelectedList selected, Mapping mapping, TableDescription own) {
        return combined(selected, mapping, own, Set.of(), Map.of());
    }

    private static TableDescription combined(
            SelectedList selected,
            Mapping mapping,
            TableDescription table,
            Set<String> others,
            Map<String, String> emptied) {
        Map<String, String> columns = new LinkedHashMap<>(table.ofColumns());
        if (mapping.tableAndHistory().contains(table.table().name())) {
            columns.keySet().removeAll(others);
            columns.putAll(emptied);
        }
        columns.putAll(new TreeMap<>(KEYS));
        requireNonNull(mapping.membership()).rowIds().forEach((id, rowId) -> {
            if (columns.containsKey(id) || table.table().name().equals(id)) {
                columns.put(
                        rowId.column(),
                        "The sp_row_id of the item that the lookup points at, if that is in a combined table.");
            }
        });
        String lead = table.ofTable().replaceFirst("(?s)SharePoint (list|library): .*", "");
        return new TableDescription(
                table.table(),
                lead + "SharePoint list: " + selected.list().name() + ", from each of the sites that sp_lists names.",
                columns);
    }
}
