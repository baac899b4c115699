package io.spsync.simulation;

import static java.util.Objects.requireNonNull;

import io.spsync.sandbox.Column;
import io.spsync.sandbox.Item;
import io.spsync.testkit.store.StoredRow;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What no run may take from one list's copy, however it ends: deleted items' rows, and retired columns' values. */
final class RetentionCheck {
    private final TrackedList tracked;
    private final ScenarioSettings settings;
    private final Copy before;
    private final Map<Integer, Item> items = new HashMap<>();
    private final Map<String, Column> columns = new HashMap<>();
    private final Map<String, TrackedList.Generation> generations;
    private final int restoresBefore;

    /** To be made just before the run. */
    RetentionCheck(TrackedList tracked, ScenarioSettings settings, Copy before) {
        this.tracked = tracked;
        this.settings = settings;
        this.before = before;
        this.generations = Map.copyOf(tracked.generations);
        this.restoresBefore = tracked.restored.size();
        tracked.list.items().forEach(item -> items.put(item.id(), item));
        tracked.list.columns().forEach(column -> columns.put(TrackedList.stem(column.name()), column));
    }

    /** @param leftOut whether the list was out of the config for the whole run */
    List<String> lostIn(Copy after, boolean leftOut) {
        if (leftOut) {
            // Its permissions are still withdrawn as they age.
            return after.tables(tracked).stream()
                    .filter(table -> !table.equals(tracked.permissionsTable()))
                    .filter(table -> !lostOnlyExcluded(table, after))
                    .map(table -> table + " changed while it was out of the config")
                    .toList();
        }
        List<String> lost = new ArrayList<>();
        Map<Integer, StoredRow> rows = after.items(tracked);
        List<Copy.Slot> slots = before.slots(tracked);
        List<String> versionTables = before.tables(tracked).stream()
                .filter(table -> table.equals(tracked.historyTable()) || before.isLog(tracked, table))
                .toList();
        before.items(tracked).forEach((id, old) -> {
            StoredRow row = rows.get(id);
            boolean dead = !items.containsKey(id)
                    && !tracked.restored
                            .subList(restoresBefore, tracked.restored.size())
                            .contains(id);
            if (settings.hardDeletes() && (dead || !isUntouched(id) || !Copy.isLive(old))) {
                return;
            }
            if (row == null) {
                lost.add("row " + id + " of " + tracked.table + " vanished");
                return;
            }
            if (isUntouched(id) && Copy.isLive(old) && !Copy.isLive(row)) {
                lost.add("live item " + id + " of " + tracked.table + " was marked deleted");
            }
            if (dead && !Copy.isLive(old)) {
                old.columns().stream()
                        .filter(column -> Copy.isStandard(column) && !column.equals(Copy.SYNCED_AT))
                        .filter(column -> !isKept(column, old.get(column), row.get(column)))
                        .forEach(column -> lost.add(tracked.table + "." + column + " of deleted " + id + " changed"));
            }
            versionTables.stream()
                    .filter(table -> dead && !keepsVersions(table, id, after))
                    .forEach(table -> lost.add("the history of deleted " + id + " changed in " + table));
            for (Copy.Slot slot : slots) {
                List<Map<String, Object>> was = before.values(slot, id);
                List<Map<String, Object>> is = after.values(slot, id);
                if (was.equals(is) || tracked.erasing.contains(slot.stem())) {
                    continue;
                }
                // Until a run learns of the delete, it keeps the row's lookup texts fresh.
                boolean onlyTexts = withoutTexts(was).equals(withoutTexts(is));
                boolean refreshable = Copy.isLive(old) && onlyTexts;
                if (onlyTexts && tracked.erasingTexts.contains(slot.stem())) {
                    continue;
                }
                if ((dead && !refreshable) || isRetired(slot, slots) || (is.isEmpty() && heldAValue(slot, id))) {
                    lost.add(slot.label() + " of " + id + " went from " + was + " to " + is);
                }
            }
        });
        return lost;
    }

