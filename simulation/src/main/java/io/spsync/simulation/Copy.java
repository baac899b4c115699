package io.spsync.simulation;

import io.spsync.testkit.store.StoreFixture;
import io.spsync.testkit.store.StoredRow;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The destination at one moment, as its own client shows it. */
final class Copy {
    static final String USERS = "sp_users";
    static final String ISSUES = "sp_sync_issues";
    static final String ID = "sp_item_id";
    static final String SYNCED_AT = "sp_synced_at";

    private static final Pattern NAME = Pattern.compile(
            "(.+?)(?:_v(\\d+))?(|_user_id|_term_id|_id|_value|_url|_description|_json|_lat|_lng|_label)");

    /**
     * Where one fork of a column is kept.
     *
     * @param columns by suffix, or by their own names in a child table
     */
    record Slot(String stem, int version, String table, boolean child, Map<String, String> columns) {
        String label() {
            return child ? table : table + "." + String.join("/", columns.values());
        }
    }

    private final Map<String, List<String>> columns = new TreeMap<>();
    private final Map<String, List<StoredRow>> rows = new HashMap<>();
    private final Map<String, Map<Long, List<StoredRow>>> rowsByItem = new HashMap<>();

    Copy(StoreFixture store) {
        store.batchReads(() -> store.tables().forEach(table -> {
            columns.put(table, store.columns(table));
            rows.put(table, store.rows(table));
        }));
    }

    /** The stem of the list's column that a column of one of its tables is for. */
    static String stem(TrackedList tracked, String table, String column) {
        if (column.equals("sp_author_id") || column.equals("sp_editor_id")) {
            return column.split("_")[1];
        }
        boolean child = !table.equals(tracked.table) && !table.equals(tracked.historyTable());
        return parsed(child ? table.substring(tracked.table.length() + 2) : column)
                .group(1);
    }

    /** An issue names a column, or else a child table. */
    static String stemOfIssue(TrackedList tracked, String table, String column) {
        return stem(tracked, tracked.owns(column) ? column : table, column);
    }

    static boolean isStandard(String column) {
        return column.startsWith("sp_") || column.startsWith("file_") || column.equals("extended_description");
    }

    /** Null where the column was dropped, too. */
    static @Nullable Object cell(StoredRow row, String column) {
        return row.columns().contains(column) ? row.get(column) : null;
    }

    static boolean isLive(StoredRow row) {
        return cell(row, "sp_deleted_at") == null;
    }

    List<String> everyTable() {
        return List.copyOf(columns.keySet());
    }

    /** Without the state and the log of runs. */
    List<String> tables() {
        return columns.keySet().stream()
                .filter(table -> !table.startsWith("sp_") || table.equals(USERS) || table.equals(ISSUES))
                .toList();
    }

    /** A list's table and its child tables. */
    List<String> tables(TrackedList tracked) {
        return columns.keySet().stream().filter(tracked::owns).toList();
    }

    List<String> columns(String table) {
        return columns.getOrDefault(table, List.of());
    }

    List<StoredRow> rows(String table) {
        return rows.getOrDefault(table, List.of());
    }

    List<StoredRow> rows(String table, int id) {
        return rowsByItem
                .computeIfAbsent(table, name -> rows(name).stream().collect(Collectors.groupingBy(row -> row.id(ID))))
                .getOrDefault((long) id, List.of());
    }

    Map<Integer, StoredRow> items(TrackedList tracked) {
        Map<Integer, StoredRow> items = new TreeMap<>();
        rows(tracked.table).forEach(row -> items.put((int) row.id(ID), row));
        return items;
    }

    List<Integer> liveIds(TrackedList tracked) {
        return rows(tracked.table).stream()
                .filter(Copy::isLive)
                .map(row -> (int) row.id(ID))
                .toList();
    }

    /** A log is named after a column of the list's table, and a child table stands in for one. */
    boolean isLog(TrackedList tracked, String table) {
        return !table.equals(tracked.table)
                && (columns(table).contains("added_at")
                        || columns(tracked.table).contains(table.substring(tracked.table.length() + 2)));
    }

    /** The forks that these columns of a list's table or view make up. */
    static List<Slot> slots(String table, List<String> columns) {
        Map<String, Slot> slots = new TreeMap<>();
        for (String column : columns) {
            if (!isStandard(column)) {
                Matcher name = parsed(column);
                slots.computeIfAbsent(name.group(1) + " " + name.group(2), key -> slot(name, table, false))
                        .columns()
                        .put(name.group(3), column);
            }
        }
        return List.copyOf(slots.values());
    }

    List<Slot> slots(TrackedList tracked) {
        List<Slot> slots = new ArrayList<>(slots(tracked.table, columns(tracked.table)));
        for (String table : tables(tracked)) {
            if (!List.of(tracked.table, tracked.historyTable(), tracked.permissionsTable())
                            .contains(table)
                    && !isLog(tracked, table)) {
                Slot slot = slot(parsed(table.substring(tracked.table.length() + 2)), table, true);
                columns(table).stream().skip(2).forEach(column -> slot.columns().put(column, column));
                slots.add(slot);
            }
        }
        return slots;
    }

    /** An item's cells by part, nulls left out: one set for a column, or one for each row of a child table. */
    List<Map<String, Object>> values(Slot slot, int id) {
        List<Map<String, Object>> values = new ArrayList<>();
        for (StoredRow row : rows(slot.table(), id)) {
            Map<String, Object> cells = new TreeMap<>();
            slot.columns()
                    .forEach((part, column) ->
                            Optional.ofNullable(cell(row, column)).ifPresent(value -> cells.put(part, value)));
            if (slot.child()) {
                cells.put("ordinal", row.id("ordinal"));
            }
            if (!cells.isEmpty()) {
                values.add(cells);
            }
        }
        return values;
    }

    private static Slot slot(Matcher name, String table, boolean child) {
        int version = name.group(2) == null ? 1 : Integer.parseInt(name.group(2));
        return new Slot(name.group(1), version, table, child, new TreeMap<>());
    }

    private static Matcher parsed(String name) {
        Matcher matcher = NAME.matcher(name);
        if (!matcher.matches()) {
            throw new AssertionError("Nothing is named " + name);
        }
        return matcher;
    }
}
