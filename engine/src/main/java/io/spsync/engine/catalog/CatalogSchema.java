package io.spsync.engine.catalog;

import io.spsync.core.ErrorCode;
import io.spsync.core.SyncException;
import io.spsync.core.destination.Destination;
import io.spsync.engine.CatalogColumn;
import io.spsync.engine.CatalogList;
import io.spsync.engine.CatalogTable;
import io.spsync.engine.Frozen;
import io.spsync.engine.ListName;
import io.spsync.engine.SchemaReport;
import io.spsync.engine.TableDescription;
import io.spsync.engine.reporting.Descriptions;
import io.spsync.engine.reporting.FrozenParts;
import io.spsync.engine.reporting.ReportingView;
import io.spsync.engine.schema.CatalogTables;
import io.spsync.engine.schema.OwnTables;
import io.spsync.engine.state.ListState;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Puts catalog entries in words, whether they were stored or have just been worked out from SharePoint. */
public final class CatalogSchema {
    private CatalogSchema() {}

    /**
     * A list, apart from its tables.
     *
     * @param view null unless it has a reporting view
     * @param displayNames the view's column for each column of person ids
     */
    public record Member(
            ListName list,
            @Nullable String view,
            Map<String, String> displayNames,
            List<Frozen> frozen,
            @Nullable SyncException failure) {
        public static Member failed(ListName list, SyncException failure) {
            return new Member(list, null, Map.of(), List.of(), failure);
        }
    }

    /** From the stored catalog and state alone. */
    public static SchemaReport stored(Destination destination, String replication, List<ListState> states) {
        StoredCatalog stored = new StoredCatalog(destination, replication);
        List<CatalogTable> tables = stored.read().tables();
        Set<String> described = tables.stream().map(CatalogTable::listTable).collect(Collectors.toSet());
        Function<ListState, Optional<CatalogList>> entries = stored.entries();
        List<Member> members = new ArrayList<>();
        for (ListState state : states) {
            CatalogList list = entries.apply(state).orElse(null);
            if (list == null || list.state() == CatalogList.State.REMOVED) {
                continue;
            }
            members.add(
                    described.contains(list.table())
                            ? new Member(
                                    list.listName(),
                                    list.view(),
                                    state.mapping().displayNames(),
                                    FrozenParts.of(destination, state),
                                    null)
                            : Member.failed(
                                    list.listName(),
                                    new SyncException(
                                            ErrorCode.NOT_FOUND,
                                            "The catalog has none of its columns.",
                                            "A run that can read the list adds them.")));
        }
        return of(members, tables, List.of());
    }

    /** In the order of the tables. A combined one is described once, under the first of its lists that has not failed. */
    public static SchemaReport of(List<Member> lists, List<CatalogTable> tables, List<String> warnings) {
        Map<String, List<CatalogTable>> byList =
                tables.stream().collect(Collectors.groupingBy(CatalogTable::listTable));
        Map<String, List<Member>> byTable = lists.stream()
                .filter(list -> list.failure() == null)
                .collect(
                        Collectors.groupingBy(list -> String.valueOf(list.list().table())));
        List<SchemaReport.ListSchema> described = new ArrayList<>();
        List<CatalogTable> shown = new ArrayList<>();
        Comparator<Member> byName =
                Comparator.comparing(list -> list.list().table(), Comparator.nullsLast(Comparator.naturalOrder()));
        for (Member list : lists.stream().sorted(byName).toList()) {
            String table = String.valueOf(list.list().table());
            List<Member> sharing = list.failure() == null ? byTable.remove(table) : null;
            if (sharing != null) {
                List<CatalogTable> own = byList.getOrDefault(table, List.of());
                shown.addAll(own);
                described.add(described(sharing, own));
            } else if (list.failure() != null) {
                described.add(new SchemaReport.ListSchema(list.list(), List.of(), null, List.of(), list.failure()));
            }
        }
        return new SchemaReport(described, Descriptions.USERS, joins(shown), warnings);
    }

    private static SchemaReport.ListSchema described(List<Member> sharing, List<CatalogTable> tables) {
        Member first = sharing.get(0);
        List<TableDescription> current =
                tables.stream().flatMap(CatalogSchema::inWords).toList();
        // What one site has frozen is not frozen for the table while another site fills it.
        Set<String> filled = new HashSet<>();
        for (TableDescription table : first.list().combined() ? current : List.<TableDescription>of()) {
            filled.add(table.table().name());
            table.table()
                    .columnNames()
                    .forEach(column -> filled.add(table.table().name() + "." + column));
        }
        Map<String, String> displayNames = new HashMap<>();
        sharing.forEach(list -> displayNames.putAll(list.displayNames()));
        Stream<String> people = current.stream()
                .limit(1)
                .flatMap(main -> main.table().columnNames().stream())
                .flatMap(column -> Stream.ofNullable(displayNames.get(column)));
        return new SchemaReport.ListSchema(
                first.list(),
                current,
                first.view() == null
                        ? null
                        : new SchemaReport.ViewSchema(
                                first.view(),
                                Stream.concat(
                                                people,
                                                ReportingView.addresses(
                                                        first.list().combined())
                                                        .stream())
                                        .toList()),
                sharing.stream()
                        .flatMap(list -> list.frozen().stream())
                        .distinct()
                        .filter(frozen -> !filled.contains(frozen.name()))
                        .toList(),
                null);
    }

    private static Stream<TableDescription> inWords(CatalogTable table) {
        Map<String, String> comments = new LinkedHashMap<>();
        table.columns().forEach(column -> comments.put(column.column().name(), column.comment()));
        return table.current().map(shape -> new TableDescription(shape, table.comment(), comments)).stream();
    }

    private static List<SchemaReport.Join> joins(List<CatalogTable> tables) {
        Set<String> known = new HashSet<>(Set.of(OwnTables.USERS.name(), CatalogTables.LISTS.name()));
        tables.forEach(table -> known.add(table.name()));
        List<SchemaReport.Join> joins = new ArrayList<>();
        for (CatalogTable table : tables) {
            for (CatalogColumn column : table.columns()) {
                CatalogColumn.Target target = column.target();
                if (target != null && known.contains(target.table()) && column.state() != CatalogColumn.State.FROZEN) {
                    joins.add(new SchemaReport.Join(
                            table.name(), column.column().name(), target.table(), target.column()));
                }
            }
        }
        return joins;
    }
}
