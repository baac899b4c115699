package io.spsync.app.powerbi;

import io.spsync.app.powerbi.Entity.Field;
import io.spsync.core.destination.DataType;
import io.spsync.core.destination.QueryNames;
import io.spsync.engine.CatalogList;
import io.spsync.engine.CopyModel;
import io.spsync.engine.ModelColumn;
import io.spsync.engine.ModelTable;
import io.spsync.engine.ModelTable.Role;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Writes each table's query. No query refers to another, which Power Query's privacy rules could refuse, and the filters
 * and joins come first, so that the database can do them.
 *
 * @param views the reporting view to read in place of a table
 */
record Queries(CopyModel model, Connector connector, QueryNames names, Map<String, String> views) {
    /** Converting a value that has a zone would otherwise give the time where the refresh runs. */
    private static final String TO_UTC =
            "each if _ is datetimezone then DateTimeZone.RemoveZone(DateTimeZone.ToUtc(_)) else _";

    /** The lines of the query. */
    List<String> of(Entity entity) {
        ModelTable table = entity.table();
        Steps steps = new Steps();
        steps.add("Source", connector.source());
        List<String> columns = entity.fields().stream()
                .map(field -> field.column().name())
                .distinct()
                .toList();
        if (table.isChild()) {
            ModelTable parent = model.table(table.listTable()).orElseThrow();
            String items = live(steps, "Items", parent, List.of(table.itemKey()));
            read(steps, "Rows", table, columns);
            keepMatching(steps, "Rows of live items", table.itemKey(), items);
            hideSources(steps, "Rows", table);
        } else {
            live(steps, "Rows", table, columns);
        }
        blankFrozen(steps, entity);
        addPersonNames(steps, entity);
        List<Field> fields = entity.fields();
        steps.then("Chosen", "Table.SelectColumns", M.list(fields.stream().map(field -> M.text(stored(field)))));
        List<Field> times = fields.stream()
                .filter(field -> FieldFormats.type(field) == DataType.TIMESTAMP)
                .toList();
        if (!times.isEmpty()) {
            steps.then("In UTC", "Table.TransformColumns", pairs(times, field -> TO_UTC));
        }
        steps.then("Typed", "Table.TransformColumnTypes", pairs(fields, FieldFormats::queryType), M.text("en-US"));
        steps.then("Named", "Table.RenameColumns", pairs(fields, field -> M.text(field.name())));
        return steps.lines();
    }

    /** Adds the steps for the live rows of a table that is no child, and returns the last. */
    private String live(Steps steps, String name, ModelTable table, List<String> columns) {
        if (table.role() == Role.LISTS) {
            read(steps, name, table, with(columns, "table_name", "state"));
            Stream<String> tables =
                    table.lists().stream().map(CatalogList::table).distinct().map(M::text);
            return steps.then(
                    name + " of this copy",
                    "Table.SelectRows",
                    "each [state] <> \"removed\" and List.Contains(" + M.list(tables) + ", [table_name])");
        }
        if (table.role() == Role.PEOPLE) {
            return read(steps, name, table, columns);
        }
        boolean bySite = table.isCombined() && !views.containsKey(table.name());
        String sites = bySite ? currentSites(steps, table) : "";
        read(
                steps,
                name,
                table,
                with(table.isCombined() ? with(columns, ModelTable.SOURCE_ID) : columns, ModelTable.DELETED_AT));
        steps.then(name + " not deleted", "Table.SelectRows", "each " + M.field(ModelTable.DELETED_AT) + " = null");
        if (bySite) {
            keepMatching(steps, name + " of current sites", ModelTable.SOURCE_ID, sites);
        }
        return hideSources(steps, name, table);
    }

