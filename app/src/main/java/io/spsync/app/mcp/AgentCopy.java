package io.spsync.app.mcp;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toSet;

import io.spsync.core.ErrorCode;
import io.spsync.core.SyncException;
import io.spsync.core.destination.ColumnRole;
import io.spsync.core.query.GuardedQueries;
import io.spsync.core.query.QueryScope;
import io.spsync.engine.CatalogList;
import io.spsync.engine.CopyModel;
import io.spsync.engine.ModelColumn;
import io.spsync.engine.ModelTable;
import io.spsync.engine.Replication;
import io.spsync.engine.StoredCopy;
import io.spsync.engine.StoredLookup;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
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
    static AgentCopy of(StoredCopy stored, Replication config, List<String> allowed) {
        CopyModel whole = stored.model(config);
        Set<String> named = allowed.stream().map(name -> tableOf(whole, name)).collect(toSet());
        CopyModel shown = whole.only(table -> !table.restricted() || named.contains(table.listTable()));
        Set<Integer> sources = shown.tables().stream()
                .filter(table -> !table.isShared())
                .flatMap(table -> table.lists().stream())
                .map(CatalogList::sourceId)
                .collect(toSet());
        // A list that has not been copied may be one that the config gives permissions.
        boolean hidesUncopied = config.copiesPermissions();
        Map<String, Set<String>> withheld = stored.lookups().stream()
                .filter(lookup -> sources.contains(lookup.list().sourceId()))
                .filter(lookup -> lookup.target() == null
                        ? hidesUncopied
                        : !sources.contains(lookup.target().sourceId()))
                .collect(groupingBy(lookup -> lookup.list().table(), mapping(StoredLookup::internalName, toSet())));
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
