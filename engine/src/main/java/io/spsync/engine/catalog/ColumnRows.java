package io.spsync.engine.catalog;

import static io.spsync.engine.schema.CatalogTables.COLUMNS;

import com.fasterxml.jackson.jr.ob.JSON;
import io.spsync.core.destination.Column;
import io.spsync.core.destination.DataType;
import io.spsync.core.destination.Row;
import io.spsync.engine.CatalogColumn;
import io.spsync.engine.CatalogTable;
import io.spsync.engine.Held;
import io.spsync.engine.ListSettings.Mask;
import io.spsync.engine.naming.Texts;
import io.spsync.engine.state.Mapping;
import io.spsync.engine.state.Masking;
import io.spsync.engine.state.Masks;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The stored form of {@code sp_columns}. */
final class ColumnRows {
    private static final String HELD = "held";

    private ColumnRows() {}

    /** A table's comment stands only in the row of its first column. */
    static List<Row> of(int sourceId, List<CatalogTable> tables, List<Held> held) {
        List<Row> rows = new ArrayList<>();
        for (CatalogTable table : tables) {
            String tableComment = table.comment();
            for (CatalogColumn column : table.columns()) {
                CatalogColumn.Origin origin = column.origin();
                CatalogColumn.Target target = column.target();
                rows.add(Row.of(
                        (long) sourceId,
                        rows.size() + 1L,
                        table.name(),
                        Cells.of(table.role()),
                        Cells.of(tableComment),
                        column.column().name(),
                        Cells.of(column.column().type()),
                        Cells.of(column.column().use()),
                        column.column().dimensions() == 0
                                ? null
                                : (long) column.column().dimensions(),
                        column.key(),
                        Cells.of(column.state()),
                        Cells.of(column.comment()),
                        Cells.of(origin.internalName()),
                        Cells.of(origin.displayName()),
                        Cells.of(origin.description()),
                        Cells.of(origin.type()),
                        Cells.of(origin.part()),
                        json(origin.choices()),
                        Cells.of(origin.format()),
                        origin.places() == null ? null : origin.places().longValue(),
                        Cells.of(origin.locale()),
                        Cells.of(origin.lookupList()),
                        target == null ? null : target.table(),
                        target == null ? null : target.column(),
                        Cells.of(origin.mask())));
                tableComment = "";
            }
        }
        held.forEach(column -> rows.add(heldRow(sourceId, rows.size() + 1L, column)));
        return rows;
    }

    /** It describes no stored column, so it has only the names that SharePoint gives it. */
    private static Row heldRow(int sourceId, long number, Held column) {
        @Nullable Object[] cells = new Object[COLUMNS.columns().size()];
        cells[0] = (long) sourceId;
        cells[1] = number;
        cells[COLUMNS.indexOf("table_name")] = column.list().table();
        cells[COLUMNS.indexOf("state")] = HELD;
        cells[COLUMNS.indexOf("column_comment")] = Cells.of(column.message());
        cells[COLUMNS.indexOf("internal_name")] = Cells.of(column.name());
        cells[COLUMNS.indexOf("display_name")] = Cells.of(column.title());
        return Row.of(cells);
    }

    static boolean isHeld(Row row) {
        return new Cells(COLUMNS, row).text("state").equals(HELD);
    }

    /** The row's table, with just the row's column. */
    static CatalogTable read(Row row, String listTable) {
        Cells cells = new Cells(COLUMNS, row);
        boolean key = cells.flag("is_key");
        Long places = cells.get("decimal_places", Long.class);
        String target = cells.text("target_table");
        return new CatalogTable(
                cells.text("table_name"),
                listTable,
                cells.word("table_role", CatalogTable.Role.class).orElse(CatalogTable.Role.OTHER),
                cells.text("table_comment"),
                List.of(new CatalogColumn(
                        new Column(
                                cells.text("column_name"),
                                cells.word("data_type", DataType.class).orElse(DataType.TEXT),
                                key ? Column.Constraint.NOT_NULL : Column.Constraint.NONE,
                                cells.word("data_use", Column.Use.class).orElse(Column.Use.VALUE),
                                cells.number("dimensions")),
                        key,
                        cells.word("state", CatalogColumn.State.class).orElse(CatalogColumn.State.LIVE),
                        cells.text("column_comment"),
                        new CatalogColumn.Origin(
                                internalName(row),
                                cells.text("display_name"),
                                cells.text("description"),
                                cells.text("sharepoint_type"),
                                cells.text("part"),
                                texts(cells.text("choices")),
                                cells.word("format", CatalogColumn.Format.class).orElse(null),
                                places == null ? null : places.intValue(),
                                cells.text("currency_locale"),
                                cells.text("lookup_list"),
                                cells.word("mask", Mask.class).orElse(null)),
                        target.isEmpty() ? null : new CatalogColumn.Target(target, cells.text("target_column")))));
    }

    /** A stored row as it must be once its column is masked, for a list that cannot be described anew. */
    static Row masked(Row row, Mapping mapping) {
        Cells cells = new Cells(COLUMNS, row);
        Masks masks = mapping.withheld().masks();
        Optional<Masking> masking = masks.all().keySet().stream()
                .filter(key -> holds(cells, masks.names(mapping, key), mapping))
                .flatMap(key -> masks.of(key).stream())
                .filter(each ->
                        !each.pending() && (each.own() || !cells.text("part").endsWith("_id")))
                .findFirst();
        if (masking.isEmpty() || masking.get().word().equals(cells.text("mask"))) {
            return row;
        }
        @Nullable
        Object[] values = IntStream.range(0, row.size()).mapToObj(row::get).toArray();
        Stream.of("choices", "format", "target_table", "target_column")
                .forEach(column -> values[COLUMNS.indexOf(column)] = null);
        values[COLUMNS.indexOf("column_comment")] = "Masked: " + masking.get().word() + ".";
        values[COLUMNS.indexOf("mask")] = masking.get().word();
        return Row.of(values);
    }

    /** Whether the row describes one of these columns, or a value in one of these child tables. */
    private static boolean holds(Cells cells, List<String> names, Mapping mapping) {
        String table = cells.text("table_name");
        if (mapping.tableAndHistory().contains(table)) {
            return names.contains(cells.text("column_name"));
        }
        return !cells.text("part").isEmpty()
                && mapping.columns().stream()
                        .anyMatch(column -> !Collections.disjoint(column.names(), names)
                                && column.sourceName().equals(cells.text("internal_name")));
    }

    static int sourceId(Row row) {
        return new Cells(COLUMNS, row).number("sp_source_id");
    }

    static int number(Row row) {
        return new Cells(COLUMNS, row).number("column_number");
    }

    static String internalName(Row row) {
        return new Cells(COLUMNS, row).text("internal_name");
    }

    static @Nullable String json(List<String> choices) {
        try {
            return choices.isEmpty()
                    ? null
                    : Cells.of(
                            JSON.std.asString(choices.stream().map(Texts::clean).toList()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static List<String> texts(String json) {
        try {
            return json.isEmpty()
                    ? List.of()
                    : JSON.std.listFrom(json).stream().map(String::valueOf).toList();
        } catch (IOException cutOrEdited) {
            return List.of();
        }
    }
}
