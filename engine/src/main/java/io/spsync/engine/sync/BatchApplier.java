package io.spsync.engine.sync;

import io.spsync.core.destination.Row;
import io.spsync.core.destination.StateChange;
import io.spsync.core.destination.Write;
import io.spsync.core.source.Item;
import io.spsync.engine.features.history.VersionDelta;
import io.spsync.engine.features.permissions.StoredPermissions;
import io.spsync.engine.people.ListPeople;
import io.spsync.engine.rows.OwnTables;
import io.spsync.engine.rows.RowMapper;
import io.spsync.engine.rows.StoredRows;
import io.spsync.engine.rows.Texts;
import io.spsync.engine.state.Folders;
import io.spsync.engine.state.ListState;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/** Commits batches of a list's changes, each with the people, folders and debts that it brings. */
public final class BatchApplier {
    private final ListAttempt attempt;
    private final SchemaTracker schema;
    private final ListPeople people;
    private final RowMapper mapper;
    private @Nullable StoredPermissions permissions;
    /** Every stored id, while the table holds only what this attempt wrote: it spares a first read all look-ups. */
    private final @Nullable RoaringBitmap written;

    public BatchApplier(ListAttempt attempt, SchemaTracker schema, ListPeople people) {
        this.attempt = attempt;
        this.schema = schema;
        this.people = people;
        this.mapper = attempt.context().mapper(attempt.target(), attempt.plan(), people);
        this.written = attempt.storedSchema().isEmpty(attempt.main().name()) ? new RoaringBitmap() : null;
    }

    boolean tableIsEmpty() {
        return written != null && written.isEmpty();
    }

    /** Stores what the user list now says of the people whom rows already point at. */
    void refreshPeople() {
        if (people.loginChanged()) {
            attempt.state().oweReread();
            attempt.committer().save();
        }
        ListPeople.Pending renamed = people.pending();
        if (!renamed.state().isEmpty()) {
            commit(List.of(), renamed, List.of());
        }
        List<Row> stale = people.staleUsers();
        if (!stale.isEmpty()) {
            commit(List.of(), new ListPeople.Pending(stale, List.of()), List.of());
        }
    }

    void apply(ItemBatch changes) {
        apply(changes, () -> {});
    }

    /** @param advance moves the state past the batch; it runs once all that the batch makes owed is safely stored */
    void apply(ItemBatch changes, Runnable advance) {
        ListState state = attempt.state();
        Instant now = attempt.context().now();
        changes.items().forEach(people::meet);
        VersionDelta versions = new VersionDelta(attempt);
        RowDiff delta = compare(changes, versions, now);
        List<Write> entries = versions.writes(people, mapper);
        // A number that became a currency looks the same, so no value is stored on the word of recalled columns.
        boolean unconfirmed =
                schema.isUnconfirmed(attempt.plan()) && !changes.items().isEmpty();
        schema.confirm(attempt.plan(), changes.surprises(), delta.blanks || unconfirmed);

        Folders folders =
                new Folders(attempt.context().store(), attempt.target().key());
        boolean owes = noteFolders(changes, folders);
        if (people.loginChanged()) {
            state.owesReread = true;
            owes = true;
        }
        if (!delta.issues.isEmpty() && state.issuesGeneration == 0) {
            state.issuesGeneration = attempt.context().issuesGeneration();
            owes = true;
        }
        if (!delta.unvouched.isEmpty()) {
            state.permissions.owe(delta.unvouched);
            owes = true;
        }
        if (!delta.ended.isEmpty()) {
            state.history.owe(delta.ended);
            owes = true;
        }
        owes |= versions.owe();
        // Without transactions, a stop could store a debt's cause and not the debt, and the replay would see no cause.
        if (owes) {
            attempt.saveAhead();
        }
        ListPeople.Pending pending = people.pending();
        List<StateChange> moves = folders.changes();
        // Nor may a row be stored before its folder or people are known: its item could be gone by the replay.
        if (!attempt.context().commits().atomic() && !(pending.state().isEmpty() && moves.isEmpty())) {
            commit(List.of(), pending, moves);
            pending = people.pending();
            moves = List.of();
        }
        state.largeItems.note(changes.items());
        advance.run();
        // Revoking comes first, so that new values are never seen under old permissions.
        List<Write> writes = Stream.of(revoke(delta.unvouched), delta.writes(now), entries)
                .flatMap(List::stream)
                .toList();
        if (changes.size() > 0 || state.midRead) {
            commit(writes, pending, moves);
        }
        if (written != null) {
            written.or(delta.added);
        }
        attempt.stats().count(delta.added, delta.changed, delta.deleted);
        attempt.stats().advanced(changes.size());
        delta.issues.stream()
                .map(issue -> issue.get(2))
                .distinct()
                .forEach(column -> attempt.stats()
                        .warn("Some values of " + column + " could not be stored as they came; see "
                                + OwnTables.ISSUES.name() + "."));
    }

