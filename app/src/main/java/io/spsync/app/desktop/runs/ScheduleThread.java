package io.spsync.app.desktop.runs;

import io.spsync.app.schedule.Schedule;
import io.spsync.app.schedule.Scheduler;
import io.spsync.core.Due;
import io.spsync.core.SyncException;
import io.spsync.core.Timekeeper;
import java.time.Instant;

/** Keeps one schedule, on a thread of its own, until it is stopped. */
final class ScheduleThread {
    private final Thread thread;
    private volatile Instant next;

    /** @param last when the last run began; a run that has come due since then starts at once */
    ScheduleThread(Schedule schedule, Instant last, Timekeeper time, Runnable run) {
        Instant first = Due.isFuture(last, time.now()) ? time.now() : schedule.after(last);
        next = first;
        thread = new Thread(
                () -> {
                    try {
                        new Scheduler(schedule, time).repeat(first, due -> next = due, run);
                    } catch (SyncException stopped) {
                        // The schedule was changed, or the app is closing.
                    }
                },
                "spsync-schedule");
        thread.setDaemon(true);
    }

    void start() {
        thread.start();
    }

    Instant next() {
        return next;
    }

    void stop() {
        thread.interrupt();
    }
}
