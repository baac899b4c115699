package io.spsync.engine.features.permissions;

import io.spsync.core.SyncException;
import io.spsync.core.destination.Batcher;
import io.spsync.core.source.ListReader;
import io.spsync.engine.repair.VisibilityCheck;
import io.spsync.engine.schema.ItemTable;
import io.spsync.engine.state.PermissionState;
import io.spsync.engine.sync.ItemChanges;
import io.spsync.engine.sync.ItemFeature;
import io.spsync.engine.sync.ListAttempt;
import io.spsync.engine.sync.ListReading;
import io.spsync.engine.sync.TimeBudget;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/**
 * Revokes access to the items that a batch adds, edits or deletes. After the rows it reads the permissions that are owed:
 * those of new and changed items first, then those that have grown old.
 */
final class PermissionSession implements ItemFeature.Session {
    private final ListAttempt attempt;
    private final PermissionState state;
    private @Nullable StoredPermissions stored;
    private long read;
    private long nobody;

    PermissionSession(ListAttempt attempt) {
        this.attempt = attempt;
        this.state = attempt.state().permissions();
    }

    @Override
    public ItemFeature.Effects onBatch(ItemChanges changes, ListReading reading) {
        List<Integer> ids = RoaringBitmap.or(changes.edited(), changes.deleted()).stream()
                .boxed()
                .toList();
        if (ids.isEmpty()) {
            return ItemFeature.Effects.NONE;
        }
        state.owe(ids);
        // Revoking comes before the rows, so that new values are never seen under old permissions.
        return new ItemFeature.Effects(stored().revoke(ids), List.of());
    }

    @Override
    public void onRenamed(Map<String, String> names) {
        stored().renameAuthors(names, attempt.committer()::commit);
    }

    @Override
    public Optional<SyncException> settle(ListReading reading, boolean toTheEnd) {
        if (state.formerTablesChecked()
                != attempt.plan().mapping().formerTables().size()) {
            revokeLeftBehind();
        }
        if (!state.owed().isEmpty() || state.dueBy(attempt.now())) {
            refresh(reading.reader(), toTheEnd);
        }
        return Optional.empty();
    }

    /** Made at first use, which spares an idle run its queries. */
    private StoredPermissions stored() {
        if (stored == null) {
            stored = new StoredPermissions(attempt.destination(), attempt.plan().mapping());
        }
        return stored;
    }

    /** An item that was deleted as its list moved to a new table never reaches it, so no delete withdraws its groups. */
    private void revokeLeftBehind() {
        RoaringBitmap live = attempt.items().liveIds();
        Batcher.forEach(
                RoaringBitmap.andNot(stored().withGroups(), live),
                attempt.batchSize(),
                ids -> attempt.committer().commit(stored().revoke(ids)));
        state.checkedFormerTables(attempt.plan().mapping().formerTables().size());
        attempt.committer().save();
    }

    private void refresh(ListReader reader, boolean toTheEnd) {
        Instant started = attempt.now();
        RoaringBitmap urgent = liveAmongOwed();
        RoaringBitmap aged = new RoaringBitmap();
        Instant nextDue = state.dueAt();
        if (state.dueBy(started)) {
            StoredPermissions.Ages ages = stored().ages(state.freshAfter(started), started);
            RoaringBitmap live = attempt.items().liveIds();
            urgent.or(RoaringBitmap.andNot(live, RoaringBitmap.or(ages.fresh(), ages.old())));
            aged = RoaringBitmap.andNot(RoaringBitmap.and(live, ages.old()), urgent);
            nextDue = Objects.requireNonNullElse(ages.oldestFresh(), started).plus(PermissionState.REFRESH_AFTER);
        }
        int[] queue = IntStream.concat(urgent.stream(), aged.stream()).toArray();
        try {
            work(reader, queue, started, TimeBudget.of(attempt, toTheEnd));
        } finally {
            reportCost();
        }
        if (read < queue.length) {
            attempt.stats()
                    .warn(
                            "The permissions of " + (queue.length - read)
                                    + " items wait for the next run, so that changes come first. An item not yet read counts as nobody's.");
        } else {
            state.schedule(nextDue);
        }
        attempt.committer().save();
    }

    private void work(ListReader reader, int[] queue, Instant started, TimeBudget budget) {
        int size = budget.items();
        for (int from = 0; from < queue.length && budget.allows(attempt.now()); from += size) {
            Instant now = attempt.now();
            // Lapsed permissions are withdrawn only if renewing them takes long, so that a quick run hides no item.
            if (now.isAfter(started.plus(TimeBudget.SHORTEST)) && state.lapsedBy(now)) {
                int items = stored().lapse(attempt.state(), now, attempt.committer()::commit);
                if (items > 0) {
                    attempt.stats().warn(PermissionExpiry.warning(attempt.main().name(), items));
                }
            }
            renew(
                    reader,
                    Arrays.stream(queue, from, Math.min(from + size, queue.length))
                            .boxed()
                            .toList(),
                    now);
        }
    }

    private void renew(ListReader reader, List<Integer> ids, Instant now) {
        List<ItemGrants> items = new ReaderResolver(attempt.planned()).read(ids, attempt.stats()::warn);
        List<Integer> unanswered = items.stream()
                .filter(item -> item.grants() == null)
                .map(ItemGrants::id)
                .toList();
        Set<Integer> hidden = Set.copyOf(VisibilityCheck.outOfSight(reader, unanswered, ids.size()));
        RoaringBitmap changed = stored().withOtherRows(items);
        // Owed until the commit is whole, since half of one may pair new rows with old groups.
        state.owed().add(ids);
        if (!state.hasGrants()) {
            state.oldestGrant(now);
        }
        // Items that are out of sight are nobody's for now, and the next run asks again.
        List<Integer> done = ids.stream().filter(id -> !hidden.contains(id)).toList();
        attempt.committer()
                .commit(
                        stored().store(items, now, attempt.layout().versioning().moderated()),
                        List.of(),
                        () -> state.owed().remove(done));
        attempt.stats().count(new RoaringBitmap(), changed, new RoaringBitmap());
        read += ids.size();
        nobody += items.stream().filter(ItemGrants::isNobody).count();
    }

    /** Those that have been deleted since are owed no more. */
    private RoaringBitmap liveAmongOwed() {
        if (state.owed().isAll()) {
            // Their ids could be too many to store, and a look through the table finds them all.
            state.oweAll(attempt.now());
            state.owed().clear();
        }
        RoaringBitmap live = new RoaringBitmap();
        if (!state.owed().isEmpty()) {
            attempt
                    .items()
                    .read(
                            attempt.items().marks(),
                            state.owed().ids().stream().boxed().toList())
                    .stream()
                    .filter(row -> row.get(attempt.main().keySize()) == null)
                    .forEach(row -> live.add(ItemTable.idOf(row)));
        }
        state.owed().retain(live);
        return live;
    }

    private void reportCost() {
        if (read > 0) {
            attempt.stats()
                    .warn("Reading the permissions of " + read + (read == 1 ? " item" : " items") + " took "
                            + read * attempt.selected().permissionUnits() + " units of quota.");
        }
        if (nobody > 0) {
            attempt.stats()
                    .warn(
                            "SharePoint refused the permissions of " + nobody + " of them, or named no reader, so those"
                                    + " count as nobody's. It may show them all only to an owner, or to an app with full control.");
        }
    }
}
