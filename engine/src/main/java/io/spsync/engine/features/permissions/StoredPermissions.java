package io.spsync.engine.features.permissions;

import static java.util.Objects.requireNonNull;

import io.spsync.core.Due;
import io.spsync.core.destination.Batcher;
import io.spsync.core.destination.Column;
import io.spsync.core.destination.Destination;
import io.spsync.core.destination.Row;
import io.spsync.core.destination.Table;
import io.spsync.core.destination.Write;
import io.spsync.core.source.ColumnKind;
import io.spsync.core.source.Grant;
import io.spsync.core.source.Version;
import io.spsync.engine.rows.ColumnWriter;
import io.spsync.engine.rows.RowBuilder;
import io.spsync.engine.schema.HistoryColumns;
import io.spsync.engine.schema.ItemTable;
import io.spsync.engine.schema.OwnTables;
import io.spsync.engine.schema.PermissionColumns;
import io.spsync.engine.state.ListState;
import io.spsync.engine.state.Mapping;
import io.spsync.engine.state.PermissionState;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiConsumer;
import java.util.function.BinaryOperator;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/** A list's stored permissions, and the writes that change them. It needs no plan, so it works with SharePoint down. */
public final class StoredPermissions {
    private final Destination destination;
    private final ItemTable itemTable;
    private final Table table;
    private final ColumnWriter principal;
    private final ColumnWriter principalName;
    private final boolean readable;

    /** The key and {@code permitted_groups} of each table that has it, those no longer updated too. */
    private final List<Table> trimmed = new ArrayList<>();

    private final List<String> versionTables;

    /** @param oldestFresh null when nothing is fresh */
    public record Ages(
            RoaringBitmap fresh,
            RoaringBitmap old,
            @Nullable Instant oldestFresh) {}

    /** For a mapping that has a table of permissions. */
    public StoredPermissions(Destination destination, Mapping mapping) {
        this.destination = destination;
        this.itemTable = new ItemTable(destination, mapping);
        this.table = PermissionColumns.table(requireNonNull(mapping.features().permissions()));
        this.versionTables = mapping.features().ofVersions();
        RowBuilder rows = new RowBuilder(itemTable, destination.capabilities().values());
        this.principal = rows.writer(table, PermissionColumns.PRINCIPAL, ColumnKind.TEXT);
        this.principalName = rows.writer(table, PermissionColumns.PRINCIPAL_NAME, ColumnKind.TEXT);
        this.readable = OwnTables.isWhole(destination, table);
        if (destination.capabilities().search().strings()) {
            List<Column> groups = List.of(PermissionColumns.GROUPS);
            Stream.concat(
                            Stream.concat(Stream.of(mapping.table()), mapping.formerTables().stream())
                                    .map(main -> ItemTable.main(main, groups)),
                            mapping.childTables().stream().map(child -> ItemTable.child(child, groups)))
                    // A search index may give this table the column too, where it stays empty.
                    .filter(each -> !each.name().equals(table.name()))
                    .filter(each -> OwnTables.isWhole(destination, each))
                    .forEach(trimmed::add);
        }
    }

    List<Table> tablesWithGroups() {
        return trimmed;
    }

    /** Sorts the items that have rows by whether all of those were read after the limit, and not in the future. */
    public Ages ages(Instant limit, Instant now) {
        RoaringBitmap fresh = new RoaringBitmap();
        RoaringBitmap old = new RoaringBitmap();
        AtomicReference<Instant> oldest = new AtomicReference<>(Instant.MAX);
        if (readable) {
            itemTable.scan(table.select(List.of(PermissionColumns.READ_AT)), row -> {
                Instant readAt = row.get(table.keySize(), Instant.class);
                if (readAt != null && readAt.isAfter(limit) && !Due.isFuture(readAt, now)) {
                    fresh.add(ItemTable.idOf(row));
                    oldest.accumulateAndGet(readAt, BinaryOperator.minBy(Comparator.<Instant>naturalOrder()));
                } else {
                    old.add(ItemTable.idOf(row));
                }
            });
        }
        fresh.andNot(old);
        return new Ages(fresh, old, fresh.isEmpty() ? null : oldest.get());
    }

