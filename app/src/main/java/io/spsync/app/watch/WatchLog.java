package io.spsync.app.watch;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.spsync.app.health.HealthBoard;
import io.spsync.app.health.ListHealth;
import io.spsync.app.notify.JsonMessage;
import io.spsync.app.notify.Notice;
import io.spsync.app.notify.PendingNotices;
import io.spsync.app.notify.SentNotice;
import io.spsync.app.output.Alike;
import io.spsync.app.output.Formats;
import io.spsync.app.output.Remark;
import io.spsync.app.output.Terminal;
import io.spsync.core.Due;
import io.spsync.core.ErrorCode;
import io.spsync.core.SyncException;
import io.spsync.core.Timekeeper;
import io.spsync.engine.ListName;
import io.spsync.engine.Listener;
import io.spsync.engine.RunReport;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The log on stderr, in lines of text or of JSON. It says what changes, so an idle poll adds nothing. */
public final class WatchLog implements Listener {
    /** A warning that has not come up for this long is news again. */
    private static final Duration FORGET_AFTER = Duration.ofHours(1);

    private static final Duration PROGRESS_EVERY = Duration.ofSeconds(30);

    private final Terminal terminal;
    private final boolean json;
    private final Consumer<Throwable> trace;
    private final Timekeeper time;
    private final Map<String, Instant> warnings = new HashMap<>();
    /** Of lists that share a table, until the poll ends and like ones can be folded. */
    private final List<Remark> held = new ArrayList<>();

    private List<SentNotice> told = List.of();
    private Instant pollStarted = Instant.EPOCH;
    private Instant nextProgress = Instant.MAX;
    private long items;

    public WatchLog(Terminal terminal, boolean json, Consumer<Throwable> trace, Timekeeper time) {
        this.terminal = terminal;
        this.json = json;
        this.trace = trace;
        this.time = time;
    }

    public void info(String event, String message) {
        write("info", event, null, message, line -> {});
    }

    /** Of the whole command. */
    public void failed(SyncException failure) {
        write(
                "error",
                "failed",
                null,
                failure.problem(),
                line -> line.put("code", failure.code().name()).put("remedy", failure.remedy()));
    }

    @Override
    public synchronized void planned(List<ListName> lists) {
        Instant old = pollStarted.minus(FORGET_AFTER);
        warnings.values().removeIf(seen -> seen.isBefore(old) || Due.isFuture(seen, time.now()));
        pollStarted = time.now();
        nextProgress = pollStarted.plus(PROGRESS_EVERY);
        items = 0;
    }

    @Override
    public synchronized void advanced(ListName list, int more) {
        items += more;
        if (more > 0 && time.now().isAfter(nextProgress)) {
            nextProgress = time.now().plus(PROGRESS_EVERY);
            info("reading", Formats.count(items, "item") + " so far");
        }
    }

    @Override
    public synchronized void warned(@Nullable ListName list, String warning) {
        if (!isNew(list, warning)) {
            return;
        }
        if (!json && list != null && list.combined()) {
            held.add(new Remark(list, warning));
        } else {
            write("warning", "warning", list, warning, line -> {});
        }
    }

    synchronized void copied(RunReport report) {
        List<RunReport.ListRun> busy = report.lists().stream()
                .filter(run -> run.added() + run.changed() + run.deleted() > 0)
                .toList();
        if (json) {
            busy.forEach(run -> write(
                    "info",
                    "copied",
                    run.list(),
                    counts(List.of(run)),
                    line -> line.put("added", run.added())
                            .put("changed", run.changed())
                            .put("deleted", run.deleted())));
        } else {
            Alike.byTable(busy, RunReport.ListRun::list)
                    .forEach(runs -> text(
                            "info",
                            Alike.names(runs.stream()
                                            .map(RunReport.ListRun::list)
                                            .toList()) + ": " + counts(runs)));
        }
        for (RunReport.ListRun run : report.lists()) {
            SyncException failure = run.failure();
            if (failure != null && failure.code() == ErrorCode.LOCKED) {
                warned(run.list(), failure.problem());
            }
        }
        Remark.folded(held).forEach(line -> text("warning", line));
        held.clear();
    }

    private static String counts(List<RunReport.ListRun> runs) {
        return Formats.number(runs.stream().mapToLong(RunReport.ListRun::added).sum()) + " added, "
                + Formats.number(
                        runs.stream().mapToLong(RunReport.ListRun::changed).sum()) + " changed, "
                + Formats.number(
                        runs.stream().mapToLong(RunReport.ListRun::deleted).sum()) + " deleted";
    }

    synchronized void changesOn(HealthBoard board) {
        List<ListHealth> lists = board.lists();
        PendingNotices news = PendingNotices.since(told, lists, time.now(), true);
        told = news.told();
        for (List<Notice> alike : Notice.alike(news.notices())) {
            Notice first = alike.get(0);
            String level = first.event() == Notice.Event.RECOVERED ? "info" : "error";
            if (json) {
                alike.forEach(notice -> write(
                        level,
                        notice.event().word(),
                        notice.list(),
                        notice.message(),
                        line -> JsonMessage.describe(notice, line)));
            } else {
                text(
                        level,
                        first.event().word() + ": " + Notice.subjects(alike) + ": " + first.message()
                                + (first.remedy() == null ? "" : " " + first.remedy()));
            }
            lists.stream()
                    .filter(listHealth -> listHealth.list().equals(first.list()))
                    .flatMap(listHealth -> Stream.ofNullable(listHealth.failure()))
                    .forEach(trace);
        }
    }

    private boolean isNew(@Nullable ListName list, String warning) {
        return warnings.put(list == null ? warning : ListHealth.key(list) + " " + warning, time.now()) == null;
    }

    private void write(String level, String event, @Nullable ListName list, String message, Consumer<ObjectNode> more) {
        if (!json) {
            text(level, (list == null ? "" : list.label() + ": ") + message);
            return;
        }
        ObjectNode line = JsonNodeFactory.instance
                .objectNode()
                .put("time", now())
                .put("level", level)
                .put("event", event);
        if (list != null) {
            JsonMessage.name(list, line);
        }
        more.accept(line.put("message", message));
        terminal.tell(JsonMessage.ascii(line));
    }

    private void text(String level, String message) {
        terminal.tell(now() + " " + level + ": " + message);
    }

    private String now() {
        return time.now().truncatedTo(ChronoUnit.SECONDS).toString();
    }
}
