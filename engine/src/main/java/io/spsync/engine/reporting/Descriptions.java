package io.spsync.engine.reporting;

import static java.util.Objects.requireNonNull;

import io.spsync.core.destination.Column;
import io.spsync.core.destination.Table;
import io.spsync.core.source.SourceColumn;
import io.spsync.core.source.SourceList;
import io.spsync.engine.TableDescription;
import io.spsync.engine.rows.OwnTables;
import io.spsync.engine.rows.Texts;
import io.spsync.engine.schema.ColumnPart;
import io.spsync.engine.schema.HistoryColumns;
import io.spsync.engine.schema.Layout;
import io.spsync.engine.schema.LogTable;
import io.spsync.engine.schema.PermissionColumns;
import io.spsync.engine.schema.Plan;
import io.spsync.engine.schema.StandardColumns;
import io.spsync.engine.select.SelectedList;
import io.spsync.engine.state.MappedColumn;
import io.spsync.engine.state.Mapping;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Collectors;

/** Words a list's tables and columns, for comments and for the exported schema. */
public final class Descriptions {
    private static final String LEFT_OUT = "Empty: the config leaves this column out.";
    private static final String PERSON = "The id in sp_users of the person who ";
    private static final Map<String, String> STANDARD = Map.ofEntries(
            Map.entry(StandardColumns.ITEM_ID, "The item's id, unique within this list only."),
            Map.entry("sp_list_id", "The list's id."),
            Map.entry("sp_site_id", "The site collection's id."),
            Map.entry("sp_etag", "The item's version tag."),
            Map.entry("sp_created", "When the item was created, in UTC."),
            Map.entry(StandardColumns.MODIFIED, "When the item was last changed, in UTC."),
            Map.entry(StandardColumns.AUTHOR_ID, PERSON + "created the item."),
            Map.entry(StandardColumns.EDITOR_ID, PERSON + "last changed the item."),
            Map.entry("sp_content_type", "The item's content type."),
            Map.entry(StandardColumns.DELETED_AT, "When the item was found deleted, in UTC. Null while it lives."),
            Map.entry(StandardColumns.SYNCED_AT, "When this row was last written, in UTC."),
            Map.entry("file_name", "The file's name. Null for a folder."),
            Map.entry("file_url", "The file's address. Null for a folder."),
            Map.entry("file_size", "The file's size in bytes. Null for a folder."),
            Map.entry("file_hash", "The hash of the file's content, where SharePoint has one."),
            Map.entry(StandardColumns.FOLDER_PATH, "The server-relative path of the folder that holds the item."));

    private static final Map<String, String> PERMISSIONS = Map.ofEntries(
            Map.entry(StandardColumns.ITEM_ID, "The item's id. An item without rows here is nobody's."),
            Map.entry(StandardColumns.ORDINAL, "The row's place among the item's rows, from 0."),
            Map.entry("principal", "The identifier of a person or group who may read the item. Null for nobody."),
            Map.entry("principal_name", "The name that SharePoint shows."),
            Map.entry("access_level", "read, write or owner; none or unreadable where there is no principal."),
            Map.entry(PermissionColumns.READ_AT, "When SharePoint was asked, in UTC."));

    private static final Map<String, String> HISTORY = Map.of(
            StandardColumns.ITEM_ID,
            "The item's id.",
            StandardColumns.ORDINAL,
            "Orders the item's versions: 512 times the major number, plus the minor.",
            HistoryColumns.VERSION,
            "The version as SharePoint shows it, such as 3.0.",
            HistoryColumns.VALID_FROM,
            "When the version was saved, in UTC.",
            HistoryColumns.VALID_TO,
            "When the next retained version was saved or the item deleted, in UTC. Null for the current version.",
            StandardColumns.EDITOR_ID,
            PERSON + "saved the version.",
            HistoryColumns.APPROVED,
            "Whether the version passed content approval.");

