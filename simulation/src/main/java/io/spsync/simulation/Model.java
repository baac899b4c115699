package io.spsync.simulation;

import static java.util.Objects.requireNonNull;

import io.spsync.sandbox.Column;
import io.spsync.sandbox.ColumnType;
import io.spsync.sandbox.Item;
import io.spsync.sandbox.ItemKind;
import io.spsync.sandbox.SpList;
import io.spsync.sandbox.Switch;
import io.spsync.sandbox.Tenant;
import io.spsync.testkit.store.StoreFixture;
import io.spsync.testkit.store.StoredRow;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Compares one list's copy with the tenant, after a run that nothing disturbed. */
final class Model {
    private static final Set<ColumnType> UNDECLARED = EnumSet.of(
            ColumnType.HYPERLINK,
            ColumnType.PICTURE,
            ColumnType.IMAGE,
            ColumnType.LOCATION,
            ColumnType.TERM,
            ColumnType.MULTI_TERM);

    private final Tenant tenant;
    private final TrackedList tracked;
    private final SpList list;
    private final ScenarioSettings settings;
    private final Copy copy;
    private final PeopleModel people;
    private final List<Copy.Slot> slots;
    private final Secrets secrets;
    private final Map<String, Copy.Slot> current = new HashMap<>();
    private final List<String> wrong = new ArrayList<>();

    private Model(World world, TrackedList tracked, ScenarioSettings settings, Copy copy) {
        this.tenant = world.tenant;
        this.secrets = world.secrets;
        this.tracked = tracked;
        this.list = tracked.list;
        this.settings = settings;
        this.copy = copy;
        this.people = new PeopleModel(world, copy);
        this.slots = copy.slots(tracked);
    }

    static List<String> differences(
            World world, TrackedList tracked, ScenarioSettings settings, Copy copy, StoreFixture store) {
        Model model = new Model(world, tracked, settings, copy);
        model.compare();
        if (!model.wrong.isEmpty()) {
            return model.wrong;
        }
        model.wrong.addAll(PermissionModel.differences(tracked, settings, copy, model.people));
        model.wrong.addAll(new HistoryModel(world, tracked, settings, copy, model.current).differences());
        if (world.has(Theme.VIEWS)) {
            model.wrong.addAll(new ViewModel(world, tracked, copy, model.current).differences(store));
        }
        return model.wrong;
    }

    private void compare() {
        List<Integer> ids = list.items().stream().map(Item::id).toList();
        Map<Integer, StoredRow> rows = copy.items(tracked);
        same("the live ids of " + tracked.table, copy.liveIds(tracked), ids);
        same("whether " + tracked.table + " exists", copy.tables().contains(tracked.table), true);
        if (!wrong.isEmpty()) {
            return;
        }
        if (settings.hardDeletes()) {
            same("all ids of " + tracked.table, List.copyOf(rows.keySet()), ids);
        }
        list.items().forEach(item -> standardColumns(item, requireNonNull(rows.get(item.id()))));
        list.columns().stream()
                .filter(column -> !secrets.leavesOut(tracked, column.name()))
                .forEach(this::column);
        tracked.sightings.keySet().stream()
                .filter(stem -> secrets.leavesOut(tracked, stem))
                .forEach(tracked.erased::add);
        slots.stream()
                .filter(slot -> !tracked.generations.containsKey(slot.stem()))
                .forEach(slot -> wrong.add(slot.label() + " stands for no column"));
        rows.values().forEach(this::addresses);
        if (!secrets.isEmpty()) {
            copy.tables(tracked).stream()
                    .filter(table -> !table.equals(tracked.permissionsTable()))
                    .forEach(this::erased);
        }
        references(rows.keySet(), ids);
    }

