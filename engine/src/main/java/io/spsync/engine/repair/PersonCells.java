package io.spsync.engine.repair;

import io.spsync.core.destination.Column;
import io.spsync.core.destination.DataType;
import io.spsync.core.destination.StateChange;
import io.spsync.core.destination.Table;
import io.spsync.core.source.ColumnKind;
import io.spsync.core.source.ColumnType;
import io.spsync.engine.ListSettings.Mask;
import io.spsync.engine.naming.Namer;
import io.spsync.engine.people.UnusedPeople;
import io.spsync.engine.schema.ColumnPart;
import io.spsync.engine.schema.Erasable;
import io.spsync.engine.schema.ItemTable;
import io.spsync.engine.schema.Layout;
import io.spsync.engine.schema.StandardColumns;
import io.spsync.engine.state.ListState;
import io.spsync.engine.state.MappedColumn;
import io.spsync.engine.state.Mapping;
import io.spsync.engine.state.Masks;
import io.spsync.engine.sync.ItemFeature;
import io.spsync.engine.sync.StoredList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;

/** Finds the cells of a list that can stand for a person, in deleted rows, frozen columns and features' tables too. */
public record PersonCells(StoredList list, List<ItemFeature> features) {
    /** Whether a column of people has a mask. Only a hash suits one. */
    public static boolean hasPseudonyms(ListState state) {
        Masks masks = state.mapping().withheld().masks();
        return masks.all().keySet().stream()
                .filter(key -> masks.of(key)
                        .filter(masking -> masking.mask() == Mask.HASH)
                        .isPresent())
                .anyMatch(key -> Masks.column(state.mapping(), key)
                        .map(column -> mayHoldPeople(state.mapping(), column))
                        .orElse(key.equals(StandardColumns.AUTHOR_ID) || key.equals(StandardColumns.EDITOR_ID)));
    }

    static boolean mayHoldPeople(Mapping mapping, MappedColumn column) {
        return column.type().kind() == ColumnKind.PERSON || mapping.leftBehind(column);
    }

    /** Each table that has ids of people: its key and those columns. */
    public List<Table> ids() {
        List<Column> own = Stream.concat(
                        Stream.of(StandardColumns.AUTHOR_ID, StandardColumns.EDITOR_ID)
                                .map(name -> Column.nullable(name, DataType.GUID)),
                        columnsOf(ColumnKind.PERSON, false).flatMap(column -> Layout.columnsOf(column).stream()))
                .distinct()
                .toList();
        List<Column> former = Stream.concat(
                        own.stream(), leftBehind(ColumnKind.PERSON).flatMap(List::stream))
                .distinct()
                .toList();
        Stream<Table> derived =
                erasable().filter(Erasable.Derived.class::isInstance).map(table -> ((Erasable.Derived) table).table());
        return Stream.of(repeating(own, false), repeating(former, true), children(ColumnKind.PERSON), derived)
                .flatMap(tables -> tables)
                .map(table -> table.select(table.nonKey().stream()
                        .filter(column -> column.type() == DataType.GUID)
                        .map(Column::name)
                        .filter(name -> list.has(table.select(List.of(name))))
                        .toList()))
                .filter(table -> !table.nonKey().isEmpty())
                .toList();
    }

    /** Each lookup in each table: the key, the target's id and its text. */
    public List<Table> lookups() {
        return Stream.of(
                        columnsOf(ColumnKind.LOOKUP, false)
                                .map(Layout::columnsOf)
                                .flatMap(parts -> Stream.concat(repeating(parts, false), repeating(parts, true))),
                        leftBehind(ColumnKind.LOOKUP).flatMap(parts -> repeating(parts, true)),
                        children(ColumnKind.LOOKUP))
                .flatMap(tables -> tables)
                .distinct()
                .filter(list::has)
                .toList();
    }

    /** Everyone whom a row points at. */
    public Set<UUID> used() {
        Set<UUID> used = new HashSet<>();
        for (Table table : ids()) {
            list.items().scan(table, row -> {
                for (int i = table.keySize(); i < row.size(); i++) {
                    if (row.get(i, Object.class) instanceof UUID id) {
                        used.add(id);
                    }
                }
            });
        }
        return used;
    }

    /** The changes that take out of the list's state everyone whom no row points at. */
    public List<StateChange> forgetUnused() {
        return UnusedPeople.keepOnly(list.copy().store(), list.key(), used());
    }

    /**
     * These columns in the list's own table, and in each that repeats it.
     *
     * @param former whether to take the tables that a fork left behind instead
     */
    private Stream<Table> repeating(List<Column> columns, boolean former) {
        Mapping mapping = list.mapping();
        return Stream.concat(
                (former ? mapping.formerTables().stream() : Stream.of(mapping.table()))
                        .map(table -> ItemTable.main(table, columns)),
                erasable()
                        .filter(table -> table instanceof Erasable.Repeated repeated && repeated.former() == former)
                        .map(table -> ItemTable.child(((Erasable.Repeated) table).table(), columns)));
    }

    private Stream<Table> children(ColumnKind kind) {
        return columnsOf(kind, true).filter(column -> !column.names().isEmpty()).map(Layout::childOf);
    }

    private Stream<MappedColumn> columnsOf(ColumnKind kind, boolean multiple) {
        return list.mapping().columns().stream().filter(column -> column.type().equals(new ColumnType(kind, multiple)));
    }

    private Stream<Erasable> erasable() {
        return features.stream().flatMap(feature -> feature.erasable(list.mapping()).stream());
    }

    /** The parts of each column that a fork left behind, if it was of this kind. Only the former tables can tell. */
    private Stream<List<Column>> leftBehind(ColumnKind kind) {
        Namer namer = new Namer(list.destination().capabilities().names());
        return list.mapping().columns().stream()
                .filter(list.mapping()::leftBehind)
                .map(column -> ColumnPart.of(kind).stream()
                        .map(part -> Column.nullable(part.nameIn(column, namer), part.type())
                                .as(part.use()))
                        .toList());
    }
}
