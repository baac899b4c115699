package io.spsync.engine.reporting;

import static java.util.Objects.requireNonNull;

import io.spsync.core.destination.Column;
import io.spsync.core.destination.DataType;
import io.spsync.core.destination.Destination;
import io.spsync.core.destination.Origin;
import io.spsync.core.destination.Table;
import io.spsync.core.destination.View;
import io.spsync.engine.schema.CatalogTables;
import io.spsync.engine.schema.CombinedRows;
import io.spsync.engine.schema.CombinedTable;
import io.spsync.engine.schema.ItemTable;
import io.spsync.engine.schema.PermissionColumns;
import io.spsync.engine.schema.StandardColumns;
import io.spsync.engine.state.Mapping;
import io.spsync.engine.state.SharedSchema;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The view of a combined table. It shows each list's rows as a view of that list alone would. */
public final class CombinedView {
    static final Column SITE_URL = Column.nullable("sp_site_url", DataType.TEXT);
    static final Column SITE_TITLE = Column.nullable("sp_site_title", DataType.TEXT);

    private CombinedView() {}

    /**
     * @param stored the columns that the table has
     * @param members the mapping of each of its lists
     * @param catalog false if {@code sp_lists} is a user's own table, so that the sites are unknown
     * @param grows false once views are turned off, after which the view gains no columns
     */
    public static View of(
            Destination destination,
            SharedSchema schema,
            Set<String> stored,
            List<Mapping> members,
            boolean catalog,
            boolean grows) {
        Table whole = CombinedTable.whole(
                schema,
                PermissionColumns.withGroups(ItemTable.main(schema.names().table(), StandardColumns.all()))
                        .columns());
        Map<String, Column> known = new LinkedHashMap<>();
        Stream.concat(whole.columns().stream(), Stream.of(SITE_URL, SITE_TITLE, ItemLinks.COLUMN))
                .forEach(column -> known.put(column.name(), column));
        Map<String, Origin> origins = new TreeMap<>(Map.of(
                SITE_URL.name(), ofList("site_url"),
                SITE_TITLE.name(), ofList("site_title"),
                ItemLinks.COLUMN.name(), ItemLinks.after(ofList("item_url_prefix"))));
        origins.replaceAll((name, origin) -> catalog ? origin : new Origin.Nothing());
        List<Column> shown = Stream.concat(
                        schema.presentation().viewColumns().stream(),
                        known.keySet().stream()
                                .filter(name -> grows && (stored.contains(name) || origins.containsKey(name))))
                .distinct()
                .flatMap(name -> Stream.ofNullable(known.get(name)))
                .toList();
        Map<String, Map<Origin, List<Long>>> frozen = frozen(members);
        for (Column column : shown) {
            Origin usual = stored.contains(column.name()) ? new Origin.Stored(column) : new Origin.Nothing();
            List<Origin.ByKey.Case> cases = frozen.getOrDefault(column.name(), Map.of()).entrySet().stream()
                    .map(each -> new Origin.ByKey.Case(
                            each.getValue(),
                            exists(each.getKey(), stored, destination) ? each.getKey() : new Origin.Nothing()))
                    .toList();
            origins.putIfAbsent(
                    column.name(),
                    cases.isEmpty() ? usual : new Origin.ByKey(CombinedRows.SOURCE_ID, column, cases, usual));
        }
        return new View(
                schema.names().view(),
                new Table(whole.name(), shown, whole.keySize()),
                StandardColumns.DELETED_AT,
                ReportingView.joins(schema.names(), shown),
                origins,
                schema.hidden());
    }

    /** By column, what stands in its place for the lists that no longer fill it. */
    private static Map<String, Map<Origin, List<Long>>> frozen(List<Mapping> members) {
        Map<String, Map<Origin, List<Long>>> frozen = new HashMap<>();
        Map<Long, Mapping> bySource = new TreeMap<>();
        members.forEach(member -> bySource.put((long) member.sourceId(), member));
        bySource.forEach((source, member) -> {
            Map<String, Origin> origins = Successors.origins(member);
            requireNonNull(member.membership()).rowIds().forEach((id, rowId) -> {
                if (origins.containsKey(id)) {
                    origins.put(rowId.column(), new Origin.Nothing());
                }
            });
            origins.forEach((column, origin) -> frozen.computeIfAbsent(column, unused -> new LinkedHashMap<>())
                    .computeIfAbsent(keyedBySource(origin), unused -> new ArrayList<>())
                    .add(source));
        });
        return frozen;
    }

    /** A list's mapping is saved before its columns are made, and its shard may have stopped in between. */
    private static boolean exists(Origin origin, Set<String> stored, Destination destination) {
        if (origin instanceof Origin.Joined joined) {
            return exists(joined.key(), stored, destination);
        }
        if (origin instanceof Origin.OnlyChild only) {
            return destination
                    .describe(only.child().name())
                    .filter(child -> child.columns().containsAll(only.child().columnNames()))
                    .isPresent();
        }
        return !(origin instanceof Origin.Stored own)
                || stored.contains(own.column().name());
    }

    private static Origin keyedBySource(Origin origin) {
        if (origin instanceof Origin.Joined joined) {
            return new Origin.Joined(keyedBySource(joined.key()), joined.other());
        }
        return origin instanceof Origin.OnlyChild only
                ? new Origin.OnlyChild(CombinedRows.keyed(only.child()))
                : origin;
    }

    private static Origin ofList(String column) {
        return new Origin.Joined(
                new Origin.Stored(CombinedRows.SOURCE_ID), CatalogTables.LISTS.select(List.of(column)));
    }
}
