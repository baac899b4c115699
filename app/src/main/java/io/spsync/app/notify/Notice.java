package io.spsync.app.notify;

import io.spsync.app.health.ListHealth;
import io.spsync.app.output.Alike;
import io.spsync.core.ErrorCode;
import io.spsync.core.SyncException;
import io.spsync.engine.Held;
import io.spsync.engine.ListName;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** One piece of news of one list. Its texts may quote SharePoint's. */
public record Notice(
        Event event,
        ListName list,
        String message,
        @Nullable ErrorCode code,
        @Nullable String remedy) {

    public enum Event {
        FAILING,
        STALE,
        FORKED,
        HELD,
        RECOVERED;

        public String word() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    static Notice failing(ListName list, SyncException failure) {
        return new Notice(Event.FAILING, list, failure.problem(), failure.code(), failure.remedy());
    }

    static Notice stale(ListHealth listHealth) {
        SyncException failure = listHealth.failure();
        String message =
                "It has not been brought up to date since " + listHealth.since().truncatedTo(ChronoUnit.SECONDS) + ".";
        return failure == null
                ? new Notice(
                        Event.STALE,
                        listHealth.list(),
                        message,
                        null,
                        "See the log for a long read, throttling or another run.")
                : new Notice(
                        Event.STALE,
                        listHealth.list(),
                        message + " " + failure.problem(),
                        failure.code(),
                        failure.remedy());
    }

    static Notice forked(ListName list, String fork) {
        return new Notice(Event.FORKED, list, fork, null, "Point reports at the new name.");
    }

    static Notice held(Held held) {
        return new Notice(Event.HELD, held.list(), held.problem(), null, held.remedy());
    }

    static Notice recovered(ListName list) {
        return new Notice(
                Event.RECOVERED,
                list,
                list.table() == null ? "It no longer fails." : "It is up to date again.",
                null,
                null);
    }

    /** An outage hits every list in much the same words, which are worth reading once. */
    public static List<List<Notice>> alike(List<Notice> notices) {
        return Alike.groups(
                notices.stream().sorted(Comparator.comparing(Notice::event)).toList(),
                notice -> notice.event + " " + notice.code + Alike.pattern(notice.list, notice.message),
                notice -> notice.event + notice.message);
    }

    public static String subjects(List<Notice> alike) {
        return alike.stream().anyMatch(notice -> notice.list.equals(ListHealth.WHOLE))
                ? "every list"
                : Alike.names(alike.stream().map(Notice::list).toList());
    }
}
