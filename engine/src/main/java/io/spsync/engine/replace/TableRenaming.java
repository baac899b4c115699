package io.spsync.engine.replace;

import io.spsync.core.ErrorCode;
import io.spsync.core.SyncException;
import io.spsync.core.destination.Destination;
import io.spsync.engine.Event;
import io.spsync.engine.events.EventLog;
import io.spsync.engine.state.Claim;
import io.spsync.engine.state.ListKey;
import io.spsync.engine.state.ListState;
import io.spsync.engine.state.MappedColumn;
import io.spsync.engine.state.Membership;
import io.spsync.engine.state.NameChanges;
import io.spsync.engine.state.StateFormat;
import io.spsync.engine.state.StateStore;
import io.spsync.engine.state.Stored;
import io.spsync.engine.sync.CopyContext;
import io.spsync.engine.sync.Issues;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/**
 * Carries out {@link NameChanges} so that a run may stop at any step. Not every store renames within a transaction, so
 * the changes are stored first, which keeps other commands out. Each list of the table is then marked under its lock,
 * which keeps out the runs that have already started, and loses the mark in the commit that gives it the new names.
 */
record TableRenaming(CopyContext copy) {
    /** @param stillWanted is asked once no list of the table can change any more */
    void carryOut(NameChanges changes, BooleanSupplier stillWanted) {
        Destination.Lock lock = lock(changes);
        try (lock) {
            Stored<NameChanges> journal = Stored.absent(changes.key(), changes, StateFormat.NAME_CHANGES)
                    .save(copy.destination());
            try {
                members(changes).forEach(this::mark);
            } catch (SyncException busy) {
                abandon(journal);
                throw busy;
            }
            if (stillWanted.getAsBoolean()) {
                complete(journal.with(changes.withBegun(true)).save(copy.destination()));
            } else {
                abandon(journal);
            }
        }
    }

    /** Returns whether a stopped run had left any, of whichever replication. */
    boolean finishStopped() {
        List<Stored<NameChanges>> found = copy.store().all(NameChanges.PREFIX, StateFormat.NAME_CHANGES);
        for (Stored<NameChanges> seen : found) {
            Destination.Lock lock = lock(seen.value());
            try (lock) {
                for (Stored<NameChanges> journal : copy.store().all(seen.key(), StateFormat.NAME_CHANGES)) {
                    if (journal.value().begun()) {
                        complete(journal);
                    } else {
                        abandon(journal);
                    }
                }
            }
        }
        return !found.isEmpty();
    }

    private void complete(Stored<NameChanges> journal) {
        NameChanges changes = journal.value();
        List<Stored<ListState>> members = members(changes);
        Stream<String> repeating = members.stream().flatMap(list -> list.value().mapping().tableAndHistory().stream());
        RenamedTables tables = new RenamedTables(
                copy.destination(),
                changes,
                Stream.concat(Stream.of(changes.table()), repeating).distinct().toList());
        try {
            tables.rename();
        } catch (SyncException failure) {
            if (failure.code() != ErrorCode.DESTINATION_UNAVAILABLE
                    && !Thread.currentThread().isInterrupted()) {
                // It would be refused again, and must not keep every command out.
                tables.undo();
                abandon(journal.with(changes.withBegun(false)).save(copy.destination()));
            }
            throw failure;
        }
        Issues.rename(copy.destination(), tables.repeating(), changes::of);
        changes.children().forEach(this::moveClaim);
        RenamedState renamed = new RenamedState(changes);
        members.stream()
                .flatMap(list -> Stream.ofNullable(list.value().mapping().membership()))
                .map(Membership::owner)
                .distinct()
                .forEach(key -> StateStore.untilAccepted(() -> copy.store()
                        .all(key, StateFormat.SHARED)
                        .forEach(shared ->
                                shared.with(renamed.of(shared.value())).save(copy.destination()))));
        for (Stored<ListState> list : members) {
            if (list.value().isBeingRenamed()) {
                recordEvents(list.value(), changes);
                renamed.apply(list.value());
                unmark(list);
            }
        }
        journal.remove(copy.destination());
    }

    private void recordEvents(ListState state, NameChanges changes) {
        String replication = copy.store()
                .one(Claim.key(changes.table()), StateFormat.CLAIM, () -> new Claim("", "", "", "", "", false))
                .value()
                .replication();
        EventLog log = copy.events().under(replication);
        for (MappedColumn column : state.mapping().columns()) {
            List<String> names = column.names().stream().map(changes::of).toList();
            if (!names.equals(column.names())) {
                String detail = "The " + (column.status() == MappedColumn.Status.COPIED ? "current" : "old")
                        + " values of column '" + column.title() + "' move from " + String.join(" and ", column.names())
                        + " to " + String.join(" and ", names) + ".";
                state.events()
                        .add(log.event(Event.Kind.COLUMN_REPLACED, detail)
                                .of(state.listName())
                                .withColumn(column.sourceName()));
            }
        }
    }

    private void moveClaim(String from, String to) {
        for (Stored<Claim> old : copy.store().all(Claim.key(from), StateFormat.CLAIM)) {
            Stored<Claim> moved = copy.store()
                    .one(Claim.key(to), StateFormat.CLAIM, () -> old.value().named(to));
            copy.store().commit(List.of(moved.change(), old.removal()));
        }
    }

    private void mark(Stored<ListState> seen) {
        ListKey key = new ListKey(seen.key().substring(ListKey.LIST.length()));
        copy.locked(key, seen.value().listName().label(), list -> {
            if (!list.state().isNew()) {
                list.state().markRenaming(true);
                list.save();
            }
        });
    }

    private void unmark(Stored<ListState> list) {
        list.value().markRenaming(false);
        list.save(copy.destination());
    }

    private void abandon(Stored<NameChanges> journal) {
        members(journal.value()).stream()
                .filter(list -> list.value().isBeingRenamed())
                .forEach(this::unmark);
        journal.remove(copy.destination());
    }

    private List<Stored<ListState>> members(NameChanges changes) {
        return copy.store().all(ListKey.LIST, StateFormat.LIST).stream()
                .filter(list -> list.value().mapping().table().equals(changes.table()))
                .toList();
    }

    private Destination.Lock lock(NameChanges changes) {
        return copy.destination().tryLock(changes.key()).orElseThrow(() -> NameChanges.underWay(changes.table()));
    }
}