    /** Also in deleted rows, in retired forks, and in a history that is no longer kept. */
    private void erased(String table) {
        for (String column : copy.columns(table)
                .subList(
                        table.equals(tracked.table) ? 1 : 2, copy.columns(table).size())) {
            String stem = Copy.stem(tracked, table, column);
            boolean secret = secrets.excludes(tracked, stem)
                    || (column.equals("user_id")
                            && copy.isLog(tracked, table)
                            && secrets.excludes(tracked, TrackedColumn.EDITOR))
                    || (isCurrent(stem, table, column)
                            && (secrets.leavesOut(tracked, stem)
                                    || (column.endsWith("_value") && secrets.hidesText(tracked, stem))));
            if (secret) {
                copy.rows(table).stream()
                        .filter(row -> row.get(column) != null)
                        .forEach(row -> wrong.add("the excluded " + table + "." + column + " of " + row.id(Copy.ID)
                                + " is still " + row.get(column)));
            }
        }
        copy.rows(Copy.ISSUES).stream()
                .filter(issue -> table.equals(issue.get("table_name")))
                .filter(issue -> secrets.excludes(
                        tracked, Copy.stemOfIssue(tracked, table, String.valueOf(issue.get("column_name")))))
                .forEach(issue -> wrong.add("an excluded column keeps its issue: " + issue));
    }

    /** Whether it is known to hold the column as it is defined now. An older fork may have had other sources. */
    private boolean isCurrent(String stem, String table, String column) {
        TrackedList.Sighting seen = tracked.sightings.get(stem);
        return seen != null
                && seen.generation().equals(tracked.generation(stem))
                && slots.stream()
                        .filter(slot -> slot.stem().equals(stem) && slot.version() == seen.version())
                        .anyMatch(slot -> slot.child()
                                ? slot.table().equals(table)
                                : slot.columns().containsValue(column));
    }

    /** A deleted row's addresses follow a moved site too. */
    private void addresses(StoredRow row) {
        for (Map.Entry<String, String> start : Map.of(
                        "file_url",
                        list.site().url(),
                        "file_folder_path",
                        list.site().path())
                .entrySet()) {
            if (Copy.cell(row, start.getKey()) instanceof String address
                    && !address.startsWith(start.getValue() + "/")) {
                wrong.add(tracked.table + "." + start.getKey() + " of " + row.id(Copy.ID) + " is the old address "
                        + address);
            }
        }
    }

    private void standardColumns(Item item, StoredRow row) {
        StoredRow wanted = StoredRow.of("sp_list_id", list.id())
                .with("sp_site_id", list.site().collectionId())
                .with("sp_etag", item.eTag())
                .with("sp_created", item.created().at())
                .with("sp_modified", item.modified().at())
                .with(
                        "sp_author_id",
                        secrets.excludes(tracked, TrackedColumn.AUTHOR)
                                ? null
                                : item.created().by())
                .with(
                        "sp_editor_id",
                        secrets.excludes(tracked, TrackedColumn.EDITOR)
                                ? null
                                : item.modified().by())
                .with("sp_content_type", item.kind().contentTypeName())
                .with("sp_deleted_at", null);
        if (list.isLibrary()) {
            boolean file = item.kind() == ItemKind.FILE;
            boolean hashed = tenant.setting(Switch.Drive.class) == Switch.Drive.ALLOWED
                    || tenant.setting(Switch.DriveItem.class) == Switch.DriveItem.ALLOWED;
            wanted = wanted.with("file_name", file ? item.entry().name() : null)
                    .with("file_url", file ? list.files().webUrl(item) : null)
                    .with("file_size", file ? Long.valueOf(item.entry().size()) : null)
                    .with("file_hash", hashed ? item.entry().hash() : null)
                    .with("file_folder_path", list.files().folderPath(item));
        }
        for (String column : wanted.columns()) {
            if (!matches(row.get(column), wanted.get(column))) {
                wrong.add(tracked.table + "." + column + " of " + item.id() + " is " + people.shown(row.get(column))
                        + ", not " + wanted.get(column));
            }
        }
        if (row.get("sp_synced_at") == null) {
            wrong.add(tracked.table + ".sp_synced_at of " + item.id() + " is null");
        }
    }

