package io.spsync.app.watch;

import static java.util.Objects.requireNonNullElse;

import io.spsync.app.health.HealthBoard;
import io.spsync.app.health.ListHealth;
import io.spsync.core.Due;
import io.spsync.core.ErrorCode;
import io.spsync.core.SyncException;
import io.spsync.core.Timekeeper;
import io.spsync.engine.ListName;
import io.spsync.engine.ListStatus;
import io.spsync.engine.RunReport;
import io.spsync.engine.StoredCopy;
import java.time.Duration;
import java.time.Instant;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What the polls add up to, in Prometheus's text format. Safe for many threads. */
public final class Metrics {
    private static final Duration RECOUNT_EVERY = Duration.ofHours(1);

    private static final class OfList {
        long added;
        long changed;
        long deleted;

        @Nullable
        Long rows;

        @Nullable
        Instant current;
    }

    private final HealthBoard board;
    private final boolean countsRows;
    private final Timekeeper time;
    private final Map<String, OfList> lists = new HashMap<>();
    private final Map<ErrorCode, Long> errors = new EnumMap<>(ErrorCode.class);
    private long polls;
    private long requests;
    private long units;
    private Duration throttled = Duration.ZERO;
    private Duration postponed = Duration.ZERO;
    private Duration lastPoll = Duration.ZERO;
    private Instant nextCount = Instant.MIN;
    private boolean changedSinceCount = true;

    /** @param countsRows whether anyone will ask, since counting reads every table's ids */
    public Metrics(HealthBoard board, boolean countsRows, Timekeeper time) {
        this.board = board;
        this.countsRows = countsRows;
        this.time = time;
    }

    synchronized long polls() {
        return polls;
    }

    /** Follows the rows by what each poll reports, and counts them now and then, since a rebuilt table misleads. */
    void count(RunReport report, StoredCopy copy) {
        if (!follow(report) || !countsRows || Thread.currentThread().isInterrupted()) {
            return;
        }
        try {
            adopt(copy.status());
        } catch (SyncException unreadable) {
            // The rows are copied, and the next poll counts again.
        }
    }

    synchronized void polled(Poller.Poll poll, Duration took) {
        polls++;
        lastPoll = took;
        requests += poll.usage().requests();
        units += poll.usage().units();
        throttled = throttled.plus(poll.usage().throttled());
        poll.failures().forEach(failure -> errors.merge(failure.code(), 1L, Long::sum));
        lists.keySet()
                .retainAll(board.lists().stream()
                        .map(listHealth -> ListHealth.key(listHealth.list()))
                        .collect(Collectors.toSet()));
    }

    synchronized void postponed(Duration delay) {
        postponed = postponed.plus(delay);
    }

    synchronized String text() {
        Instant now = time.now();
        Exposition out = new Exposition();
        out.counter("polls", "Polls that have ended.").value(polls);
        out.gauge("last_poll_seconds", "How long the last poll took.").value(seconds(lastPoll));
        out.counter("requests", "Requests to Graph.").value(requests);
        out.counter("resource_units", "SharePoint's quota spent.").value(units);
        out.counter("throttled_seconds", "Time waited for the quota of a minute.")
                .value(seconds(throttled));
        out.counter("postponed_seconds", "Time that polls were put off for the quota of a day.")
                .value(seconds(postponed));
        out.counter("errors", "Failures of a list or of a whole poll.");
        for (ErrorCode code : ErrorCode.values()) {
            out.value(errors.getOrDefault(code, 0L), "code", code.name());
        }
        each(
                out.gauge("list_failing", "Whether the last try failed."),
                (listHealth, list) -> listHealth.failure() == null ? 0 : 1);
        each(
                out.gauge("list_stale", "Whether the list is overdue by stale_after."),
                (listHealth, list) -> listHealth.isStale(now) ? 1 : 0);
        each(
                out.gauge("list_lag_seconds", "Time since the copy was last current."),
                (listHealth, list) -> list.current == null || Due.isFuture(list.current, now)
                        ? null
                        : seconds(Duration.between(list.current, now)));
        each(out.gauge("list_rows", "Live rows."), (listHealth, list) -> list.rows);
        each(out.counter("list_rows_added", "Rows added."), (listHealth, list) -> list.added);
        each(out.counter("list_rows_changed", "Rows changed."), (listHealth, list) -> list.changed);
        each(out.counter("list_rows_deleted", "Rows deleted."), (listHealth, list) -> list.deleted);
        return out.toString();
    }

    /** Returns whether the rows are due to be counted. */
    private synchronized boolean follow(RunReport report) {
        boolean uncounted = false;
        for (RunReport.ListRun run : report.lists()) {
            OfList list = of(run.list());
            list.added += run.added();
            list.changed += run.changed();
            list.deleted += run.deleted();
            if (list.rows != null) {
                list.rows = Math.max(0, list.rows + run.added() - run.deleted());
            }
            if (run.failure() == null && !report.deferred().contains(run.list())) {
                list.current = time.now();
                uncounted |= list.rows == null;
            }
            changedSinceCount |= run.added() + run.deleted() > 0;
        }
        return uncounted || (changedSinceCount && Due.at(nextCount, RECOUNT_EVERY, time.now()));
    }

    private synchronized void adopt(List<ListStatus> counted) {
        for (ListStatus status : counted) {
            OfList list = of(status.list());
            list.rows = status.rows();
            list.current = list.current == null ? status.lastChecked() : list.current;
        }
        nextCount = time.now().plus(RECOUNT_EVERY);
        changedSinceCount = false;
    }

    private interface Measure {
        @Nullable
        Number of(ListHealth listHealth, OfList list);
    }

    private void each(Exposition out, Measure measure) {
        for (ListHealth listHealth : board.lists()) {
            Number value = measure.of(listHealth, of(listHealth.list()));
            if (value != null) {
                out.value(
                        value,
                        "site",
                        listHealth.list().siteUrl(),
                        "list",
                        requireNonNullElse(
                                listHealth.list().table(), listHealth.list().label()));
            }
        }
    }

    private OfList of(ListName list) {
        return lists.computeIfAbsent(ListHealth.key(list), key -> new OfList());
    }

    private static double seconds(Duration span) {
        return span.toMillis() / 1000.0;
    }
}
