package io.spsync.engine.catalog;

import static java.util.Objects.requireNonNullElse;

import io.spsync.core.destination.Column;
import io.spsync.core.destination.Table;
import io.spsync.core.source.ColumnKind;
import io.spsync.core.source.SourceColumn;
import io.spsync.engine.CatalogColumn;
import io.spsync.engine.CatalogColumn.Origin;
import io.spsync.engine.CatalogColumn.State;
import io.spsync.engine.CatalogColumn.Target;
import io.spsync.engine.CatalogTable;
import io.spsync.engine.CatalogTable.Role;
import io.spsync.engine.TableDescription;
import io.spsync.engine.reporting.CombinedComments;
import io.spsync.engine.reporting.Descriptions;
import io.spsync.engine.schema.CatalogTables;
import io.spsync.engine.schema.ColumnPart;
import io.spsync.engine.schema.CombinedRows;
import io.spsync.engine.schema.ItemTable;
import io.spsync.engine.schema.Layout;
import io.spsync.engine.schema.LogTable;
import io.spsync.engine.schema.OwnTables;
import io.spsync.engine.schema.Plan;
import io.spsync.engine.schema.StandardColumns;
import io.spsync.engine.schema.StoredSchema;
import io.spsync.engine.select.SelectedList;
import io.spsync.engine.state.MappedColumn;
import io.spsync.engine.state.Mapping;
import io.spsync.engine.state.Membership;
import io.spsync.engine.sync.RunContext;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Works out the catalog's entries for one list's tables from its plan. An excluded column has none. */
public final class ListTables {
    private static final Target USER = new Target(OwnTables.USERS.name(), "id");
    private static final String LOOKUP_ROW_ID = "lookup_row_id";

    private final RunContext context;
    private final SelectedList selected;
    private final Plan plan;
    private final StoredSchema stored;
    private final LookupTables lookups;
    private final Mapping mapping;
    private final Descriptions descriptions;
    private final Map<String, Role> roles = new HashMap<>();

    /** What all the columns of a table belong to, if it holds one SharePoint column. */
    private final Map<String, Origin> owners = new HashMap<>();

    private final Map<Place, Origin> origins = new HashMap<>();
    private final Map<Place, Target> targets = new HashMap<>();
    private final Map<Place, State> states = new HashMap<>();
    private final Map<Place, String> comments = new HashMap<>();
    private final Map<String, List<Column>> frozenColumns = new HashMap<>();

    private record Place(String table, String column) {}

    public ListTables(RunContext context, SelectedList selected, Plan plan, StoredSchema stored, LookupTables lookups) {
        this.context = context;
        this.selected = selected;
        this.plan = plan;
        this.stored = stored;
        this.lookups = lookups;
        this.mapping = plan.mapping();
        this.descriptions = context.describe(selected, plan);
    }

    /** The list's own table comes first. */
    public List<CatalogTable> tables() {
        noteRoles();
        plan.layout().fields().forEach(this::noteField);
        descriptions
                .featureJoins()
                .forEach(join -> targets.putIfAbsent(
                        new Place(join.table(), join.column()), new Target(join.otherTable(), join.otherColumn())));
        List<TableDescription> tables = descriptions.current();
        context.features()
                .forEach(feature -> tables.set(0, feature.describeMain(context, selected, plan, tables.get(0))));
        if (selected.combined()) {
            tables.replaceAll(table -> CombinedComments.whole(selected, mapping, table));
        }
        mapping.columns().stream()
                .filter(column -> column.status() == MappedColumn.Status.RETIRED && column.holdsValues())
                .forEach(column -> noteFrozen(column, tables));
        return tables.stream().map(this::entry).toList();
    }

    private void noteRoles() {
        roles.put(mapping.table(), Role.ITEMS);
        Stream.ofNullable(mapping.features().history()).forEach(table -> roles.put(table, Role.HISTORY));
        Stream.ofNullable(mapping.features().permissions()).forEach(table -> roles.put(table, Role.PERMISSIONS));
        for (LogTable log : plan.layout().versioning().logs()) {
            String table = log.table().name();
            SourceColumn source = plan.layout().fields().get(log.field()).source();
            roles.put(table, Role.LOG);
            owners.put(table, Origin.named(source.name(), "", ""));
            origins.put(
                    new Place(table, LogTable.VALUE),
                    Origins.masked(
                            Origins.of(selected, source, LogTable.VALUE),
                            plan.layout().fields().get(log.field()).maskingOf(0)));
            noteMasked(
                    new Place(table, LogTable.USER_ID), StandardColumns.EDITOR_ID, Origin.named(source.name(), "", ""));
        }
        for (String column : List.of(StandardColumns.AUTHOR_ID, StandardColumns.EDITOR_ID)) {
            mapping.tableAndHistory()
                    .forEach(table -> noteMasked(new Place(table, column), column, Origins.standard(column)));
            if (!plan.layout().masks(column)) {
                targets.put(new Place(mapping.table(), column), USER);
            }
        }
    }

    private void noteMasked(Place place, String standard, Origin origin) {
        if (plan.layout().masks(standard)) {
            origins.put(place, Origins.masked(origin, plan.layout().masks().of(standard)));
        }
    }

