package io.spsync.app.powerbi;

import static java.util.Objects.requireNonNull;

import io.spsync.app.powerbi.Entity.Field;
import io.spsync.engine.CopyModel;
import io.spsync.engine.CopyModel.Relationship;
import io.spsync.engine.CopyModel.Relationship.Kind;
import io.spsync.engine.ModelColumn;
import io.spsync.engine.ModelTable;
import io.spsync.engine.ModelTable.Role;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Decides the model's tables and relationships. Power BI allows one active path between two tables, so a reference that
 * would make a second one gets a role-playing copy of its target, as each of a list's person columns does.
 */
final class SemanticModel {
    /** Children and sites come first, since a total by site must not depend on a lookup being filled. */
    private static final List<Kind> PRIORITY = List.of(Kind.PARENT, Kind.SITE, Kind.LOOKUP, Kind.PERSON);

    final List<Entity> entities = new ArrayList<>();
    final List<Link> links = new ArrayList<>();

    private final UniqueNames tableNames;
    private final UniqueNames measureNames;
    private final Map<String, Entity> byTable = new HashMap<>();
    private final Map<String, Set<String>> personColumns;
    private final FilterPaths paths = new FilterPaths();

    record Link(Entity many, String manyField, Entity one, String oneField, boolean active, boolean bothWays) {}

    private SemanticModel(CopyModel copy, Set<String> parameters) {
        this.tableNames = new UniqueNames(
                Stream.concat(parameters.stream(), Stream.of("Measures")).toList());
        this.measureNames = new UniqueNames(copy.tables().stream()
                .flatMap(table -> table.columns().stream())
                .flatMap(column -> Stream.of(column.heading(), column.origin().displayName()))
                .toList());
        this.personColumns = copy.relationships().stream()
                .filter(link -> link.kind() == Kind.PERSON)
                .collect(Collectors.groupingBy(
                        Relationship::table, Collectors.mapping(Relationship::column, Collectors.toSet())));
    }

    /** @param parameters their names, which no table may have */
    static SemanticModel of(CopyModel copy, Set<String> parameters) {
        SemanticModel model = new SemanticModel(copy, parameters);
        copy.tables().forEach(model::addTable);
        copy.relationships().stream()
                .sorted(Comparator.comparing((Relationship link) -> PRIORITY.indexOf(link.kind()))
                        .thenComparing(
                                link -> model.entity(link.table()).table().isChild()))
                .forEach(model::addRelationship);
        return model;
    }

    /** Without SPSync's bookkeeping, which would only make the import larger. */
    static List<ModelColumn> loaded(ModelTable table) {
        return table.columns().stream()
                .filter(column -> column.isScalar()
                        && (!column.technical()
                                || column.key()
                                || column.entry().target() != null
                                || column.name().equals(ModelTable.ROW_ID)
                                || !column.origin().part().isEmpty()))
                .toList();
    }

    private void addTable(ModelTable table) {
        String name = tableName(table.role() == Role.LISTS ? "Sites and Lists" : table.displayName());
        String measure = table.role() == Role.ITEMS ? measureNames.take("Number of " + name) : "";
        Entity entity = new Entity(name, table.description(), table, fields(table), false, measure);
        entities.add(entity);
        byTable.put(table.name(), entity);
    }

    private void addRelationship(Relationship link) {
        Entity many = entity(link.table());
        Entity one = entity(link.targetTable());
        Role role = many.table().role();
        ModelColumn column = many.table().column(link.column()).orElseThrow();
        boolean current = role == Role.ITEMS || role == Role.VALUES;
        // Picking a tag must filter the items that have it.
        boolean bothWays = link.kind() == Kind.PARENT && role == Role.VALUES;
        if (bothWays) {
            paths.addBothWays(one.name(), many.name());
        }
        boolean active = bothWays
                || (link.kind() != Kind.PERSON
                        && (current || link.kind() == Kind.PARENT)
                        && paths.tryAdd(one.name(), many.name()));
        if (!many.name().equals(one.name())) {
            links.add(link(link, many, one, active, bothWays));
        }
        if (!active && current && !column.origin().internalName().isEmpty()) {
            String title = titleOf(column);
            Entity player = new Entity(
                    tableName(many.name() + (role == Role.VALUES ? " Details" : " - " + title)),
                    "What the column " + title + " of " + many.name() + " refers to. Filter or group by this table.",
                    one.table(),
                    one.fields(),
                    true,
                    "");
            entities.add(player);
            links.add(link(link, many, player, true, false));
        }
    }

    private List<Field> fields(ModelTable table) {
        UniqueNames names = new UniqueNames(List.of());
        List<Field> fields = new ArrayList<>();
        loaded(table).forEach(column -> fields.add(new Field(names.take(column.heading()), column, false)));
        loaded(table).stream()
                .filter(column ->
                        personColumns.getOrDefault(table.name(), Set.of()).contains(column.name()))
                .forEach(column -> fields.add(new Field(names.take(titleOf(column)), column, true)));
        return fields;
    }

    private static String titleOf(ModelColumn reference) {
        return reference.displayName().replaceFirst("(?<=.) (Row )?ID( \\d+)?$", "$2");
    }

    /** Power Query allows neither mark in a query's name, and one with a dot could hide a function of its library. */
    private String tableName(String wanted) {
        return tableNames.take(wanted.replace('.', '_').replace('"', '\''));
    }

    private Entity entity(String table) {
        return requireNonNull(byTable.get(table));
    }

    private static Link link(Relationship link, Entity many, Entity one, boolean active, boolean bothWays) {
        return new Link(many, many.fieldOf(link.column()), one, one.fieldOf(link.targetColumn()), active, bothWays);
    }
}
