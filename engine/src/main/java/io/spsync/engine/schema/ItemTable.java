package io.spsync.engine.schema;

import io.spsync.core.destination.Batch;
import io.spsync.core.destination.Batcher;
import io.spsync.core.destination.Column;
import io.spsync.core.destination.DataType;
import io.spsync.core.destination.Destination;
import io.spsync.core.destination.Row;
import io.spsync.core.destination.StoredTable;
import io.spsync.core.destination.Table;
import io.spsync.core.destination.TableRole;
import io.spsync.core.destination.Write;
import io.spsync.engine.state.Mapping;
import java.time.Instant;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/**
 * How one list's items lie in tables. The main table is keyed by item id. Child tables, the history, logs and
 * permissions are keyed by item id and ordinal. No other class builds these keys or knows their columns' positions.
 *
 * <p>In a combined table it sees only this list's rows, and {@link #stored} gives the real shape of a table or a write.
 */
public final class ItemTable {
    /** Stands for a stored id that no item can have. SharePoint numbers items from 1. */
    public static final int NO_ITEM = 0;

    private static final Column ITEM_ID = Column.required(StandardColumns.ITEM_ID, DataType.INTEGER);
    private static final Column SYNCED_AT = Column.required(StandardColumns.SYNCED_AT, DataType.TIMESTAMP);
    public static final Column ID = ITEM_ID.as(Column.Use.ID);
    static final List<Column> KEY = List.of(ID);
    private static final List<Column> CHILD_KEY =
            List.of(ID, Column.required(StandardColumns.ORDINAL, DataType.INTEGER));
    private static final List<Column> ISSUE_KEY = List.of(
            Column.required("table_name", DataType.SHORT_TEXT),
            ITEM_ID,
            Column.required("column_name", DataType.SHORT_TEXT),
            CHILD_KEY.get(1));

    private final Destination destination;
    private final String name;
    private final @Nullable CombinedRows combined;

    /** The ids in the main table, by whether their rows are marked deleted. */
    public record Ids(RoaringBitmap live, RoaringBitmap deleted) {
        public RoaringBitmap all() {
            return RoaringBitmap.or(live, deleted);
        }
    }

    /**
     * What a row of the issues table is about. For a combined table, its {@code sp_item_id} holds the row id.
     *
     * @param sourceId 0 for a table of one list
     */
    public record IssueKey(String table, int sourceId, int itemId, String column) {}

    public ItemTable(Destination destination, Mapping mapping) {
        this.destination = destination;
        this.name = mapping.table();
        this.combined = mapping.membership() == null ? null : new CombinedRows(mapping, mapping.membership());
    }

    /** A main table with these columns. The key comes first, whether or not they include it. */
    public static Table main(String name, List<Column> values) {
        return keyed(name, KEY, values);
    }

    /** A table with several rows for each item, and these columns after its key. */
    public static Table child(String name, List<Column> values) {
        return keyed(name, CHILD_KEY, values);
    }

    public static int idOf(Row row) {
        return itemId(row.get(0));
    }

    public static long ordinalOf(Row childRow) {
        return childRow.require(1, Long.class);
    }

    /** The id as it is stored, for a message about a row whose {@link #idOf} is {@link #NO_ITEM}. */
    public static @Nullable Object storedIdOf(Row row) {
        return row.get(0);
    }

    public static IssueKey issueKeyOf(Row issue) {
        long id = issue.get(1) instanceof Long stored ? stored : NO_ITEM;
        return new IssueKey(
                Objects.toString(issue.get(0, String.class), ""),
                (int) (id / CombinedRows.IDS_A_SOURCE),
                itemId(id % CombinedRows.IDS_A_SOURCE),
                Objects.toString(issue.get(2, String.class), ""));
    }

    /** A whole row of the issues table, under another column's name. */
    public static Row issueUnder(Row issue, String column) {
        return Row.of(issue.get(0), issue.get(1), column, issue.get(3), issue.get(4), issue.get(5));
    }

    /** A row of a list's table, or of the issues table, with the offset added to its item id. */
    public static Row renumbered(Table table, Row row, int offset) {
        int id = table.indexOf(ITEM_ID.name());
        return Row.generate(row.size(), i -> i == id ? Long.valueOf(row.require(i, Long.class) + offset) : row.get(i));
    }

