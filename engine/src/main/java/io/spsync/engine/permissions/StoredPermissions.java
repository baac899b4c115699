package io.spsync.engine.permissions;

import static java.util.Objects.requireNonNull;

import io.spsync.core.Due;
import io.spsync.core.destination.Column;
import io.spsync.core.destination.Destination;
import io.spsync.core.destination.Row;
import io.spsync.core.destination.Table;
import io.spsync.core.destination.Write;
import io.spsync.core.source.Source;
import io.spsync.core.source.SourceList;
import io.spsync.engine.plan.Layout;
import io.spsync.engine.plan.PermissionColumns;
import io.spsync.engine.rows.Keys;
import io.spsync.engine.rows.OwnTables;
import io.spsync.engine.state.ListState;
import io.spsync.engine.state.Mapping;
import io.spsync.engine.state.PermissionState;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiConsumer;
import java.util.function.BinaryOperator;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/** A list's stored permissions, and the writes that change them. It needs no plan, so it works with SharePoint down. */
public final class StoredPermissions {
    private final Destination destination;
    private final Table table;
    private final boolean readable;

    /** The key and {@code permitted_groups} of each table that has it, those no longer updated too. */
    private final List<Table> trimmed = new ArrayList<>();

    /** @param oldestFresh null when nothing is fresh */
    public record Ages(
            RoaringBitmap fresh,
            RoaringBitmap old,
            @Nullable Instant oldestFresh) {}

    /** For a mapping that has a table of permissions. */
    public StoredPermissions(Destination destination, Mapping mapping) {
        this.destination = destination;
        this.table = PermissionColumns.table(requireNonNull(mapping.permissions()));
        this.readable = OwnTables.isWhole(destination, table);
        if (destination.capabilities().search().strings()) {
            List<Column> groups = List.of(PermissionColumns.GROUPS);
            Stream.concat(
                            Stream.concat(Stream.of(mapping.table()), mapping.formerTables().stream())
                                    .map(main -> Layout.mainTable(main, groups)),
                            mapping.childTables().stream().map(child -> Layout.childTable(child, groups)))
                    // Azure AI Search gives this table the column too, where it stays empty.
                    .filter(each -> !each.name().equals(table.name()))
                    .filter(each -> OwnTables.isWhole(destination, each))
                    .forEach(trimmed::add);
        }
    }

