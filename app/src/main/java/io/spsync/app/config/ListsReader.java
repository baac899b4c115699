package io.spsync.app.config;

import io.spsync.engine.ListSettings;
import io.spsync.engine.Replication;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A site's {@code lists}, and the {@code defaults} that take the same keys. */
final class ListsReader {
    private static final List<String> KEYS = List.of(
            "name",
            "table",
            "include_columns",
            "exclude_columns",
            "add_columns",
            "rename_columns",
            "column_names",
            "managed_metadata",
            "history",
            "permissions",
            "readers_see");

    private final Distinct tables = new Distinct("table", "Give each list a table of its own.");

    static ListSettings defaults(Setting setting) {
        Section defaults = setting.section();
        defaults.find("table").or(() -> defaults.find("name")).ifPresent(own -> {
            throw own.error(
                    "`" + own.name() + "` cannot be the same for every list.",
                    "Move it under the list that it is for.");
        });
        return settings(defaults.allow(KEYS.subList(2, KEYS.size())), null);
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
            list.require("name", remedy);
        }
        list.allow(KEYS);
        return new Replication.ListRule(
                names.text(list.require("name", remedy)),
                settings(list, list.find("table").map(tables::text).orElse(null)));
    }

    private static ListSettings settings(Section list, @Nullable String table) {

        return new ListSettings(
                table,
                list.find("include_columns").map(ListsReader::included).orElse(List.of()),
                list.find("exclude_columns").map(Setting::texts).orElse(List.of()),
                list.find("rename_columns").map(ListsReader::renames).orElse(Map.of()),
                list.find("column_names")
                        .map(names -> names.choice(ListSettings.ColumnNames.class))
                        .orElse(null),
                list.find("managed_metadata").map(Setting::flag).orElse(null),
                list.find("history").map(Setting::flag).orElse(null),
                list.find("permissions").map(Setting::flag).orElse(null),
                list.find("add_columns").map(Setting::texts).orElse(List.of()),
                list.find("readers_see")
                        .map(items -> items.choice(ListSettings.ReadersSee.class))
                        .orElse(null));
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
}
