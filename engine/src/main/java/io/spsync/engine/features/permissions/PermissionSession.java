package io.spsync.engine.features.permissions;

import io.spsync.core.SyncException;
import io.spsync.engine.sync.ItemChanges;
import io.spsync.engine.sync.ItemFeature;
import io.spsync.engine.sync.ListAttempt;
import io.spsync.engine.sync.ListReading;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/** Revokes access to the items that a batch adds, edits or deletes, and reads their permissions after the rows. */
final class PermissionSession implements ItemFeature.Session {
    private final ListAttempt attempt;

    /** Made at first use, since making it queries the destination. */
    private @Nullable StoredPermissions stored;

    PermissionSession(ListAttempt attempt) {
        this.attempt = attempt;
    }

    @Override
    public ItemFeature.Effects onBatch(ItemChanges changes, ListReading reading) {
        List<Integer> ids = RoaringBitmap.or(changes.edited(), changes.deleted()).stream()
                .boxed()
                .toList();
        if (ids.isEmpty()) {
            return ItemFeature.Effects.NONE;
        }
        if (stored == null) {
            stored = new StoredPermissions(attempt.destination(), attempt.plan().mapping());
        }
        attempt.state().permissions().owe(ids);
        // Revoking comes before the rows, so that new values are never seen under old permissions.
        return new ItemFeature.Effects(stored.revoke(ids), List.of());
    }

    @Override
    public Optional<SyncException> settle(ListReading reading, boolean toTheEnd) {
        PermissionSync.refresh(attempt, reading.reader(), toTheEnd);
        return Optional.empty();
    }
}