    /** Sorts the items that have rows by whether all of those were read after the limit, and not in the future. */
    public Ages ages(Instant limit, Instant now) {
        RoaringBitmap fresh = new RoaringBitmap();
        RoaringBitmap old = new RoaringBitmap();
        AtomicReference<Instant> oldest = new AtomicReference<>(Instant.MAX);
        if (readable) {
            destination.scan(table.select(List.of(PermissionColumns.READ_AT)), row -> {
                Instant readAt = row.get(2, Instant.class);
                if (readAt != null && readAt.isAfter(limit) && !Due.isFuture(readAt, now)) {
                    fresh.add(Keys.idOf(row));
                    oldest.accumulateAndGet(readAt, BinaryOperator.minBy(Comparator.<Instant>naturalOrder()));
                } else {
                    old.add(Keys.idOf(row));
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
            destination.scan(each, row -> {
                if (row.get(each.keySize()) != null) {
                    ids.add(Keys.idOf(row));
                }
            });
        }
        return ids;
    }

    /** Leaves the items to nobody, and due. */
    public List<Write> revoke(List<Integer> ids) {
        List<Write> writes = groupPatches(ids, id -> null);
        if (readable) {
            writes.add(Write.delete(table, Keys.of(ids)));
        }
        return writes;
    }

    public List<Write> store(List<Readers> items, Instant readAt) {
        List<Write> writes = groupPatches(items);
        writes.add(Write.replace(
                table,
                Keys.of(ids(items)),
                items.stream().flatMap(item -> item.rows(readAt).stream()).toList()));
        return writes;
    }

    /** The items whose rows in the table say otherwise, whenever they were read. */
    public RoaringBitmap withOtherRows(List<Readers> items) {
        int compared = table.indexOf(PermissionColumns.READ_AT);
        Map<Integer, Set<Row>> stored = destination.read(table, Keys.of(ids(items))).stream()
                // Any time of reading will do, but not a malformed one.
                .map(row -> row.isWellFormed() ? row.prefix(compared) : row)
                .collect(Collectors.groupingBy(Keys::idOf, Collectors.toSet()));
        RoaringBitmap differing = new RoaringBitmap();
        for (Readers item : items) {
            Set<Row> wanted = item.rows(Instant.EPOCH).stream()
                    .map(row -> row.prefix(compared))
                    .collect(Collectors.toSet());
            if (!wanted.equals(stored.get(item.id()))) {
                differing.add(item.id());
            }
        }
        return differing;
    }

    /** Tells of each of these live items whose stored permissions are not SharePoint's. */
    public void check(Source source, SourceList list, List<Integer> ids, BiConsumer<Integer, String> differences) {
        if (ids.isEmpty()) {
            return;
        }
        List<Readers> items = Readers.read(source, list, ids, warning -> {});
        for (Write patch : groupPatches(items)) {
            patch.rows()
                    .forEach(row -> differences.accept(
                            Keys.idOf(row),
                            "its permitted_groups in " + patch.table().name() + " differ"));
        }
        withOtherRows(items).stream().forEach(id -> differences.accept(id, "its rows in " + table.name() + " differ"));
    }

    /**
     * Withdraws what has gone unconfirmed for too long, and returns of how many items.
     *
     * @param commit stores the writes with the state as it then is
     */
    public int lapse(ListState list, Instant now, Consumer<List<Write>> commit) {
        PermissionState state = list.permissions;
        Ages ages = ages(now.minus(Readers.LAPSE_AFTER), now);
        RoaringBitmap lapsed = RoaringBitmap.or(ages.old(), RoaringBitmap.andNot(withGroups(), ages.fresh()));
        state.owed.stream().filter(ages.fresh()::contains).forEach(lapsed::add);
        if (!lapsed.isEmpty()) {
            state.dueAt = 0;
            list.filledTables = list.filledTables.stream()
                    .filter(name -> !name.equals(table.name()))
                    .toList();
        }
        Keys.inChunks(lapsed, destination.capabilities().commits().maxItems(), ids -> commit.accept(revoke(ids)));
        Instant oldest = ages.oldestFresh();
        state.lapsesAt = oldest == null ? 0 : oldest.plus(Readers.LAPSE_AFTER).toEpochMilli();
        commit.accept(List.of());
        return lapsed.getCardinality();
    }

    /** For a store that shows its tables only once they are finished. */
    void publish() {
        destination.finish(Stream.concat(trimmed.stream(), readable ? Stream.of(table) : Stream.<Table>empty())
                .toList());
    }

    private List<Write> groupPatches(List<Readers> items) {
        Map<Integer, Readers> byId = items.stream().collect(Collectors.toMap(Readers::id, item -> item));
        return groupPatches(ids(items), id -> requireNonNull(byId.get(id)).groups());
    }

    private List<Write> groupPatches(List<Integer> ids, IntFunction<@Nullable List<String>> wanted) {
        List<Write> writes = new ArrayList<>();
        for (Table each : ids.isEmpty() ? List.<Table>of() : trimmed) {
            List<Row> patches = new ArrayList<>();
            for (Row row : destination.read(each, Keys.of(ids))) {
                List<String> groups = wanted.apply(Keys.idOf(row));
                if (!Objects.equals(groups, row.get(each.keySize()))) {
                    patches.add(
                            each.keySize() == 1 ? Row.of(row.get(0), groups) : Row.of(row.get(0), row.get(1), groups));
                }
            }
            writes.add(Write.patch(each, patches));
        }
        return writes;
    }

    private static List<Integer> ids(List<Readers> items) {
        return items.stream().map(Readers::id).toList();
    }
}
