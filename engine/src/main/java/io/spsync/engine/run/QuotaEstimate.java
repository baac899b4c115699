package io.spsync.engine.run;

import io.spsync.core.source.SourceColumn;
import io.spsync.engine.schema.StandardColumns;
import io.spsync.engine.select.SelectedList;
import io.spsync.engine.select.SourceCache;
import io.spsync.engine.state.ListKey;
import io.spsync.engine.state.ListState;
import io.spsync.engine.sync.PlannedList;
import java.util.HashSet;
import java.util.List;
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

    QuotaEstimate(RunSelection selection) {
        this.selection = selection;
        this.recheck = selection.siteUnits();
        selection.entries().stream()
                .flatMap(entry -> entry.sites().stream())
                .flatMap(site -> site.selectedLists().stream())
                .forEach(list -> copied.add(list.key()));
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
        synchronized (this) {
            addItems(list.state(), items);
            addLookups(list.selected(), list.layout().sources());
            recheck += listed ? 0 : UNITS_A_PAGE;
            daily += (listed ? UNITS_A_PAGE : 0)
                    + (list.plan().mapping().inferred().isEmpty() ? 0 : UNITS_A_PAGE)
                    + dailyUnitsAnItem * items;
        }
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

    private void addItems(ListState state, long items) {
        if (!state.isNew() && !state.unfinished() && state.cursor().atStart()) {
            // Graph refuses its delta query, so it is read in full, and its columns with it.
            poll += UNITS_A_PAGE + whole(items) + UNITS_A_PAGE;
        } else {
            poll += UNITS_FOR_CHANGES + (state.visibility().showedNothing() ? UNITS_A_PAGE : 0);
            daily += whole(items);
        }
    }

    private void addLookups(SelectedList list, List<SourceColumn> columns) {
        String siteId = list.origin().siteId();
        for (UUID target : targets(columns.stream().filter(SourceColumn::hasLookupText))) {
            poll += UNITS_FOR_CHANGES;
            daily += whole(highestId(siteId, target)) - UNITS_FOR_CHANGES;
        }
        for (UUID target : targets(columns.stream())) {
            ListKey key = ListKey.of(list.replication(), siteId, target.toString());
            if (!copied.contains(key)
                    && selection.cache().hasDefinitions(list.list().site(), target)
                    && otherTargets.add(key)) {
                recheck += UNITS_A_PAGE;
            }
        }
    }

    /** Zero for a list that has not been copied, whose size is not known. */
    private long highestId(String siteId, UUID list) {
        return selection.context().statesOf(siteId).stream()
                .filter(state -> state.identity().listId().equals(list.toString()))
                .mapToLong(state -> state.contents().highestId())
                .findFirst()
                .orElse(0);
    }

    private static List<UUID> targets(Stream<SourceColumn> columns) {
        return columns.flatMap(column -> Stream.ofNullable(column.lookup()))
                .map(SourceColumn.LookupTarget::listId)
                .distinct()
                .toList();
    }

    private static long whole(long items) {
        return UNITS_A_PAGE * (items / ITEMS_A_PAGE + 1);
    }
}
