package io.spsync.simulation;

import io.spsync.sandbox.Column;
import io.spsync.sandbox.ColumnType;
import io.spsync.sandbox.Item;
import io.spsync.sandbox.Switch;
import io.spsync.sandbox.Tenant;
import io.spsync.testkit.store.StoredRow;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Holds {@code {table}__history}, and the log of each append-only column, against the versions that the tenant retains of each live item. */
final class HistoryModel {
    private static final long ORDINALS_A_VERSION = 512;

    private final Tenant tenant;
    private final TrackedList tracked;
    private final ScenarioSettings settings;
    private final Secrets secrets;
    private final Copy copy;
    private final PeopleModel people;
    private final Map<String, Copy.Slot> current;
    private final List<String> wrong = new ArrayList<>();

    /** @param current by stem, where the columns that are copied now are kept */
    HistoryModel(
            World world, TrackedList tracked, ScenarioSettings settings, Copy copy, Map<String, Copy.Slot> current) {
        this.tenant = world.tenant;
        this.tracked = tracked;
        this.settings = settings;
        this.secrets = world.secrets;
        this.copy = copy;
        this.people = new PeopleModel(world, copy);
        this.current = current;
    }

    List<String> differences() {
        if (settings.history()) {
            tracked.list.items().forEach(this::compare);
        }
        copy.rows(tracked.historyTable()).stream()
                .filter(row -> !settings.history()
                        || tracked.list.find((int) row.id(Copy.ID)).isEmpty())
                .filter(row -> row.columns().contains("sp_valid_to") && row.get("sp_valid_to") == null)
                .forEach(row -> differs(tracked.historyTable(), row, "sp_valid_to", null, "a time"));
        for (Column column : tracked.list.columns()) {
            Copy.Slot slot = current.get(TrackedList.stem(column.name()));
            if (slot != null && column.type() == ColumnType.APPEND_ONLY_TEXT) {
                tracked.list
                        .items()
                        .forEach(item ->
                                compareLog(tracked.table + "__" + slot.columns().get(""), column, item));
            }
        }
        return wrong;
    }

    private void compareLog(String log, Column column, Item item) {
        List<Item> versions = tracked.list.versions().of(item);
        List<Integer> adding = IntStream.range(0, versions.size())
                .filter(i -> column.valueOf(versions.get(i)).isPresent())
                .boxed()
                .toList();
        List<StoredRow> rows = copy.rows(log, item.id());
        if (rows.size() != adding.size()) {
            wrong.add(log + " has " + rows.size() + " entries of " + item.id() + ", not " + adding.size());
            return;
        }
        for (int i = 0; i < rows.size(); i++) {
            StoredRow row = rows.get(i);
            Item version = versions.get(adding.get(i));
            same(log, row, "ordinal", (adding.get(i) + 1) * ORDINALS_A_VERSION);
            same(
                    log,
                    row,
                    "value",
                    new Expected(tracked.list, column, version, null, false)
                            .values
                            .get(0)
                            .get(""));
            same(log, row, "added_at", version.modified().at());
            editor(log, row, "user_id", version);
        }
    }

    private void compare(Item item) {
        String table = tracked.historyTable();
        List<Item> versions = tracked.list.versions().of(item);
        List<StoredRow> rows = copy.rows(table, item.id());
        if (rows.size() != versions.size()) {
            wrong.add(table + " has " + rows.size() + " versions of " + item.id() + ", not " + versions.size());
            return;
        }
        for (int i = 0; i < rows.size(); i++) {
            StoredRow row = rows.get(i);
            Item version = versions.get(i);
            same(table, row, "ordinal", (i + 1) * ORDINALS_A_VERSION);
            same(table, row, "sp_version", (i + 1) + ".0");
            same(table, row, "sp_valid_from", version.modified().at());
            same(
                    table,
                    row,
                    "sp_valid_to",
                    i + 1 < rows.size() ? versions.get(i + 1).modified().at() : null);
            editor(table, row, "sp_editor_id", version);
            tracked.list.columns().forEach(column -> cells(row, column, version));
        }
    }

    /** A version names its editor without an id, so one who is not in the site's user list may stay unknown. */
    private void editor(String table, StoredRow row, String column, Item version) {
        Object id = row.get(column);
        boolean mayLack = secrets.excludes(tracked, TrackedColumn.EDITOR)
                || !people.isListed(version.modified().by(), tracked.list.site());
        if (id == null ? !mayLack : !people.isRight(id, version.modified().by(), tracked.list.site())) {
            differs(table, row, column, people.shown(id), version.modified().by());
        }
    }

    private void cells(StoredRow row, Column column, Item version) {
        Copy.Slot slot = current.get(TrackedList.stem(column.name()));
        ColumnShape shape = ColumnShape.of(column);
        boolean withoutIds = (shape == ColumnShape.LOOKUP || shape == ColumnShape.PERSON)
                && tenant.setting(Switch.VersionFields.class) == Switch.VersionFields.NAMES_ONLY;
        if (slot == null || slot.child() || withoutIds) {
            return;
        }
        // A lookup's text is the target's as of the item's last read.
        Map<String, Object> wanted = new TreeMap<>();
        new Expected(tracked.list, column, version, settings.zone(), false).values.forEach(wanted::putAll);
        slot.columns().forEach((part, name) -> {
            if (!part.equals("_value") && !people.matches(row.get(name), wanted.get(part), tracked.list.site())) {
                differs(tracked.historyTable(), row, name, row.get(name), wanted.get(part));
            }
        });
    }

    private void same(String table, StoredRow row, String column, @Nullable Object wanted) {
        if (!Objects.equals(row.get(column), wanted)) {
            differs(table, row, column, row.get(column), wanted);
        }
    }

    private void differs(String table, StoredRow row, String column, @Nullable Object found, @Nullable Object wanted) {
        wrong.add(table + "." + column + " of " + row.id(Copy.ID) + " at " + row.get("ordinal") + " is " + found
                + ", not " + wanted);
    }
}
