package io.spsync.engine.model;

import static java.util.Objects.requireNonNull;

import io.spsync.core.destination.Column;
import io.spsync.engine.CatalogColumn;
import io.spsync.engine.CatalogTable;
import io.spsync.engine.ModelColumn;
import io.spsync.engine.ModelTable;
import io.spsync.engine.schema.OwnTables;
import io.spsync.engine.schema.StandardColumns;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;

/** Names a table's columns for people, and tells which of them a report would hide. */
final class ModelColumns {
    private static final Set<String> TECHNICAL = Set.of(
            ModelTable.SOURCE_ID,
            ModelTable.ROW_ID,
            StandardColumns.ORDINAL,
            StandardColumns.LIST_ID,
            StandardColumns.SITE_ID,
            StandardColumns.ETAG,
            StandardColumns.DELETED_AT,
            StandardColumns.SYNCED_AT,
            StandardColumns.FILE_HASH,
            "sp_embedding_hash");
    private static final Set<String> TECHNICAL_PARTS = Set.of("lookup_row_id", "term_id", "json");
    private static final Map<String, String> PART_NAMES = Map.of(
            "value", "",
            "lookup_value", "",
            "label", "",
            "url", "",
            "lookup_id", " ID",
            "lookup_row_id", " Row ID",
            "term_id", " Term ID",
            "json", " (JSON)",
            "lat", " (latitude)",
            "lng", " (longitude)");

    private ModelColumns() {}

    static List<ModelColumn> of(
            CatalogTable.Role role,
            List<CatalogColumn> columns,
            Function<CatalogColumn, List<Integer>> frozenSources,
            Function<CatalogColumn, SiteFormats> formats) {
        Predicate<CatalogColumn> technical = column -> isTechnical(role, column, columns);
        DisplayNames names = new DisplayNames();
        Map<String, String> given = new HashMap<>();
        // The list's own visible columns keep their titles when another column would have the same.
        columns.stream()
                .sorted(Comparator.comparing(technical::test)
                        .thenComparing((CatalogColumn column) ->
                                column.origin().internalName().isEmpty()))
                .forEach(column -> given.put(column.column().name(), names.take(title(column))));
        return columns.stream()
                .map(column -> new ModelColumn(
                        formats.apply(column).shared(column),
                        requireNonNull(given.get(column.column().name())),
                        technical.test(column),
                        frozenSources.apply(column),
                        formats.apply(column).mixesUnits(),
                        formats.apply(column).plainTextSources()))
                .toList();
    }

    private static boolean isTechnical(CatalogTable.Role role, CatalogColumn column, List<CatalogColumn> all) {
        CatalogColumn.Origin origin = column.origin();
        String name = column.column().name();
        if (origin.part().equals("lookup_id")) {
            // An id is all there is to show of a lookup that gets no text.
            return all.stream()
                    .map(CatalogColumn::origin)
                    .anyMatch(other -> other.internalName().equals(origin.internalName())
                            && other.part().equals("lookup_value"));
        }
        return column.target() != null
                || column.column().use() == Column.Use.VECTOR
                || column.column().use() == Column.Use.STRINGS
                || TECHNICAL_PARTS.contains(origin.part())
                || (origin.part().isEmpty() && TECHNICAL.contains(name))
                || (name.equals(StandardColumns.ITEM_ID) && role != CatalogTable.Role.ITEMS);
    }

    private static String title(CatalogColumn column) {
        String title = DisplayNames.oneLine(column.origin().displayName());
        String part = column.origin().part();
        if (title.isEmpty()) {
            String words = column.column().name().replaceFirst("^sp_", "").replace('_', ' ');
            return (words.substring(0, 1).toUpperCase(Locale.ROOT) + words.substring(1)).replaceAll("\\bid$", "ID");
        }
        if (part.isEmpty() || part.equals("user_id")) {
            CatalogColumn.Target target = column.target();
            return target != null && target.table().equals(OwnTables.USERS.name()) ? title + " ID" : title;
        }
        return title + PART_NAMES.getOrDefault(part, " (" + part.replace('_', ' ') + ")");
    }
}
