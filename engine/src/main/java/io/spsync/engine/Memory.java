package io.spsync.engine;

import io.spsync.core.Due;
import io.spsync.core.SyncException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What one {@link Engine#poll} leaves for the next, so that an idle one asks only for changes. It serves one source
 * and one replication, a poll at a time.
 */
public final class Memory {
    /** Polls never start quite on time, and one that is a moment early should not put the check off by a whole poll. */
    private static final Duration SLACK = Duration.ofMillis(500);

    private record Backoff(SyncException failure, Instant since, Instant until, Instant recorded) {}

    private final Duration recheck;
    private final Map<ListName, Backoff> backoffs = new ConcurrentHashMap<>();
    private @Nullable Object cache;
    private Instant cacheExpires = Instant.MIN;
    private @Nullable Object history;
    private boolean busy;

    /** @param recheck how long sites, lists, people and the columns of idle lists are taken to be as they were */
    public Memory(Duration recheck) {
        this.recheck = recheck;
    }

    /** Whether the last poll left lists that changed lately or have work left, which a poll without quiet lists serves. */
    public boolean hasBusyLists() {
        return busy;
    }

    void noteBusyLists(boolean any) {
        busy = any;
    }

    /** How the lists' turns went. Its type is internal too. */
    <T> T history(Class<T> type, Supplier<T> fresh) {
        if (history == null) {
            history = fresh.get();
        }
        return type.cast(history);
    }

    /** Drops the cache if the recheck is due, and returns whether it is. */
    boolean expireCache(Instant now) {
        if (Due.at(cacheExpires, recheck, now)) {
            cache = null;
        }
        return cache == null;
    }

    /** The engine's cache of the source. Its type is internal, so this public class does not name it. */
    <T> T cache(Class<T> type, Supplier<T> fresh, Instant now) {
        if (cache == null) {
            cache = fresh.get();
            cacheExpires = now.plus(recheck).minus(SLACK);
        }
        return type.cast(cache);
    }

    public void keepOnly(List<ListName> lists) {
        backoffs.keySet().retainAll(Set.copyOf(lists));
    }

    /** The failure of a list that is not yet due another try. */
    @Nullable
    public SyncException resting(ListName list, Instant now) {
        Backoff backoff = backoffs.get(list);
        return backoff != null && !Due.at(backoff.until(), recheck, now) ? backoff.failure() : null;
    }

    /** How the list's last try failed, if it did. */
    public @Nullable SyncException lastFailure(ListName list) {
        Backoff backoff = backoffs.get(list);
        return backoff == null ? null : backoff.failure();
    }

    /** Notes how a try ended. Returns whether it is a failure that has not been recorded lately. */
    public boolean isNews(ListName list, @Nullable SyncException failure, Instant now) {
        Backoff before = backoffs.remove(list);
        if (failure == null) {
            return false;
        }
        boolean same =
                before != null && before.failure().code() == failure.code() && !Due.isFuture(before.since(), now);
        Backoff first = before != null && same ? before : new Backoff(failure, now, now, now);
        boolean news = !same || Due.since(first.recorded(), recheck, now);
        // Resting for as long as it has failed doubles the wait each time.
        Duration failing = Duration.between(first.since(), now);
        Duration rest = failing.compareTo(recheck) < 0 ? failing : recheck;
        backoffs.put(
                list,
                new Backoff(
                        failure,
                        first.since(),
                        needsBackoff(failure) ? now.plus(rest) : now,
                        news ? now : first.recorded()));
        return news;
    }

    /** Each try of these may cost a whole read. The others pass by themselves, or may let the rows through. */
    private static boolean needsBackoff(SyncException failure) {
        return switch (failure.code()) {
            case ACCESS_DENIED, NOT_FOUND, SOURCE_REPLY, CURSOR_EXPIRED, MASS_DELETE, INTERNAL -> true;
            default -> false;
        };
    }
}
