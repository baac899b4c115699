package io.spsync.engine.run;

import io.spsync.core.ErrorCode;
import io.spsync.core.SyncException;
import io.spsync.core.source.SourceColumn;
import io.spsync.engine.schema.Layout;
import io.spsync.engine.schema.StandardColumns;
import io.spsync.engine.select.SelectedList;
import io.spsync.engine.select.SourceCache;
import io.spsync.engine.state.ListKey;
import io.spsync.engine.state.ListState;
import io.spsync.engine.sync.PlannedList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;

/** Adds up the resource units that lists cost while nothing changes in them. Safe for many threads. */
final class QuotaEstimate {
    private static final int UNITS_A_PAGE = 2;
    private static final int ITEMS_A_PAGE = 999;
    private static final int UNITS_FOR_CHANGES = 1;

    private final RunSelection selection;
    private final Set<ListKey> copied = new HashSet<>();
    private final Set<ListKey> otherTargets = new HashSet<>();
    private long poll;
    private long recheck;
    private long daily;
    private int unsized;

    QuotaEstimate(RunSelection selection) {
        this.selection = selection;
        this.recheck = selection.siteUnits();
        selection.readSites().flatMap(site -> site.selectedLists().stream()).forEach(list -> copied.add(list.key()));
    }

    /** @param dailyUnitsAnItem what its features spend */
    void add(PlannedList list, List<SourceColumn> columns, long dailyUnitsAnItem) {
        long items = list.storedSchema().has(list.plan().mapping().table(), StandardColumns.DELETED_AT)
                ? list.items().ids().live().getLongCardinality()
                : 0;
        // Columns that the site's listing shows are asked for only once a day.
        boolean listed = selection
                .cache()
                .listed(list.selected().list(), list.plan().mapping().inferredById(), SourceCache.digest(columns))
                .isPresent();
        targets(list.layout().sources().stream().filter(SourceColumn::hasLookupText))
                .forEach(target -> addTexts(list, target, items));
        synchronized (this) {
            addItems(list.state(), items);
            unsized += list.state().lastCurrent() == 0 ? 1 : 0;
            addTargetColumns(list.selected(), list.layout().sources());
            recheck += listed ? 0 : UNITS_A_PAGE;
            daily += (listed ? UNITS_A_PAGE : 0)
                    + (list.plan().mapping().inferred().isEmpty() ? 0 : UNITS_A_PAGE)
                    + dailyUnitsAnItem * items;
        }
    }

    /** A list that fails is still asked for its columns. */
    synchronized void addFailing() {
        recheck += UNITS_A_PAGE;
    }

    synchronized long ofAPoll() {
        return poll;
    }

    synchronized long ofARun() {
        return poll + recheck;
    }

    synchronized long ofTheDailyChecks() {
        return daily;
    }

    synchronized int unsizedLists() {
        return unsized;
    }

    private void addItems(ListState state, long items) {
        if (hasNoDelta(state)) {
            // The refused query, the whole list, and its columns.
            poll += UNITS_A_PAGE + whole(items) + UNITS_A_PAGE;
        } else {
            poll += UNITS_FOR_CHANGES + (state.visibility().showedNothing() ? UNITS_A_PAGE : 0);
            daily += whole(items);
        }
    }

    private void addTargetColumns(SelectedList list, List<SourceColumn> columns) {
        String siteId = list.origin().siteId();
        for (UUID target : targets(columns.stream())) {
            ListKey key = ListKey.of(list.replication(), siteId, target.toString());
            if (!copied.contains(key)
                    && selection.cache().hasDefinitions(list.list().site(), target)
                    && otherTargets.add(key)) {
                recheck += UNITS_A_PAGE;
            }
        }
    }

    /** A target that gives no cursor is asked afresh in every poll. */
    private void addTexts(PlannedList list, UUID target, long items) {
        Optional<ListState> copy = selection
                .context()
                .statesOf(list.selected().origin().siteId())
                .stream()
                .filter(state -> state.identity().listId().equals(target.toString()))
                .findFirst();
        // The size of a list that has not been copied is not known.
        long highestId = copy.map(state -> state.contents().highestId()).orElse(0);
        // A masked lookup has no ids by which to patch its rows, so they and the columns are read again.
        long reread = isMasked(list, target) && items > 0 ? byDelta(items) + UNITS_A_PAGE : 0;
        if (!lacksCursor(list, target)) {
            addUnits(UNITS_FOR_CHANGES, byDelta(highestId) - UNITS_FOR_CHANGES);
        } else if (!answers(list, target)) {
            // Its delta query and its listing are refused, and the texts take a pass over the list itself.
            addUnits(2 * UNITS_A_PAGE + whole(items) + reread, 0);
        } else if (copy.filter(state -> !hasNoDelta(state) && state.visibility().showedNothing())
                .isPresent()) {
            // The same pass is needed only if rows can point at former items.
            addUnits(UNITS_A_PAGE + (highestId > 0 ? whole(items) : 0) + reread, 0);
        } else {
            addUnits(UNITS_A_PAGE + whole(highestId) + reread, 0);
        }
    }

    private synchronized void addUnits(long aPoll, long aDay) {
        poll += aPoll;
        daily += aDay;
    }

    private static boolean isMasked(PlannedList list, UUID target) {
        return targets(list.layout().fields().stream()
                        .filter(field -> field.maskingOf(0).isPresent())
                        .map(Layout.Field::source)
                        .filter(SourceColumn::hasLookupText))
                .contains(target);
    }

    /** Only a run that had the lookup can have shown that. */
    private static boolean lacksCursor(PlannedList list, UUID target) {
        ListState state = list.state();
        return isCopied(state)
                && state.mapping().columns().equals(list.plan().mapping().columns())
                && !state.lookupCursors().containsKey(target.toString());
    }

    private static boolean answers(PlannedList list, UUID target) {
        try {
            return list.context()
                    .source()
                    .list(list.selected().list().site(), target.toString())
                    .isPresent();
        } catch (SyncException failure) {
            failure.rethrowUnless(ErrorCode.ACCESS_DENIED);
            return false;
        }
    }

    private static boolean hasNoDelta(ListState state) {
        return isCopied(state) && state.cursor().atStart();
    }

    private static boolean isCopied(ListState state) {
        return !state.isNew() && !state.unfinished();
    }

    private static List<UUID> targets(Stream<SourceColumn> columns) {
        return columns.flatMap(column -> Stream.ofNullable(column.lookup()))
                .map(SourceColumn.LookupTarget::listId)
                .distinct()
                .toList();
    }

    /** The pages after the first have a token. */
    private static long byDelta(long items) {
        return UNITS_A_PAGE + UNITS_FOR_CHANGES * (items / ITEMS_A_PAGE);
    }

    private static long whole(long items) {
        return UNITS_A_PAGE * (items / ITEMS_A_PAGE + 1);
    }
}