    private static final Map<String, String> LOG = Map.of(
            StandardColumns.ITEM_ID, "The item's id.",
            StandardColumns.ORDINAL,
                    "Orders the item's entries, oldest first: the number of the version that added the entry.",
            LogTable.VALUE, "The entry's text.",
            LogTable.USER_ID, PERSON + "added the entry.",
            LogTable.ADDED_AT, "When the entry was added, in UTC.",
            HistoryColumns.APPROVED, "Whether the version that added the entry passed content approval.");

    public static final TableDescription USERS = new TableDescription(
            OwnTables.USERS,
            "The people and groups that any list names.",
            Map.of(
                    "id", "Derived from the login, so it is the same in every site.",
                    "login", "The sign-in name. Unique.",
                    "display_name", "The name that SharePoint shows.",
                    "email", "The email address, where there is one.",
                    "is_group", "Whether this is a group."));

    private final SelectedList target;

    private Descriptions(SelectedList target) {
        this.target = target;
    }

    /** The tables and columns that are copied now, the list's own table first. */
    public static List<TableDescription> current(SelectedList target, Plan plan) {
        return new Descriptions(target).of(plan.layout());
    }

    /** Those, and the ones that stay behind, so that no comment calls an old column current. */
    public static List<TableDescription> all(SelectedList target, Plan plan, Map<String, String> moreOfMain) {
        List<TableDescription> tables = new ArrayList<>(current(target, plan));
        Map<String, String> leftBehind = new LinkedHashMap<>();
        for (MappedColumn column : plan.mapping().columns()) {
            if (column.status() == MappedColumn.Status.COPIED) {
                continue;
            }
            String words = column.status() == MappedColumn.Status.RETIRED
                    ? "No longer updated: the column '" + column.title() + "' was removed or retyped in SharePoint."
                            + whereCurrent(plan.mapping(), column)
                    : LEFT_OUT;
            for (String name : column.names()) {
                if (column.type().multiple()) {
                    tables.add(new TableDescription(
                            Layout.childTable(name, List.of()),
                            words,
                            Layout.columnsOf(column).stream()
                                    .collect(
                                            Collectors.toMap(Column::name, part -> words, (a, b) -> a, TreeMap::new))));
                } else {
                    leftBehind.put(name, words);
                }
            }
        }
        tables.set(0, with(with(tables.get(0), moreOfMain), leftBehind));
        String history = plan.mapping().history();
        if (history != null && plan.layout().history() == null) {
            tables.add(new TableDescription(
                    Layout.childTable(history, List.of()), "No longer updated: history is turned off.", Map.of()));
        }
        for (String log : plan.mapping().logs().values()) {
            if (tables.stream().noneMatch(table -> table.table().name().equals(log))) {
                tables.add(new TableDescription(
                        Layout.childTable(log, List.of()),
                        "No longer updated: its column is gone, left out or no longer append-only.",
                        Map.of()));
            }
        }
        tables.replaceAll(table -> table.table().name().equals(history) ? with(table, leftBehind) : table);
        return tables;
    }

    private static TableDescription with(TableDescription table, Map<String, String> more) {
        Map<String, String> columns = new LinkedHashMap<>(table.ofColumns());
        columns.putAll(more);
        return new TableDescription(table.table(), table.ofTable(), columns);
    }

    private static String whereCurrent(Mapping mapping, MappedColumn old) {
        return Successors.of(mapping, old)
                .map(current -> " Current values are in " + String.join(" and ", current.names()) + ".")
                .orElse("");
    }

