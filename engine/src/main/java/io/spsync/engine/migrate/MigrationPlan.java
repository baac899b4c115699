package io.spsync.engine.migrate;

import io.spsync.core.SyncException;
import io.spsync.core.destination.Capabilities;
import io.spsync.core.destination.Column;
import io.spsync.core.destination.ColumnRole;
import io.spsync.core.destination.Destination;
import io.spsync.core.destination.Row;
import io.spsync.core.destination.Table;
import io.spsync.engine.MigrationReport;
import io.spsync.engine.naming.Uuids;
import io.spsync.engine.schema.CatalogTables;
import io.spsync.engine.schema.ItemTable;
import io.spsync.engine.schema.OwnTables;
import io.spsync.engine.schema.PermissionColumns;
import io.spsync.engine.state.Claim;
import io.spsync.engine.state.ListState;
import io.spsync.engine.state.Mapping;
import io.spsync.engine.state.SharedSchema;
import io.spsync.engine.state.StateFormat;
import io.spsync.engine.state.StateStore;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.roaringbitmap.RoaringBitmap;

/** What the source holds now, and what each table becomes in the target. It writes nothing. */
final class MigrationPlan {
    /** Those that change in every run come last, so that they are the freshest when they are compared. */
    private static final List<Table> SHARED = List.of(
            OwnTables.USERS,
            OwnTables.ISSUES,
            OwnTables.EVENTS,
            OwnTables.RUNS,
            CatalogTables.COLUMNS,
            CatalogTables.SITES,
            CatalogTables.LISTS);

    final SourceState state;
    final List<ListState> lists;
    final TargetNames renames;
    final List<TableMove> moves = new ArrayList<>();
    final List<MigrationReport.Loss> losses = new ArrayList<>();
    final Set<String> notes = new LinkedHashSet<>();

    /** The lists' tables whose vectors the target cannot hold. */
    final Set<String> withoutVectors = new HashSet<>();

    private final Destination source;
    private final Capabilities target;

    MigrationPlan(Destination source, String replication, Capabilities target) {
        this.source = source;
        this.target = target;
        this.state = new SourceState(source, replication);
        this.lists = state.lists();
        Set<String> unowned = state.claims().stream()
                .filter(claim -> claim.owner().isEmpty())
                .map(Claim::name)
                .collect(Collectors.toCollection(TreeSet::new));
        List<Table> shared =
                SHARED.stream().filter(table -> unowned.contains(table.name())).toList();
        shared.forEach(table -> unowned.remove(table.name()));
        StoredTables stored = new StoredTables(source, replication, lists, shared);
        Stream<Mapping> combined = new StateStore(source)
                .all(SharedSchema.prefixOfAll(replication), StateFormat.SHARED).stream()
                        .map(schema -> schema.value().names());
        this.renames = new TargetNames(
                target.names(),
                Stream.concat(lists.stream().map(ListState::mapping), combined).toList(),
                stored.tables().values());

        Map<String, List<ListState>> owners = new HashMap<>();
        for (ListState list : lists) {
            list.mapping()
                    .tables()
                    .forEach(table -> owners.computeIfAbsent(table, unused -> new ArrayList<>())
                            .add(list));
        }
        ForeignRows foreign = new ForeignRows(source, state);
        stored.tables().forEach((name, table) -> moves.add(move(table, owners.getOrDefault(name, List.of()), foreign)));

        Stream.concat(
                        stored.unknownTables().stream(),
                        unowned.stream().filter(name -> source.describe(name).isPresent()))
                .forEach(name -> losses.add(new MigrationReport.Loss(
                        name, null, 0, "the state does not have its columns' types, so it is not moved")));
        stored.unknownColumns()
                .forEach((table, columns) -> notes.add("SPSync did not make " + String.join(", ", columns) + " in "
                        + table + ", and does not move what it did not make."));
        state.foreignClaims().stream()
                .map(Claim::replication)
                .sorted()
                .forEach(other ->
                        notes.add("The source also holds the replication '" + other + "', of which nothing is moved."));
    }

    /** By its name in the target, a digest of each table's columns. */
    Map<String, String> shapes() {
        Map<String, String> shapes = new TreeMap<>();
        moves.forEach(move -> shapes.put(
                move.target().name(), Uuids.of(move.target().toString()).toString()));
        return shapes;
    }

    /** The names that the target's views would have. */
    List<String> views() {
        return target.reporting() == Capabilities.Reporting.NONE
                ? List.of()
                : lists.stream()
                        .map(list -> renames.of(list.mapping().view()))
                        .distinct()
                        .toList();
    }

    /** Fails unless the target could hold every table. */
    void checkFits(Destination destination) {
        if (!target.upkeep().combinesLists() && moves.stream().anyMatch(TableMove::combined)) {
            throw SyncException.config(
                    "The copy has combined tables, but the target's kind cannot hold the lists of many sites in one table.",
                    "Choose an SQL or lake destination.");
        }
        for (TableMove move : moves) {
            int width = move.target().columns().size();
            if (width > target.names().maxColumns()) {
                throw SyncException.refused(
                        "The table " + move.source().name() + " needs " + width + " columns, and the target allows "
                                + target.names().maxColumns() + ".",
                        "Choose a kind that takes more.");
            }
            destination.checkFits(move.target());
        }
    }

    private TableMove move(Table stored, List<ListState> owners, ForeignRows foreign) {
        boolean dropsVectors = stored.columns().stream()
                .anyMatch(column -> column.dimensions() > target.search().maxDimensions());
        if (dropsVectors) {
            withoutVectors.add(stored.name());
            notes.add("The target cannot hold the embeddings of " + stored.name() + ", so they are not moved.");
        }
        List<Column> read = stored.columns().stream()
                .filter(column ->
                        column.use() != Column.Use.STRINGS || target.search().strings())
                .filter(column ->
                        !dropsVectors || (column.dimensions() == 0 && column.role() != ColumnRole.EMBEDDING_HASH))
                .toList();
        List<Column> made = new ArrayList<>(read.stream().map(renames::of).toList());
        if (gainsGroups()
                && !owners.isEmpty()
                && owners.stream().noneMatch(list -> takesNoGroups(list, stored.name()))) {
            made.add(PermissionColumns.GROUPS);
        }
        Table table = new Table(stored.name(), read, stored.keySize());
        return new TableMove(
                table,
                new Table(renames.of(stored.name()), made, stored.keySize()),
                owners,
                foreign.in(table).negate(),
                target.upkeep().removesDeleted() && !owners.isEmpty() ? deletedIn(owners.get(0)) : row -> false);
    }

    /** Whether the target's tables have {@code permitted_groups}, and the source's do not. */
    boolean gainsGroups() {
        return target.search().strings() && !source.capabilities().search().strings();
    }

    private static boolean takesNoGroups(ListState list, String table) {
        return table.equals(list.mapping().features().permissions());
    }

    private Predicate<Row> deletedIn(ListState list) {
        RoaringBitmap deleted = new ItemTable(source, list.mapping()).ids().deleted();
        return row -> deleted.contains(ItemTable.idOf(row));
    }
}
