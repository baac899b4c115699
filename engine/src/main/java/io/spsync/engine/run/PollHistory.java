package io.spsync.engine.run;

import io.spsync.engine.state.ListKey;
import io.spsync.engine.sync.Turn;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * How each list's last turn went. A round lasts from one recheck of the sites until every list has had a turn since.
 * The next recheck waits for that, so that rechecks cannot use up a short quota by themselves.
 */
public final class PollHistory {
    /** For how long a list that has changed counts as active. */
    private static final Duration LATELY = Duration.ofDays(1);

    /**
     * @param poll the number of the poll
     * @param changed when a turn last found changes, other than in the list's first read
     * @param cutShort whether it left work for lack of time
     * @param outage whether it failed because SharePoint or the destination was down
     */
    record LastTurn(long poll, Instant changed, boolean cutShort, boolean outage, Turn.@Nullable PausedRead paused) {
        boolean isActive(Instant now) {
            return changed.isAfter(now.minus(LATELY));
        }
    }

    private final Map<ListKey, LastTurn> turns = new ConcurrentHashMap<>();
    private volatile long poll;
    private volatile long roundStart;
    private volatile boolean roundOpen;
    private volatile boolean slowListsWait;

    /** Whether a poll that leaves out the quiet lists would have anything to do. */
    public boolean hasBusyLists(Instant now) {
        return slowListsWait || turns.values().stream().anyMatch(last -> last.cutShort() || last.isActive(now));
    }

    public boolean isRoundOver() {
        return !roundOpen;
    }

    /** The next poll is the first of a round. */
    public void beginRound() {
        roundStart = poll + 1;
    }

    /** Returns the poll's number. */
    synchronized long beginPoll(Set<ListKey> lists) {
        turns.keySet().retainAll(lists);
        roundOpen = false;
        slowListsWait = false;
        poll = poll + 1;
        return poll;
    }

    Optional<LastTurn> of(ListKey list) {
        return Optional.ofNullable(turns.get(list));
    }

    void note(ListKey list, LastTurn turn) {
        turns.put(list, turn);
    }

    void noteWaiting(ListKey list, boolean slow) {
        if (of(list).filter(last -> last.poll() >= roundStart).isEmpty()) {
            roundOpen = true;
        }
        if (slow) {
            slowListsWait = true;
        }
    }
}