    private List<TableDescription> of(Layout layout) {
        Map<String, String> main = new LinkedHashMap<>();
        StandardColumns.of(target.list().library())
                .forEach(column -> main.put(
                        column.name(),
                        layout.omits(column.name()) ? LEFT_OUT : requireNonNull(STANDARD.get(column.name()))));
        List<TableDescription> tables = new ArrayList<>();
        for (Layout.Field field : layout.fields()) {
            Table child = field.child();
            if (child == null) {
                main.putAll(columns(field));
                continue;
            }
            Map<String, String> columns = new LinkedHashMap<>();
            columns.put(
                    StandardColumns.ITEM_ID, "The item's id in " + layout.main().name() + ".");
            columns.put(StandardColumns.ORDINAL, "The value's place among the item's values, from 0.");
            columns.putAll(columns(field));
            String lead = "One row per value of the column '" + field.source().title() + "'.";
            tables.add(described(layout.whole(child), sentences(lead, list()), columns));
        }
        for (LogTable log : layout.versioning().logs()) {
            Map<String, String> columns = new LinkedHashMap<>();
            log.table().columnNames().forEach(name -> columns.put(name, requireNonNull(LOG.get(name))));
            String lead = "One row per entry of the append-only column '"
                    + layout.fields().get(log.field()).source().title() + "'.";
            tables.add(described(layout.whole(log.table()), sentences(lead, list()), columns));
            main.computeIfPresent(
                    log.column(),
                    (name, words) -> sentences(
                            words, "Holds the newest entry; " + log.table().name() + " has them all"));
        }
        tables.add(0, described(layout.whole(layout.main()), list(), main));
        if (layout.permissions() != null) {
            tables.add(new TableDescription(
                    layout.permissions(), sentences("Who may read each item.", list()), new TreeMap<>(PERMISSIONS)));
        }
        if (layout.history() != null) {
            Map<String, String> columns = new LinkedHashMap<>();
            layout.history()
                    .columnNames()
                    .forEach(name -> columns.put(
                            name,
                            layout.omits(name)
                                    ? LEFT_OUT
                                    : requireNonNull(HISTORY.getOrDefault(name, main.get(name)))));
            tables.add(described(
                    layout.whole(layout.history()),
                    sentences("One row per retained version of each item.", list()),
                    columns));
        }
        return tables;
    }

    private static TableDescription described(Table table, String words, Map<String, String> columns) {
        if (table.columns().contains(PermissionColumns.GROUPS)) {
            columns.put(
                    PermissionColumns.GROUPS.name(),
                    "The people and groups who may read the item. Empty means nobody, or that permissions are not copied.");
        }
        return new TableDescription(table, words, columns);
    }

    private String list() {
        SourceList list = target.list();
        return sentences(
                "SharePoint " + (list.library() ? "library" : "list") + ": " + list.title() + " (" + list.url() + ")",
                labelled("Site", list.site().title()),
                labelled("Template", list.template()),
                labelled("Description", list.description()));
    }

    private Map<String, String> columns(Layout.Field field) {
        SourceColumn source = field.source();
        SourceColumn.LookupTarget lookup = source.lookup();
        List<ColumnPart> parts = ColumnPart.of(source.type().kind());
        Map<String, String> columns = new LinkedHashMap<>();
        for (int i = 0; i < parts.size(); i++) {
            // The choices come last, being what a store's limit may best cut.
            columns.put(
                    field.columns().get(i).name(),
                    sentences(
                            source.description(),
                            labelled("Display name", source.title()),
                            labelled("SharePoint type", source.typeLabel()),
                            labelled("Holds", parts.get(i).meaning()),
                            lookup == null ? "" : labelled("Target list", titleOf(lookup.listId())),
                            labelled("Choices", String.join("; ", source.choices()))));
        }
        if (lookup != null && !lookup.withText()) {
            columns.put(
                    field.columns().get(1).name(), "Empty: the config leaves out the column that this lookup shows.");
        }
        return columns;
    }

    private String titleOf(UUID list) {
        return target.listTitles().getOrDefault(list, list.toString());
    }

    private static String labelled(String label, String text) {
        return text.isBlank() ? "" : label + ": " + text;
    }

    private static String sentences(String... parts) {
        return Texts.clean(Arrays.stream(parts)
                .map(String::strip)
                .filter(part -> !part.isEmpty())
                .map(part -> part.matches("(?s).*[.!?。]") ? part : part + ".")
                .collect(Collectors.joining(" ")));
    }
}
