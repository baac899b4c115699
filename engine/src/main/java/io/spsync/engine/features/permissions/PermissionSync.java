package io.spsync.engine.features.permissions;

import io.spsync.core.source.ListReader;
import io.spsync.engine.repair.VisibilityCheck;
import io.spsync.engine.schema.ItemTable;
import io.spsync.engine.schema.StandardColumns;
import io.spsync.engine.state.IdChunks;
import io.spsync.engine.state.PermissionState;
import io.spsync.engine.sync.ListAttempt;
import io.spsync.engine.sync.TimeBudget;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.roaringbitmap.RoaringBitmap;

/** Reads the permissions that a list owes: those of new and changed items first, then those that have grown old. */
final class PermissionSync {

    private final ListAttempt attempt;
    private final ListReader reader;
    private final PermissionState state;
    private final StoredPermissions stored;
    private final Instant started;
    private long read;
    private long nobody;

    private PermissionSync(ListAttempt attempt, ListReader reader) {
        this.attempt = attempt;
        this.reader = reader;
        this.state = attempt.state().permissions();
        this.stored =
                new StoredPermissions(attempt.destination(), attempt.plan().mapping());
        this.started = attempt.context().now();
    }

    /** @param toTheEnd whether to go on however long it takes */
    static void refresh(ListAttempt attempt, ListReader reader, boolean toTheEnd) {
        PermissionState state = attempt.state().permissions();
        if (state.formerTablesChecked()
                != attempt.plan().mapping().formerTables().size()) {
            new PermissionSync(attempt, reader).revokeLeftBehind();
        }
        if (!state.owed().isEmpty() || state.dueBy(attempt.context().now())) {
            new PermissionSync(attempt, reader).run(toTheEnd);
        }
    }

    /** An item that was deleted as its list moved to a new table never reaches it, so no delete withdraws its groups. */
    private void revokeLeftBehind() {
        RoaringBitmap live = attempt.items().liveIds();
        IdChunks.forEach(
                RoaringBitmap.andNot(stored.withGroups(), live),
                attempt.batchSize(),
                ids -> attempt.committer().commit(stored.revoke(ids)));
        state.checkedFormerTables(attempt.plan().mapping().formerTables().size());
        attempt.committer().save();
    }

    private void run(boolean toTheEnd) {
        RoaringBitmap urgent = liveAmongOwed();
        RoaringBitmap aged = new RoaringBitmap();
        Instant nextDue = state.dueAt();
        if (state.dueBy(started)) {
            StoredPermissions.Ages ages = stored.ages(state.freshAfter(started), started);
            RoaringBitmap live = attempt.items().liveIds();
            urgent.or(RoaringBitmap.andNot(live, RoaringBitmap.or(ages.fresh(), ages.old())));
            aged = RoaringBitmap.andNot(RoaringBitmap.and(live, ages.old()), urgent);
            nextDue = Objects.requireNonNullElse(ages.oldestFresh(), started).plus(PermissionState.REFRESH_AFTER);
        }
        int[] queue = IntStream.concat(urgent.stream(), aged.stream()).toArray();
        try {
            work(queue, TimeBudget.of(attempt, toTheEnd));
        } finally {
            tellCost();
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

    private void work(int[] queue, TimeBudget budget) {
        int size = budget.items();
        for (int from = 0; from < queue.length && attempt.context().now().isBefore(budget.end()); from += size) {
            Instant now = attempt.context().now();
            // Lapsed permissions are withdrawn only if renewing them takes long, so that a quick run hides no item.
            if (now.isAfter(started.plus(TimeBudget.SHORTEST)) && state.lapsedBy(now)) {
                int items = stored.lapse(attempt.state(), now, attempt.committer()::commit);
                if (items > 0) {
                    attempt.stats().warn(PermissionExpiry.warning(attempt.main().name(), items));
                }
            }
            renew(
                    Arrays.stream(queue, from, Math.min(from + size, queue.length))
                            .boxed()
                            .toList(),
                    now);
        }
    }

    private void renew(List<Integer> ids, Instant now) {
        List<ItemGrants> items = ReaderResolver.of(attempt.planned()).read(ids, attempt.stats()::warn);
        boolean hidden = items.stream().allMatch(item -> item.grants() == null) && VisibilityCheck.hides(reader, ids);
        RoaringBitmap changed = stored.withOtherRows(items);
        // Owed until the commit is whole, since half of one may pair new rows with old groups.
        state.owed().add(ids);
        if (!state.hasGrants()) {
            state.oldestGrant(now);
        }
        // Items that are out of sight are nobody's for now, and the next run asks again.
        List<Integer> done = hidden ? List.of() : ids;
        attempt.committer()
                .commit(
                        stored.store(
                                items, now, attempt.plan().layout().versioning().moderated()),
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
            state.oweAll(started);
            state.owed().clear();
        }
        RoaringBitmap live = new RoaringBitmap();
        if (!state.owed().isEmpty()) {
            attempt
                    .items()
                    .read(
                            attempt.main().select(List.of(StandardColumns.DELETED_AT)),
                            state.owed().ids().stream().boxed().toList())
                    .stream()
                    .filter(row -> row.get(attempt.main().keySize()) == null)
                    .forEach(row -> live.add(ItemTable.idOf(row)));
        }
        state.owed().retain(live);
        return live;
    }

    private void tellCost() {
        if (read > 0) {
            attempt.stats()
                    .warn("Reading the permissions of " + read + (read == 1 ? " item" : " items") + " took "
                            + read * attempt.target().permissionUnits() + " units of quota.");
        }
        if (nobody > 0) {
            attempt.stats()
                    .warn(
                            "SharePoint refused the permissions of " + nobody + " of them, or named no reader, so those"
                                    + " count as nobody's. It may show them all only to an owner, or to an app with full control.");
        }
    }
}
