package io.spsync.engine.features.versions;

import io.spsync.core.ErrorCode;
import io.spsync.core.SyncException;
import io.spsync.core.destination.Row;
import io.spsync.core.destination.Table;
import io.spsync.core.destination.Write;
import io.spsync.core.source.ListReader;
import io.spsync.core.source.Version;
import io.spsync.core.source.VersionPage;
import io.spsync.engine.features.history.HistoryEnds;
import io.spsync.engine.features.logs.NewestEntries;
import io.spsync.engine.features.permissions.ReaderResolver;
import io.spsync.engine.features.permissions.StoredPermissions;
import io.spsync.engine.people.ListPeople;
import io.spsync.engine.repair.VisibilityCheck;
import io.spsync.engine.rows.RowBuilder;
import io.spsync.engine.schema.HistoryColumns;
import io.spsync.engine.schema.ItemTable;
import io.spsync.engine.schema.Layout;
import io.spsync.engine.schema.OwnTables;
import io.spsync.engine.schema.StandardColumns;
import io.spsync.engine.state.HistoryState;
import io.spsync.engine.sync.ByteBudget;
import io.spsync.engine.sync.ListAttempt;
import io.spsync.engine.sync.ListReading;
import io.spsync.engine.sync.TimeBudget;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.roaringbitmap.RoaringBitmap;

/** Reads the versions of the items that were saved since their history and logs were written. */
final class VersionSync {
    private final ListAttempt attempt;
    private final ListReader reader;
    private final RowBuilder builder;
    private final ListPeople people;
    private final Layout layout;
    private final Table dates;

    /** The items that failed in this run, and wait for the next. */
    private final RoaringBitmap postponed = new RoaringBitmap();

    VersionSync(ListAttempt attempt, ListReading reading) {
        this.attempt = attempt;
        this.reader = reading.reader();
        this.builder = reading.mapper().builder();
        this.people = reading.people();
        this.layout = attempt.layout();
        this.dates = attempt.main().select(List.of(StandardColumns.DELETED_AT, StandardColumns.MODIFIED));
    }

    /** Returns SharePoint's failure, if it had one, which need not hold back the list's other work. */
    Optional<SyncException> settle(TimeBudget budget) {
        HistoryState state = attempt.state().history();
        if (state.owed().exceeds(budget.items())) {
            // A backlog may name many ids that are no items, and one scan rules them all out.
            state.retain(attempt.items().ids().all());
        }
        Optional<SyncException> failure = Optional.empty();
        while (failure.isEmpty() && !due().isEmpty() && budget.allows(attempt.now())) {
            failure = renew(due().stream().limit(budget.items()).boxed().toList());
        }
        attempt.issues().recount();
        if (failure.isEmpty() && !due().isEmpty()) {
            attempt.stats()
                    .warn("The versions of up to " + due().getLongCardinality()
                            + " items wait for the next run, so that changes come first.");
        }
        return failure;
    }

    private RoaringBitmap due() {
        return RoaringBitmap.andNot(attempt.state().history().owed().ids(), postponed);
    }

    private Optional<SyncException> renew(List<Integer> ids) {
        Map<Integer, Row> live = new TreeMap<>();

        List<Integer> deleted = new ArrayList<>();
        for (Row row : attempt.items().read(dates, ids)) {
            if (row.get(dates.indexOf(StandardColumns.DELETED_AT)) == null) {
                live.put(ItemTable.idOf(row), row);
            } else {
                deleted.add(ItemTable.idOf(row));
            }
        }
        if (layout.versioning().history() != null) {
            new HistoryEnds(attempt).end(deleted);
        }
        try (ByteBudget.Reservation memory = ByteBudget.OF_HEAP.reserve(ByteBudget.FIRST_GUESS)) {
            VersionPage page;
            try {
                page = reader.versions(List.copyOf(live.keySet()));
            } catch (SyncException failure) {
                // Items that are known to fail by themselves are no sign of an outage.
                if (failure.code() == ErrorCode.SOURCE_UNAVAILABLE
                        && live.keySet().stream().allMatch(attempt.state().history()::isFailing)) {
                    ids.forEach(postponed::add);
                    return Optional.empty();
                }
                return Optional.of(failure);
            }
            memory.resize(page.bytes());
            page.failed().forEach(postponed::add);
            List<Integer> unanswered = page.ids().stream()
                    .filter(id -> !page.versions().containsKey(id) && !postponed.contains(id))
                    .toList();
            VisibilityCheck.outOfSight(reader, unanswered, page.ids().size()).forEach(postponed::add);
            Set<Integer> later = new HashSet<>(live.keySet());
            page.ids().forEach(later::remove);
            live.keySet().removeAll(later);
            store(ids.stream().filter(id -> !later.contains(id)).toList(), live, page.versions());
        }
        return Optional.empty();
    }

    private void store(List<Integer> ids, Map<Integer, Row> live, Map<Integer, List<Version>> versions) {
        List<Integer> shown = List.copyOf(versions.keySet());
        VersionRows rows = new VersionRows(layout, builder, shown);
        NewestEntries newest = new NewestEntries(layout, builder, shown);
        List<Row> patches = new ArrayList<>();
        List<Row> issues = new ArrayList<>();
        for (Row item : live.values()) {
            int id = ItemTable.idOf(item);
            List<Version> retained = versions.get(id);
            if (retained == null) {
                issues.addAll(unread(id));
                continue;
            }
            rows.put(
                    id,
                    VersionTimes.inUtc(
                            retained,
                            item.get(dates.indexOf(StandardColumns.MODIFIED), Instant.class),
                            attempt.selected().zone()));
            newest.patch(id, retained, attempt.now()).ifPresent(patches::add);
        }
        issues.addAll(rows.issues());
        attempt.schema()
                .confirm(
                        attempt.plan(),
                        Set.of(),
                        rows.blanks() || attempt.plan().formulasMayLeak());

        List<Write> writes = new ArrayList<>(rows.writes());
        writes.add(Write.patch(newest.table(), patches));
        writes.add(replacing(live.keySet(), issues));
        if (attempt.selected().permissions() && layout.groups()) {
            // New rows are nobody's until they get their readers, so the items stay owed until then.
            attempt.commit(people, writes, () -> {});
            writes = new StoredPermissions(attempt.destination(), attempt.plan().mapping())
                    .trimVersions(shown, new ReaderResolver(attempt.planned()));
        }
        attempt.commit(people, writes, () -> {
            attempt.state().history().done(ids);
            attempt.state().history().failed(postponed);
        });
        attempt.stats().patched(patches);
    }

    private Write replacing(Set<Integer> ids, List<Row> issues) {
        if (!issues.isEmpty()) {
            attempt.stats()
                    .warn("Some versions could not be read, or stored as they came; see " + OwnTables.ISSUES.name()
                            + ".");
        }
        return attempt.issues().replace(tables(), ids, issues);
    }

    private List<String> tables() {
        return layout.versioning().tables().stream().map(Table::name).toList();
    }

    private List<Row> unread(int id) {
        String reason = "SharePoint did not show the item's versions. "
                + (postponed.contains(id) ? "The next run" : "An edit or --full-refresh") + " asks again.";
        builder.startItem(id);
        tables().forEach(table -> builder.report(table, HistoryColumns.VERSION, "", reason));
        return builder.issues();
    }
}