    /** The items for which some document names anybody. */
    public RoaringBitmap withGroups() {
        RoaringBitmap ids = new RoaringBitmap();
        for (Table each : trimmed) {
            itemTable.scan(each, row -> {
                if (row.get(each.keySize()) != null) {
                    ids.add(ItemTable.idOf(row));
                }
            });
        }
        return ids;
    }

    /** Leaves the items to nobody, and due. */
    public List<Write> revoke(List<Integer> ids) {
        List<Write> writes = new ArrayList<>();
        for (Table each : trimmed) {
            writes.add(groupPatch(each, each, ids, row -> null));
        }
        if (readable) {
            writes.add(itemTable.delete(table, ids));
        }
        return writes;
    }

    /** @param moderated whether the list has content approval */
    public List<Write> store(List<ItemGrants> items, Instant readAt, boolean moderated) {
        List<Write> writes = groupPatches(trimmed, items, moderated);
        writes.add(itemTable.replace(
                table,
                ids(items),
                items.stream()
                        .flatMap(item -> item.rows(itemTable, principal, principalName, readAt).stream())
                        .toList()));
        return writes;
    }

    /**
     * Gives the grants that are for an author alone that author's new name.
     *
     * @param names by login
     */
    void renameAuthors(Map<String, String> names, Consumer<List<Write>> commit) {
        if (!readable) {
            return;
        }
        Table principals = table.select(List.of(PermissionColumns.PRINCIPAL));
        Table shown = table.select(List.of(PermissionColumns.PRINCIPAL_NAME));
        Function<Row, Optional<String>> newName = row -> Optional.ofNullable(row.get(table.keySize(), String.class))
                .flatMap(Author::loginIn)
                .map(names::get)
                .map(principalName::cell);
        RoaringBitmap authored = new RoaringBitmap();
        itemTable.scan(principals, row -> newName.apply(row).ifPresent(name -> authored.add(ItemTable.idOf(row))));
        Batcher.forEach(authored, destination.capabilities().commits().maxItems(), ids -> {
            List<Row> patches = itemTable.read(principals, ids).stream()
                    .flatMap(row -> newName.apply(row).map(name -> ItemTable.withKeyOf(row, shown, name)).stream())
                    .toList();
            commit.accept(List.of(Write.patch(shown, patches)));
        });
    }

    /** Gives these items' rows in the history and the logs the readers that are stored for the items. */
    public List<Write> trimVersions(List<Integer> ids, ReaderResolver resolver) {
        List<Table> tables = trimmed.stream()
                .filter(each -> versionTables.contains(each.name()))
                .toList();
        if (tables.isEmpty() || ids.isEmpty()) {
            return List.of();
        }
        Map<Integer, List<Grant>> grants = itemTable.read(table, ids).stream()
                .filter(row -> row.get(table.indexOf(PermissionColumns.PRINCIPAL)) != null)
                .sorted(Comparator.comparing(ItemTable::ordinalOf))
                .collect(Collectors.groupingBy(
                        ItemTable::idOf, Collectors.mapping(row -> ItemGrants.grant(table, row), Collectors.toList())));
        return groupPatches(tables, resolver.of(ids, grants), resolver.moderated());
    }

    /** The items whose rows in the table say otherwise, whenever they were read. */
    public RoaringBitmap withOtherRows(List<ItemGrants> items) {
        int compared = table.indexOf(PermissionColumns.READ_AT);
        Map<Integer, Set<Row>> stored = itemTable.read(table, ids(items)).stream()
                // Any time of reading will do, but not a malformed one.
                .map(row -> row.isWellFormed() ? row.prefix(compared) : row)
                .collect(Collectors.groupingBy(ItemTable::idOf, Collectors.toSet()));
        RoaringBitmap differing = new RoaringBitmap();
        for (ItemGrants item : items) {
            Set<Row> wanted = item.rows(itemTable, principal, principalName, Instant.EPOCH).stream()
                    .map(row -> row.prefix(compared))
                    .collect(Collectors.toSet());
            if (!wanted.equals(stored.get(item.id()))) {
                differing.add(item.id());
            }
        }
        return differing;
    }

