package io.spsync.engine.repair;

import io.spsync.core.destination.Row;
import io.spsync.core.destination.Table;
import io.spsync.core.destination.Write;
import io.spsync.engine.rows.Keys;
import io.spsync.engine.rows.RowIds;
import io.spsync.engine.rows.StrayRows;
import io.spsync.engine.schema.OwnTables;
import io.spsync.engine.state.ListState;
import io.spsync.engine.state.OwedWork.Kind;
import io.spsync.engine.state.TableContents;
import io.spsync.engine.sync.ListAttempt;
import io.spsync.engine.sync.RowDiff;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.roaringbitmap.RoaringBitmap;

/** Removes what the copy should no longer hold: purged rows, and child rows without a parent. */
public final class RowPurger {
    private final ListAttempt attempt;
    private final String table;

    public RowPurger(ListAttempt attempt) {
        this.attempt = attempt;
        this.table = attempt.main().name();
    }

    public void purge() {
        RoaringBitmap marked = RowIds.scan(attempt.destination(), table).deleted();
        if (!marked.isEmpty()) {
            attempt.state().owed().oweExpunge(true);
        }
        Keys.inChunks(marked, attempt.batchSize(), ids -> attempt.committer().commit(RowDiff.removal(attempt, ids)));
        attempt.stats().count(new RoaringBitmap(), new RoaringBitmap(), marked);
        attempt.state().owed().done(Kind.PURGE);
    }

    public void removeOrphans() {
        // Until a forked table has been filled, its items' child rows would all pass for orphans.
        if (attempt.state().contents().trimmedTables()
                < attempt.state().mapping().formerTables().size()) {
            return;
        }
        StrayRows strays = straysOf(attempt.main());
        RoaringBitmap parents =
                RowIds.scan(attempt.destination(), table, strays).all();
        strays.flush();
        for (Table child : attempt.storedSchema().allChildren()) {
            deleteChildren(child, parents);
        }
        deleteIssues(issue -> !parents.contains(Keys.idAt(issue, 1)));
    }

    /**
     * Removes from the tables that a fork left behind the items that went before the new table knew them. Later ones go
     * by {@link RowDiff#removal}.
     */
    public void trimFormerTables() {
        ListState state = attempt.state();
        int count = state.mapping().formerTables().size();
        if (state.contents().trimmedTables() < count
                && !state.cursor().midRead()
                && !state.owed().has(Kind.REREAD)) {
            RoaringBitmap live = RowIds.scan(attempt.destination(), table).live();
            attempt.storedSchema().formerTables().forEach(former -> deleteChildren(former, live));
            state.contents().trimmed(count);
            removeOrphans();
        }
    }

    /** Notes whether the list's last issue has gone, lest a table that is rightly empty be taken for an emptied one. */
    public void recountIssues() {
        ListState state = attempt.state();
        if (attempt.committer().removedIssues()) {
            TableContents contents = state.contents();
            contents.expectIssues(false);
            attempt.destination()
                    .scan(
                            OwnTables.ISSUES.select(List.of()),
                            issue -> contents.expectIssues(contents.hasIssues() || owns(issue)));
        }
    }

    private boolean owns(Row issue) {
        return attempt.state().mapping().issueTables().contains(issue.require(0, String.class));
    }

    private StrayRows straysOf(Table holder) {
        return new StrayRows(holder, attempt.batchSize(), attempt.committer()::commit);
    }

    void deleteChildren(Table child, RoaringBitmap spared) {
        StrayRows strays = straysOf(child);
        RoaringBitmap owners = RoaringBitmap.andNot(RowIds.owners(attempt.destination(), child, strays), spared);
        strays.flush();
        Keys.inChunks(
                owners,
                attempt.batchSize(),
                ids -> attempt.committer().commit(List.of(Write.delete(child, Keys.of(ids)))));
    }

    void deleteIssues(Predicate<Row> unwanted) {
        if (attempt.state().contents().issuesGeneration() == 0) {
            return;
        }
        List<Row> keys = new ArrayList<>();
        Runnable flush = () -> {
            attempt.committer().commit(List.of(Write.delete(OwnTables.ISSUES, List.copyOf(keys))));
            keys.clear();
        };
        attempt.destination().scan(OwnTables.ISSUES.select(List.of()), issue -> {
            if (owns(issue) && unwanted.test(issue) && keys.add(issue) && keys.size() >= attempt.batchSize()) {
                flush.run();
            }
        });
        flush.run();
    }
}
