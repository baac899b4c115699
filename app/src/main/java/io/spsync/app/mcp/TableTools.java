package io.spsync.app.mcp;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.spsync.app.runtime.OpenCopy;
import io.spsync.core.destination.QueryNames;
import io.spsync.core.query.GuardedQueries;
import io.spsync.engine.CatalogList;
import io.spsync.engine.ModelColumn;
import io.spsync.engine.ModelTable;
import java.time.Instant;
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

    record Filter(@Nullable String filter) {}

    record Named(String table) {}

    record Listing(
            @JsonInclude List<Summary> tables, @Nullable String cut, List<String> warnings, Instant now) {}

    record Summary(
            String name,
            String title,
            String description,
            @Nullable String childOf,
            @Nullable Integer sites,
            @Nullable Long liveItems,
            @Nullable Instant lastChecked) {}

    /** @param lists those that are furthest behind come first */
    record Description(
            @JsonUnwrapped Summary summary,
            List<String> key,
            List<String> notes,
            List<Field> columns,
            List<String> joins,
            List<Freshness> lists,
            @Nullable Integer moreLists,
            Instant now) {}

    record Field(String name, String type, String title, String description, List<String> choices, String note) {}

    record Freshness(
            String site,
            String url,
            String state,
            @Nullable Long liveItems,
            @Nullable Instant lastChecked,
            @Nullable Instant lastChanged) {}

    AgentTool<Filter> list() {
        return new AgentTool<>(
                "list_tables",
                "Lists the tables of the SharePoint copy, with what each holds, its live items and when it was last"
                        + " checked against SharePoint. Start here.",
                Map.of("filter", AgentTool.text("Only tables whose name or title contains this.", 255)),
                List.of(),
                Filter.class,
                asked -> access.read((open, shown) -> list(shown, requireNonNullElse(asked.filter(), ""))));
    }

    AgentTool<Named> describe() {
        return new AgentTool<>(
                "describe_table",
                "Describes one table: its columns with their meanings and choices, its joins, how to select only live"
                        + " rows, and how fresh it is. Read it before you query the table.",
                Map.of("table", AgentTool.text("A name from list_tables.", 255)),
                List.of("table"),
                Named.class,
                asked -> access.read((open, shown) -> describe(open, shown, shown.table(asked.table()))));
    }

    private Listing list(AgentCopy copy, String filter) {
        List<ModelTable> tables = copy.model().tables().stream()
                .filter(table -> (table.name() + "\n" + table.displayName())
                        .toLowerCase(Locale.ROOT)
                        .contains(filter.toLowerCase(Locale.ROOT)))
                .toList();
        return new Listing(
                tables.stream().limit(TABLES_SHOWN).map(TableTools::summary).toList(),
                tables.size() > TABLES_SHOWN
                        ? "These are " + TABLES_SHOWN + " of " + tables.size() + " tables. Narrow them with filter."
                        : null,
                copy.model().warnings().stream().limit(SITES_SHOWN).toList(),
                access.host().time().now());
    }

    private static Summary summary(ModelTable table) {
        boolean items = table.role() == ModelTable.Role.ITEMS;
        boolean counted = items && table.lists().stream().allMatch(list -> list.rows() != null);
        return new Summary(
                table.name(),
                table.displayName(),
                table.description(),
                table.isChild() ? table.listTable() : null,
                items && table.isCombined() ? table.lists().size() : null,
                counted
                        ? table.lists().stream()
                                .mapToLong(list -> requireNonNull(list.rows()))
                                .sum()
                        : null,
                table.isShared() ? null : table.lastChecked().orElse(null));
    }

    private Description describe(OpenCopy open, AgentCopy shown, ModelTable table) {
        QueryNames names =
                open.destination().queryNames().orElseGet(() -> open.kind().queryNames(open.settings()));
        List<CatalogList> lists = table.isShared() ? List.of() : table.lists();
        return new Description(
                summary(table),
                table.key().stream().map(ModelColumn::name).toList(),
                TableNotes.of(shown, table, queries),
                table.columns().stream()
                        .filter(column -> queries == null || AgentCopy.canQuery(column, queries))
                        .map(column -> new Field(
                                names.column(table.name(), column.name()),
                                open.kind().typeName(column.entry().column()),
                                column.displayName(),
                                column.description(),
                                column.origin().choices(),
                                TableNotes.of(column)))
                        .toList(),
                shown.model().relationships().stream()
                        .filter(link -> link.table().equals(table.name())
                                || (!table.isShared() && link.targetTable().equals(table.name())))
                        .map(link -> names.table(link.table()) + "." + names.column(link.table(), link.column())
                                + " = " + names.table(link.targetTable()) + "."
                                + names.column(link.targetTable(), link.targetColumn()))
                        .toList(),
                lists.stream()
                        .sorted(Comparator.comparing(
                                CatalogList::lastChecked, Comparator.nullsFirst(Comparator.naturalOrder())))
                        .limit(SITES_SHOWN)
                        .map(TableTools::freshness)
                        .toList(),
                lists.size() > SITES_SHOWN ? lists.size() - SITES_SHOWN : null,
                access.host().time().now());
    }

    private static Freshness freshness(CatalogList list) {
        return new Freshness(
                list.siteTitle(),
                list.url(),
                list.state().name().toLowerCase(Locale.ROOT),
                list.rows(),
                list.lastChecked(),
                list.lastChanged());
    }
}
