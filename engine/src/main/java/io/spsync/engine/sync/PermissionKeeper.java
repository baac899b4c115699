package io.spsync.engine.sync;

import io.spsync.core.destination.StateChange;
import io.spsync.core.source.ListReader;
import io.spsync.engine.permissions.Lapses;
import io.spsync.engine.permissions.Readers;
import io.spsync.engine.permissions.StoredPermissions;
import io.spsync.engine.plan.StandardColumns;
import io.spsync.engine.rows.Keys;
import io.spsync.engine.rows.RowIds;
import io.spsync.engine.state.Claim;
import io.spsync.engine.state.Mapping;
import io.spsync.engine.state.PermissionState;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.roaringbitmap.RoaringBitmap;

/** Reads the permissions that a list owes: those of new and changed items first, then those that have grown old. */
final class PermissionKeeper {

    private final Job job;
    private final ListReader reader;
    private final PermissionState state;
    private final StoredPermissions stored;
    private final Instant started;
    private long read;
    private long nobody;

    private PermissionKeeper(Job job, ListReader reader) {
        this.job = job;
        this.reader = reader;
        this.state = job.state().permissions;
        this.stored = new StoredPermissions(job.destination(), job.plan().mapping());
        this.started = job.place().now();
    }

    /** Erases the permissions of a list whose config no longer asks for them, and has it planned anew. */
    static void eraseUnwanted(Job job) {
        Mapping mapping = job.state().mapping;
        String table = mapping.permissions();
        if (table == null || job.target().permissions()) {
            return;
        }
        // Should this be cut short and the setting come back, what is half erased is read again.
        job.state().permissions.oweAll(job.place().now());
        job.ledger().save();
        StoredPermissions stored = new StoredPermissions(job.destination(), mapping);
        RoaringBitmap withGroups = stored.withGroups();
        Keys.inChunks(withGroups, job.batchSize(), ids -> job.ledger().commit(stored.revoke(ids)));
        job.destination().drop(table);
        // Finishing also publishes what a stopped run left, so it is done only to show revoked groups at once.
        if (!withGroups.isEmpty()) {
            job.destination().finish(job.plan().layout().tables());
        }
        job.state().mapping = mapping.withPermissions(null);
        job.state().permissions = new PermissionState();
        job.ledger().save();
        job.ledger()
                .commit(
                        List.of(),
                        job.destination().state(Claim.key(table)).stream()
                                .filter(claim -> claim.key().equals(Claim.key(table)))
                                .map(claim -> new StateChange(claim.key(), claim.revision(), null))
                                .toList());
        throw new Schema.Changed();
    }

    /** Has the permissions read again when the rules for them have changed, and at once withdraws any that may be too wide. */
    static void adoptRules(Job job) {
        PermissionState state = job.state().permissions;
        boolean seeAll = job.target().readersSeeAll();
        boolean authors = !job.plan().layout().omits(StandardColumns.AUTHOR_ID);
        if (!job.target().permissions() || state.follows(seeAll, authors)) {
            return;
        }
        if (state.lapsesAt != 0 && state.exceeds(seeAll, authors)) {
            // Stored first, so that any later run finishes the withdrawal, even one that cannot reach SharePoint.
            state.readersSee = "";
            job.ledger().save();
            StoredPermissions stored =
                    new StoredPermissions(job.destination(), job.plan().mapping());
            if (stored.lapse(job.state(), job.place().now(), job.ledger()::commit) > 0) {
                stored.publish();
            }
        }
        state.follow(seeAll, authors);
        state.oweAll(job.place().now());
        job.ledger().save();
    }

    /** @param toTheEnd whether to go on however long it takes */
    static void refresh(Job job, ListReader reader, boolean toTheEnd) {
        PermissionState state = job.state().permissions;
        if (job.target().permissions()
                && state.formerTablesChecked
                        != job.plan().mapping().formerTables().size()) {
            new PermissionKeeper(job, reader).revokeLeftBehind();
        }
        if (job.target().permissions()
                && (!state.owed.isEmpty() || state.dueBy(job.place().now()))) {
            new PermissionKeeper(job, reader).run(toTheEnd);
        }
    }

    /** An item that was deleted as its list moved to a new table never reaches it, so no delete withdraws its groups. */
    private void revokeLeftBehind() {
        RoaringBitmap live = RowIds.scan(job.destination(), job.main().name()).live();
        Keys.inChunks(
                RoaringBitmap.andNot(stored.withGroups(), live),
                job.batchSize(),
                ids -> job.ledger().commit(stored.revoke(ids)));
        state.formerTablesChecked = job.plan().mapping().formerTables().size();
        job.ledger().save();
    }

