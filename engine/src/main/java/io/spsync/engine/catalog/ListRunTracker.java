package io.spsync.engine.catalog;

import io.spsync.core.source.SourceList;
import io.spsync.engine.CatalogList;
import io.spsync.engine.select.SelectedList;
import io.spsync.engine.state.CheckTimes.Check;
import io.spsync.engine.state.ListState;
import io.spsync.engine.sync.ListAttempt;
import java.time.Instant;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * Follows one run of one list, and then gives the catalog its entry. The list's rows are counted from the last count and
 * what the run added and deleted. Only where that could be wrong are the table's ids read.
 */
public final class ListRunTracker {
    private final CatalogWriter writer;
    private final LookupTables lookups;
    private final int sourceId;

    private @Nullable ListAttempt planned;
    private int tries;
    private boolean startedEmpty;
    private boolean countHolds;
    private long sweptBefore;
    private @Nullable Instant checked;
    private @Nullable Instant changed;
    private @Nullable Long rows;

    public ListRunTracker(CatalogWriter writer, LookupTables lookups, int sourceId) {
        this.writer = writer;
        this.lookups = lookups;
        this.sourceId = sourceId;
        Optional<CatalogList> stored = writer.stored(sourceId);
        this.changed = stored.map(CatalogList::lastChanged).orElse(null);
        this.rows = stored.map(CatalogList::rows).orElse(null);
    }

    /** The run has taken the list's lock, for the first time or after a commit whose outcome is unknown. */
    public void began() {
        tries++;
    }

    /** The plan's mapping is stored, and no row has been written under it. */
    public void planned(ListAttempt attempt) {
        ListState state = attempt.state();
        if (planned == null) {
            startedEmpty = attempt.storedSchema().isEmpty(attempt.main().name());
            countHolds = rows != null && !state.unfinished() && Objects.equals(changed, time(state, Check.CHANGED));
            sweptBefore = state.times().last(Check.IDS);
            checked = time(state, Check.CURRENT);
        }
        planned = attempt;
    }

    /**
     * The list's rows are current, and its lock is still held.
     *
     * @param recount whether the stored count is not to be trusted
     */
    public void finished(ListAttempt attempt, boolean recount) {
        checked = time(attempt.state(), Check.CURRENT);
        writer.attempt(() -> {
            if (writer.keepsLists()) {
                rows = derivedCount(attempt, recount)
                        .orElseGet(() -> attempt.items().liveIds().getLongCardinality());
                changed = time(attempt.state(), Check.CHANGED);
            }
        });
    }

    /** Returns false, and stores nothing, if the run never learned the list's columns. */
    public boolean store(boolean failed) {
        ListAttempt attempt = planned;
        if (attempt == null) {
            return false;
        }
        writer.attempt(() -> writer.put(
                row(attempt, failed ? CatalogList.State.FAILING : CatalogList.State.ACTIVE),
                attempt.plan().mapping(),
                new ListTables(attempt.context(), attempt.selected(), attempt.plan(), attempt.storedSchema(), lookups)
                        .tables()));
        return true;
    }

    private OptionalLong derivedCount(ListAttempt attempt, boolean recount) {
        OptionalLong gained = attempt.stats().rowsGained();
        if (tries > 1 || gained.isEmpty()) {
            return OptionalLong.empty();
        }
        if (startedEmpty) {
            return gained;
        }
        // Without transactions, a stopped run may have stored rows that this one then found unchanged.
        boolean mayBeReplay =
                !attempt.context().commits().atomic() && attempt.stats().metUnchangedItems();
        // A sweep that writes may be mending rows that someone added or removed by hand.
        boolean mended = attempt.state().times().last(Check.IDS) != sweptBefore
                && attempt.stats().didSomething();
        return rows == null || !countHolds || recount || mayBeReplay || mended
                ? OptionalLong.empty()
                : OptionalLong.of(rows + gained.getAsLong());
    }

    private CatalogList row(ListAttempt attempt, CatalogList.State state) {
        SelectedList selected = attempt.selected();
        SourceList list = selected.list();
        return new CatalogList(
                sourceId,
                SiteRows.key(selected.replication(), selected.origin().siteId()),
                list.site().url(),
                list.site().title(),
                list.id(),
                list.name(),
                list.title(),
                list.description(),
                list.url(),
                attempt.plan().mapping().table(),
                selected.reportingViews() ? attempt.plan().mapping().view() : null,
                selected.combined(),
                list.library(),
                state,
                checked,
                changed,
                rows);
    }

    private @Nullable Instant time(ListState state, Check check) {
        return writer.moment(state.times().last(check));
    }
}