    /** A site that leaves the config after the export keeps its rows in the table. */
    private String currentSites(Steps steps, ModelTable table) {
        read(steps, "Lists", shared(Role.LISTS), List.of(ModelTable.SOURCE_ID, "table_name", "state"));
        return steps.then(
                "Current sites",
                "Table.SelectRows",
                "each [state] <> \"removed\" and [table_name] = " + M.text(table.name()));
    }

    /** Under the engine's names, however the kind spells them. */
    private String read(Steps steps, String name, ModelTable table, List<String> columns) {
        String view = views.get(table.name());
        UnaryOperator<String> spelt =
                column -> names.column(table.name(), column).replaceAll("^[\"`]|[\"`]$", "");
        String rows =
                "Table.SelectColumns(" + connector.navigation().to(view == null ? table.name() : view, view != null)
                        + ", " + M.list(columns.stream().map(spelt).map(M::text)) + ")";
        return steps.add(
                name,
                columns.stream().map(spelt).toList().equals(columns)
                        ? rows
                        : "Table.RenameColumns(" + rows + ", "
                                + M.list(columns.stream().map(column -> M.texts(spelt.apply(column), column))) + ")");
    }

    private static void keepMatching(Steps steps, String name, String column, String other) {
        String alias = "sp_matching_" + column;
        String keys = "Table.RenameColumns(Table.SelectColumns(" + other + ", " + M.texts(column) + "), {"
                + M.texts(column, alias) + "})";
        steps.then(name, "Table.Join", M.text(column), keys, M.text(alias), "JoinKind.Inner");
    }

    private static String hideSources(Steps steps, String name, ModelTable table) {
        return table.hiddenSources().isEmpty()
                ? steps.last()
                : steps.then(name + " shown", "Table.SelectRows", "each not " + isFrom(table.hiddenSources()));
    }

    private void blankFrozen(Steps steps, Entity entity) {
        for (Field field : entity.fields()) {
            ModelColumn column = field.column();
            if (!views.containsKey(entity.table().name())
                    && !field.personName()
                    && !entity.table().hiddenSources().containsAll(column.frozenSources())) {
                steps.then(
                        "Without old " + column.name(),
                        "Table.ReplaceValue",
                        "each " + isFrom(column.frozenSources()),
                        "null",
                        "(value, frozen, blank) => if frozen then blank else value",
                        M.texts(column.name()));
            }
        }
    }

    private void addPersonNames(Steps steps, Entity entity) {
        List<Field> people = entity.fields().stream().filter(Field::personName).toList();
        if (people.isEmpty()) {
            return;
        }
        String rows = steps.last();
        String users = read(steps, "Users", shared(Role.PEOPLE), List.of("id", "display_name"));
        for (Field field : people) {
            String joined = "Table.NestedJoin(" + rows + ", "
                    + M.texts(field.column().name()) + ", " + users + ", {\"id\"}, \"sp_person\", JoinKind.LeftOuter)";
            rows = steps.add(
                    "Name of " + field.column().name(),
                    "Table.ExpandTableColumn(" + joined + ", \"sp_person\", {\"display_name\"}, "
                            + M.texts(stored(field)) + ")");
        }
    }

    private ModelTable shared(Role role) {
        return model.tables().stream()
                .filter(table -> table.role() == role)
                .findFirst()
                .orElseThrow();
    }

    /** The field's name until the last step. No column of a list starts with {@code sp_name}. */
    private static String stored(Field field) {
        return (field.personName() ? "sp_name_" : "") + field.column().name();
    }

    private static String pairs(List<Field> fields, Function<Field, String> second) {
        return M.list(fields.stream().map(field -> M.list(Stream.of(M.text(stored(field)), second.apply(field)))));
    }

    private static String isFrom(List<Integer> sources) {
        return "List.Contains(" + M.list(sources.stream().map(String::valueOf)) + ", " + M.field(ModelTable.SOURCE_ID)
                + ")";
    }

    private static List<String> with(List<String> columns, String... more) {
        return Stream.concat(columns.stream(), Stream.of(more)).distinct().toList();
    }
}
