package io.spsync.app.desktop.runs;

import io.spsync.app.config.Config;
import io.spsync.app.desktop.store.SavedReplication;
import io.spsync.app.desktop.web.Problem;
import io.spsync.app.health.Health;
import io.spsync.app.runtime.Host;
import io.spsync.app.schedule.Schedule;
import io.spsync.core.ErrorCode;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Runs one replication, a task at a time. */
public final class Worker {
    private static final Duration TIME_TO_STOP = Duration.ofSeconds(5);
    private static final Duration CHECKPOINT_EVERY = Duration.ofMillis(500);

    private final Function<SavedReplication, Config> configs;
    private final Host host;
    private final Consumer<Throwable> trace;
    private final RunHistory history;
    private final Set<Job> queue = new LinkedHashSet<>();
    private volatile SavedReplication saved;
    private volatile @Nullable Running running;
    private @Nullable ScheduleThread scheduleThread;
    private boolean halted;

    private record Running(Activity activity, Thread thread) {}

    Worker(
            SavedReplication saved,
            RunHistory history,
            Function<SavedReplication, Config> configs,
            Host host,
            Consumer<Throwable> trace) {
        this.saved = saved;
        this.history = history;
        this.configs = configs;
        this.host = host;
        this.trace = trace;
    }

    public SavedReplication saved() {
        return saved;
    }

    public synchronized ReplicationStatus status() {
        RunHistory.Entries entries = history.entries();
        return new ReplicationStatus(
                saved,
                running == null ? null : running.activity(),
                queue.stream().map(Job::task).toList(),
                entries.outcomes(),
                entries.days(),
                entries.troubleOf(saved.copy()),
                history.problem(),
                Optional.ofNullable(scheduleThread).map(ScheduleThread::next));
    }

    /** Starts it now, or after the task that is under way. */
    public synchronized void submit(Job job) {
        if (!halted) {
            queue.add(job);
            startNext();
        }
    }

    /** Stops the task under way if it is the one that is meant, and not one that has followed it. */
    public synchronized void cancel(Predicate<Activity> meant) {
        if (running != null && meant.test(running.activity())) {
            running.thread().interrupt();
        }
    }

    /**
     * Takes effect from the next task on.
     *
     * @param store writes it and its secrets, which no task may read meanwhile
     */
    synchronized void adopt(SavedReplication changed, Runnable store) {
        store.run();
        if (changed.settingsVersion() != saved.settingsVersion()) {
            queue.removeIf(job -> job.task().needsConsent() || job.task() == Task.RECHECK);
        }
        saved = changed;
        halted = false;
        stopSchedule();
        if (!changed.schedule().isEmpty()) {
            Instant last = Optional.ofNullable(running)
                    .map(now -> now.activity().started())
                    .or(() -> status().lastRun().map(run -> Instant.ofEpochMilli(run.started())))
                    .orElseGet(host.time()::now);
            scheduleThread =
                    new ScheduleThread(Schedule.parse(changed.schedule()), last, host.time(), this::runOnSchedule);
            scheduleThread.start();
        }
    }

    synchronized void halt() {
        halted = true;
        stopSchedule();
        queue.clear();
        if (running != null) {
            running.thread().interrupt();
        }
    }

    /** Returns whether no task is under way any more. */
    boolean awaitHalt() {
        Running last = running;
        if (last != null) {
            join(last.thread(), TIME_TO_STOP);
        }
        return running == null;
    }

    void forgetHistory() {
        history.delete();
    }

    private void stopSchedule() {
        if (scheduleThread != null) {
            scheduleThread.stop();
        }
        scheduleThread = null;
    }

    /** A schedule is stopped under the same lock, so one that was replaced can do nothing more. */
    private synchronized void runOnSchedule() {
        if (running == null && !Thread.currentThread().isInterrupted()) {
            submit(Job.of(Task.SCHEDULED_RUN));
        }
    }

    private void startNext() {
        if (running != null || queue.isEmpty()) {
            return;
        }
        Job job = queue.iterator().next();
        queue.remove(job);
        Activity activity =
                new Activity(history.nextNumber(), job, saved, host.time().now());
        Supplier<Config> config = currentConfig();
        history.checkpoint(activity.outcome(host.time().now(), List.of(Outcome.CUT_OFF)));
        Thread thread = daemon(() -> perform(activity, config));
        running = new Running(activity, thread);
        thread.start();
        daemon(() -> keepCheckpoints(activity, thread)).start();
    }

    /** Read now, so that it is of the settings that the outcome will name. A failure is the task's to report. */
    private Supplier<Config> currentConfig() {
        try {
            Config config = configs.apply(saved);
            return () -> config;
        } catch (RuntimeException failure) {
            return () -> {
                throw failure;
            };
        }
    }

    /** On a thread of its own, so that no commit waits for this disk, and a cancellation cannot break the write. */
    private void keepCheckpoints(Activity activity, Thread task) {
        List<Outcome.OfList> stored = List.of();
        while (!join(task, CHECKPOINT_EVERY)) {
            Outcome soFar = activity.outcome(host.time().now(), List.of(Outcome.CUT_OFF));
            if (!soFar.lists().equals(stored)) {
                history.checkpoint(soFar);
                stored = soFar.lists();
            }
        }
    }

    private void perform(Activity activity, Supplier<Config> config) {
        List<Problem> problems = List.of();
        try {
            activity.perform(host, config.get());
        } catch (RuntimeException failure) {
            trace.accept(failure);
            problems = List.of(Problem.of(failure));
        } catch (OutOfMemoryError | LinkageError failure) {
            trace.accept(failure);
            problems = List.of(new Problem(
                    ErrorCode.INTERNAL,
                    "The run ended with " + failure.getClass().getSimpleName() + ".",
                    "Export the replication, and run it from the command line to learn more."));
        } finally {
            finish(activity.outcome(host.time().now(), problems), activity.firstCopy());
        }
    }

    private synchronized void finish(Outcome outcome, String firstCopy) {
        // A cancellation must not also stop the history from being written.
        Thread.interrupted();
        history.carryTrouble(firstCopy, outcome.copy());
        history.add(outcome);
        running = null;
        List<String> suspect = history.entries().troubleOf(saved.copy()).toRecheck(outcome);
        if (!suspect.isEmpty() && outcome.isOfSettings(saved) && outcome.health() != Health.CANCELLED) {
            submit(new Job(Task.RECHECK, suspect, ""));
        }
        startNext();
    }

    private Thread daemon(Runnable work) {
        Thread thread = new Thread(work, "spsync-" + saved.id());
        thread.setDaemon(true);
        return thread;
    }

    /** Returns whether the thread has ended. */
    private static boolean join(Thread thread, Duration most) {
        try {
            thread.join(most.toMillis());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        return !thread.isAlive();
    }
}
