package io.spsync.app.desktop.runs;

import io.spsync.app.desktop.web.Problem;
import io.spsync.app.health.Health;
import io.spsync.core.SyncException;
import io.spsync.engine.Engine;
import io.spsync.engine.ListName;
import io.spsync.engine.Listener;
import io.spsync.engine.RunOptions;
import io.spsync.engine.RunReport;
import io.spsync.engine.VerifyReport;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A task that is under way: what the engine has said so far, and in the end its outcome. */
public final class Activity implements Listener {
    private static final int MOST_WARNINGS = 100;

    private final Task task;
    private final Instant started;
    private final Map<ListName, Line> lines = new LinkedHashMap<>();
    private final Set<String> warnings = new LinkedHashSet<>();

    public record Line(ListName list, long items, Health health) {}

    Activity(Task task, Instant started) {
        this.task = task;
        this.started = started;
    }

    public Task task() {
        return task;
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

    @Override
    public synchronized void planned(List<ListName> lists) {
        lists.forEach(list -> lines.put(list, new Line(list, 0, Health.RUNNING)));
    }

    @Override
    public synchronized void advanced(ListName list, int items) {
        lines.computeIfPresent(list, (name, line) -> new Line(name, line.items() + items, line.health()));
    }

    @Override
    public synchronized void warned(@Nullable ListName list, String warning) {
        if (warnings.size() < MOST_WARNINGS) {
            warnings.add(list == null ? warning : list.label() + ": " + warning);
        }
    }

    @Override
    public synchronized void finished(ListName list, @Nullable SyncException failure) {
        lines.computeIfPresent(list, (name, line) -> new Line(name, line.items(), Health.after(failure)));
    }

    List<Outcome.OfList> perform(Engine engine) {
        return switch (task) {
            case RUN, SCHEDULED_RUN -> copied(engine.run(RunOptions.DEFAULT));
            case CONFIRMED_RUN -> copied(engine.run(new RunOptions(List.of(), false, true)));
            case VERIFY -> compared(engine.verify(RunOptions.DEFAULT));
            case REPAIR -> compared(engine.repair(RunOptions.DEFAULT));
        };
    }

    synchronized Outcome conclude(long number, Instant ended, List<Outcome.OfList> lists, List<Problem> problems) {
        long millis = Duration.between(started, ended).toMillis();
        return new Outcome(number, task, started.toEpochMilli(), millis, lists, List.copyOf(warnings), problems);
    }

    private List<Outcome.OfList> copied(RunReport report) {
        report.lists().forEach(run -> run.warnings().forEach(warning -> warned(run.list(), warning)));
        return report.lists().stream()
                .map(run -> new Outcome.OfList(
                        title(run.list()),
                        Objects.toString(run.list().table(), ""),
                        Objects.toString(run.view(), ""),
                        run.added(),
                        run.changed(),
                        run.deleted(),
                        0,
                        0,
                        0,
                        List.of(),
                        problems(run.failure())))
                .toList();
    }

    private static List<Outcome.OfList> compared(VerifyReport report) {
        return report.lists().stream()
                .map(check -> new Outcome.OfList(
                        title(check.list()),
                        Objects.toString(check.list().table(), ""),
                        "",
                        0,
                        0,
                        0,
                        check.compared(),
                        check.differences(),
                        check.repaired(),
                        check.examples().stream().map(Activity::example).toList(),
                        problems(check.failure())))
                .toList();
    }

    /** Without the values, which would put a part of the copy into a file that no exclusion erases. */
    private static String example(VerifyReport.Difference difference) {
        return switch (difference.kind()) {
            case MISSING -> "Item " + difference.itemId() + " is missing from the copy.";
            case EXTRA -> "Item " + difference.itemId() + " is in the copy, but not in SharePoint.";
            case DIFFERENT -> "Item " + difference.itemId() + " has other values than in SharePoint.";
            case PERSON -> "A row of sp_users is missing or wrong.";
            case SCHEMA -> difference.detail();
        };
    }

    private static String title(ListName list) {
        return list.title().isEmpty() ? list.siteUrl() : list.title();
    }

    private static List<Problem> problems(@Nullable SyncException failure) {
        return failure == null ? List.of() : List.of(Problem.of(failure));
    }
}