    /** Tells of each of these live items whose stored permissions are not SharePoint's. */
    public void check(ReaderResolver resolver, List<Integer> ids, BiConsumer<Integer, String> differences) {
        if (ids.isEmpty()) {
            return;
        }
        List<ItemGrants> items = resolver.read(ids, warning -> {});
        for (Write patch : groupPatches(trimmed, items, resolver.moderated())) {
            patch.rows()
                    .forEach(row -> differences.accept(
                            ItemTable.idOf(row),
                            "its permitted_groups in " + patch.table().name() + " differ"));
        }
        withOtherRows(items).stream().forEach(id -> differences.accept(id, "its rows in " + table.name() + " differ"));
    }

    /**
     * Withdraws what has gone unconfirmed for too long or follows no rules, and returns of how many items.
     *
     * @param commit stores the writes with the state as it then is
     */
    public int lapse(ListState list, Instant now, Consumer<List<Write>> commit) {
        PermissionState state = list.permissions();
        Ages ages = ages(state.followsNoRules() ? Instant.MAX : now.minus(PermissionState.LAPSE_AFTER), now);
        RoaringBitmap lapsed = RoaringBitmap.or(ages.old(), RoaringBitmap.andNot(withGroups(), ages.fresh()));
        ages.fresh().stream().filter(state.owed()::contains).forEach(lapsed::add);
        if (!lapsed.isEmpty()) {
            state.dueNow();
            list.contents().emptied(table.name()::equals);
        }
        Batcher.forEach(lapsed, destination.capabilities().commits().maxItems(), ids -> commit.accept(revoke(ids)));
        state.oldestGrant(ages.oldestFresh());
        commit.accept(List.of());
        return lapsed.getCardinality();
    }

    /** For a store that shows its tables only once they are finished. */
    public void publish() {
        itemTable.finish(Stream.concat(trimmed.stream(), readable ? Stream.of(table) : Stream.<Table>empty())
                .toList());
    }

    private List<Write> groupPatches(List<Table> tables, List<ItemGrants> items, boolean moderated) {
        Map<Integer, ItemGrants> byId = items.stream().collect(Collectors.toMap(ItemGrants::id, item -> item));
        List<Write> writes = new ArrayList<>();
        for (Table each : tables) {
            boolean versions = versionTables.contains(each.name());
            Table read = versions && moderated ? withApproval(each) : each;
            writes.add(groupPatch(each, read, ids(items), row -> {
                ItemGrants readers = requireNonNull(byId.get(ItemTable.idOf(row)));
                return versions && !isPublished(row, moderated)
                        ? readers.draftGroups(principal)
                        : readers.groups(principal);
            }));
        }
        return writes;
    }

    /** A table that is no longer updated may lack the column. */
    private Table withApproval(Table versions) {
        Table wider = ItemTable.child(
                versions.name(),
                Stream.concat(Stream.of(PermissionColumns.GROUPS), HistoryColumns.approval(true))
                        .toList());
        return OwnTables.isWhole(destination, wider) ? wider : versions;
    }

    private static boolean isPublished(Row version, boolean moderated) {
        return Version.isMajor(ItemTable.ordinalOf(version))
                && (!moderated || Objects.equals(version.get(version.size() - 1), true));
    }

    /** @param read the same table, with any more columns that {@code wanted} needs */
    private Write groupPatch(Table each, Table read, List<Integer> ids, Function<Row, @Nullable List<String>> wanted) {
        List<Row> patches = new ArrayList<>();
        for (Row row : itemTable.read(read, ids)) {
            List<String> groups = wanted.apply(row);
            if (!Objects.equals(groups, row.get(each.keySize()))) {
                patches.add(ItemTable.withKeyOf(row, each, groups));
            }
        }
        return Write.patch(each, patches);
    }

    private static List<Integer> ids(List<ItemGrants> items) {
        return items.stream().map(ItemGrants::id).toList();
    }
}