    private void column(Column column) {
        String stem = TrackedList.stem(column.name());
        TrackedList.Generation generation = tracked.generation(stem);
        TrackedList.Sighting last = tracked.sightings.get(stem);
        Optional<Copy.Slot> newest = slots.stream()
                .filter(slot -> slot.stem().equals(stem))
                .max(Comparator.comparingInt(Copy.Slot::version));
        boolean seenBefore = last != null && last.generation().equals(generation);
        if (!seenBefore && mayLackAType(column) && (newest.isEmpty() || generation.number() > 1)) {
            return;
        }
        if (newest.isEmpty()) {
            wrong.add(tracked.table + " has nothing for " + column.name());
            return;
        }
        Copy.Slot slot = newest.get();
        // A generation that came and went between two runs takes no number.
        int least = last == null
                ? 1
                : last.version()
                        + (last.generation().sharesStorageWith(generation) || tracked.mayReuseFork(stem) ? 0 : 1);
        int most = last == null
                ? generation.number()
                : last.version() + generation.number() - last.generation().number();
        if (slot.version() < least || slot.version() > most) {
            wrong.add(slot.label() + " should be fork " + least + " to " + most);
        }
        current.put(stem, slot);
        tracked.sightings.put(stem, new TrackedList.Sighting(generation, slot.version()));
        tracked.erased.remove(stem);
        same(
                "the parts of " + slot.label(),
                slot.columns().keySet(),
                Set.copyOf(generation.shape().parts()));
        Set<String> issues = new TreeSet<>();
        for (Item item : list.items()) {
            Item source = column.type() == ColumnType.APPEND_ONLY_TEXT ? newestWithEntry(column, item) : item;
            Expected expected = new Expected(list, column, source, settings.zone(), !secrets.hidesText(tracked, stem));
            // What is wrong with an earlier entry is an issue of the log.
            if (source.equals(item)) {
                expected.flawed.forEach(ordinal -> issues.add(item.id() + "/" + ordinal));
            }
            List<Map<String, Object>> found = copy.values(slot, item.id());
            if (!allMatch(found, expected.values)) {
                wrong.add(slot.label() + " of " + item.id() + " is " + found + ", not " + expected.values);
            }
        }
        same("the issues of " + slot.label(), issues(slot), issues);
    }

    private Item newestWithEntry(Column column, Item item) {
        return list.versions().of(item).stream()
                .filter(version -> column.valueOf(version).isPresent())
                .reduce((older, newer) -> newer)
                .orElse(item);
    }

    /** Where Graph names no type, a column appears with its first value. */
    private boolean mayLackAType(Column column) {
        boolean undeclared = column.type() == ColumnType.UNTYPED
                || (UNDECLARED.contains(column.type())
                        && tenant.setting(Switch.ContentTypes.class) == Switch.ContentTypes.FORBIDDEN);
        return undeclared
                && list.items().stream().allMatch(item -> column.valueOf(item).isEmpty());
    }

    private Set<String> issues(Copy.Slot slot) {
        return issues().filter(issue -> slot.child()
                        ? slot.table().equals(issue.get("column_name"))
                        : slot.columns().containsValue(issue.get("column_name")))
                .map(issue -> issue.id(Copy.ID) + "/" + issue.id("ordinal"))
                .collect(Collectors.toCollection(TreeSet::new));
    }

    private Stream<StoredRow> issues() {
        return copy.rows(Copy.ISSUES).stream().filter(issue -> tracked.table.equals(issue.get("table_name")));
    }

    private void references(Set<Integer> stored, List<Integer> live) {
        issues().filter(issue -> !live.contains((int) issue.id(Copy.ID)))
                .forEach(issue -> wrong.add("an issue outlives its item: " + issue));
        for (String table : copy.tables(tracked)) {
            for (StoredRow row : copy.rows(table)) {
                if (!stored.contains((int) row.id(Copy.ID))) {
                    wrong.add(table + " has an orphan: " + row);
                }
                for (String column : row.columns()) {
                    Object id = row.get(column);
                    if (id != null && PeopleModel.holdsPerson(column) && !people.has(id)) {
                        wrong.add(table + "." + column + " of " + row.id(Copy.ID) + " is not in sp_users");
                    }
                }
            }
        }
    }

    private boolean allMatch(List<Map<String, Object>> found, List<Map<String, Object>> wanted) {
        return found.size() == wanted.size()
                && IntStream.range(0, found.size())
                        .allMatch(i ->
                                found.get(i).keySet().equals(wanted.get(i).keySet())
                                        && wanted.get(i).entrySet().stream()
                                                .allMatch(cell ->
                                                        matches(found.get(i).get(cell.getKey()), cell.getValue())));
    }

    private boolean matches(@Nullable Object found, @Nullable Object wanted) {
        return people.matches(found, wanted, list.site());
    }

    private void same(String what, Object found, Object wanted) {
        if (!found.equals(wanted)) {
            wrong.add(what + ": " + found + ", not " + wanted);
        }
    }
}
