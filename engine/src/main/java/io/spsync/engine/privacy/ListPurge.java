package io.spsync.engine.privacy;

import io.spsync.core.destination.Batcher;
import io.spsync.core.destination.StateChange;
import io.spsync.core.destination.StoredTable;
import io.spsync.core.destination.Table;
import io.spsync.core.destination.Write;
import io.spsync.engine.Event;
import io.spsync.engine.repair.PersonCells;
import io.spsync.engine.schema.ItemTable;
import io.spsync.engine.state.Folders;
import io.spsync.engine.state.ListState;
import io.spsync.engine.state.SlowClock;
import io.spsync.engine.state.TableContents;
import io.spsync.engine.sync.Issues;
import io.spsync.engine.sync.ItemFeature;
import io.spsync.engine.sync.StoredList;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.roaringbitmap.RoaringBitmap;

/** Removes one list's rows that have been deleted for the whole retention period. Safe to repeat after a stop. */
final class ListPurge {
    private final StoredList list;
    private final Duration period;
    private final Instant now;
    private final RoaringBitmap expired = new RoaringBitmap();
    private Instant oldestKept;

    /** Finds the rows, and writes nothing. */
    ListPurge(StoredList list, Duration period, Instant now, SlowClock slow) {
        this.list = list;
        this.period = period;
        this.now = now;
        this.oldestKept = now;
        Table marks = list.items().marks();
        if (list.has(marks)) {
            list.items().scan(marks, row -> {
                if (row.get(marks.keySize()) instanceof Instant stamp && ItemTable.idOf(row) != ItemTable.NO_ITEM) {
                    note(ItemTable.idOf(row), slow.corrected(stamp));
                }
            });
        }
    }

    long rows() {
        return expired.getLongCardinality();
    }

    void run(List<ItemFeature> features) {
        ListState state = list.state();
        List<String> filled = state.contents().filledTables();
        if (!expired.isEmpty()) {
            if (!state.retention().unfinished()) {
                state.events()
                        .add(list.event(
                                        Event.Kind.PURGE,
                                        "Rows that were deleted " + age(period)
                                                + " were removed, as purge_deleted_after asks.")
                                .withRows(rows()));
            }
            state.retention().begin();
            state.owed().oweExpunge(true);
            // Saved first, so that no run takes a table which this empties for one that somebody else emptied.
            state.contents().emptied(table -> true);
            state.contents().expectIssues(false);
            list.save();
            Batcher.forEach(expired, list.batchSize(), this::remove);
        }
        List<StateChange> people = List.of();
        if (state.retention().unfinished()) {
            list.items().finish(list.tables());
            noteContents(filled);
            state.owed().oweExpunge(true);
            people = new PersonCells(list, features).forgetUnused();
        }
        state.retention().end(period, oldestKept, now);
        List<Event> events = state.events().all();
        state.events().remove(events);
        list.commit(list.copy().events().writes(events), people);
    }

    static String age(Duration period) {
        return period.toDays() + (period.toDays() == 1 ? " day" : " days") + " ago or more";
    }

    private void note(int id, Instant deleted) {
        if (!deleted.plus(period).isAfter(now)) {
            expired.add(id);
        } else if (deleted.isBefore(oldestKept)) {
            oldestKept = deleted;
        }
    }

    private void remove(List<Integer> ids) {
        // A deleted folder stays known by its id, as SharePoint need not report its contents when it is restored.
        Folders folders = new Folders(list.copy().store(), list.key());
        ids.stream()
                .filter(id -> folders.get(id).isPresent())
                .forEach(id -> folders.put(id, new Folders.Folder("", true)));
        if (!folders.changes().isEmpty()) {
            list.commit(List.of(), folders.changes());
        }
        List<Write> writes = new ArrayList<>();
        if (list.mayHaveIssues()) {
            writes.add(Issues.deleteOf(list.items(), list.mapping().issueTables(), ids));
        }
        list.tables().forEach(table -> writes.add(list.items().delete(table, ids)));
        list.commit(writes, List.of());
    }

    private void noteContents(List<String> filled) {
        TableContents contents = list.state().contents();
        contents.filledOnly(filled.stream()
                .filter(table ->
                        !list.items().describe(table).map(StoredTable::empty).orElse(true))
                .toList());
        if (list.mayHaveIssues()) {
            list.items().scanIssues(list.mapping().issueTables(), List.of(), issue -> contents.expectIssues(true));
        }
    }
}