    /** Erasing is all that a run may do to the table of a list that it does not read. */
    private boolean lostOnlyExcluded(String table, Copy after) {
        List<StoredRow> was = before.rows(table);
        List<StoredRow> is = after.rows(table);
        boolean child = !table.equals(tracked.table) && !table.equals(tracked.historyTable());
        if (child && is.size() < was.size()) {
            return tracked.erasing.contains(Copy.stem(tracked, table, "")) && was.containsAll(is);
        }
        return was.size() == is.size()
                && IntStream.range(0, was.size())
                        .allMatch(i -> was.get(i).columns().stream()
                                .allMatch(column -> isKeptOrErased(
                                        table,
                                        column,
                                        was.get(i).get(column),
                                        is.get(i).get(column))));
    }

    private boolean isKeptOrErased(String table, String column, @Nullable Object was, @Nullable Object is) {
        if (Objects.equals(was, is)) {
            return true;
        }
        if (column.equals(Copy.SYNCED_AT)) {
            return !tracked.erasing.isEmpty() || !tracked.erasingTexts.isEmpty();
        }
        boolean editor = column.equals("user_id") && before.isLog(tracked, table);
        return is == null
                && mayErase(
                        editor ? TrackedList.stem(TrackedColumn.EDITOR) : Copy.stem(tracked, table, column), column);
    }

    private boolean mayErase(String stem, String column) {
        return tracked.erasing.contains(stem) || (column.endsWith("_value") && tracked.erasingTexts.contains(stem));
    }

    private boolean keepsVersions(String table, int id, Copy after) {
        List<StoredRow> was = before.rows(table, id);
        List<StoredRow> is = after.rows(table, id);
        return (!table.equals(tracked.historyTable()) && tracked.erasing.contains(Copy.stem(tracked, table, "")))
                || (was.size() == is.size()
                        && IntStream.range(0, was.size())
                                .allMatch(i -> was.get(i).columns().stream()
                                        .allMatch(column -> isKept(
                                                column,
                                                was.get(i).get(column),
                                                is.get(i).get(column)))));
    }

    /** For a column of the list's table, its history or a log. A version may get its end, and an address follow its site. */
    private boolean isKept(String column, @Nullable Object was, @Nullable Object is) {
        if (Objects.equals(was, is) || (was == null && column.equals("sp_valid_to"))) {
            return true;
        }
        String stem = column.equals("user_id")
                ? TrackedList.stem(TrackedColumn.EDITOR)
                : Copy.stem(tracked, tracked.table, column);
        return is == null
                ? mayErase(stem, column)
                : column.startsWith("file_") && withinSite(was).equals(withinSite(is));
    }

    private static String withinSite(@Nullable Object address) {
        return String.valueOf(address).replaceFirst("/sites/\\w+", "");
    }

    private boolean isUntouched(int id) {
        return items.containsKey(id)
                && !tracked.restored
                        .subList(restoresBefore, tracked.restored.size())
                        .contains(id)
                && tracked.list
                        .find(id)
                        .map(Item::eTag)
                        .equals(Optional.of(items.get(id).eTag()));
    }

    /** Whether its column was removed, retyped or made anew before the run began. */
    private boolean isRetired(Copy.Slot slot, List<Copy.Slot> slots) {
        String stem = slot.stem();
        TrackedList.Sighting seen = tracked.sightings.get(stem);
        TrackedList.Generation atStart = generations.get(stem);
        return slots.stream().anyMatch(other -> other.stem().equals(stem) && other.version() > slot.version())
                || (tracked.generation(stem).equals(atStart)
                        && (!columns.containsKey(stem)
                                || (seen != null
                                        && seen.version() == slot.version()
                                        && !tracked.mayReuseFork(stem)
                                        && !seen.generation().sharesStorageWith(tracked.generation(stem)))));
    }

    /** Whether the item had a value until its column was removed in the middle of the run. */
    private boolean heldAValue(Copy.Slot slot, int id) {
        Column column = columns.get(slot.stem());
        return column != null
                && isUntouched(id)
                && column.spec().formula() == null
                && tracked.list.columns().stream().noneMatch(now -> now.id().equals(column.id()))
                && tracked.generation(slot.stem()).equals(generations.get(slot.stem()))
                && !new Expected(tracked.list, column, requireNonNull(items.get(id)), null, false).values.isEmpty();
    }

    private static List<Map<String, Object>> withoutTexts(List<Map<String, Object>> values) {
        return values.stream()
                .map(cells -> cells.entrySet().stream()
                        .filter(cell -> !cell.getKey().endsWith("_value"))
                        .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue)))
                .toList();
    }
}
