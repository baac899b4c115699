package io.spsync.engine.repair;

import io.spsync.core.destination.Column;
import io.spsync.core.destination.DataType;
import io.spsync.core.destination.Row;
import io.spsync.core.destination.StateChange;
import io.spsync.core.destination.StoredTable;
import io.spsync.core.destination.Table;
import io.spsync.core.source.ColumnKind;
import io.spsync.core.source.ColumnType;
import io.spsync.engine.people.UnusedPeople;
import io.spsync.engine.rows.Batcher;
import io.spsync.engine.schema.ColumnPart;
import io.spsync.engine.schema.Erasable;
import io.spsync.engine.schema.ItemTable;
import io.spsync.engine.schema.Layout;
import io.spsync.engine.schema.StandardColumns;
import io.spsync.engine.state.IdChunks;
import io.spsync.engine.state.LargeItems;
import io.spsync.engine.state.MappedColumn;
import io.spsync.engine.state.Mapping;
import io.spsync.engine.sync.ListAttempt;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Every place where a list's values are stored, going by its mapping alone, so that they can be erased or masked. */
final class StoredColumns {
    private final ListAttempt attempt;
    private final Mapping mapping;
    private final List<Erasable> featureTables;

    StoredColumns(ListAttempt attempt) {
        this.attempt = attempt;
        this.mapping = attempt.state().mapping();
        this.featureTables = attempt.context().features().stream()
                .flatMap(feature -> feature.erasable(mapping).stream())
                .toList();
    }

    /** The list's own table and those that repeat it, with every column that they may have. */
    List<Table> repeating() {
        return Stream.concat(
                        Stream.of(
                                ItemTable.main(mapping.table(), singleColumns().toList())),
                        featureTables.stream()
                                .filter(table -> table instanceof Erasable.Repeated repeated && !repeated.former())
                                .map(this::tableOf))
                .toList();
    }

    /** The features' tables that have columns of their own. */
    Stream<Erasable.Derived> derived() {
        return featureTables.stream().filter(Erasable.Derived.class::isInstance).map(Erasable.Derived.class::cast);
    }

    /** Blanks these names, and any other part of these columns, in the tables that a fork left behind. */
    void blankFormerTables(Set<String> names, List<MappedColumn> columns) {
        mapping.formerTables().forEach(former -> blankFormer(former, ItemTable::main, names, columns));
        for (Erasable table : featureTables) {
            if (table instanceof Erasable.Repeated repeated && repeated.former()) {
                blankFormer(repeated.table(), ItemTable::child, names, columns);
            }
        }
    }

    /** The changes that take out of the list's state everyone whom no row points at. */
    List<StateChange> forgetUnusedPeople() {
        return UnusedPeople.keepOnly(
                attempt.context().store(), attempt.selected().key(), peopleInRows());
    }

    /** Visits the list's rows in bounded memory, unless the table has nothing but its key. */
    void scan(Table table, Consumer<Row> visitor) {
        LargeItems large = attempt.state().largeItems();
        if (table.columns().size() == table.keySize()) {
            return;
        }
        if (large.any()) {
            IdChunks.forEach(
                    attempt.items().idsIn(table, stray -> {}),
                    attempt.batchSize(),
                    ids -> large.split(ids, Integer::intValue)
                            .forEach(some -> attempt.items().read(table, some).forEach(visitor)));
        } else {
            attempt.items().scan(table, visitor);
        }
    }

    Table present(Table table, Predicate<Column> wanted) {
        return present(only(table, wanted));
    }

    /** The key, and those of the other columns that the stored table has. */
    Table present(Table table) {
        Set<String> stored =
                attempt.items().describe(table.name()).map(StoredTable::columns).orElse(Set.of());
        return only(table, column -> stored.contains(column.name()));
    }

    void blankUnread(Table erased) {
        Batcher<Row> patches = attempt.patching(erased);
        attempt.items().scan(erased.select(List.of()), key -> patches.accept(ItemTable.withKeyOf(key, erased)));
        patches.flush();
    }

    /** Everyone whom a row of the list still points at, deleted rows and frozen columns too. */
    private Set<UUID> peopleInRows() {
        Set<UUID> ids = new HashSet<>();
        Stream.of(
                        Stream.concat(Stream.of(mapping.table()), mapping.formerTables().stream())
                                .map(table ->
                                        ItemTable.main(table, singleColumns().toList())),
                        featureTables.stream().map(this::tableOf),
                        mapping.columns().stream()
                                .filter(column -> column.type().equals(new ColumnType(ColumnKind.PERSON, true)))
                                .map(column -> ItemTable.child(column.names().get(0), Layout.columnsOf(column))))
                .flatMap(tables -> tables)
                .map(table -> present(only(table, column -> column.type() == DataType.GUID)))
                .filter(table -> table.columns().size() > table.keySize())
                .forEach(table -> attempt.items().scan(table, row -> {
                    for (int i = table.keySize(); i < row.size(); i++) {
                        if (row.get(i) instanceof UUID id) {
                            ids.add(id);
                        }
                    }
                }));
        return ids;
    }

    private Table tableOf(Erasable erasable) {
        return erasable instanceof Erasable.Repeated repeated
                ? ItemTable.child(
                        repeated.table(),
                        Stream.concat(repeated.own().stream(), singleColumns())
                                .distinct()
                                .toList())
                : ((Erasable.Derived) erasable).table();
    }

    /** Every column that the list's table may have. */
    private Stream<Column> singleColumns() {
        return Stream.concat(
                        StandardColumns.all().stream(),
                        mapping.columns().stream()
                                .filter(column -> !column.type().multiple())
                                .flatMap(column -> Layout.columnsOf(column).stream()))
                .distinct();
    }

    private static Table only(Table table, Predicate<Column> kept) {
        return table.select(table.columns().stream()
                .skip(table.keySize())
                .filter(kept)
                .map(Column::name)
                .toList());
    }

    /**
     * Its columns may have had other types, so it is not read for their values. They may have had other parts too,
     * whose names the mapping no longer has.
     */
    private void blankFormer(
            String former,
            BiFunction<String, List<Column>, Table> keyed,
            Set<String> names,
            List<MappedColumn> columns) {
        Set<String> known = singleColumns().map(Column::name).collect(Collectors.toSet());
        Set<String> formerParts = columns.stream()
                .flatMap(column -> Arrays.stream(ColumnKind.values())
                        .flatMap(kind ->
                                Stream.concat(ColumnPart.of(kind).stream(), Stream.of(ColumnPart.forReports(kind))))
                        .map(part -> column.stem() + part.suffix()))
                .filter(name -> !known.contains(name))
                .collect(Collectors.toSet());
        Table erased = present(keyed.apply(
                former,
                Stream.concat(names.stream(), formerParts.stream())
                        .distinct()
                        .sorted()
                        .map(name -> Column.nullable(name, DataType.TEXT))
                        .toList()));
        if (erased.columns().size() > erased.keySize()) {
            blankUnread(erased);
        }
    }
}
