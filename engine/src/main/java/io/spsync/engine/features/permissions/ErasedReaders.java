package io.spsync.engine.features.permissions;

import static java.util.Objects.requireNonNull;

import io.spsync.core.destination.Batcher;
import io.spsync.core.destination.Destination;
import io.spsync.core.destination.Row;
import io.spsync.core.destination.Table;
import io.spsync.core.destination.Write;
import io.spsync.engine.people.ErasedPeople;
import io.spsync.engine.schema.ItemTable;
import io.spsync.engine.schema.OwnTables;
import io.spsync.engine.schema.PermissionColumns;
import io.spsync.engine.state.Mapping;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/**
 * Takes erased people out of a list's stored permissions. Nothing stored links an Entra object id to a login, so such a
 * grant goes by its name. Its item is read again, which gives a namesake their access back.
 */
public final class ErasedReaders {
    private static final String LOGIN = "login:";

    private final ErasedPeople erased;
    private final ItemTable items;
    private final Table table;
    private final List<Table> withGroups;
    private final Set<String> objectIds = new HashSet<>();
    private final RoaringBitmap granted = new RoaringBitmap();

    /** Finds the grants, and writes nothing. */
    public ErasedReaders(Destination destination, Mapping mapping, ErasedPeople erased) {
        this.erased = erased;
        this.items = new ItemTable(destination, mapping);
        this.table = PermissionColumns.table(requireNonNull(mapping.features().permissions()));
        this.withGroups = new StoredPermissions(destination, mapping).tablesWithGroups();
        if (OwnTables.isWhole(destination, table)) {
            items.scan(table, row -> {
                String principal = principal(row);
                if (principal != null
                        && !principal.contains(":")
                        && erased.isNamedBy(row.get(table.indexOf(PermissionColumns.PRINCIPAL_NAME), String.class))) {
                    objectIds.add(principal);
                }
                if (isErased(principal)) {
                    granted.add(ItemTable.idOf(row));
                }
            });
        }
    }

    /** The items that one of them may read. */
    public RoaringBitmap granted() {
        return granted;
    }

    /** The table goes last, since only it tells whose an object id is. */
    public void remove(int batchSize, Consumer<List<Write>> commit) {
        for (Table each : withGroups) {
            Batcher<Row> patches = new Batcher<>(batchSize, rows -> commit.accept(List.of(Write.patch(each, rows))));
            items.scan(each, row -> {
                if (row.get(each.keySize()) instanceof List<?> groups) {
                    List<String> kept = groups.stream()
                            .map(String::valueOf)
                            .filter(group -> !isErased(group))
                            .toList();
                    if (kept.size() < groups.size()) {
                        patches.accept(
                                ItemTable.withKeyOf(row, each, new @Nullable Object[] {kept.isEmpty() ? null : kept}));
                    }
                }
            });
            patches.flush();
        }
        Batcher.forEach(granted, batchSize, ids -> {
            List<Row> rows = new ArrayList<>();
            items.readChildren(table, ids).forEach((id, stored) -> rows.addAll(without(id, stored)));
            commit.accept(List.of(items.replace(table, ids, rows)));
        });
    }

    private List<Row> without(int id, List<Row> stored) {
        int readAt = table.indexOf(PermissionColumns.READ_AT);
        List<Row> kept = new ArrayList<>();
        for (Row row : stored) {
            if (!isErased(principal(row))) {
                kept.add(items.childRow(
                        id,
                        kept.size(),
                        principal(row),
                        row.get(table.indexOf(PermissionColumns.PRINCIPAL_NAME), String.class),
                        row.get(table.indexOf(PermissionColumns.ACCESS_LEVEL), String.class),
                        row.get(readAt, Instant.class)));
            }
        }
        return kept.isEmpty()
                ? List.of(items.childRow(
                        id, 0, null, null, ItemGrants.NOBODY, stored.get(0).get(readAt, Instant.class)))
                : kept;
    }

    private @Nullable String principal(Row row) {
        return row.get(table.indexOf(PermissionColumns.PRINCIPAL), String.class);
    }

    private boolean isErased(@Nullable String principal) {
        return principal != null
                && (objectIds.contains(principal.substring(principal.lastIndexOf(':') + 1))
                        || erased.hasLogin(
                                principal.startsWith(LOGIN) ? principal.substring(LOGIN.length()) : principal)
                        || Author.loginIn(principal).filter(erased::hasLogin).isPresent());
    }
}