    private void noteField(Layout.Field field) {
        SourceColumn source = field.source();
        Table child = field.child();
        if (child != null) {
            roles.put(child.name(), Role.VALUES);
            owners.put(child.name(), Origin.named(source.name(), "", ""));
        }
        List<ColumnPart> parts = ColumnPart.of(field.mapped());
        for (String table : child == null ? mapping.tableAndHistory() : List.of(child.name())) {
            for (int i = 0; i < parts.size(); i++) {
                origins.put(
                        new Place(table, field.columns().get(i).name()),
                        Origins.masked(Origins.of(selected, source, parts.get(i).childName()), field.maskingOf(i)));
                if (field.masksOut(i)) {
                    states.put(new Place(table, field.columns().get(i).name()), State.EMPTY);
                }
            }
            if (field.maskingOf(0).isPresent()) {
                // A pseudonym joins to nothing, and a masked lookup has no ids.
                if (source.type().kind() == ColumnKind.LOOKUP) {
                    Stream.concat(
                                    Stream.of(field.columns().get(0).name()),
                                    Stream.ofNullable(rowIdBeside(field.issueColumn())))
                            .forEach(id -> states.put(new Place(table, id), State.EMPTY));
                }
                continue;
            }
            if (source.type().kind() == ColumnKind.PERSON) {
                targets.put(new Place(table, field.columns().get(0).name()), USER);
            } else if (source.type().kind() == ColumnKind.LOOKUP && source.lookup() != null) {
                noteLookup(table, field, source.lookup());
            }
        }
    }

    /** Item ids repeat in a combined table, so only a row id joins to one. */
    private void noteLookup(String table, Layout.Field field, SourceColumn.LookupTarget lookup) {
        if (!lookup.withText()) {
            states.put(new Place(table, field.columns().get(1).name()), State.EMPTY);
        }
        String rowId = rowIdBeside(field.issueColumn());
        Place joined = new Place(
                table, requireNonNullElse(rowId, field.columns().get(0).name()));
        if (rowId != null) {
            origins.put(joined, Origins.of(selected, field.source(), LOOKUP_ROW_ID));
        }
        lookups.of(selected, lookup.listId())
                .filter(other -> other.combined() == selected.combined())
                .flatMap(other -> Optional.ofNullable(other.table()))
                .ifPresent(other -> targets.put(joined, new Target(other, itemKey())));
    }

    /** What its user has dropped is left out. */
    private void noteFrozen(MappedColumn column, List<TableDescription> tables) {
        String words = Descriptions.frozen(mapping, column);
        List<Column> columns = Layout.columnsOf(column);
        List<ColumnPart> parts = ColumnPart.of(column);
        boolean multiple = column.type().multiple();
        for (String table : multiple ? column.names() : mapping.tableAndHistory()) {
            if (multiple && stored.exists(table)) {
                roles.put(table, Role.VALUES);
                owners.put(table, Origin.named(column.sourceName(), "", ""));
                states.put(new Place(table, ""), State.FROZEN);
                tables.add(new TableDescription(ItemTable.child(table, List.of()), words, Map.of()));
            }
            for (int i = 0; i < columns.size(); i++) {
                if (stored.has(table, columns.get(i).name())) {
                    frozenColumns
                            .computeIfAbsent(table, name -> new ArrayList<>())
                            .add(columns.get(i));
                    freeze(table, columns.get(i).name(), column, parts.get(i).childName(), words);
                }
            }
            String rowId = rowIdBeside(column.names().get(0));
            if (rowId != null) {
                freeze(table, rowId, column, LOOKUP_ROW_ID, words);
            }
        }
    }

    private void freeze(String table, String name, MappedColumn column, String part, String words) {
        Place place = new Place(table, name);
        origins.put(
                place,
                Origins.masked(
                        Origin.named(column.sourceName(), column.title(), part),
                        mapping.withheld()
                                .masks()
                                .of(mapping.columns().indexOf(column))
                                .filter(masking -> masking.own() || !part.endsWith("_id"))));
        states.put(place, State.FROZEN);
        comments.put(place, words);
    }

    private CatalogTable entry(TableDescription described) {
        String name = described.table().name();
        Table table = stored.items()
                .stored(new Table(
                        name,
                        Stream.concat(
                                        described.table().columns().stream(),
                                        frozenColumns.getOrDefault(name, List.of()).stream())
                                .toList(),
                        described.table().keySize()));
        List<CatalogColumn> columns = new ArrayList<>();
        for (Column column : table.columns()) {
            Place place = new Place(name, column.name());
            columns.add(new CatalogColumn(
                    column,
                    columns.size() < table.keySize(),
                    state(place),
                    comments.getOrDefault(place, described.ofColumns().getOrDefault(column.name(), "")),
                    origins.getOrDefault(place, owners.getOrDefault(name, Origins.standard(column.name()))),
                    target(place)));
        }
        return new CatalogTable(
                name, mapping.table(), roles.getOrDefault(name, Role.OTHER), described.ofTable(), columns);
    }

    private State state(Place place) {
        State ofTable = states.getOrDefault(new Place(place.table(), ""), State.LIVE);
        return plan.layout().omits(place.column()) && !origins.containsKey(place)
                ? State.EMPTY
                : states.getOrDefault(place, ofTable);
    }

    private @Nullable Target target(Place place) {
        if (selected.combined() && place.column().equals(CombinedRows.SOURCE_ID.name())) {
            return place.table().equals(mapping.table())
                    ? new Target(CatalogTables.LISTS.name(), place.column())
                    : null;
        }
        if (place.column().equals(itemKey()) && !place.table().equals(mapping.table())) {
            return new Target(mapping.table(), itemKey());
        }
        return place.column().equals(StandardColumns.ITEM_ID) ? null : targets.get(place);
    }

    /** The one column that tells the rows of the list's own table apart. */
    private String itemKey() {
        return selected.combined() ? CombinedRows.ROW_ID.name() : StandardColumns.ITEM_ID;
    }

    /** @param lookup its id column or its child table */
    private @Nullable String rowIdBeside(String lookup) {
        Membership membership = mapping.membership();
        Membership.RowId rowId = membership == null ? null : membership.rowIds().get(lookup);
        return rowId == null ? null : rowId.column();
    }
}
