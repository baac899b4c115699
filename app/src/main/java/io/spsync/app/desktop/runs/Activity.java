package io.spsync.app.desktop.runs;

import static java.util.Objects.requireNonNull;

import io.spsync.app.config.Config;
import io.spsync.app.desktop.store.SavedReplication;
import io.spsync.app.desktop.web.Problem;
import io.spsync.app.health.Health;
import io.spsync.app.runtime.Host;
import io.spsync.app.runtime.OpenCopy;
import io.spsync.app.runtime.OpenReplication;
import io.spsync.core.SyncException;
import io.spsync.core.Timekeeper;
import io.spsync.engine.ListName;
import io.spsync.engine.Listener;
import io.spsync.engine.RunOptions;
import io.spsync.engine.RunReport;
import io.spsync.engine.StoredCopy;
import io.spsync.engine.TableProgress;
import io.spsync.engine.VerifyReport;
import io.spsync.signin.UserFolder;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A task that is under way: what the engine has said so far, and at any moment its outcome. */
public final class Activity implements Listener {
    private static final int MOST_WARNINGS = 100;

    private final long number;
    private final Job job;
    private final String firstCopy;
    private SavedReplication saved;
    private final Instant started;
    private final Map<ListName, Line> lines = new LinkedHashMap<>();
    private final Map<ListName, ListResult> results = new LinkedHashMap<>();
    private final Set<String> warnings = new LinkedHashSet<>();
    private final Set<String> notes = new LinkedHashSet<>();
    private volatile @Nullable OpenReplication opened;
    private volatile Instant throttledUntil = Instant.MIN;

    public record Line(ListName list, long items, Health health) {}

    Activity(long number, Job job, SavedReplication saved, Instant started) {
        this.number = number;
        this.job = job;
        this.firstCopy = saved.copy();
        this.saved = saved;
        this.started = started;
    }

    public long number() {
        return number;
    }

    public Task task() {
        return job.task();
    }

    public Instant started() {
        return started;
    }

    public synchronized List<Line> lines() {
        return List.copyOf(lines.values());
    }

    public long finishedLists() {
        return lines().stream().filter(line -> line.health() != Health.RUNNING).count();
    }

    /** The end of the wait that SharePoint has asked for, while that lasts. */
    public Optional<Instant> throttledUntil(Instant now) {
        return Optional.of(throttledUntil).filter(now::isBefore);
    }

    @Override
    public synchronized void planned(List<ListName> lists) {
        for (ListName list : lists) {
            lines.put(list, new Line(list, 0, Health.RUNNING));
            result(list).ended(SyncException.cancelled());
        }
    }

    @Override
    public synchronized void advanced(ListName list, int items) {
        lines.computeIfPresent(list, (name, line) -> new Line(name, line.items() + items, line.health()));
    }

    @Override
    public synchronized void wrote(ListName list, long added, long changed, long deleted) {
        result(list).wrote(added, changed, deleted);
    }

    @Override
    public synchronized void warned(@Nullable ListName list, String warning) {
        keep(warnings, list, warning);
    }

    @Override
    public synchronized void noted(@Nullable ListName list, String note) {
        keep(notes, list, note);
    }

    @Override
    public synchronized void finished(ListName list, @Nullable SyncException failure) {
        lines.computeIfPresent(list, (name, line) -> new Line(name, line.items(), Health.after(failure)));
        result(list).ended(failure);
    }

    void perform(Host host, Config config) {
        OpenReplication replication = host.with(reportingWaits(host.time())).open(config);
        opened = replication;
        RunOptions options = job.options();
        switch (job.task()) {
            // No such file exists. Its path only tells this record of what was sent from those of config files.
            case RUN, SCHEDULED_RUN, CONFIRMED_RUN, REPLACING_RUN ->
                copied(replication.run(
                        options, UserFolder.of(host.environment()).resolve("app"), this));
            case VERIFY, RECHECK -> compared(replication.read(this, engine -> engine.verify(options)));
            case REPAIR -> compared(replication.write(this, engine -> engine.repair(options)));
            case RETIRE, REINSTATE, MOVE, TAKE_OVER ->
                requireNonNull(job.action()).perform(host, config, this);
            case DROP -> {
                try (OpenCopy copy = replication.writeCopy()) {
                    drop(copy.stored());
                }
            }
        }
    }

    /** Shows each table that an action works through as a line. */
    TableProgress ofTables() {
        return new TableProgress() {
            @Override
            public void began(Step step, int tables) {
                synchronized (Activity.this) {
                    lines.clear();
                }
            }

            @Override
            public void advanced(String table, long rows) {
                show(table, rows, Health.RUNNING);
            }

            @Override
            public void finished(String table) {
                show(table, 0, Health.GOOD);
            }
        };
    }

    /** The outcome then belongs to the copy in its new place. */
    synchronized void movedTo(SavedReplication moved) {
        saved = moved;
    }

    /** The copy that it began on. */
    String firstCopy() {
        return firstCopy;
    }

    private synchronized void show(String table, long moreRows, Health health) {
        ListName name = new ListName("", "", table);
        lines.merge(
                name, new Line(name, moreRows, health), (old, now) -> new Line(name, old.items() + moreRows, health));
    }

    /** A list that has not ended counts as stopped, unless the whole task failed. */
    synchronized Outcome outcome(Instant now, List<Problem> problems) {
        return new Outcome(
                number,
                job.task(),
                !job.tables().isEmpty() || job.action() != null,
                saved.copy(),
                saved.settingsVersion(),
                started.toEpochMilli(),
                Duration.between(started, now).toMillis(),
                Optional.ofNullable(opened).map(OpenReplication::unitsSpent).orElse(0L),
                results.values().stream().map(result -> result.stored(problems)).toList(),
                List.copyOf(warnings),
                List.copyOf(notes),
                problems);
    }

    private void drop(StoredCopy copy) {
        for (String table : job.tables()) {
            ListName list = new ListName("", table, table);
            planned(List.of(list));
            copy.reset(table, StoredCopy.ALL_SITES);
            finished(list, null);
        }
    }

    private synchronized void copied(RunReport report) {
        report.lists().forEach(run -> result(run.list()).copied(run));
    }

    private synchronized void compared(VerifyReport report) {
        report.lists().forEach(check -> result(check.list()).compared(check));
    }

    private ListResult result(ListName list) {
        return results.computeIfAbsent(list, ListResult::new);
    }

    private Timekeeper reportingWaits(Timekeeper time) {
        return new Timekeeper() {
            @Override
            public Instant now() {
                return time.now();
            }

            @Override
            public void sleep(Duration wait) {
                time.sleep(wait);
            }

            @Override
            public void sleepThrottled(Duration wait) {
                throttledUntil = time.now().plus(wait);
                time.sleepThrottled(wait);
            }
        };
    }

    private static void keep(Set<String> kept, @Nullable ListName list, String text) {
        if (kept.size() < MOST_WARNINGS) {
            kept.add(list == null ? text : list.label() + ": " + text);
        }
    }
}
