package io.spsync.simulation;

import io.spsync.core.destination.Batch;
import io.spsync.sandbox.Item;
import io.spsync.testkit.store.StoreFixture;
import io.spsync.testkit.store.StoredRow;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/** Checks after each commit of rows, whole or not, that no new value is open to someone who has lost its item. */
final class AccessCheck implements Interceptor {
    private final World world;
    private final StoreFixture store;
    private final Copy before;
    private final BooleanSupplier applies;
    private final Set<String> found = new TreeSet<>();

    /** @param applies whether permissions are on, and the tenant is as the run found it */
    AccessCheck(World world, StoreFixture store, Copy before, BooleanSupplier applies) {
        this.world = world;
        this.store = store;
        this.before = before;
        this.applies = applies;
    }

    List<String> found() {
        return List.copyOf(found);
    }

    @Override
    public void commit(Batch batch, Consumer<Batch> destination) {
        try {
            destination.accept(batch);
        } finally {
            if (applies.getAsBoolean()) {
                world.lists.stream()
                        .filter(tracked ->
                                !before.rows(tracked.permissionsTable()).isEmpty())
                        .filter(tracked -> batch.writes().stream()
                                .anyMatch(write -> write.table().name().equals(tracked.table)))
                        .forEach(tracked -> inspect(tracked, new Copy(store)));
            }
        }
    }

    private void inspect(TrackedList tracked, Copy now) {
        Map<Integer, StoredRow> old = before.items(tracked);
        Map<Integer, StoredRow> rows = now.items(tracked);
        for (Item item : tracked.list.items()) {
            StoredRow was = old.get(item.id());
            StoredRow is = rows.get(item.id());
            Set<String> readers = PermissionModel.readers(tracked, now, item.id());
            if (was != null
                    && is != null
                    && Copy.cell(was, "sp_etag") != null
                    && !Objects.equals(Copy.cell(was, "sp_etag"), Copy.cell(is, "sp_etag"))
                    && !readers.stream()
                            .map(reader -> reader.replaceFirst("^author:[^:]*:", ""))
                            .allMatch(tracked.readers.of(item.id())::contains)) {
                found.add("the new values of " + item.id() + " in " + tracked.table + " are open to " + readers);
            }
        }
    }
}
