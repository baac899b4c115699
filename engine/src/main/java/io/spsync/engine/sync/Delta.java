package io.spsync.engine.sync;

import io.spsync.core.destination.Row;
import io.spsync.core.destination.Write;
import io.spsync.engine.plan.StandardColumns;
import io.spsync.engine.rows.ItemRows;
import io.spsync.engine.rows.Keys;
import io.spsync.engine.rows.OwnTables;
import io.spsync.engine.rows.StoredRows;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.roaringbitmap.RoaringBitmap;

/** The writes that take stored rows to a batch's state. What is already right is not written, so replay is harmless. */
final class Delta {
    final RoaringBitmap added = new RoaringBitmap();
    final RoaringBitmap changed = new RoaringBitmap();
    final RoaringBitmap deleted = new RoaringBitmap();
    final List<Row> issues = new ArrayList<>();

    /** Items whose stored permissions do not vouch for what is being written: new, edited and deleted ones. */
    final List<Integer> unvouched = new ArrayList<>();

    /** Deleted items whose newest version in the history is yet to get its end. */
    final RoaringBitmap ended = new RoaringBitmap();

    boolean blanks;

    private final Job job;
    private final List<Row> mains = new ArrayList<>();
    private final List<List<Row>> childOwners = new ArrayList<>();
    private final List<List<Row>> childRows = new ArrayList<>();
    private final List<Integer> issueOwners = new ArrayList<>();
    private final List<Integer> goneIssueOwners = new ArrayList<>();
    private final List<Integer> gone = new ArrayList<>();

    Delta(Job job) {
        this.job = job;
        for (int i = 0; i < job.plan().layout().children().size(); i++) {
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
        // An author's grants name their login, which may pass to someone else.
        if (job.target().permissions() && !(stored.sameVersion(item) && stored.sameAuthor(item))) {
            unvouched.add(item.id());
        }

        for (int child = 0; child < childRows.size(); child++) {
            if (!stored.sameChildren(item, child)) {
                childOwners.get(child).add(item.main().prefix(1));
                childRows.get(child).addAll(item.children().get(child));
            }
        }
    }

    void delete(int id, StoredRows stored) {
        if (stored.hasIssues(id)) {
            goneIssueOwners.add(id);
        }
        if (job.target().hardDeletes() ? stored.has(id) : stored.isLive(id)) {
            gone.add(id);
            if (job.target().permissions()) {
                unvouched.add(id);
            }
            if (job.target().history() && !job.target().hardDeletes()) {
                ended.add(id);
            }
            deleted.add(id);
        }
    }

    /** Parents come before their children and issues, so that a stop part-way leaves nothing without an owner. */
    List<Write> writes(Instant now) {
        List<Write> writes = new ArrayList<>();
        // Before the mark, since a sweep that is repeated passes over rows that have it.
        writes.add(Write.delete(OwnTables.ISSUES, Keys.ofIssues(job.main().name(), goneIssueOwners)));
        writes.add(Write.upsert(job.main(), mains));
        // Next to the upsert, so that a warehouse can take both in one statement.
        if (!job.target().hardDeletes()) {
            writes.add(Write.patch(
                    job.main().select(List.of(StandardColumns.DELETED_AT, StandardColumns.SYNCED_AT)),
                    gone.stream().map(id -> Row.of((long) id, now, now)).toList()));
        }
        for (int child = 0; child < childRows.size(); child++) {
            writes.add(Write.replace(
                    job.plan().layout().children().get(child), childOwners.get(child), childRows.get(child)));
        }
        writes.add(Write.replace(OwnTables.ISSUES, Keys.ofIssues(job.main().name(), issueOwners), issues));
        if (job.target().hardDeletes()) {
            writes.addAll(Housekeeper.removal(job, gone));
        }
        return writes;
    }
}
