package io.spsync.app.mcp;

import static java.util.Objects.requireNonNull;

import io.spsync.app.config.DestinationChoice;
import io.spsync.core.destination.DestinationSettings;
import io.spsync.core.destination.QueryNames;
import io.spsync.core.query.GuardedQueries;
import io.spsync.engine.CatalogColumn;
import io.spsync.engine.CatalogList;
import io.spsync.engine.ModelColumn;
import io.spsync.engine.ModelTable;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The tools that list the tables and describe one.
 *
 * @param queries null if {@code query} is not offered
 */
record TableTools(CopyAccess access, @Nullable GuardedQueries queries) {
    private static final int TABLES_SHOWN = 300;
    private static final int SITES_SHOWN = 20;

    AgentTool list() {
        return new AgentTool(
                "list_tables",
                "Lists the tables of the SharePoint copy, with what each holds, its live items and when it was last"
                        + " checked against SharePoint. Start here.",
                Map.of("filter", AgentTool.text("Only tables whose name or title contains this.", 255)),
                List.of(),
                arguments ->
                        access.read(open -> list(open.shown(), String.valueOf(arguments.getOrDefault("filter", "")))));
    }

    AgentTool describe() {
        return new AgentTool(
                "describe_table",
                "Describes one table: its columns with their meanings and choices, its joins, how to select only live"
                        + " rows, and how fresh it is. Read it before you query the table.",
                Map.of("table", AgentTool.text("A name from list_tables.", 255)),
                List.of("table"),
                arguments -> access.read(
                        open -> describe(open, open.shown().table(String.valueOf(arguments.get("table"))))));
    }

    private Object list(AgentCopy copy, String filter) {
        List<ModelTable> tables = copy.model().tables().stream()
                .filter(table -> (table.name() + "\n" + table.displayName())
                        .toLowerCase(Locale.ROOT)
                        .contains(filter.toLowerCase(Locale.ROOT)))
                .toList();
        return new Fields()
                .always(
                        "tables",
                        tables.stream()
                                .limit(TABLES_SHOWN)
                                .map(table -> summary(table).json())
                                .toList())
                .with(
                        "cut",
                        tables.size() > TABLES_SHOWN
                                ? "These are " + TABLES_SHOWN + " of " + tables.size()
                                        + " tables. Narrow them with filter."
                                : null)
                .with(
                        "warnings",
                        copy.model().warnings().stream().limit(SITES_SHOWN).toList())
                .with("now", access.host().time().now())
                .json();
    }

    private static Fields summary(ModelTable table) {
        boolean items = table.role() == ModelTable.Role.ITEMS;
        boolean counted = items && table.lists().stream().allMatch(list -> list.rows() != null);
        return new Fields()
                .with("name", table.name())
                .with("title", table.displayName())
                .with("description", table.description())
                .with("child_of", table.isChild() ? table.listTable() : null)
                .with("sites", items && table.isCombined() ? table.lists().size() : null)
                .with(
                        "live_items",
                        counted
                                ? table.lists().stream()
                                        .mapToLong(list -> requireNonNull(list.rows()))
                                        .sum()
                                : null)
                .with(
                        "last_checked",
                        table.isShared() ? null : table.lastChecked().orElse(null));
    }

    private Object describe(CopyAccess.Open open, ModelTable table) {
        DestinationChoice choice = open.config().destination().get();
        QueryNames names = open.destination()
                .queryNames()
                .orElseGet(() ->
                        choice.factory().queryNames(new DestinationSettings(choice.options(), choice.folder(), true)));
        List<CatalogList> lists = table.isShared() ? List.of() : table.lists();
        return summary(table)
                .with("key", table.key().stream().map(ModelColumn::name).toList())
                .with("notes", TableNotes.of(open.shown(), table, queries))
                .with(
                        "columns",
                        table.columns().stream()
                                .filter(column -> queries == null || AgentCopy.canQuery(column, queries))
                                .map(column -> column(
                                        column,
                                        names.column(table.name(), column.name()),
                                        choice.factory().typeName(column.entry().column())))
                                .toList())
                .with(
                        "joins",
                        open.shown().model().relationships().stream()
                                .filter(link -> link.table().equals(table.name())
                                        || (!table.isShared()
                                                && link.targetTable().equals(table.name())))
                                .map(link -> names.table(link.table()) + "." + names.column(link.table(), link.column())
                                        + " = " + names.table(link.targetTable()) + "."
                                        + names.column(link.targetTable(), link.targetColumn()))
                                .toList())
                // Those that are furthest behind come first.
                .with(
                        "lists",
                        lists.stream()
                                .sorted(Comparator.comparing(
                                        CatalogList::lastChecked, Comparator.nullsFirst(Comparator.naturalOrder())))
                                .limit(SITES_SHOWN)
                                .map(TableTools::freshness)
                                .toList())
                .with("more_lists", lists.size() > SITES_SHOWN ? lists.size() - SITES_SHOWN : null)
                .with("now", access.host().time().now())
                .json();
    }

    private static Map<String, Object> column(ModelColumn column, String name, String type) {
        CatalogColumn.Origin origin = column.origin();
        return new Fields()
                .with("name", name)
                .with("type", type)
                .with("title", column.displayName())
                .with("description", column.description())
                .with("choices", origin.choices())
                .with("note", TableNotes.of(column))
                .json();
    }

    private static Map<String, Object> freshness(CatalogList list) {
        return new Fields()
                .with("site", list.siteTitle())
                .with("url", list.url())
                .with("state", list.state().name().toLowerCase(Locale.ROOT))
                .with("live_items", list.rows())
                .with("last_checked", list.lastChecked())
                .with("last_changed", list.lastChanged())
                .json();
    }
}
