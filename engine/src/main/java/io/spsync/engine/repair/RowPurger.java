package io.spsync.engine.repair;

import io.spsync.core.destination.Batcher;
import io.spsync.core.destination.Row;
import io.spsync.core.destination.Table;
import io.spsync.engine.Event;
import io.spsync.engine.schema.ItemTable;
import io.spsync.engine.state.ListState;
import io.spsync.engine.state.OwedWork.Kind;
import io.spsync.engine.sync.ListAttempt;
import io.spsync.engine.sync.RowDiff;
import java.util.List;
import org.roaringbitmap.RoaringBitmap;

/** Removes what the copy should no longer hold: purged rows, and child rows without a parent. */
public record RowPurger(ListAttempt attempt) {
    public void purge() {
        RoaringBitmap marked = attempt.items().ids().deleted();
        if (!marked.isEmpty()) {
            attempt.state().owed().oweExpunge(true);
            attempt.state()
                    .events()
                    .addOnce(attempt.event(
                                    Event.Kind.PURGE, "Rows that were marked deleted were removed, as deletes is hard.")
                            .withRows(marked.getLongCardinality()));
        }
        Batcher.forEach(marked, attempt.batchSize(), ids -> attempt.committer().commit(RowDiff.removal(attempt, ids)));
        attempt.stats().count(new RoaringBitmap(), new RoaringBitmap(), marked);
        attempt.state().owed().done(Kind.PURGE);
    }

    public void removeOrphans() {
        // Until a forked table has been filled, its items' child rows would all pass for orphans.
        if (attempt.state().contents().trimmedTables()
                < attempt.state().mapping().formerTables().size()) {
            return;
        }
        Batcher<Row> strays = straysOf(attempt.main());
        RoaringBitmap parents = attempt.items().ids(strays).all();
        strays.flush();
        for (Table child : attempt.storedSchema().allChildren()) {
            deleteChildren(child, parents);
        }
        attempt.issues().deleteWhere(issue -> !parents.contains(issue.itemId()));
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
            RoaringBitmap live = attempt.items().liveIds();
            attempt.storedSchema().formerTables().forEach(former -> deleteChildren(former, live));
            state.contents().trimmed(count);
            removeOrphans();
        }
    }

    /** Deletes rows under an id that no item can have. */
    private Batcher<Row> straysOf(Table holder) {
        return new Batcher<>(
                attempt.batchSize(), keys -> attempt.committer().commit(List.of(ItemTable.deleteRows(holder, keys))));
    }

    void deleteChildren(Table child, RoaringBitmap spared) {
        Batcher<Row> strays = straysOf(child);
        RoaringBitmap owners = RoaringBitmap.andNot(attempt.items().idsIn(child, strays), spared);
        strays.flush();
        Batcher.forEach(
                owners,
                attempt.batchSize(),
                ids -> attempt.committer().commit(List.of(attempt.items().delete(child, ids))));
    }
}
