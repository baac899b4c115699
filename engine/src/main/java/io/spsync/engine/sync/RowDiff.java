package io.spsync.engine.sync;

import io.spsync.core.destination.Row;
import io.spsync.core.destination.Write;
import io.spsync.engine.rows.ItemRows;
import io.spsync.engine.rows.StoredRows;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.roaringbitmap.RoaringBitmap;

/** The writes that take stored rows to a batch's state. What is already right is not written, so replay is harmless. */
public final class RowDiff {
    final RoaringBitmap added = new RoaringBitmap();
    final RoaringBitmap changed = new RoaringBitmap();
    final RoaringBitmap deleted = new RoaringBitmap();
    final List<Row> issues = new ArrayList<>();

    // See ItemChanges.
    final RoaringBitmap firstSeen = new RoaringBitmap();
    final RoaringBitmap edited = new RoaringBitmap();

    boolean blanks;

    private final ListAttempt attempt;
    private final List<Row> mains = new ArrayList<>();
    private final List<List<Integer>> childOwners = new ArrayList<>();
    private final List<List<Row>> childRows = new ArrayList<>();
    private final List<Integer> issueOwners = new ArrayList<>();
    private final List<Integer> goneIssueOwners = new ArrayList<>();
    private final List<Integer> gone = new ArrayList<>();

    RowDiff(ListAttempt attempt) {
        this.attempt = attempt;
        for (int i = 0; i < attempt.layout().children().size(); i++) {
            childOwners.add(new ArrayList<>());
            childRows.add(new ArrayList<>());
        }
    }

    void put(ItemRows item, StoredRows stored) {
        if (!stored.sameIssues(item)) {
            issueOwners.add(item.id());
            issues.addAll(item.issues());
        }
        if (stored.sameValues(item)) {
            return;
        }
        (stored.isLive(item.id()) ? changed : added).add(item.id());
        blanks = blanks || stored.wouldBlank(item);
        mains.add(item.main());
        if (!stored.has(item.id())) {
            firstSeen.add(item.id());
        }
        // An author's grants name their login, which may pass to someone else.
        if (!(stored.sameVersion(item) && stored.sameAuthor(item))) {
            edited.add(item.id());
        }

        for (int child = 0; child < childRows.size(); child++) {
            if (!stored.sameChildren(item, child)) {
                childOwners.get(child).add(item.id());
                childRows.get(child).addAll(item.children().get(child));
            }
        }
    }

    void delete(int id, StoredRows stored) {
        if (stored.hasIssues(id)) {
            goneIssueOwners.add(id);
        }
        if (attempt.selected().hardDeletes() ? stored.has(id) : stored.isLive(id)) {
            gone.add(id);
            deleted.add(id);
        }
    }

    /** Parents come before their children and issues, so that a stop part-way leaves nothing without an owner. */
    List<Write> writes(Instant now) {
        List<Write> writes = new ArrayList<>();
        List<String> main = List.of(attempt.main().name());
        // Before the mark, since a sweep that is repeated passes over rows that have it.
        writes.add(attempt.issues().delete(main, goneIssueOwners));
        writes.add(Write.upsert(attempt.main(), mains));
        // Next to the upsert, so that a warehouse can take both in one statement.
        if (!attempt.selected().hardDeletes()) {
            writes.add(attempt.items().markDeleted(gone, now));
        }
        for (int child = 0; child < childRows.size(); child++) {
            writes.add(attempt.items()
                    .replace(attempt.layout().children().get(child), childOwners.get(child), childRows.get(child)));
        }
        writes.add(attempt.issues().replace(main, issueOwners, issues));
        if (attempt.selected().hardDeletes()) {
            writes.addAll(removal(attempt, gone));
        }
        return writes;
    }

    /** The parent goes last, so that a stop part-way leaves it there to be found again. */
    public static List<Write> removal(ListAttempt attempt, List<Integer> ids) {
        Write issues =
                attempt.issues().delete(attempt.state().mapping().features().ofVersions(), ids);
        Stream<Write> rows = Stream.of(
                        attempt.storedSchema().allChildren(),
                        attempt.storedSchema().formerTables(),
                        List.of(attempt.main()))
                .flatMap(List::stream)
                .map(table -> attempt.items().delete(table, ids));
        return Stream.concat(Stream.of(issues), rows).toList();
    }
}
