package io.spsync.app.watch;

import static java.util.Objects.requireNonNull;

import io.spsync.app.health.HealthBoard;
import io.spsync.app.notify.Notifier;
import io.spsync.app.output.Formats;
import io.spsync.app.schedule.Schedule;
import io.spsync.app.schedule.Scheduler;
import io.spsync.core.ErrorCode;
import io.spsync.core.SyncException;
import io.spsync.core.Timekeeper;
import io.spsync.engine.PollLimits;
import io.spsync.engine.RunReport;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Polls on a schedule, as fast as the budget allows, and reports how that goes. */
public record Watch(
        Poller poller,
        QuotaBudget budget,
        HealthBoard board,
        Metrics metrics,
        WatchLog log,
        @Nullable Notifier notifier,
        Timekeeper time) {
    private static final Duration CHECK_EVERY = Duration.ofSeconds(1);

    /** Returns when the thread is interrupted. Fails only when the first poll finds the config at fault. */
    public void keep(Schedule schedule) {
        Thread staleCheck = new Thread(this::checkStaleness, "spsync-stale-check");
        staleCheck.setDaemon(true);
        try {
            if (notifier != null) {
                notifier.recall();
            }
            staleCheck.start();
            new Scheduler(schedule, time).repeatPostponing(time.now(), this::affordable, () -> poll(schedule));
        } catch (SyncException failure) {
            failure.rethrowUnless(ErrorCode.CANCELLED);
        } finally {
            staleCheck.interrupt();
        }
    }

    private void poll(Schedule schedule) {
        Instant started = time.now();
        boolean everyList = !poller.hasBusyLists() || !started.isBefore(budget.opens());
        if (!everyList) {
            warnOfQuota();
        }
        Poller.Poll poll = poller.poll(new PollLimits(schedule.after(started), everyList), metrics::count);
        RunReport report = poll.report();
        if (report != null) {
            log.copied(report);
        }
        if (Thread.currentThread().isInterrupted()) {
            return;
        }
        if (report != null) {
            board.take(report, true);
        } else {
            SyncException failure = requireNonNull(poll.failure());
            if (failure.code() == ErrorCode.CONFIG && metrics.polls() == 0) {
                throw failure;
            }
            board.fail(failure, true);
        }
        budget.spend(poll.usage().units(), started, everyList);
        metrics.polled(poll, Duration.between(started, time.now()));
        report();
    }

    private Instant affordable(Instant due) {
        Instant now = time.now();
        Instant opens = poller.hasBusyLists() ? budget.opensForBusyLists() : budget.opens();
        Duration delay = Duration.between(due.isAfter(now) ? due : now, opens);
        if (delay.compareTo(Duration.ZERO) <= 0) {
            return due;
        }
        metrics.postponed(delay);
        warnOfQuota();
        return opens;
    }

    private void warnOfQuota() {
        log.warned(
                null,
                "Polls are slowed to stay within " + Formats.number(budget.unitsPerDay())
                        + " resource units a day, and lists that have not changed lately wait first. Poll less often, or raise max_units_per_day if the tenant allows more.");
    }

    /** A list goes stale just when no poll ends, so another thread looks too. */
    private void checkStaleness() {
        try {
            while (!Thread.currentThread().isInterrupted()) {
                Timekeeper.SYSTEM.sleep(CHECK_EVERY);
                report();
            }
        } catch (SyncException stopped) {
            // The watch has ended.
        }
    }

    private void report() {
        log.changesOn(board);
        if (notifier != null) {
            notifier.tell();
        }
    }
}
