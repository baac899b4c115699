package io.spsync.app.notify;

import static java.util.Objects.requireNonNullElse;

import io.spsync.app.health.Health;
import io.spsync.app.health.ListHealth;
import io.spsync.core.ErrorCode;
import io.spsync.core.SyncException;
import io.spsync.engine.ListName;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What has yet to be said, and what will have been said after it. */
public record PendingNotices(List<Notice> notices, List<SentNotice> told) {

    /** @param eachCause whether it is news that a failing list now fails in another way */
    public static PendingNotices since(List<SentNotice> said, List<ListHealth> lists, Instant now, boolean eachCause) {
        Map<String, SentNotice> left = new LinkedHashMap<>();
        said.forEach(one -> left.put(ListHealth.key(one.list()), one));
        List<Notice> notices = new ArrayList<>();
        List<SentNotice> told = new ArrayList<>();
        for (ListHealth listHealth : lists) {
            ListName list = listHealth.list();
            SentNotice before = requireNonNullElse(left.remove(ListHealth.key(list)), SentNotice.nothing(list));
            SyncException failure = listHealth.failure();
            ErrorCode failing = before.failing();
            if (failure != null && (failing == null || (eachCause && failing != failure.code()))) {
                notices.add(Notice.failing(list, failure));
                failing = failure.code();
            }
            if (listHealth.isStale(now) && !before.stale()) {
                notices.add(Notice.stale(listHealth));
            }
            boolean well = listHealth.at(now) == Health.GOOD;
            if (well && before.isTrouble()) {
                notices.add(Notice.recovered(list));
            }
            SentNotice after = new SentNotice(
                    list,
                    failing,
                    before.stale() || listHealth.isStale(now),
                    listHealth.since().toEpochMilli());
            told.add(after.isTrouble() && !well ? after : SentNotice.nothing(list));
        }
        // What has no table is named only while it fails. A table that is no longer named has left the config.
        left.values().stream()
                .filter(gone -> gone.list().table() == null && gone.isTrouble())
                .forEach(gone -> notices.add(Notice.recovered(gone.list())));
        return new PendingNotices(notices, told);
    }
}
