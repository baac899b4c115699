package io.spsync.testkit.simulation;

import io.spsync.sandbox.Column;
import io.spsync.sandbox.Item;
import io.spsync.sandbox.Switch;
import io.spsync.sandbox.Tenant;
import io.spsync.testkit.store.StoredRow;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Holds {@code {table}__history} against the versions that the tenant retains of each live item. */
final class HistoryModel {
    private static final long ORDINALS_A_VERSION = 512;

    private final Tenant tenant;
    private final Tracked tracked;
    private final Settings settings;
    private final Secrets secrets;
    private final Copy copy;
    private final PeopleModel people;
    private final Map<String, Copy.Slot> current;
    private final List<String> wrong = new ArrayList<>();

    /** @param current by stem, where the columns that are copied now are kept */
    HistoryModel(World world, Tracked tracked, Settings settings, Copy copy, Map<String, Copy.Slot> current) {
        this.tenant = world.tenant;
        this.tracked = tracked;
        this.settings = settings;
        this.secrets = world.secrets;
        this.copy = copy;
        this.people = new PeopleModel(world, copy);
        this.current = current;
    }

    List<String> differences() {
        tracked.list.items().forEach(this::compare);
        return wrong;
    }

    private void compare(Item item) {
        List<Item> versions = tracked.list.versions().of(item);
        List<StoredRow> rows = copy.rows(tracked.historyTable(), item.id());
        if (rows.size() != versions.size()) {
            wrong.add(tracked.historyTable() + " has " + rows.size() + " versions of " + item.id() + ", not "
                    + versions.size());
            return;
        }
        for (int i = 0; i < rows.size(); i++) {
            StoredRow row = rows.get(i);
            Item version = versions.get(i);
            same(row, "ordinal", (i + 1) * ORDINALS_A_VERSION);
            same(row, "sp_version", (i + 1) + ".0");
            same(row, "sp_valid_from", saved(version));
            same(row, "sp_valid_to", i + 1 < rows.size() ? saved(versions.get(i + 1)) : null);
            editor(row, version);
            tracked.list.columns().forEach(column -> cells(row, column, version));
        }
    }

    /** A version names its editor without an id, so one who is not in the site's user list may stay unknown. */
    private void editor(StoredRow row, Item version) {
        Object id = row.get("sp_editor_id");
        boolean mayLack = secrets.excludes(tracked, Field.EDITOR)
                || !people.isListed(version.modified().by(), tracked.list.site());
        if (id == null ? !mayLack : !people.isRight(id, version.modified().by(), tracked.list.site())) {
            differs(row, "sp_editor_id", people.shown(id), version.modified().by());
        }
    }

    private void cells(StoredRow row, Column column, Item version) {
        Copy.Slot slot = current.get(Tracked.stem(column.name()));
        Shape shape = Shape.of(column);
        boolean withoutIds = (shape == Shape.LOOKUP || shape == Shape.PERSON)
                && tenant.setting(Switch.VersionFields.class) == Switch.VersionFields.NAMES_ONLY;
        if (slot == null || slot.child() || withoutIds) {
            return;
        }
        // A lookup's text is the target's as of the item's last read.
        Map<String, Object> wanted = new TreeMap<>();
        new Expected(tracked.list, column, version, settings.zone(), false).values.forEach(wanted::putAll);
        slot.columns().forEach((part, name) -> {
            if (!part.equals("_value") && !people.matches(row.get(name), wanted.get(part), tracked.list.site())) {
                differs(row, name, row.get(name), wanted.get(part));
            }
        });
    }

    private Instant saved(Item version) {
        boolean shifted = tenant.setting(Switch.VersionTimes.class) == Switch.VersionTimes.SHIFTED;
        return version.modified().at().plus(Duration.ofHours(shifted ? 8 : 0));
    }

    private void same(StoredRow row, String column, @Nullable Object wanted) {
        if (!Objects.equals(row.get(column), wanted)) {
            differs(row, column, row.get(column), wanted);
        }
    }

    private void differs(StoredRow row, String column, @Nullable Object found, @Nullable Object wanted) {
        wrong.add(tracked.historyTable() + "." + column + " of " + row.id(Copy.ID) + " in " + row.get("sp_version")
                + " is " + found + ", not " + wanted);
    }
}
