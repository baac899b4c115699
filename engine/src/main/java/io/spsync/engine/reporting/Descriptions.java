package io.spsync.engine.reporting;

import static java.util.Objects.requireNonNull;

import io.spsync.core.destination.Column;
import io.spsync.core.destination.Table;
import io.spsync.core.source.SourceColumn;
import io.spsync.core.source.SourceList;
import io.spsync.engine.SchemaReport;
import io.spsync.engine.TableDescription;
import io.spsync.engine.naming.Texts;
import io.spsync.engine.schema.ColumnPart;
import io.spsync.engine.schema.ItemTable;
import io.spsync.engine.schema.Layout;
import io.spsync.engine.schema.OwnTables;
import io.spsync.engine.schema.PermissionColumns;
import io.spsync.engine.schema.Plan;
import io.spsync.engine.schema.StandardColumns;
import io.spsync.engine.select.SelectedList;
import io.spsync.engine.state.MappedColumn;
import io.spsync.engine.state.Mapping;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Collectors;

/** The comments on a list's tables and columns, which the exported schema shows too. Per-item features add theirs. */
public final class Descriptions {
    public static final String LEFT_OUT = "Empty: the config leaves this column out.";
    public static final String PERSON = "The id in sp_users of the person who ";
    private static final String PSEUDONYM = "A pseudonym, which sp_users does not have, of the person who ";

