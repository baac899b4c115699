package io.spsync.engine.schema;

import io.spsync.core.destination.Column;
import io.spsync.core.destination.DataType;
import io.spsync.core.destination.Destination;
import io.spsync.core.destination.Malformed;
import io.spsync.core.destination.Row;
import io.spsync.core.destination.StoredTable;
import io.spsync.core.destination.Table;
import io.spsync.core.destination.Write;
import io.spsync.engine.state.Mapping;
import io.spsync.engine.state.Membership;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Shows one list's rows of a combined table as if they were a table of their own. In storage each key starts with
 * {@code sp_source_id}, and each row also has its {@code sp_row_id} and those of the items that it looks up.
 */
public final class CombinedRows {
    public static final Column SOURCE_ID =
            Column.required("sp_source_id", DataType.INTEGER).as(Column.Use.ID);
    public static final Column ROW_ID =
            Column.required("sp_row_id", DataType.INTEGER).as(Column.Use.ID);

    static final List<Column> FIRST_COLUMNS = List.of(SOURCE_ID, ItemTable.ID, ROW_ID);
    static final int KEY_SIZE = 2;

    /** Above any item id, and a power of ten so that a person can read both parts. */
    static final long IDS_A_SOURCE = 10_000_000_000L;

    private final Mapping mapping;
    private final Membership membership;
    private final Long source;

    /** A stored column that follows from the id in another. */
    private record Derived(Column column, int from, int source) {
        @Nullable
        Long of(Row row) {
            Long id = row.get(from, Long.class);
            return id == null || source == 0 ? null : rowId(source, id);
        }
    }

    CombinedRows(Mapping mapping, Membership membership) {
        this.mapping = mapping;
        this.membership = membership;
        this.source = (long) membership.sourceId();
    }

    public static long rowId(int sourceId, long itemId) {
        return sourceId * IDS_A_SOURCE + itemId;
    }

    /** Of a row as it is stored; 0 if its key is malformed. */
    public static int sourceOf(Row stored) {
        return stored.get(0) instanceof Long id ? id.intValue() : 0;
    }

    public static int itemOf(Row stored) {
        return ItemTable.idOf(Row.of(stored.get(1)));
    }

    /** One of a list's tables with the key that it is stored under, and no derived column. */
    public static Table keyed(Table table) {
        return new Table(
                table.name(),
                Stream.concat(Stream.of(SOURCE_ID), table.columns().stream()).toList(),
                table.keySize() + 1);
    }

    static Column rowIdColumn(String name) {
        return Column.nullable(name, DataType.INTEGER).as(Column.Use.ID);
    }

    int sourceId() {
        return membership.sourceId();
    }

    /** The table as it is stored. */
    Table stored(Table table) {
        return new Shape(table, true, true).stored;
    }

    Write stored(Write write) {
        boolean deletes = write.rows().isEmpty();
        Shape shape = new Shape(
                deletes ? write.table().select(List.of()) : write.table(),
                !deletes && write.kind() != Write.Kind.PATCH,
                true);
        return new Write(
                write.kind(),
                shape.stored,
                prefixes(write.prefixes()),
                write.rows().stream().map(shape::widen).toList());
    }

    List<Row> read(Destination destination, Table table, List<Row> prefixes) {
        // A view may show another column's id in a frozen lookup's place, with no row id beside it.
        boolean checked = !table.name().equals(mapping.view());
        Shape shape = new Shape(table, checked && table.columns().size() > table.keySize(), checked);
        return destination.read(shape.stored, prefixes(prefixes)).stream()
                .map(shape::narrow)
                .toList();
    }

    void scan(Destination destination, Table table, Consumer<Row> visitor) {
        Shape shape = new Shape(table, false, false);
        destination.scan(shape.stored, Row.of(source), row -> visitor.accept(shape.narrow(row)));
    }

