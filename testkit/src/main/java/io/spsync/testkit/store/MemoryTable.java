package io.spsync.testkit.store;

import io.spsync.core.destination.Column;
import io.spsync.core.destination.DataType;
import io.spsync.core.destination.Row;
import io.spsync.core.destination.Table;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** One table of a {@link MemoryStore}, which guards it. */
final class MemoryTable {
    private final NavigableMap<Row, Row> rows = new TreeMap<>(MemoryTable::compareKeys);
    private Table table;

    MemoryTable(Table table) {
        this.table = table;
    }

    Table table() {
        return table;
    }

    boolean isEmpty() {
        return rows.isEmpty();
    }

    List<Row> rows() {
        return List.copyOf(rows.values());
    }

    List<Row> under(Row prefix) {
        List<Row> found = new ArrayList<>();
        for (Row row : rows.tailMap(prefix, true).values()) {
            if (!row.prefix(prefix.size()).equals(prefix)) {
                break;
            }
            found.add(row);
        }
        return found;
    }

    void put(Row row) {
        Row key = row.prefix(table.keySize());
        for (int i = 0; i < row.size(); i++) {
            Column column = table.columns().get(i);
            Object value = row.get(i);
            if (value == null && column.constraint() != Column.Constraint.NONE) {
                throw new IllegalArgumentException("Null in " + table.name() + "." + column.name());
            }
            if (column.constraint() == Column.Constraint.UNIQUE) {
                for (Map.Entry<Row, Row> other : rows.entrySet()) {
                    if (Objects.equals(value, other.getValue().get(i)) && !key.equals(other.getKey())) {
                        throw new IllegalArgumentException("Duplicate in " + table.name() + "." + column.name());
                    }
                }
            }
        }
        rows.put(key, row);
    }

    void remove(Row key) {
        rows.remove(key);
    }

    /** The table as it would be with the wanted columns added or widened. */
    Table evolved(Table wanted) {
        Map<String, Column> columns = new LinkedHashMap<>();
        table.columns().forEach(column -> columns.put(column.name(), column));
        for (Column column : wanted.columns()) {
            Column stored = columns.get(column.name());
            if (stored == null) {
                columns.put(
                        column.name(),
                        new Column(
                                column.name(),
                                column.type(),
                                Column.Constraint.NONE,
                                column.use(),
                                column.dimensions()));
            } else if (stored.dimensions() != column.dimensions()) {
                throw new IllegalArgumentException("A vector keeps its dimensions: " + column);
            } else if (stored.type() == DataType.SHORT_TEXT && column.type() == DataType.TEXT) {
                columns.put(
                        column.name(), new Column(column.name(), DataType.TEXT, stored.constraint()).as(column.use()));
            }
        }
        return new Table(table.name(), List.copyOf(columns.values()), table.keySize());
    }

    void rename(String name) {
        table = new Table(name, table.columns(), table.keySize());
    }

    void renameColumn(String from, String to) {
        if (!table.columnNames().contains(from) || table.columnNames().contains(to)) {
            throw new IllegalArgumentException("Cannot rename " + from + " to " + to + " among " + table.columnNames());
        }
        List<Column> columns = table.columns().stream()
                .map(column -> column.name().equals(from)
                        ? new Column(to, column.type(), column.constraint(), column.use(), column.dimensions())
                        : column)
                .toList();
        table = new Table(table.name(), columns, table.keySize());
    }

    void reshape(Table shape) {
        Table old = table;
        table = shape;
        rows.replaceAll((key, row) -> convert(row, old, shape));
    }

    static Row convert(Row row, Table from, Table to) {
        return from.equals(to) ? row : unnamed(named(row, from), to);
    }

    static StoredRow named(Row row, Table table) {
        Map<String, @Nullable Object> cells = new LinkedHashMap<>();
        for (int i = 0; i < row.size(); i++) {
            cells.put(table.columns().get(i).name(), row.get(i));
        }
        return new StoredRow(cells);
    }

    static Row unnamed(StoredRow row, Table table) {
        @Nullable Object[] values = new Object[table.columns().size()];
        for (int i = 0; i < values.length; i++) {
            String name = table.columns().get(i).name();
            values[i] = row.columns().contains(name) ? row.get(name) : null;
        }
        return Row.of(values);
    }

    /** A prefix sorts just before the keys under it. */
    private static int compareKeys(Row left, Row right) {
        for (int i = 0; i < Math.min(left.size(), right.size()); i++) {
            int order = left.get(i) instanceof Long a && right.get(i) instanceof Long b
                    ? Long.compare(a, b)
                    : String.valueOf(left.get(i)).compareTo(String.valueOf(right.get(i)));
            if (order != 0) {
                return order;
            }
        }
        return Integer.compare(left.size(), right.size());
    }
}
