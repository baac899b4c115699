package io.spsync.engine.sync;

import static java.util.Objects.requireNonNull;

import io.spsync.core.SyncException;
import io.spsync.core.destination.Capabilities;
import io.spsync.core.source.ListReader;
import io.spsync.core.source.Page;
import io.spsync.engine.state.CheckTimes.Check;
import io.spsync.engine.state.ListState;
import io.spsync.engine.state.OwedWork.Kind;
import io.spsync.engine.state.ReadCursor;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/** One read of a list, of everything or of its changes, from the stored cursor to its end. */
public final class ReadPass {
    private final ListAttempt attempt;

    private final BatchApplier applier;
    private final boolean resumed;
    private final RoaringBitmap seen;
    private final boolean startedEmpty;

    private ReadPass(ListAttempt attempt, BatchApplier applier) {
        this.attempt = attempt;

        this.applier = applier;
        ReadCursor cursor = attempt.state().cursor();
        Optional<Turn.PausedRead> paused = attempt.turn()
                .takePaused()
                .filter(read ->
                        cursor.midRead() && read.position().equals(cursor.position()) && !attempt.startedEmpty());
        this.resumed = cursor.midRead() && paused.isEmpty();
        this.seen = paused.map(Turn.PausedRead::seen).orElseGet(RoaringBitmap::new);
        this.startedEmpty = paused.map(Turn.PausedRead::startedEmpty).orElseGet(applier::tableIsEmpty);
    }

    public static ReadPass run(ListAttempt attempt, BatchApplier applier, ListReader reader) {
        ListState state = attempt.state();
        ReadPass pass = new ReadPass(attempt, applier);
        if (state.cursor().atStart()) {
            if (state.owed().has(Kind.REREAD) && !applier.tableIsEmpty()) {
                applier.beforeReread();
            }
            state.owed().done(Kind.REREAD);
            attempt.mark(Check.IDS);
            if (!applier.tableIsEmpty()) {
                state.oweSweep();
            }
        }
        String from = state.cursor().position();
        try (PagePrefetcher pages = new PagePrefetcher(
                position -> pass.page(reader, from, position),
                from,
                attempt.context().tuning().pagesAhead())) {
            do {
                pass.batch(pages);
                pages.release();
            } while (state.cursor().midRead());
        } catch (Turn.Over over) {
            if (!pass.resumed) {
                attempt.turn()
                        .pause(new Turn.PausedRead(
                                requireNonNull(state.cursor().position()), pass.seen, pass.startedEmpty));
            }
            throw over;
        }
        return pass;
    }

    /** Whether the table had no rows when the read began, which may have been in an earlier turn. */
    public boolean startedEmpty() {
        return startedEmpty;
    }

    /** A resumed read ends where the list stood when it began, which may be long ago. */
    public boolean isCurrent() {
        return !resumed;
    }

    /** Every live id, if this was one unbroken read of everything. */
    public Optional<RoaringBitmap> everyId() {
        return attempt.state().cursor().ofFullRead() && !resumed ? Optional.of(seen) : Optional.empty();
    }

    /** Stops before a request rather than after it, so that the pages fetched ahead are still stored. */
    private Page page(ListReader reader, @Nullable String from, @Nullable String position) {
        if (position != null
                && !position.equals(from)
                && reader.isCheckpoint(position)
                && attempt.turn().isOver()) {
            throw new Turn.Over();
        }
        return reader.read(position);
    }

    /** Takes the pages that are at hand or, where commits are costly, as many as fit. */
    private void batch(PagePrefetcher pages) {
        Capabilities.Commits limits = attempt.context().commits();
        ItemBatch changes = new ItemBatch();
        Page taken = null;
        do {
            Page page;
            try {
                page = pages.next().orElse(null);
                if (page == null) {
                    break;
                }
                attempt.schema().learn(page.learned());
            } catch (SyncException | SchemaTracker.Changed | Turn.Over stop) {
                if (taken != null) {
                    commit(changes, taken);
                }
                throw stop;
            }
            changes.add(page);
            taken = page;
        } while (!taken.last()
                && !changes.fills(limits)
                && (limits.costly() || pages.hasReady() || changes.size() == 0));
        commit(changes, requireNonNull(taken));
    }

    private void commit(ItemBatch changes, Page upTo) {
        ListState state = attempt.state();
        changes.items().forEach(item -> seen.add(item.id()));
        changes.deleted().forEach(seen::remove);
        applier.apply(changes, !upTo.last(), () -> {
            state.advanceCursor(upTo.position(), upTo.last());
            // A folder that moves between two pages leaves its descendants under a path that it was never seen at.
            if (attempt.folderColumn().isPresent() && (changes.pages() > 1 || !upTo.last())) {
                state.owed().owePathCheck();
            }
        });
    }
}
