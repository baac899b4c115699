package io.spsync.engine.features.permissions;

import io.spsync.core.destination.StateChange;
import io.spsync.core.source.ListReader;
import io.spsync.engine.rows.Keys;
import io.spsync.engine.rows.RowIds;
import io.spsync.engine.schema.StandardColumns;
import io.spsync.engine.state.Claim;
import io.spsync.engine.state.Mapping;
import io.spsync.engine.state.PermissionState;
import io.spsync.engine.sync.ListAttempt;
import io.spsync.engine.sync.SchemaTracker;
import io.spsync.engine.sync.TimeBudget;
import io.spsync.engine.sync.VisibilityCheck;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.roaringbitmap.RoaringBitmap;

/** Reads the permissions that a list owes: those of new and changed items first, then those that have grown old. */
public final class PermissionSync {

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
        this.state = attempt.state().permissions;
        this.stored =
                new StoredPermissions(attempt.destination(), attempt.plan().mapping());
        this.started = attempt.context().now();
    }

    /** Erases the permissions of a list whose config no longer asks for them, and has it planned anew. */
    public static void eraseUnwanted(ListAttempt attempt) {
        Mapping mapping = attempt.state().mapping;
        String table = mapping.permissions();
        if (table == null || attempt.target().permissions()) {
            return;
        }
        // Should this be cut short and the setting come back, what is half erased is read again.
        attempt.state().permissions.oweAll(attempt.context().now());
        attempt.committer().save();
        StoredPermissions stored = new StoredPermissions(attempt.destination(), mapping);
        RoaringBitmap withGroups = stored.withGroups();
        Keys.inChunks(
                withGroups, attempt.batchSize(), ids -> attempt.committer().commit(stored.revoke(ids)));
        attempt.destination().drop(table);
        // Finishing also publishes what a stopped run left, so it is done only to show revoked groups at once.
        if (!withGroups.isEmpty()) {
            attempt.destination().finish(attempt.plan().layout().tables());
        }
        attempt.state().mapping = mapping.withPermissions(null);
        attempt.state().permissions = new PermissionState();
        attempt.committer().save();
        attempt.committer()
                .commit(
                        List.of(),
                        attempt.destination().state(Claim.key(table)).stream()
                                .filter(claim -> claim.key().equals(Claim.key(table)))
                                .map(claim -> new StateChange(claim.key(), claim.revision(), null))
                                .toList());
        throw new SchemaTracker.Changed();
    }

    /** Has the permissions read again when the rules for them have changed, and at once withdraws any that may be too wide. */
    public static void adoptRules(ListAttempt attempt) {
        PermissionState state = attempt.state().permissions;
        boolean seeAll = attempt.target().readersSeeAll();
        boolean authors = !attempt.plan().layout().omits(StandardColumns.AUTHOR_ID);
        if (!attempt.target().permissions() || state.follows(seeAll, authors)) {
            return;
        }
        if (state.lapsesAt != 0 && state.exceeds(seeAll, authors)) {
            // Stored first, so that any later run finishes the withdrawal, even one that cannot reach SharePoint.
            state.readersSee = "";
            attempt.committer().save();
            StoredPermissions stored =
                    new StoredPermissions(attempt.destination(), attempt.plan().mapping());
            if (stored.lapse(attempt.state(), attempt.context().now(), attempt.committer()::commit) > 0) {
                stored.publish();
            }
        }
        state.follow(seeAll, authors);
        state.oweAll(attempt.context().now());
        attempt.committer().save();
    }

    /** @param toTheEnd whether to go on however long it takes */
    public static void refresh(ListAttempt attempt, ListReader reader, boolean toTheEnd) {
        PermissionState state = attempt.state().permissions;
        if (attempt.target().permissions()
                && state.formerTablesChecked
                        != attempt.plan().mapping().formerTables().size()) {
            new PermissionSync(attempt, reader).revokeLeftBehind();
        }
        if (attempt.target().permissions()
                && (!state.owed.isEmpty() || state.dueBy(attempt.context().now()))) {
            new PermissionSync(attempt, reader).run(toTheEnd);
        }
    }

    /** An item that was deleted as its list moved to a new table never reaches it, so no delete withdraws its groups. */
    private void revokeLeftBehind() {
        RoaringBitmap live =
                RowIds.scan(attempt.destination(), attempt.main().name()).live();
        Keys.inChunks(
                RoaringBitmap.andNot(stored.withGroups(), live),
                attempt.batchSize(),
                ids -> attempt.committer().commit(stored.revoke(ids)));
        state.formerTablesChecked = attempt.plan().mapping().formerTables().size();
        attempt.committer().save();
    }

    private void run(boolean toTheEnd) {
        RoaringBitmap urgent = liveAmongOwed();
        RoaringBitmap aged = new RoaringBitmap();
        long nextDue = state.dueAt;
        if (state.dueBy(started)) {
            StoredPermissions.Ages ages = stored.ages(
                    Instant.ofEpochMilli(
                            Math.max(started.minus(ItemGrants.REFRESH_AFTER).toEpochMilli(), state.dueBefore - 1)),
                    started);
            RoaringBitmap live =
                    RowIds.scan(attempt.destination(), attempt.main().name()).live();
            urgent.or(RoaringBitmap.andNot(live, RoaringBitmap.or(ages.fresh(), ages.old())));
            aged = RoaringBitmap.andNot(RoaringBitmap.and(live, ages.old()), urgent);
            nextDue = Objects.requireNonNullElse(ages.oldestFresh(), started)
                    .plus(ItemGrants.REFRESH_AFTER)
                    .toEpochMilli();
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
            state.dueAt = nextDue;
        }
        attempt.committer().save();
    }

    private void work(int[] queue, TimeBudget turn) {
        int size = turn.items();
        for (int from = 0; from < queue.length && attempt.context().now().isBefore(turn.end()); from += size) {
            Instant now = attempt.context().now();
            // A list that is renewed within one turn is spared going dark first.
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
        List<ItemGrants> items =
                attempt.context().readers(attempt.target(), attempt.plan()).read(ids, attempt.stats()::warn);
        boolean hidden = items.stream().allMatch(item -> item.grants() == null) && VisibilityCheck.hides(reader, ids);
        RoaringBitmap changed = stored.withOtherRows(items);
        Set<Integer> these = Set.copyOf(ids);
        List<Integer> others =
                state.owed.stream().filter(id -> !these.contains(id)).toList();
        // Owed until the commit is whole, since half of one may pair new rows with old groups.
        state.owed = Stream.concat(others.stream(), ids.stream()).toList();
        if (state.lapsesAt == 0) {
            state.lapsesAt = now.plus(ItemGrants.LAPSE_AFTER).toEpochMilli();
        }
        attempt.saveAhead();
        // Items that are out of sight are nobody's for now, and the next run asks again.
        if (!hidden) {
            state.owed = others;
        }
        attempt.committer()
                .commit(stored.store(
                        items, now, attempt.plan().layout().versioning().moderated()));
        attempt.stats().count(new RoaringBitmap(), changed, new RoaringBitmap());
        read += ids.size();
        nobody += items.stream().filter(ItemGrants::isNobody).count();
    }

    /** Those that have been deleted since are owed no more. */
    private RoaringBitmap liveAmongOwed() {
        RoaringBitmap live = new RoaringBitmap();
        if (!state.owed.isEmpty()) {
            attempt
                    .destination()
                    .read(attempt.main().select(List.of(StandardColumns.DELETED_AT)), Keys.of(state.owed))
                    .stream()
                    .filter(row -> row.get(1) == null)
                    .forEach(row -> live.add(Keys.idOf(row)));
        }
        state.owed = live.stream().boxed().toList();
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
