package io.spsync.app.notify;

import io.spsync.app.health.HealthBoard;
import io.spsync.core.Due;
import io.spsync.core.ErrorCode;
import io.spsync.core.SyncException;
import io.spsync.core.Timekeeper;
import io.spsync.engine.Held;
import io.spsync.engine.ListName;
import io.spsync.engine.Listener;
import io.spsync.engine.RunReport;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tells the webhook of each change on the board, once. Its own troubles are warnings. Safe for many threads. */
public final class Notifier {
    private static final Duration FIRST_PAUSE = Duration.ofMinutes(1);
    private static final Duration LONGEST_PAUSE = Duration.ofMinutes(16);
    private static final int MAX_UNSENT = 1000;

    private final HealthBoard board;
    private final Webhook webhook;
    private final NoticeLog noticeLog;
    private final Listener log;
    private final Timekeeper time;
    private NoticeLog.Page page = NoticeLog.Page.BLANK;
    private Instant nextTry = Instant.MIN;
    private Duration pause = FIRST_PAUSE;

    public Notifier(HealthBoard board, Webhook webhook, NoticeLog noticeLog, Listener log, Timekeeper time) {
        this.board = board;
        this.webhook = webhook;
        this.noticeLog = noticeLog;
        this.log = log;
        this.time = time;
    }

    /** For a process that runs once: tells of that run, however it ends. */
    public RunReport around(Supplier<RunReport> run, boolean everyList) {
        RunReport report;
        try {
            report = run.get();
        } catch (RuntimeException e) {
            SyncException failure = SyncException.of(e);
            // A mistyped --list is news only to whoever typed it.
            if (everyList || failure.code() != ErrorCode.CONFIG) {
                conclude(() -> board.fail(failure, everyList));
            }
            throw failure;
        }
        conclude(() -> board.take(report, everyList));
        return report;
    }

    /** Puts the lists that earlier processes knew on the board. Call it before the board hears of a run. */
    public synchronized void recall() {
        page = noticeLog.newest(page);
        for (SentNotice told : page.told()) {
            board.expect(told.list(), told.since() == 0 ? time.now() : Instant.ofEpochMilli(told.since()));
        }
    }

    public synchronized void tell() {
        if (Thread.currentThread().isInterrupted() || !Due.at(nextTry, LONGEST_PAUSE, time.now())) {
            return;
        }
        PendingNotices news = news();
        if (news.notices().isEmpty()
                && page.unsent().isEmpty()
                && Set.copyOf(news.told()).equals(Set.copyOf(page.told()))) {
            return;
        }
        // Another process may have said it already.
        page = noticeLog.newest(page);
        news = news();
        if (send(Stream.concat(news.notices().stream(), page.unsent().stream()).toList())) {
            turn(news.told(), List.of());
        }
    }

    /** Passes everything to the log, and also keeps each fork and hold for the webhook. */
    public Listener listener() {
        return new Listener() {
            @Override
            public void planned(List<ListName> lists) {
                log.planned(lists);
            }

            @Override
            public void advanced(ListName list, int items) {
                log.advanced(list, items);
            }

            @Override
            public void wrote(ListName list, long added, long changed, long deleted) {
                log.wrote(list, added, changed, deleted);
            }

            @Override
            public void warned(@Nullable ListName list, String warning) {
                log.warned(list, warning);
            }

            @Override
            public void noted(@Nullable ListName list, String warning) {
                log.noted(list, warning);
            }

            @Override
            public void forked(ListName list, String fork) {
                log.forked(list, fork);
                keep(Notice.forked(list, fork));
            }

            @Override
            public void held(Held held) {
                log.held(held);
                keep(Notice.held(held));
            }

            @Override
            public void finished(ListName list, @Nullable SyncException failure) {
                log.finished(list, failure);
            }
        };
    }

    private void conclude(Runnable verdict) {
        if (!Thread.currentThread().isInterrupted()) {
            recall();
            verdict.run();
            tell();
        }
    }

    /** Stored at once: the read that follows a fork may be long, and may be cut short. */
    private synchronized void keep(Notice notice) {
        page = noticeLog.newest(page);
        turn(
                page.told(),
                Stream.concat(page.unsent().stream(), Stream.of(notice))
                        .skip(Math.max(0, page.unsent().size() + 1 - MAX_UNSENT))
                        .toList());
    }

    private PendingNotices news() {
        return PendingNotices.since(page.told(), board.lists(), time.now(), false);
    }

    private boolean send(List<Notice> notices) {
        Optional<String> refusal = notices.isEmpty() ? Optional.empty() : webhook.post(notices, time.now());
        if (refusal.isEmpty()) {
            pause = FIRST_PAUSE;
            return true;
        }
        log.warned(null, refusal.get() + " The message will be tried again. Check `notify` in the config.");
        nextTry = time.now().plus(pause);
        pause = pause.compareTo(LONGEST_PAUSE) < 0 ? pause.multipliedBy(2) : pause;
        return false;
    }

    private void turn(List<SentNotice> told, List<Notice> unsent) {
        page = page.next(time.now(), told, unsent);
        if (!noticeLog.keep(page)) {
            log.warned(
                    null,
                    "Neither the destination nor SPSYNC_HOME could store what the webhook was told, so it may be told again.");
        }
    }
}
