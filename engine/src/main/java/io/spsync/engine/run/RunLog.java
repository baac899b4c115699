package io.spsync.engine.run;

import static io.spsync.engine.events.EventRows.text;
import static java.util.Objects.requireNonNullElse;

import io.spsync.core.Due;
import io.spsync.core.SyncException;
import io.spsync.core.destination.Batch;
import io.spsync.core.destination.Destination;
import io.spsync.core.destination.Row;
import io.spsync.core.destination.Table;
import io.spsync.core.destination.Write;
import io.spsync.engine.ListName;
import io.spsync.engine.RunReport;
import io.spsync.engine.naming.Uuids;
import io.spsync.engine.schema.OwnTables;
import io.spsync.engine.state.ListState;
import io.spsync.engine.sync.RunContext;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** Writes one run's rows of {@code sp_sync_runs}, and reads the failures back. */
public final class RunLog {

    private final RunContext context;
    private final UUID runId = Uuids.random();

    RunLog(RunContext context) {
        this.context = context;
    }

    /** Returns whether it could: the destination may be the very thing that failed. */
    boolean record(int listNumber, Instant started, RunReport.ListRun run) {
        SyncException failure = run.failure();
        Row row = Row.of(
                runId,
                (long) listNumber,
                text(context.copy().replication()),
                text(run.list().siteUrl()),
                text(run.list().title()),
                run.list().table(),
                started,
                started.plus(run.time()).truncatedTo(ChronoUnit.MILLIS),
                failure == null ? "ok" : "failed",
                run.added(),
                run.changed(),
                run.deleted(),
                (long) run.warnings().size(),
                failure == null ? null : text(String.valueOf(failure.getMessage())));
        try {
            context.commit(new Batch(List.of(Write.upsert(OwnTables.RUNS, List.of(row))), List.of()));
            return true;
        } catch (SyncException unrecorded) {
            return false;
        }
    }

    /** By label, the error of each list's latest failure since it was last current. */
    public static Map<String, String> failuresSinceChecked(
            Destination destination, List<ListState> states, Instant now) {
        Map<String, Long> latest = new HashMap<>();

        states.forEach(state ->
                latest.put(state.listName().label(), Due.isFuture(state.lastCurrent(), now) ? 0 : state.lastCurrent()));
        Map<String, String> failures = new HashMap<>();
        if (OwnTables.isWhole(destination, OwnTables.RUNS)) {
            Table runs = OwnTables.RUNS.select(List.of("table_name", "finished_at", "error", "site_url"));
            int first = runs.keySize();
            destination.scan(runs, row -> {
                String table = row.get(first, String.class);
                Instant finished = row.get(first + 1, Instant.class);
                String error = row.get(first + 2, String.class);
                String site = requireNonNullElse(row.get(first + 3, String.class), "");
                String list = new ListName(site, "", table, !latest.containsKey(table)).label();
                if (table != null
                        && finished != null
                        && error != null
                        && !Due.isFuture(finished, now)
                        && finished.toEpochMilli() > latest.getOrDefault(list, Long.MAX_VALUE)) {
                    latest.put(list, finished.toEpochMilli());
                    failures.put(list, error);
                }
            });
        }
        return failures;
    }
}