    /** A row of the table with the key of a stored row, and these values after it. */
    public static Row withKeyOf(Row stored, Table table, @Nullable Object... values) {
        @Nullable Object[] cells = new Object[table.columns().size()];
        for (int i = 0; i < table.keySize(); i++) {
            cells[i] = stored.get(i);
        }
        System.arraycopy(values, 0, cells, table.keySize(), values.length);
        return Row.of(cells);
    }

    /** The cells of a new row, with only the key filled in. A main table has no ordinal, and ignores it. */
    public @Nullable Object[] newCells(Table table, Long id, long ordinal) {
        @Nullable Object[] cells = new Object[table.columns().size()];
        cells[0] = id;
        if (table.keySize() == CHILD_KEY.size()) {
            cells[1] = ordinal;
        }
        return cells;
    }

    /** A row of a main table: the key, then these values. */
    public Row row(int id, @Nullable Object... values) {
        return joined(values, (long) id);
    }

    public Row childRow(int id, long ordinal, @Nullable Object... values) {
        return joined(values, (long) id, ordinal);
    }

    /** A row of the issues table: the key, then any values. */
    public Row issueRow(String table, int id, String column, long ordinal, @Nullable Object... values) {
        return joined(values, table, issueId(id), column, ordinal);
    }

    /** The key prefixes of these items' issues in one of the list's tables. */
    public List<Row> issueKeys(String table, Collection<Integer> ids) {
        return ids.stream().map(id -> Row.of(table, issueId(id))).toList();
    }

    /** The key prefixes of all the list's issues in these of its tables. */
    public List<Row> issueKeys(List<String> tables) {
        if (combined == null) {
            return tables.stream().map(table -> Row.of(table)).toList();
        }
        Set<Row> keys = new LinkedHashSet<>();
        scanIssues(tables, List.of(), issue -> keys.add(issue.prefix(2)));
        return List.copyOf(keys);
    }

    /** Visits the list's issues in these of its tables, with these columns after the key. */
    public void scanIssues(List<String> tables, List<String> columns, Consumer<Row> visitor) {
        for (String table : tables) {
            destination.scan(OwnTables.ISSUES.select(columns), Row.of(table), issue -> {
                if (combined == null || issueKeyOf(issue).sourceId() == combined.sourceId()) {
                    visitor.accept(issue);
                }
            });
        }
    }

    /** These items' rows, in any order. */
    public List<Row> read(Table table, Collection<Integer> ids) {
        if (ids.isEmpty()) {
            return List.of();
        }
        return combined == null ? destination.read(table, keys(ids)) : combined.read(destination, table, keys(ids));
    }

    /** These items' rows in a main table, by item id. */
    public Map<Integer, Row> readMain(Table table, Collection<Integer> ids) {
        return read(table, ids).stream().collect(Collectors.toMap(ItemTable::idOf, row -> row, (first, last) -> last));
    }

    /** These items' rows in a child table, by item id and in the order of their ordinals. */
    public Map<Integer, List<Row>> readChildren(Table child, Collection<Integer> ids) {
        return read(child, ids).stream()
                .sorted(Comparator.comparingLong(ItemTable::ordinalOf))
                .collect(Collectors.groupingBy(ItemTable::idOf));
    }

    /** These items' issues under the main table. */
    public List<Row> readIssues(Collection<Integer> ids) {
        return ids.isEmpty() ? List.of() : destination.read(OwnTables.ISSUES, issueKeys(name, ids));
    }

    /** Visits the list's rows in one of its tables, as {@link Destination#scan} does. */
    public void scan(Table table, Consumer<Row> visitor) {
        if (combined == null) {
            destination.scan(table, visitor);
        } else {
            combined.scan(destination, table, visitor);
        }
    }

    /** Scans one of the list's tables, and hands on each row that the change makes another. */
    public void rewrite(Table table, UnaryOperator<Row> change, Batcher<Row> patches) {
        scan(table, row -> {
            Row changed = change.apply(row);
            if (!changed.equals(row)) {
                patches.accept(changed);
            }
        });
        patches.flush();
    }

    public RoaringBitmap liveIds() {
        return ids().live();
    }

    public Ids ids() {
        return ids(stray -> {});
    }

    /** @param strays receives the key of each row under an id that no item can have */
    public Ids ids(Consumer<Row> strays) {
        Ids ids = new Ids(new RoaringBitmap(), new RoaringBitmap());
        scan(marks(), row -> add(row.prefix(KEY.size()), row.get(KEY.size()) == null ? ids.live : ids.deleted, strays));
        return ids;
    }

