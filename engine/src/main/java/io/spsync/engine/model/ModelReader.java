package io.spsync.engine.model;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.spsync.core.ErrorCode;
import io.spsync.core.SyncException;
import io.spsync.core.destination.Destination;
import io.spsync.core.destination.StoredTable;
import io.spsync.engine.CatalogColumn;
import io.spsync.engine.CatalogList;
import io.spsync.engine.CatalogTable;
import io.spsync.engine.CopyModel;
import io.spsync.engine.CopyModel.Relationship;
import io.spsync.engine.ModelColumn;
import io.spsync.engine.ModelTable;
import io.spsync.engine.ModelTable.Role;
import io.spsync.engine.Replication;
import io.spsync.engine.catalog.MergedTables;
import io.spsync.engine.catalog.StoredCatalog;
import io.spsync.engine.model.ShownLists.Shown;
import io.spsync.engine.schema.OwnTables;
import io.spsync.engine.state.ListState;
import io.spsync.engine.state.MappedColumn;
import io.spsync.engine.state.Mapping;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads a {@link CopyModel} from the catalog, in memory that does not grow with the columns of a combined table's lists. */
public final class ModelReader {
    private final Destination destination;
    private final Replication replication;
    private final ShownLists shown;
    private final MergedTables merged = new MergedTables();
    private final Map<Place, SortedSet<Integer>> frozen = new HashMap<>();
    private final Map<Place, SiteFormats> formats = new HashMap<>();
    private final DisplayNames tableNames = new DisplayNames();
    private final List<String> warnings;

    private record Place(String table, String column) {}

    public ModelReader(Destination destination, Replication replication, List<ListState> states) {
        this.destination = destination;
        this.replication = replication;
        this.shown = new ShownLists(destination, replication, states);
        this.warnings = new ArrayList<>(shown.warnings);
    }

    /** Fails if there is no list to report from. */
    public CopyModel read() {
        List<CatalogList> all =
                shown.bySource.values().stream().map(Shown::entry).toList();
        new StoredCatalog(destination, replication.name()).scanColumns(all, this::add);
        Map<String, List<CatalogTable>> stored =
                merged.tables().stream().collect(Collectors.groupingBy(CatalogTable::listTable));
        Map<String, List<Shown>> byTable = shown.bySource.values().stream()
                .collect(Collectors.groupingBy(list -> list.entry().table(), TreeMap::new, Collectors.toList()));
        Map<String, String> titles = DisplayNames.ofLists(all);
        List<ModelTable> tables = new ArrayList<>();
        byTable.forEach((name, lists) ->
                tables.addAll(tablesOf(requireNonNull(titles.get(name)), lists, stored.getOrDefault(name, List.of()))));
        if (tables.isEmpty()) {
            throw new SyncException(
                    ErrorCode.NOT_FOUND,
                    Stream.concat(
                                    Stream.of("The copy in " + destination.location()
                                            + " has none of this config's lists."),
                                    warnings.stream().limit(1))
                            .collect(joining(" ")),
                    "Run it first with `spsync run`, and then try again.");
        }
        if (destination.describe(OwnTables.USERS.name()).isPresent()) {
            tables.add(SharedTables.people(tableNames.take("People")));
        }
        tables.add(SharedTables.lists(tableNames.take("Lists"), all));
        return new CopyModel(List.copyOf(tables), relationships(tables), List.copyOf(warnings));
    }

    /** The mapping decides, since a run that was stopped may have left the catalog behind it. */
    private void add(int sourceId, int number, CatalogTable table) {
        Mapping mapping = requireNonNull(shown.bySource.get(sourceId)).mapping();
        CatalogColumn column = table.columns().get(0);
        String name = column.column().name();
        List<MappedColumn> sources = mapping.columns().stream()
                .filter(source -> source.holdsValues()
                        && source.sourceName().equals(column.origin().internalName()))
                .toList();
        boolean retired = sources.stream()
                .anyMatch(source -> source.status() == MappedColumn.Status.RETIRED
                        && source.names().contains(source.type().multiple() ? table.name() : name));
        if (retired || column.state() == CatalogColumn.State.FROZEN) {
            frozen.computeIfAbsent(new Place(table.name(), name), place -> new TreeSet<>())
                    .add(sourceId);
        } else if (column.state() == CatalogColumn.State.LIVE
                && (column.origin().internalName().isEmpty() || !sources.isEmpty())) {
            merged.add(sourceId, number, table);
            formatsOf(table, column).add(sourceId, column.origin());
        }
    }