    private void run(boolean toTheEnd) {
        RoaringBitmap urgent = liveAmongOwed();
        RoaringBitmap aged = new RoaringBitmap();
        long nextDue = state.dueAt;
        if (state.dueBy(started)) {
            StoredPermissions.Ages ages = stored.ages(
                    Instant.ofEpochMilli(
                            Math.max(started.minus(Readers.REFRESH_AFTER).toEpochMilli(), state.dueBefore - 1)),
                    started);
            RoaringBitmap live =
                    RowIds.scan(job.destination(), job.main().name()).live();
            urgent.or(RoaringBitmap.andNot(live, RoaringBitmap.or(ages.fresh(), ages.old())));
            aged = RoaringBitmap.andNot(RoaringBitmap.and(live, ages.old()), urgent);
            nextDue = Objects.requireNonNullElse(ages.oldestFresh(), started)
                    .plus(Readers.REFRESH_AFTER)
                    .toEpochMilli();
        }
        int[] queue = IntStream.concat(urgent.stream(), aged.stream()).toArray();
        try {
            work(queue, Turn.of(job, toTheEnd));
        } finally {
            tellCost();
        }
        if (read < queue.length) {
            job.tally()
                    .warn(
                            "The permissions of " + (queue.length - read)
                                    + " items wait for the next run, so that changes come first. An item not yet read counts as nobody's.");
        } else {
            state.dueAt = nextDue;
        }
        job.ledger().save();
    }

    private void work(int[] queue, Turn turn) {
        int size = turn.items();
        for (int from = 0; from < queue.length && job.place().now().isBefore(turn.end()); from += size) {
            Instant now = job.place().now();
            // A list that is renewed within one turn is spared going dark first.
            if (now.isAfter(started.plus(Turn.SHORTEST)) && state.lapsedBy(now)) {
                int items = stored.lapse(job.state(), now, job.ledger()::commit);
                if (items > 0) {
                    job.tally().warn(Lapses.warning(job.main().name(), items));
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
        List<Readers> items = job.place().readers(job.target(), job.plan()).read(ids, job.tally()::warn);
        boolean hidden = items.stream().allMatch(item -> item.grants() == null) && VisibilityCheck.hides(reader, ids);
        RoaringBitmap changed = stored.withOtherRows(items);
        Set<Integer> these = Set.copyOf(ids);
        List<Integer> others =
                state.owed.stream().filter(id -> !these.contains(id)).toList();
        // Owed until the commit is whole, since half of one may pair new rows with old groups.
        state.owed = Stream.concat(others.stream(), ids.stream()).toList();
        if (state.lapsesAt == 0) {
            state.lapsesAt = now.plus(Readers.LAPSE_AFTER).toEpochMilli();
        }
        job.saveAhead();
        // Items that are out of sight are nobody's for now, and the next run asks again.
        if (!hidden) {
            state.owed = others;
        }
        job.ledger()
                .commit(stored.store(
                        items, now, job.plan().layout().versioning().moderated()));
        job.tally().count(new RoaringBitmap(), changed, new RoaringBitmap());
        read += ids.size();
        nobody += items.stream().filter(Readers::isNobody).count();
    }

    /** Those that have been deleted since are owed no more. */
    private RoaringBitmap liveAmongOwed() {
        RoaringBitmap live = new RoaringBitmap();
        if (!state.owed.isEmpty()) {
            job.destination().read(job.main().select(List.of(StandardColumns.DELETED_AT)), Keys.of(state.owed)).stream()
                    .filter(row -> row.get(1) == null)
                    .forEach(row -> live.add(Keys.idOf(row)));
        }
        state.owed = live.stream().boxed().toList();
        return live;
    }

    private void tellCost() {
        if (read > 0) {
            job.tally()
                    .warn("Reading the permissions of " + read + (read == 1 ? " item" : " items") + " took "
                            + read * job.target().permissionUnits() + " units of quota.");
        }
        if (nobody > 0) {
            job.tally()
                    .warn(
                            "SharePoint refused the permissions of " + nobody + " of them, or named no reader, so those"
                                    + " count as nobody's. It may show them all only to an owner, or to an app with full control.");
        }
    }
}
