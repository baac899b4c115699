package io.spsync.engine.sync;

import static java.util.Objects.requireNonNull;

import io.spsync.core.ErrorCode;
import io.spsync.core.SyncException;
import io.spsync.core.destination.Row;
import io.spsync.core.destination.Table;
import io.spsync.core.destination.Write;
import io.spsync.core.source.ListReader;
import io.spsync.core.source.Version;
import io.spsync.core.source.VersionPage;
import io.spsync.engine.plan.HistoryColumns;
import io.spsync.engine.plan.StandardColumns;
import io.spsync.engine.rows.HistoryRows;
import io.spsync.engine.rows.Keys;
import io.spsync.engine.rows.OwnTables;
import io.spsync.engine.rows.People;
import io.spsync.engine.rows.RowIds;
import io.spsync.engine.rows.RowMapper;
import io.spsync.engine.rows.StoredHistory;
import io.spsync.engine.rows.VersionTimes;
import io.spsync.engine.state.HistoryState;
import io.spsync.engine.state.ListState;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.roaringbitmap.RoaringBitmap;

/** Reads the versions of the items that were saved since their history was written. */
final class HistoryKeeper {
    private final Job job;
    private final Schema schema;
    private final ListReader reader;
    private final Applier applier;
    private final RowMapper mapper;
    private final Table table;

    /** The items that failed in this run, and wait for the next. */
    private final RoaringBitmap postponed = new RoaringBitmap();

    HistoryKeeper(Job job, Schema schema, ListReader reader, People people) {
        this.job = job;
        this.schema = schema;
        this.reader = reader;
        this.applier = new Applier(job, schema, people);
        this.mapper = job.place().mapper(job.target(), job.plan(), people);
        this.table = requireNonNull(job.plan().layout().history());
    }

    /** Returns SharePoint's failure, if it had one, which need not hold back the list's other work. */
    Optional<SyncException> settle(Turn turn) {
        HistoryState state = job.state().history;
        if (state.owedIds().getLongCardinality() > turn.items()) {
            // A backlog may name many ids that are no items, and one scan rules them all out.
            state.keepOnly(RowIds.scan(job.destination(), job.main().name()).all());
        }
        Optional<SyncException> failure = Optional.empty();
        while (failure.isEmpty() && !due().isEmpty() && job.place().now().isBefore(turn.end())) {
            failure = renew(due().stream().limit(turn.items()).boxed().toList());
        }
        new Housekeeper(job).recountIssues();
        if (failure.isEmpty() && !due().isEmpty()) {
            job.tally()
                    .warn("The versions of up to " + due().getLongCardinality()
                            + " items wait for the next run, so that changes come first.");
        }
        return failure;
    }

    private RoaringBitmap due() {
        return RoaringBitmap.andNot(job.state().history.owedIds(), postponed);
    }

    private Optional<SyncException> renew(List<Integer> ids) {
        Map<Integer, Row> live = new TreeMap<>();
        Table dates = job.main().select(List.of(StandardColumns.DELETED_AT, StandardColumns.MODIFIED));
        List<Integer> deleted = new ArrayList<>();
        for (Row row : job.destination().read(dates, Keys.of(ids))) {
            if (row.get(1) == null) {
                live.put(Keys.idOf(row), row);
            } else {
                deleted.add(Keys.idOf(row));
            }
        }
        new HistoryEnds(job).end(deleted);
        try (ByteBudget.Reservation memory = ByteBudget.OF_HEAP.reserve(ByteBudget.FIRST_GUESS)) {
            VersionPage page;
            try {
                page = reader.versions(List.copyOf(live.keySet()));
            } catch (SyncException failure) {
                // Items that are known to fail by themselves are no sign of an outage.
                if (failure.code() == ErrorCode.SOURCE_UNAVAILABLE
                        && live.keySet().stream().allMatch(job.state().history.failingIds()::contains)) {
                    ids.forEach(postponed::add);
                    return Optional.empty();
                }
                return Optional.of(failure);
            }
            memory.resize(page.bytes());
            page.failed().forEach(postponed::add);
            Set<Integer> later = new HashSet<>(live.keySet());
            page.ids().forEach(later::remove);
            live.keySet().removeAll(later);
            store(ids.stream().filter(id -> !later.contains(id)).toList(), live, page.versions());
        }
        return Optional.empty();
    }

    private void store(List<Integer> ids, Map<Integer, Row> live, Map<Integer, List<Version>> versions) {
        StoredHistory stored =
                new StoredHistory(job.destination(), job.plan().layout(), List.copyOf(versions.keySet()));
        List<Row> lacking = new ArrayList<>();
        List<Row> surplus = new ArrayList<>();
        List<Row> issues = new ArrayList<>();
        boolean blanks = false;
        for (Row item : live.values()) {
            int id = Keys.idOf(item);
            List<Version> retained = versions.get(id);
            if (retained == null) {
                issues.add(unread(id));
                continue;
            }
            HistoryRows wanted = mapper.map(
                    id,
                    VersionTimes.inUtc(
                            retained, item.get(2, Instant.class), job.target().zone()));
            lacking.addAll(stored.lacking(wanted));
            surplus.addAll(stored.surplus(wanted));
            issues.addAll(wanted.issues());
            blanks |= stored.wouldBlank(wanted);
        }
        schema.confirm(job.plan(), Set.of(), blanks || job.plan().formulasMayLeak());
        applier.commit(
                List.of(Write.upsert(table, lacking), Write.delete(table, surplus), replacing(live.keySet(), issues)),
                () -> {
                    job.state().history.paid(ids);
                    job.state().history.failed(postponed);
                });
    }

    private Write replacing(Set<Integer> ids, List<Row> issues) {
        ListState state = job.state();
        if (!issues.isEmpty()) {
            job.tally()
                    .warn("Some versions could not be read, or stored as they came; see " + OwnTables.ISSUES.name()
                            + ".");
            state.issuesGeneration = job.place().issuesGeneration();
            job.saveAhead();
        }
        return Write.replace(
                OwnTables.ISSUES, state.issuesGeneration == 0 ? List.of() : Keys.ofIssues(table.name(), ids), issues);
    }

    private Row unread(int id) {
        return OwnTables.issue(
                table.name(),
                id,
                HistoryColumns.VERSION,
                0,
                "",
                "SharePoint did not show the item's versions. "
                        + (postponed.contains(id) ? "The next run" : "An edit or --full-refresh") + " asks again.");
    }
}