    private List<ModelTable> tablesOf(String title, List<Shown> lists, List<CatalogTable> stored) {
        List<CatalogList> entries = lists.stream().map(Shown::entry).toList();
        boolean restricted = lists.stream()
                .anyMatch(list -> Objects.equals(list.settings().permissions(), true)
                        || list.mapping().features().permissions() != null);
        List<ModelTable> tables = new ArrayList<>();
        for (CatalogTable table : stored) {
            List<CatalogColumn> columns = isWanted(table, lists) ? present(table) : List.of();
            if (columns.isEmpty() || (tables.isEmpty() && table.role() != CatalogTable.Role.ITEMS)) {
                continue;
            }
            tables.add(new ModelTable(
                    table.name(),
                    table.listTable(),
                    Role.valueOf(table.role().name()),
                    tableNames.take(tables.isEmpty() ? title : DisplayNames.ofChild(tables.get(0), table)),
                    table.comment(),
                    ModelColumns.of(
                            table.role(),
                            columns,
                            column -> frozenIn(table, column),
                            column -> formatsOf(table, column)),
                    entries,
                    Stream.concat(shown.hiddenIn(table.listTable()).stream(), frozenIn(table, columns.get(0)).stream())
                            .sorted()
                            .toList(),
                    restricted));
        }
        if (tables.isEmpty()) {
            warnings.add(entries.get(0).table() + " is left out, as the table or its part of the catalog is missing."
                    + " A run that can read the list makes it again.");
        }
        return tables;
    }

    private static boolean isWanted(CatalogTable table, List<Shown> lists) {
        return switch (table.role()) {
            case HISTORY ->
                lists.stream().anyMatch(list -> Objects.equals(list.settings().history(), true));
            case PERMISSIONS ->
                lists.stream().anyMatch(list -> Objects.equals(list.settings().permissions(), true));
            case ITEMS, VALUES, LOG, OTHER -> true;
        };
    }

    /** Without the columns that someone has dropped. There are none unless the live rows can still be told. */
    private List<CatalogColumn> present(CatalogTable table) {
        Set<String> stored =
                destination.describe(table.name()).map(StoredTable::columns).orElse(Set.of());
        boolean readable = table.columns().get(0).key()
                && table.columns().stream()
                        .filter(column -> column.key() || column.column().name().equals(ModelTable.DELETED_AT))
                        .allMatch(column -> stored.contains(column.column().name()));
        return table.columns().stream()
                .filter(column -> readable && stored.contains(column.column().name()))
                .toList();
    }

    private SiteFormats formatsOf(CatalogTable table, CatalogColumn column) {
        return formats.computeIfAbsent(new Place(table.name(), column.column().name()), place -> new SiteFormats());
    }

    private List<Integer> frozenIn(CatalogTable table, CatalogColumn column) {
        return List.copyOf(
                frozen.getOrDefault(new Place(table.name(), column.column().name()), new TreeSet<>()));
    }

    private static List<Relationship> relationships(List<ModelTable> tables) {
        Map<String, ModelTable> byName = tables.stream().collect(Collectors.toMap(ModelTable::name, table -> table));
        List<Relationship> found = new ArrayList<>();
        for (ModelTable table : tables) {
            for (ModelColumn column : table.columns()) {
                CatalogColumn.Target target = column.entry().target();
                ModelTable other = target == null ? null : byName.get(target.table());
                if (target != null
                        && other != null
                        && other.column(target.column()).isPresent()) {
                    found.add(new Relationship(
                            kind(table, column, other), table.name(), column.name(), other.name(), target.column()));
                }
            }
        }
        return List.copyOf(found);
    }

    private static Relationship.Kind kind(ModelTable table, ModelColumn column, ModelTable target) {
        return switch (target.role()) {
            case PEOPLE -> Relationship.Kind.PERSON;
            case LISTS -> Relationship.Kind.SITE;
            default -> column.name().equals(table.itemKey()) ? Relationship.Kind.PARENT : Relationship.Kind.LOOKUP;
        };
    }
}