    /** Commits other rows than items', with the people who were met for them. */
    public void commit(List<Write> writes, Runnable advance) {
        if (people.loginChanged()) {
            attempt.state().oweReread();
            attempt.saveAhead();
        }
        advance.run();
        commit(writes, people.pending(), List.of());
    }

    private void commit(List<Write> writes, ListPeople.Pending pending, List<StateChange> folders) {
        attempt.committer()
                .commit(
                        Stream.concat(attempt.context().users().writes(pending.users()).stream(), writes.stream())
                                .toList(),
                        Stream.concat(pending.state().stream(), folders.stream())
                                .toList());
        people.committed(pending);
    }

    private RowDiff compare(ItemBatch changes, VersionDelta versions, Instant now) {
        ListState state = attempt.state();
        RowDiff delta = new RowDiff(attempt);
        Collection<Integer> deleted = changes.deleted();
        for (List<Item> items : state.largeItems.split(changes.items(), Item::id)) {
            StoredRows stored = new StoredRows(
                    attempt.destination(),
                    attempt.plan().layout(),
                    storedAmong(items.stream().map(Item::id)),
                    storedAmong(deleted.stream()),
                    state.issuesGeneration != 0);
            for (Item item : items) {
                delta.put(versions.put(item, mapper.map(item, now), stored), stored);
                state.highestId = Math.max(state.highestId, item.id());
            }
            deleted.forEach(id -> delta.delete(id, stored));
            deleted = List.of();
        }
        return delta;
    }

    private List<Write> revoke(List<Integer> ids) {
        if (ids.isEmpty()) {
            return List.of();
        }
        if (permissions == null) {
            permissions =
                    new StoredPermissions(attempt.destination(), attempt.plan().mapping());
        }
        return permissions.revoke(ids);
    }

    private List<Integer> storedAmong(Stream<Integer> ids) {
        return ids.filter(id -> written == null || written.contains(id)).toList();
    }

    /** Returns whether a folder went, came back or moved, none of which its descendants need be reported for. */
    private boolean noteFolders(ItemBatch changes, Folders folders) {
        boolean owes = false;
        for (int id : changes.deleted()) {
            Optional<Folders.Folder> before = folders.get(id).filter(folder -> !folder.deleted());
            if (before.isPresent()) {
                folders.put(id, new Folders.Folder(before.get().path(), true));
                attempt.state().oweSweep();
                owes = true;
            }
        }
        for (Item item : changes.items()) {
            if (item.folder()) {
                String path = item.location() == null
                        ? ""
                        : Texts.clean(item.location().path());
                Folders.Folder now = new Folders.Folder(path, false);
                Folders.Folder before = folders.get(item.id()).orElse(now);
                folders.put(item.id(), now);
                if (before.deleted()) {
                    attempt.state().oweSweep();
                }
                // A plain list's paths are known only while its folder column is copied.
                if (!before.path().equals(path) && !before.path().isEmpty() && !path.isEmpty()) {
                    FolderPathRepair.moved(attempt.state(), before.path());
                }
                owes |= !before.equals(now);
            }
        }
        return owes;
    }
}
