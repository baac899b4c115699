package io.spsync.app.mcp;

import static java.util.stream.Collectors.toSet;

import io.spsync.core.ErrorCode;
import io.spsync.core.SyncException;
import io.spsync.core.destination.ColumnRole;
import io.spsync.core.query.GuardedQueries;
import io.spsync.core.query.QueryScope;
import io.spsync.engine.CatalogColumn;
import io.spsync.engine.CatalogList;
import io.spsync.engine.CopyModel;
import io.spsync.engine.ModelColumn;
import io.spsync.engine.ModelTable;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What an agent may see of the copy.
 *
 * @param model without the lists that have permissions, and without their text in other lists' lookups
 * @param withheld for each table, the internal names of the lookups whose text is left out
 */
record AgentCopy(CopyModel model, Map<String, Set<String>> withheld) {
    private static final Set<String> ID_PARTS = Set.of("lookup_id", "lookup_row_id");

    /** @param allowed the lists with permissions that the operator has named */
    static AgentCopy of(CopyModel whole, List<String> allowed) {
        Set<String> named = allowed.stream().map(name -> tableOf(whole, name)).collect(toSet());
        CopyModel shown = whole.only(table -> !table.restricted() || named.contains(table.listTable()));
        Set<String> names = shown.tables().stream().map(ModelTable::name).collect(toSet());
        Set<Integer> sources = shown.tables().stream()
                .filter(table -> !table.isShared())
                .flatMap(table -> table.lists().stream())
                .map(CatalogList::sourceId)
                .collect(toSet());
        Set<String> hiddenTitles = whole.tables().stream()
                .filter(table -> !names.contains(table.name()))
                .flatMap(table -> table.lists().stream())
                .map(CatalogList::title)
                .collect(toSet());
        // By the list, since a history or a log may lack the column that tells where the lookup points.
        Map<String, Set<String>> withheld = new HashMap<>();
        for (ModelTable table : shown.tables()) {
            for (ModelColumn column : table.columns()) {
                if (pointsOutside(table, column, names, hiddenTitles)) {
                    withheld.computeIfAbsent(table.listTable(), list -> new HashSet<>())
                            .add(column.origin().internalName());
                }
            }
        }
        List<ModelTable> tables = shown.tables().stream()
                .map(table -> narrowed(table, withheld.getOrDefault(table.listTable(), Set.of()), sources))
                .toList();
        return new AgentCopy(new CopyModel(tables, shown.relationships(), shown.warnings()), withheld);
    }

    ModelTable table(String name) {
        return model.tables().stream()
                .filter(table -> table.name().equalsIgnoreCase(name.strip()))
                .findFirst()
                .orElseThrow(() -> new SyncException(
                        ErrorCode.NOT_FOUND,
                        "There is no table '" + name + "' that this server shows.",
                        "Take a name from list_tables."));
    }

    Set<String> withheldIn(ModelTable table) {
        return withheld.getOrDefault(table.listTable(), Set.of());
    }

    /** Where the engine cannot hide rows, it is given no table or column that has any to hide. */
    QueryScope scope(GuardedQueries queries) {
        return new QueryScope(
                model.tables().stream()
                        .filter(table -> canQuery(table, queries))
                        .map(table -> new QueryScope.Shown(
                                table.name(),
                                table.columns().stream()
                                        .filter(column -> canQuery(column, queries))
                                        .map(column ->
                                                new QueryScope.Field(column.name(), Set.copyOf(column.frozenSources())))
                                        .toList(),
                                sources(table)))
                        .toList(),
                ModelTable.SOURCE_ID);
    }

    static boolean canQuery(ModelTable table, GuardedQueries queries) {
        return queries.filtersRows() || table.hiddenSources().isEmpty();
    }

    static boolean canQuery(ModelColumn column, GuardedQueries queries) {
        return queries.filtersRows() || column.frozenSources().isEmpty();
    }

    /** The catalog has no target for a lookup whose list another shard copied later, so there the title decides. */
    private static boolean pointsOutside(
            ModelTable table, ModelColumn column, Set<String> shown, Set<String> hiddenTitles) {
        if (!ID_PARTS.contains(column.origin().part())) {
            return false;
        }
        List<CatalogColumn.Target> targets = table.columns().stream()
                .filter(part ->
                        part.origin().internalName().equals(column.origin().internalName()))
                .flatMap(part -> Stream.ofNullable(part.entry().target()))
                .toList();
        return targets.isEmpty()
                ? hiddenTitles.contains(column.origin().lookupList())
                : targets.stream().anyMatch(target -> !shown.contains(target.table()));
    }

    /** Those that show, and not those that are hidden, so that a list which a run adds meanwhile is judged first. */
    private static @Nullable Set<Integer> sources(ModelTable table) {
        return table.role() == ModelTable.Role.LISTS || table.isCombined()
                ? table.lists().stream()
                        .map(CatalogList::sourceId)
                        .filter(source -> !table.hiddenSources().contains(source))
                        .collect(toSet())
                : null;
    }

    private static ModelTable narrowed(ModelTable table, Set<String> lookups, Set<Integer> sources) {
        return new ModelTable(
                table.name(),
                table.listTable(),
                table.role(),
                table.displayName(),
                table.description(),
                table.columns().stream()
                        .filter(column ->
                                column.isScalar() && !column.name().startsWith(ColumnRole.EMBEDDING_HASH_COLUMN))
                        .filter(column -> column.key()
                                || column.entry().target() != null
                                || ID_PARTS.contains(column.origin().part())
                                || !lookups.contains(column.origin().internalName()))
                        .toList(),
                table.lists().stream()
                        .filter(list -> sources.contains(list.sourceId()))
                        .toList(),
                table.hiddenSources(),
                table.restricted());
    }

    private static String tableOf(CopyModel model, String name) {
        List<ModelTable> restricted = model.tables().stream()
                .filter(table -> table.restricted() && !table.isChild())
                .toList();
        Predicate<ModelTable> titled = table -> table.lists().stream()
                .anyMatch(list ->
                        list.title().equalsIgnoreCase(name) || list.name().equalsIgnoreCase(name));
        Predicate<ModelTable> byTable = table -> table.name().equalsIgnoreCase(name);
        List<ModelTable> found = restricted.stream()
                .filter(restricted.stream().anyMatch(byTable) ? byTable : titled)
                .toList();
        if (found.size() != 1) {
            throw SyncException.config(
                    "--allow " + name + " names " + (found.isEmpty() ? "no" : "more than one")
                            + " copied list with `permissions: true`.",
                    "Name the list's table, as `spsync status` shows it, or leave the option out.");
        }
        return found.get(0).name();
    }
}
