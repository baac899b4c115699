package io.spsync.app.health;

import io.spsync.app.schedule.Schedule;
import io.spsync.core.ErrorCode;
import io.spsync.core.SyncException;
import io.spsync.core.Timekeeper;
import io.spsync.engine.ListName;
import io.spsync.engine.RunReport;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** How each list of a replication stands, by the runs so far. Safe for many threads. */
public final class HealthBoard {
    private final @Nullable Schedule schedule;
    private final Duration staleAfter;
    private final Timekeeper time;
    private final Map<String, ListHealth> lists = new LinkedHashMap<>();

    /** @param staleAfter counted from when the next run was due or, without a schedule, from the last that worked */
    public HealthBoard(@Nullable Schedule schedule, Duration staleAfter, Timekeeper time) {
        this.schedule = schedule;
        this.staleAfter = staleAfter;
        this.time = time;
    }

    public synchronized List<ListHealth> lists() {
        return List.copyOf(lists.values());
    }

    /** Enters a list unless it is there. */
    public synchronized ListHealth expect(ListName list, Instant since) {
        return lists.computeIfAbsent(
                ListHealth.key(list), key -> new ListHealth(list, since, staleAt(since), false, null));
    }

    /** @param everyList whether the run was asked for all of the config's lists */
    public synchronized void take(RunReport report, boolean everyList) {
        Instant now = time.now();
        Instant staleAt = staleAt(now);
        Set<String> reported = new HashSet<>();
        boolean complete = everyList;
        boolean siteFailed = false;
        for (RunReport.ListRun run : report.lists()) {
            SyncException failure = run.failure();
            String key = ListHealth.key(run.list());
            reported.add(key);
            if (failure == null && report.deferred().contains(run.list())) {
                expect(run.list(), now);
            } else if (failure == null) {
                lists.put(key, new ListHealth(run.list(), now, staleAt, true, null));
            } else if (failure.code() == ErrorCode.CANCELLED) {
                complete = false;
            } else if (failure.code() != ErrorCode.LOCKED) {
                // A list that another run is writing is no worse for it.
                lists.put(key, expect(run.list(), now).failing(failure));
                siteFailed |= run.list().title().isEmpty();
            }
        }
        lists.remove(ListHealth.key(ListHealth.WHOLE));
        if (complete) {
            // A site that could not be read may well have its lists still.
            boolean tablesStay = siteFailed;
            lists.values()
                    .removeIf(listHealth -> !reported.contains(ListHealth.key(listHealth.list()))
                            && !(tablesStay && listHealth.list().table() != null));
        }
    }

    /** A failure of the whole run is each list's, so that one outage is one piece of news however it shows. */
    public synchronized void fail(SyncException failure, boolean everyList) {
        if (failure.code() == ErrorCode.CANCELLED) {
            return;
        }
        if (everyList && !lists.isEmpty()) {
            lists.replaceAll((key, listHealth) -> listHealth.failing(failure));
        } else {
            lists.put(
                    ListHealth.key(ListHealth.WHOLE),
                    expect(ListHealth.WHOLE, time.now()).failing(failure));
        }
    }

    private Instant staleAt(Instant since) {
        return (schedule == null ? since : schedule.after(since)).plus(staleAfter);
    }
}