    /** A column counts as missing while the one that follows from it is, so that both are made and filled again. */
    StoredTable describe(Destination destination, Table key, StoredTable stored) {
        Set<String> columns = new HashSet<>(stored.columns());
        Table ids = new Table(
                key.name(),
                Stream.concat(
                                key.columns().stream(),
                                columns.stream().map(name -> Column.nullable(name, DataType.INTEGER)))
                        .toList(),
                key.keySize());
        new Shape(ids, true, true)
                .derived.stream()
                        .filter(each -> !stored.columns().contains(each.column().name()))
                        .forEach(each ->
                                columns.remove(ids.columns().get(each.from()).name()));
        boolean filled = !stored.empty()
                && (!stored.columns().contains(SOURCE_ID.name()) || destination.hasRows(keyed(key), Row.of(source)));
        return new StoredTable(columns, !filled);
    }

    /** Removes all the list's rows. */
    Write clear(Table key) {
        return Write.delete(keyed(key), List.of(Row.of(source)));
    }

    private List<Row> prefixes(List<Row> prefixes) {
        return prefixes.stream()
                .map(prefix -> {
                    @Nullable Object[] key = new Object[prefix.size() + 1];
                    key[0] = source;
                    for (int i = 0; i < prefix.size(); i++) {
                        key[i + 1] = prefix.get(i);
                    }
                    return Row.of(key);
                })
                .toList();
    }

    /** Where the columns of one of the list's tables lie in the stored one. */
    private final class Shape {
        final Table stored;
        final List<Derived> derived = new ArrayList<>();
        private final int[] positions;
        private final int[] derivedPositions;

        Shape(Table table, boolean withRowId, boolean withLookups) {
            List<Column> columns = new ArrayList<>(List.of(SOURCE_ID));
            positions = new int[table.columns().size()];
            for (int i = 0; i < positions.length; i++) {
                Column column = table.columns().get(i);
                positions[i] = columns.size();
                columns.add(column);
                Membership.RowId lookup = withLookups ? rowIdBeside(table, column) : null;
                if (lookup != null) {
                    derived.add(new Derived(rowIdColumn(lookup.column()), i, lookup.targetSource()));
                } else if (withRowId && i == table.keySize() - 1) {
                    derived.add(new Derived(ROW_ID, 0, membership.sourceId()));
                } else {
                    continue;
                }
                columns.add(derived.get(derived.size() - 1).column());
            }
            stored = new Table(table.name(), columns, table.keySize() + 1);
            derivedPositions = derived.stream()
                    .mapToInt(each -> columns.indexOf(each.column()))
                    .toArray();
        }

        private Membership.@Nullable RowId rowIdBeside(Table table, Column column) {
            Membership.RowId ofChild = membership.rowIds().get(table.name());
            if (ofChild != null) {
                return column.name().equals(ColumnPart.LOOKUP_ID) ? ofChild : null;
            }
            boolean repeatsMain = mapping.tableAndHistory().contains(table.name());
            return repeatsMain ? membership.rowIds().get(column.name()) : null;
        }

        Row widen(Row row) {
            @Nullable Object[] cells = new Object[stored.columns().size()];
            cells[0] = source;
            for (int i = 0; i < positions.length; i++) {
                cells[positions[i]] = row.get(i);
            }
            for (int i = 0; i < derivedPositions.length; i++) {
                cells[derivedPositions[i]] = derived.get(i).of(row);
            }
            return Row.of(cells);
        }

        /** A wrong row id makes the value that it follows from {@link Malformed}, so that the row differs and is rewritten. */
        Row narrow(Row whole) {
            @Nullable Object[] cells = new Object[positions.length];
            for (int i = 0; i < positions.length; i++) {
                cells[i] = whole.get(positions[i]);
            }
            Row row = Row.of(cells);
            for (int i = 0; i < derivedPositions.length; i++) {
                Derived each = derived.get(i);
                Object found = whole.get(derivedPositions[i]);
                if (!Objects.equals(found, each.of(row))) {
                    // A key cell must stay readable, so a wrong sp_row_id marks the first cell after the key.
                    int at = Math.max(each.from(), stored.keySize() - 1);
                    cells[at] = new Malformed(
                            cells[at] + " with " + each.column().name() + " " + found,
                            cells[at] instanceof Malformed malformed ? malformed.meaning() : cells[at]);
                }
            }
            return row;
        }
    }
}
