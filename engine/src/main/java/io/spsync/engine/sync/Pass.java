package io.spsync.engine.sync;

import static java.util.Objects.requireNonNull;

import io.spsync.core.SyncException;
import io.spsync.core.destination.Capabilities;
import io.spsync.core.source.ListReader;
import io.spsync.core.source.Page;
import io.spsync.engine.rows.RowIds;
import io.spsync.engine.state.ListState;
import java.util.Optional;
import org.roaringbitmap.RoaringBitmap;

/** One read of a list, of everything or of its changes, from the stored position to its end. */
final class Pass {
    private final Job job;
    private final Schema schema;
    private final Applier applier;
    private final boolean resumed;
    private final RoaringBitmap seen = new RoaringBitmap();

    private Pass(Job job, Schema schema, Applier applier) {
        this.job = job;
        this.schema = schema;
        this.applier = applier;
        this.resumed = job.state().midRead;
    }

    static Pass run(Job job, Schema schema, Applier applier, ListReader reader) {
        ListState state = job.state();
        Pass pass = new Pass(job, schema, applier);
        if (!state.midRead) {
            state.readingAll = state.position == null;
        }
        if (state.position == null) {
            if (state.owesReread && !job.plan().layout().versionTables().isEmpty() && !applier.tableIsEmpty()) {
                // Whatever made the stored values doubtful holds for their versions too.
                state.history.owe(
                        RowIds.scan(job.destination(), job.main().name()).live());
            }
            state.owesReread = false;
            state.reconciledAt = job.place().now().toEpochMilli();
            if (!applier.tableIsEmpty()) {
                state.oweSweep();
            }
        }
        try (Pages pages =
                new Pages(reader::read, state.position, job.place().tuning().pagesAhead())) {
            do {
                pass.batch(pages);
                pages.release();
            } while (state.midRead);
        }
        return pass;
    }

    /** A resumed read ends where the list stood when it began, which may be long ago. */
    boolean isCurrent() {
        return !resumed;
    }

    /** Every live id, if this was one unbroken read of everything. */
    Optional<RoaringBitmap> everyId() {
        return job.state().readingAll && !resumed ? Optional.of(seen) : Optional.empty();
    }

    /** Takes the pages that are at hand or, where commits are costly, as many as fit. */
    private void batch(Pages pages) {
        Capabilities.Commits limits = job.place().commits();
        Changes changes = new Changes();
        Page taken = null;
        do {
            Page page;
            try {
                page = pages.next().orElse(null);
                if (page == null) {
                    break;
                }
                schema.learn(page.learned());
            } catch (SyncException | Schema.Changed stop) {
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

    private void commit(Changes changes, Page upTo) {
        ListState state = job.state();
        changes.items().forEach(item -> seen.add(item.id()));
        changes.deleted().forEach(seen::remove);
        // A folder that moves between two pages leaves its descendants under a path that it was never seen at.
        state.owesPathCheck |= job.folderColumn().isPresent() && (changes.pages() > 1 || !upTo.last());
        applier.apply(changes, () -> {
            state.position = upTo.position();
            state.midRead = !upTo.last();
        });
    }
}
