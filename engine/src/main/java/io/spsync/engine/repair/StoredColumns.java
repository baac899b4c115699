package io.spsync.engine.repair;

import io.spsync.core.destination.Batcher;
import io.spsync.core.destination.Column;
import io.spsync.core.destination.DataType;
import io.spsync.core.destination.Row;
import io.spsync.core.destination.StateChange;
import io.spsync.core.destination.StoredTable;
import io.spsync.core.destination.Table;
import io.spsync.core.source.ColumnKind;
import io.spsync.engine.naming.Namer;
import io.spsync.engine.schema.ColumnPart;
import io.spsync.engine.schema.Erasable;
import io.spsync.engine.schema.ItemTable;
import io.spsync.engine.schema.Layout;
import io.spsync.engine.schema.StandardColumns;
import io.spsync.engine.state.LargeItems;
import io.spsync.engine.state.MappedColumn;
import io.spsync.engine.state.Mapping;
import io.spsync.engine.sync.ListAttempt;
import io.spsync.engine.sync.StoredList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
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
                        repeated().filter(table -> !table.former()).map(this::tableOf))
                .toList();
    }

    /** The features' tables that have columns of their own. */
    Stream<Erasable.Derived> derived() {
        return featureTables.stream().filter(Erasable.Derived.class::isInstance).map(Erasable.Derived.class::cast);
    }

    /** Blanks these names, and any other part of these columns, in the tables that a fork left behind. */
    void blankFormerTables(Set<String> names, List<MappedColumn> columns) {
        mapping.formerTables().forEach(former -> blankFormer(former, ItemTable::main, names, columns));
        repeated()
                .filter(Erasable.Repeated::former)
                .forEach(former -> blankFormer(former.table(), ItemTable::child, names, columns));
    }

    /** The changes that take out of the list's state everyone whom no row points at. */
    List<StateChange> forgetUnusedPeople() {
        StoredList list =
                new StoredList(attempt.context().copy(), attempt.selected().key());
        return new PersonCells(list, attempt.context().features()).forgetUnused();
    }

    /** Visits the list's rows in bounded memory, unless the table has nothing but its key. */
    void scan(Table table, Consumer<Row> visitor) {
        LargeItems large = attempt.state().largeItems();
        if (table.nonKey().isEmpty()) {
            return;
        }
        if (large.any()) {
            Batcher.forEach(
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

    private Stream<Erasable.Repeated> repeated() {
        return featureTables.stream()
                .filter(Erasable.Repeated.class::isInstance)
                .map(Erasable.Repeated.class::cast);
    }

    private Table tableOf(Erasable.Repeated repeated) {
        return ItemTable.child(
                repeated.table(),
                Stream.concat(repeated.own().stream(), singleColumns())
                        .distinct()
                        .toList());
    }

    /** Every column that the list's table may have. */
    private Stream<Column> singleColumns() {
        return Stream.concat(StandardColumns.all().stream(), Layout.singleColumns(mapping))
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
        Table erased = present(keyed.apply(
                former,
                Stream.concat(names.stream(), columns.stream().flatMap(this::formerParts))
                        .distinct()
                        .sorted()
                        .map(name -> Column.nullable(name, DataType.TEXT))
                        .toList()));
        if (erased.columns().size() > erased.keySize()) {
            blankUnread(erased);
        }
    }

    /** The names that the column may have had under any type, without those that were another column's at the time. */
    private Stream<String> formerParts(MappedColumn column) {
        Namer namer = new Namer(attempt.destination().capabilities().names());
        Set<String> taken = Stream.concat(
                        StandardColumns.all().stream(), Layout.singleColumns(mapping.with(contemporaries(column))))
                .map(Column::name)
                .collect(Collectors.toSet());
        return Arrays.stream(ColumnKind.values())
                .flatMap(kind -> Stream.concat(ColumnPart.of(kind).stream(), Stream.of(ColumnPart.forReports(kind))))
                .map(part -> part.nameIn(column, namer))
                .filter(name -> !taken.contains(name));
    }

    /** A fork frees the names of a column that it leaves behind, so those that follow its successor may have them. */
    private List<MappedColumn> contemporaries(MappedColumn column) {
        List<MappedColumn> all = mapping.columns();
        int end = all.indexOf(column) + 1;
        while (end < all.size() && !(mapping.leftBehind(column) && all.get(end).isVersionOf(column))) {
            end++;
        }
        return all.subList(0, end);
    }
}
