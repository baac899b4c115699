package io.spsync.app.config;

import io.spsync.engine.ListSettings;
import io.spsync.engine.Replication;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A site's {@code lists}, and the {@code defaults} that take the same keys. */
final class ListsReader {
    static final Keys KEYS = new Keys();

    private static final Key<String> NAME = KEYS.text("name", "The list's internal name, title or id.");
    private static final Key<String> TABLE = KEYS.text("table", "The table's whole name.");
    private static final Key<List<String>> INCLUDE_COLUMNS = KEYS.texts("include_columns", "Copy only these.");
    private static final Key<List<String>> EXCLUDE_COLUMNS = KEYS.texts(
            "exclude_columns",
            "Leave these out, along with those in `defaults`. A word with `*` is a pattern. Values that were already copied are erased.");
    private static final Key<List<String>> ADD_COLUMNS = KEYS.texts(
            "add_columns",
            "Copy these besides the usual ones: built-in columns, and columns that go with an excluded one.");
    private static final Key<Setting> RENAME_COLUMNS =
            KEYS.nested("rename_columns", Shape.Basic.PAIRS, "`Column: new_name` pairs.");
    private static final Key<ListSettings.ColumnNames> COLUMN_NAMES = KEYS.choice(
            "column_names",
            ListSettings.ColumnNames.class,
            "`display` names columns by their titles, for lists made from Excel, whose internal names are `field_1`, `field_2`.");
    private static final Key<Boolean> MANAGED_METADATA =
            KEYS.flag("managed_metadata", "`false` skips managed metadata columns.");
    private static final Key<Boolean> HISTORY =
            KEYS.flag("history", "`true` copies each item's versions, at 2 units of quota for each changed item.");
    private static final Key<Boolean> PERMISSIONS =
            KEYS.flag("permissions", "`true` copies who may read each item, at 10 or 12 units of quota an item a day.");
    private static final Key<ListSettings.ReadersSee> READERS_SEE = KEYS.choice(
            "readers_see",
            ListSettings.ReadersSee.class,
            "With `permissions`: `all` says that the list lets its readers see all items, and not only their own. With `own`, each item is its author's and the owners'.");

    private static final Key<Setting> MASK_COLUMNS = KEYS.nested(
            "mask_columns",
            Shape.Basic.PAIRS,
            "`Column: mask` pairs, where the mask is `hash`, `last4`, `year` or `month`.");
    private static final Key<ListSettings.NewColumns> NEW_COLUMNS = KEYS.choice(
            "new_columns",
            ListSettings.NewColumns.class,
            "`hold` copies a column that appears after the list's first run only once `add_columns` names it.");
    private static final Key<ListSettings.OnRetype> ON_RETYPE = KEYS.choice(
            "on_retype",
            ListSettings.OnRetype.class,
            "`replace` lets the plain name follow a column whose type changes, and keeps the old values under a suffix.");
    private static final Key<Boolean> LOCAL_TIMES =
            KEYS.flag("local_times", "`true` adds `{col}_local` beside each timestamp, in the site's time zone.");
    private static final Key<Boolean> PLAIN_TEXT =
            KEYS.flag("plain_text", "`true` adds `{col}_text` beside each rich text column, without its HTML.");

    private final Distinct tables = new Distinct("table", "Give each list a table of its own.");

    /** All but {@code name} and {@code table}, which are declared first. */
    static List<Key<?>> defaultKeys() {
        List<Key<?>> all = KEYS.all();
        return all.subList(2, all.size());
    }

    static ListSettings defaults(Setting setting) {
        Section defaults = setting.section();
        defaults.find(TABLE).or(() -> defaults.find(NAME)).ifPresent(own -> {
            throw own.error(
                    "`" + own.name() + "` cannot be the same for every list.",
                    "Move it under the list that it is for.");
        });
        return settings(defaults.allow(defaultKeys()), null);
    }

    List<Replication.ListRule> read(Setting lists) {
        Distinct names = new Distinct("list", "Keep one of the two.");
        return lists.someEntries("Name a list below it, or remove the key to copy every list.").stream()
                .map(entry -> list(entry, names))
                .toList();
    }

    private Replication.ListRule list(Setting entry, Distinct names) {
        if (entry.isScalar()) {
            return new Replication.ListRule(names.text(entry), ListSettings.NONE);
        }
        Section list = entry.section();
        String remedy =
                "Start a list that has settings with `- name: Projects`. Put a title that holds `: ` in single quotes.";
        if (list.settings().size() == 1) {
            list.require(NAME, remedy);
        }
        list.allow(KEYS.all());
        return new Replication.ListRule(
                names.text(list.require(NAME, remedy)),
                settings(list, list.find(TABLE).map(tables::text).orElse(null)));
    }

    private static ListSettings settings(Section list, @Nullable String table) {
        return ListSettings.builder()
                .table(table)
                .includeColumns(
                        list.find(INCLUDE_COLUMNS).map(ListsReader::included).orElse(List.of()))
                .excludeColumns(list.value(EXCLUDE_COLUMNS).orElse(List.of()))
                .addColumns(list.value(ADD_COLUMNS).orElse(List.of()))
                .renameColumns(
                        list.find(RENAME_COLUMNS).map(ListsReader::renames).orElse(Map.of()))
                .columnNames(list.value(COLUMN_NAMES).orElse(null))
                .managedMetadata(list.value(MANAGED_METADATA).orElse(null))
                .history(list.value(HISTORY).orElse(null))
                .permissions(list.value(PERMISSIONS).orElse(null))
                .readersSee(list.value(READERS_SEE).orElse(null))
                .maskColumns(list.find(MASK_COLUMNS).map(ListsReader::masks).orElse(Map.of()))
                .newColumns(list.value(NEW_COLUMNS).orElse(null))
                .onRetype(list.value(ON_RETYPE).orElse(null))
                .localTimes(list.value(LOCAL_TIMES).orElse(null))
                .plainText(list.value(PLAIN_TEXT).orElse(null))
                .build();
    }

    private static List<String> included(Setting columns) {
        return columns.someEntries("Name a column, or remove the key to copy every column.").stream()
                .map(Setting::text)
                .toList();
    }

    private static Map<String, String> renames(Setting setting) {
        Distinct newNames = new Distinct("new name", "Give each column a name of its own.");
        Map<String, String> renames = new LinkedHashMap<>();
        setting.section().settings().forEach((column, name) -> renames.put(column, newNames.text(name)));
        return renames;
    }

    private static Map<String, ListSettings.Mask> masks(Setting setting) {
        Map<String, ListSettings.Mask> masks = new LinkedHashMap<>();
        setting.section().settings().forEach((column, mask) -> masks.put(column, mask.choice(ListSettings.Mask.class)));
        return masks;
    }
}
