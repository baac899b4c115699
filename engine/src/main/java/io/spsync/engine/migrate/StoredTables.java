package io.spsync.engine.migrate;

import io.spsync.core.destination.Capabilities;
import io.spsync.core.destination.Column;
import io.spsync.core.destination.Destination;
import io.spsync.core.destination.Table;
import io.spsync.engine.CatalogColumn;
import io.spsync.engine.CatalogTable;
import io.spsync.engine.catalog.StoredCatalog;
import io.spsync.engine.features.embeddings.VectorColumns;
import io.spsync.engine.schema.CombinedTable;
import io.spsync.engine.schema.HistoryColumns;
import io.spsync.engine.schema.ItemTable;
import io.spsync.engine.schema.Layout;
import io.spsync.engine.schema.LogTable;
import io.spsync.engine.schema.PermissionColumns;
import io.spsync.engine.schema.StandardColumns;
import io.spsync.engine.state.EmbeddingState;
import io.spsync.engine.state.FeatureTables;
import io.spsync.engine.state.ListKey;
import io.spsync.engine.state.ListState;
import io.spsync.engine.state.Mapping;
import io.spsync.engine.state.SharedSchema;
import io.spsync.engine.state.StateFormat;
import io.spsync.engine.state.StateStore;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The tables of some lists as they are stored, frozen columns included. A destination gives only its columns' names, so
 * the types come from the state or, failing that, from the catalog.
 */
public final class StoredTables {
    private final Map<String, Table> known = new LinkedHashMap<>();
    private final Map<String, Table> tables = new LinkedHashMap<>();
    private final Map<String, List<String>> unknownColumns = new TreeMap<>();
    private final List<String> unknownTables = new ArrayList<>();

    /** @param shared tables that belong to no list, which come last */
    public StoredTables(Destination destination, String replication, List<ListState> lists, List<Table> shared) {
        StateStore store = new StateStore(destination);
        Map<String, SharedSchema> schemas = new HashMap<>();
        Map<String, EmbeddingState> embeddings = new HashMap<>();
        if (destination.capabilities().search().vectors() != Capabilities.Vectors.NONE) {
            store.all(ListKey.EMBEDDINGS, StateFormat.EMBEDDINGS)
                    .forEach(stored -> embeddings.put(stored.key(), stored.value()));
        }
        Set<String> names = new LinkedHashSet<>();
        for (ListState list : lists) {
            Mapping mapping = list.mapping();
            ItemTable items = new ItemTable(destination, mapping);
            SharedSchema schema = mapping.membership() == null
                    ? null
                    : schemas.computeIfAbsent(
                            mapping.membership().owner(),
                            owner -> learnShared(store.shared(owner, mapping).value(), items));
            EmbeddingState vectors =
                    embeddings.get(ListKey.of(replication, list).embeddings());
            ofMapping(mapping, vectors == null ? List.of() : vectorColumns(vectors, schema))
                    .forEach(table -> learn(items.stored(table)));
            names.addAll(mapping.tables());
            if (schema != null) {
                names.addAll(schema.made().keySet());
            }
        }
        shared.forEach(this::learn);
        shared.forEach(table -> names.add(table.name()));
        Map<String, Set<String>> stored = new LinkedHashMap<>();
        names.forEach(name -> destination.describe(name).ifPresent(table -> stored.put(name, table.columns())));
        if (stored.entrySet().stream().anyMatch(table -> !isKnown(table.getKey(), table.getValue()))) {
            new StoredCatalog(destination, replication).read().tables().forEach(this::learn);
        }
        stored.forEach(this::settle);
    }

    /** Those that exist, by name. */
    public Map<String, Table> tables() {
        return tables;
    }

    /** By table, the columns that someone else has added. */
    public Map<String, List<String>> unknownColumns() {
        return unknownColumns;
    }

    /** Those whose key is not known, or that a fork left behind with types that the state no longer has. */
    public List<String> unknownTables() {
        return unknownTables;
    }