    /** The main table's key, and when each item was found deleted. */
    public Table marks() {
        return main(name, List.of(Column.nullable(StandardColumns.DELETED_AT, DataType.TIMESTAMP)));
    }

    /** Empty if the main table or that column has been dropped. */
    public Optional<Long> countLive() {
        return describe(name)
                .filter(table -> table.columns().contains(StandardColumns.DELETED_AT))
                .map(table -> liveIds().getLongCardinality());
    }

    /** The ids that have rows in one of the list's tables. */
    public RoaringBitmap idsIn(Table table, Consumer<Row> strays) {
        RoaringBitmap ids = new RoaringBitmap();
        scan(table.select(List.of()), key -> add(key, ids, strays));
        return ids;
    }

    /** One of the list's tables as it is stored. It counts as empty when it has no row of this list. */
    public Optional<StoredTable> describe(String table) {
        return destination
                .describe(table)
                .map(stored -> combined == null ? stored : combined.describe(destination, keyOf(table), stored));
    }

    /** Replaces all the rows that these items have in the table. */
    public Write replace(Table table, Collection<Integer> ids, List<Row> rows) {
        return Write.replace(table, keys(ids), rows);
    }

    public Write delete(Table table, Collection<Integer> ids) {
        return Write.delete(table, keys(ids));
    }

    public Write markDeleted(List<Integer> ids, Instant now) {
        return Write.patch(
                main(name, List.of(marks().nonKey().get(0), SYNCED_AT)),
                ids.stream().map(id -> row(id, now, now)).toList());
    }

    /** Stamps as synced the items whose rows, in any of the list's tables, are being patched. */
    public Write stamp(List<Row> patched, Instant now) {
        return Write.patch(
                main(name, List.of(SYNCED_AT)),
                patched.stream()
                        .map(ItemTable::idOf)
                        .distinct()
                        .sorted()
                        .map(id -> row(id, now))
                        .toList());
    }

    /** Deletes just these stored rows. */
    public static Write deleteRows(Table table, List<Row> stored) {
        return Write.delete(
                table, stored.stream().map(row -> row.prefix(table.keySize())).toList());
    }

    /** Removes all that the list has in one of its tables. One that no other list shares is dropped. */
    public void clear(String table) {
        if (combined == null) {
            destination.drop(table);
        } else if (describe(table).filter(stored -> !stored.empty()).isPresent()) {
            destination.commit(new Batch(List.of(combined.clear(keyOf(table))), List.of()));
            finish(List.of(keyOf(table)));
        }
    }

    public void finish(List<Table> tables) {
        destination.finish(tables.stream().map(this::stored).toList());
    }

    /** One of the list's tables as the destination has it. */
    public Table stored(Table table) {
        return combined == null ? table : combined.stored(table);
    }

    /** The writes as the destination must get them. Those to the tables of all lists stay as they are. */
    public List<Write> stored(List<Write> writes) {
        return combined == null
                ? writes
                : writes.stream()
                        .map(write -> write.table().role() == TableRole.LIST ? combined.stored(write) : write)
                        .toList();
    }

    private Table keyOf(String table) {
        return table.equals(name) ? main(table, List.of()) : child(table, List.of());
    }

    private Long issueId(int id) {
        return combined == null ? id : CombinedRows.rowId(combined.sourceId(), id);
    }

    private List<Row> keys(Collection<Integer> ids) {
        return ids.stream().map(id -> Row.of((long) id)).toList();
    }

    static Table issues(String name, List<Column> values) {
        return keyed(name, ISSUE_KEY, values);
    }

    private static Table keyed(String name, List<Column> key, List<Column> values) {
        return new Table(
                name,
                Stream.concat(key.stream(), values.stream().filter(column -> !key.contains(column)))
                        .toList(),
                key.size());
    }

    private static Row joined(@Nullable Object[] values, Object... key) {
        @Nullable Object[] cells = Arrays.copyOf(key, key.length + values.length);
        System.arraycopy(values, 0, cells, key.length, values.length);
        return Row.of(cells);
    }

    private static int itemId(@Nullable Object stored) {
        return stored instanceof Long id && id > 0 && id <= Integer.MAX_VALUE ? id.intValue() : NO_ITEM;
    }

    private static void add(Row key, RoaringBitmap ids, Consumer<Row> strays) {
        int id = idOf(key);
        if (id == NO_ITEM) {
            strays.accept(key);
        } else {
            ids.add(id);
        }
    }
}