    private static final Map<String, String> STANDARD = Map.ofEntries(
            Map.entry(StandardColumns.ITEM_ID, "The item's id, unique within this list only."),
            Map.entry("sp_list_id", "The list's id."),
            Map.entry("sp_site_id", "The site collection's id."),
            Map.entry("sp_etag", "The item's version tag."),
            Map.entry("sp_created", "When the item was created, in UTC."),
            Map.entry(StandardColumns.MODIFIED, "When the item was last changed, in UTC."),
            Map.entry(StandardColumns.CREATED_LOCAL, "When the item was created, in the site's time zone."),
            Map.entry(StandardColumns.MODIFIED_LOCAL, "When the item was last changed, in the site's time zone."),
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

    public static final TableDescription USERS = new TableDescription(
            OwnTables.USERS,
            "The people and groups that any list names.",
            Map.of(
                    "id", "Derived from the login, so it is the same in every site.",
                    "login", "The sign-in name. Unique.",
                    "display_name", "The name that SharePoint shows.",
                    "email", "The email address, where there is one.",
                    "is_group", "Whether this is a group."));

    private final SelectedList selected;
    private final Plan plan;
    private final Map<String, String> main = new LinkedHashMap<>();
    private final List<TableDescription> ofColumns = new ArrayList<>();
    private final List<TableDescription> ofFeatures = new ArrayList<>();
    private final List<TableDescription> retired = new ArrayList<>();
    private final Set<String> repeatingColumns = new HashSet<>();
    private final List<SchemaReport.Join> featureJoins = new ArrayList<>();

    public Descriptions(SelectedList selected, Plan plan) {
        this.selected = selected;
        this.plan = plan;
        describeFields(plan.layout());
    }

    public Layout layout() {
        return plan.layout();
    }

    public Mapping mapping() {
        return plan.mapping();
    }

    /** Adds a feature's child table. */
    public void add(Table table, String lead, Map<String, String> columns) {
        ofFeatures.add(described(table, sentences(lead, list()), columns));
        pointsAtItems(table);
    }

    /** Adds a feature's child table that holds one column's values, and so stands among those of multi-value columns. */
    public void addOfColumn(Table table, String lead, Map<String, String> columns) {
        ofColumns.add(described(table, sentences(lead, list()), columns));
        pointsAtItems(table);
    }

    /** The comment on a standard column, which has these words unless the config excludes or masks it. */
    public String standard(String column, String words) {
        if (layout().masks(column)) {
            return PSEUDONYM + words.substring(PERSON.length());
        }
        return layout().omits(column) ? LEFT_OUT : words;
    }

    /** Notes that a column of a feature's table holds the ids of editors. */
    public void pointsAtUsers(Table table, String column) {
        if (!layout().masks(StandardColumns.EDITOR_ID)) {
            featureJoins.add(new SchemaReport.Join(table.name(), column, OwnTables.USERS.name(), "id"));
        }
    }

    /** Adds a feature's table that is no longer updated. */
    public void retire(String table, String reason) {
        retired.add(new TableDescription(
                ItemTable.child(table, List.of()), "No longer updated: " + reason + ".", Map.of()));
    }

    /** Notes that a table repeats the columns of the list's own, those that are no longer copied too. */
    public void repeatsColumns(String table) {
        repeatingColumns.add(table);
    }

    /** The comment on a column of the list's own table. */
    public String comment(String column) {
        return requireNonNull(main.get(column));
    }

    public void extendComment(String column, String sentence) {
        main.put(column, sentences(comment(column), sentence));
    }

    /** The joins from the features' tables, by table. */
    public List<SchemaReport.Join> featureJoins() {
        return featureJoins.stream()
                .sorted(Comparator.comparing(SchemaReport.Join::table))
                .toList();
    }

    /** The tables and columns that are copied now, the list's own table first. */
    public List<TableDescription> current() {
        List<TableDescription> tables = new ArrayList<>(ofColumns);
        tables.add(0, described(layout().whole(layout().main()), list(), main));
        tables.addAll(ofFeatures);
        return tables;
    }

    /** Those, and the ones that stay behind, so that no comment calls an old column current. */
    public List<TableDescription> all(Map<String, String> moreOfMain) {
        List<TableDescription> tables = current();
        Map<String, String> leftBehind = new LinkedHashMap<>();
        for (MappedColumn column : plan.mapping().columns()) {
            if (column.status() == MappedColumn.Status.COPIED) {
                continue;
            }
            String words = column.status() == MappedColumn.Status.RETIRED ? frozen(plan.mapping(), column) : LEFT_OUT;
            for (String name : column.names()) {
                if (column.type().multiple()) {
                    tables.add(ofOldChild(column, words));
                } else {
                    leftBehind.put(name, words);
                }
            }
        }
        tables.set(0, with(with(tables.get(0), moreOfMain), leftBehind));
        tables.addAll(retired);
        tables.replaceAll(table -> repeatingColumns.contains(table.table().name()) ? with(table, leftBehind) : table);
        return tables;
    }

    /** The child table of a multi-value column that is no longer copied, with the same words on it and on its values. */
    static TableDescription ofOldChild(MappedColumn column, String words) {
        return new TableDescription(
                ItemTable.child(column.names().get(0), List.of()),
                words,
                Layout.columnsOf(column).stream()
                        .collect(Collectors.toMap(Column::name, part -> words, (a, b) -> a, TreeMap::new)));
    }

    /** The comment on a column that keeps old values. */
    public static String frozen(Mapping mapping, MappedColumn column) {
        return "No longer updated: the column '" + column.title() + "' was removed or retyped in SharePoint."
                + whereCurrent(mapping, column);
    }

    private void pointsAtItems(Table table) {
        featureJoins.add(new SchemaReport.Join(
                table.name(), StandardColumns.ITEM_ID, layout().main().name(), StandardColumns.ITEM_ID));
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

    private void describeFields(Layout layout) {
        StandardColumns.of(selected.list().library(), layout.localZone() != null)
                .forEach(column ->
                        main.put(column.name(), standard(column.name(), requireNonNull(STANDARD.get(column.name())))));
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
            ofColumns.add(described(layout.whole(child), sentences(lead, list()), columns));
        }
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
        SourceList list = selected.list();
        return sentences(
                "SharePoint " + (list.library() ? "library" : "list") + ": " + list.title() + " (" + list.url() + ")",
                labelled("Site", list.site().title()),
                labelled("Template", list.template()),
                labelled("Description", list.description()));
    }

    private Map<String, String> columns(Layout.Field field) {
        SourceColumn source = field.source();
        SourceColumn.LookupTarget lookup = source.lookup();
        List<ColumnPart> parts = ColumnPart.of(field.mapped());
        Map<String, String> columns = new LinkedHashMap<>();
        for (int i = 0; i < parts.size(); i++) {
            // The choices come last, being what a store's limit may best cut.
            columns.put(
                    field.columns().get(i).name(),
                    sentences(
                            source.description(),
                            labelled("Display name", source.title()),
                            labelled("SharePoint type", source.typeLabel()),
                            field.maskingOf(i)
                                    .map(masking -> labelled("Masked", masking.word()))
                                    .orElse(labelled("Holds", parts.get(i).meaning())),
                            lookup == null ? "" : labelled("Target list", titleOf(lookup.listId())),
                            field.masking() == null ? labelled("Choices", String.join("; ", source.choices())) : ""));
        }
        if (field.masksOut(1)) {
            columns.put(field.columns().get(1).name(), "Empty: the config masks the column that this is made from.");
        }
        if (lookup != null && !lookup.withText()) {
            columns.put(
                    field.columns().get(1).name(), "Empty: the config leaves out the column that this lookup shows.");
        }
        return columns;
    }

    private String titleOf(UUID list) {
        return selected.listTitles().getOrDefault(list, list.toString());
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