    /** First, since a column that one list has widened is wide for all. */
    private SharedSchema learnShared(SharedSchema schema, ItemTable items) {
        learn(CombinedTable.whole(schema, StandardColumns.all()));
        children(schema.names()).forEach(child -> learn(items.stored(child)));
        return schema;
    }

    private static Stream<Table> ofMapping(Mapping mapping, List<Column> vectors) {
        List<Column> singles = Layout.singleColumns(mapping).toList();
        FeatureTables features = mapping.features();
        Stream<Table> searchable = Stream.of(
                        Stream.of(ItemTable.main(mapping.table(), joined(StandardColumns.all(), singles, vectors))),
                        children(mapping),
                        Stream.ofNullable(features.history())
                                .map(name -> ItemTable.child(
                                        name,
                                        joined(
                                                HistoryColumns.STANDARD,
                                                singles,
                                                HistoryColumns.approval(true).toList()))),
                        features.logs().values().stream().map(name -> LogTable.table(name, true)))
                .flatMap(each -> each);
        return Stream.concat(
                searchable.map(PermissionColumns::withGroups),
                Stream.ofNullable(features.permissions()).map(PermissionColumns::table));
    }

    private static Stream<Table> children(Mapping mapping) {
        return mapping.columns().stream()
                .filter(column -> column.type().multiple() && !column.names().isEmpty())
                .map(Layout::childOf);
    }

    /** In a combined table the vectors have the size that any list gave them last. */
    private static List<Column> vectorColumns(EmbeddingState state, @Nullable SharedSchema schema) {
        List<Integer> sizes = schema == null ? List.of() : schema.vectorSizes();
        int dimensions = sizes.isEmpty() ? state.dimensions() : sizes.get(sizes.size() - 1);
        return state.dimensions() == 0
                ? List.of()
                : VectorColumns.of(state).stream()
                        .map(column ->
                                column.use() == Column.Use.VECTOR ? Column.vector(column.name(), dimensions) : column)
                        .toList();
    }

    private static List<Column> joined(List<Column> first, List<Column> second, List<Column> third) {
        return Stream.of(first, second, third).flatMap(List::stream).toList();
    }

    /** A former table has the catalog's types only for some of its columns, so it stays unknown. */
    private void learn(CatalogTable table) {
        if (known.containsKey(table.name()) || table.role() == CatalogTable.Role.OTHER) {
            int keySize =
                    (int) table.columns().stream().filter(CatalogColumn::key).count();
            if (keySize > 0) {
                learn(new Table(
                        table.name(),
                        table.columns().stream().map(CatalogColumn::column).toList(),
                        keySize));
            }
        }
    }

    /** What is known of a column already stands. */
    private void learn(Table table) {
        known.merge(table.name(), table, (before, more) -> {
            List<Column> added = more.lacking(Set.copyOf(before.columnNames()));
            return added.isEmpty()
                    ? before
                    : new Table(before.name(), joined(before.columns(), added, List.of()), before.keySize());
        });
    }

    private boolean isKnown(String name, Set<String> columns) {
        Table table = known.get(name);
        return table != null && Set.copyOf(table.columnNames()).containsAll(columns);
    }

    private void settle(String name, Set<String> columns) {
        Table table = known.get(name);
        if (table == null || !columns.containsAll(table.select(List.of()).columnNames())) {
            unknownTables.add(name);
            return;
        }
        tables.put(
                name,
                new Table(
                        name,
                        table.columns().stream()
                                .filter(column -> columns.contains(column.name()))
                                .toList(),
                        table.keySize()));
        Set<String> unknown = new TreeSet<>(columns);
        table.columnNames().forEach(unknown::remove);
        // A vector column that a model of another size has replaced is empty.
        unknown.removeIf(VectorColumns::isVector);
        if (!unknown.isEmpty()) {
            unknownColumns.put(name, List.copyOf(unknown));
        }
    }
}
