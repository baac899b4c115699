package io.spsync.engine.run;

import static java.util.Objects.requireNonNull;

import io.spsync.core.ErrorCode;
import io.spsync.core.SyncException;
import io.spsync.core.Timekeeper;
import io.spsync.engine.ListName;
import io.spsync.engine.PollLimits;
import io.spsync.engine.Tuning;
import io.spsync.engine.run.PollHistory.LastTurn;
import io.spsync.engine.select.ListSelection;
import io.spsync.engine.state.ListKey;
import io.spsync.engine.state.ListState;
import io.spsync.engine.sync.Turn;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Decides which lists have a turn in one poll, in what order and for how long. Safe for many threads. */
public final class Turns {
    /** In the order in which they are served. Within each, the list that has waited longest goes first. */
    private enum Rank {
        /** It changed lately, and has a turn in every poll. */
        ACTIVE,
        QUIET,
        /** It has yet to be read, or has work left, so it may hold a worker until the poll ends. */
        SLOW
    }

    private final PollLimits limits;
    private final PollHistory history;
    private final Timekeeper time;
    private final int workers;
    private final Instant started;
    private final Map<ListKey, Rank> ranks = new HashMap<>();
    private final Set<ListKey> unread = new HashSet<>();
    /** The first lists of each rank, which have a turn however late it is, so that every poll gets somewhere. */
    private final Set<ListKey> first = new HashSet<>();

    private final Map<Rank, Instant> ends = new EnumMap<>(Rank.class);
    private final Set<ListName> deferred = ConcurrentHashMap.newKeySet();
    private long poll;
    private volatile boolean outage;

    /** Make it as the poll starts. */
    public Turns(PollLimits limits, PollHistory history, Tuning tuning) {
        this.limits = limits;
        this.history = history;
        this.time = tuning.time();
        this.workers = tuning.parallelLists();
        this.started = time.now();
    }

    /** The lists that had no turn, or whose read was stopped. */
    public Set<ListName> deferred() {
        return Set.copyOf(deferred);
    }

    /** Returns the lists' indexes in the order of their turns. It must precede the calls below. */
    List<Integer> order(List<ListSelection> lists, String replication, List<ListState> stored) {
        List<Integer> indexes = IntStream.range(0, lists.size()).boxed().toList();
        List<Optional<ListKey>> keys = lists.stream().map(Turns::keyOf).toList();
        Set<ListKey> ready = keys.stream().flatMap(Optional::stream).collect(Collectors.toSet());
        poll = history.beginPoll(ready);
        Map<ListKey, ListState> states = new HashMap<>();
        stored.forEach(state -> states.put(ListKey.of(replication, state), state));
        ready.forEach(key -> rank(key, states.get(key)));
        if (limits.until().equals(Instant.MAX)) {
            return indexes;
        }
        List<Integer> sorted = indexes.stream()
                .sorted(Comparator.comparing(
                                (Integer i) -> keys.get(i).map(ranks::get).orElse(Rank.ACTIVE))
                        .thenComparingLong(i -> keys.get(i)
                                .flatMap(history::of)
                                .map(LastTurn::poll)
                                .orElse(0L)))
                .toList();
        for (Rank rank : Rank.values()) {
            sorted.stream()
                    .flatMap(i -> keys.get(i).stream())
                    .filter(key -> ranks.get(key) == rank)
                    .limit(workers)
                    .forEach(first::add);
        }
        return sorted;
    }

    /** Whether the quota allows the list a turn. */
    boolean affords(ListSelection.Ready list) {
        return limits.quietLists() || ranks.get(list.selected().key()) != Rank.QUIET;
    }

    /** Empty if the list must wait for a later poll. */
    Optional<Turn> start(ListSelection.Ready list) {
        ListKey key = list.selected().key();
        Rank rank = requireNonNull(ranks.get(key));
        Optional<LastTurn> last = history.of(key);
        Instant end = endOf(rank);
        // Lists that fail or recover in one poll make one notification.
        boolean urgent =
                rank == Rank.ACTIVE || outage || last.filter(LastTurn::outage).isPresent();
        if (affords(list) && (urgent || first.contains(key) || time.now().isBefore(end))) {
            return Optional.of(new Turn(time, end, last.map(LastTurn::paused).orElse(null)));
        }
        history.noteWaiting(key, rank == Rank.SLOW);
        deferred.add(list.name());
        return Optional.empty();
    }

    void end(ListSelection.Ready list, Turn turn, boolean changed, @Nullable SyncException failure) {
        ListKey key = list.selected().key();
        Optional<LastTurn> last = history.of(key);
        Turn.PausedRead paused = turn.takePaused().orElse(null);
        // What a first read or a backlog writes says nothing of how often the list is edited.
        boolean loading = unread.contains(key) || ranks.get(key) == Rank.SLOW;
        boolean down = failure != null
                && (failure.code() == ErrorCode.SOURCE_UNAVAILABLE
                        || failure.code() == ErrorCode.DESTINATION_UNAVAILABLE);
        outage = down;
        history.note(
                key,
                new LastTurn(
                        poll,
                        changed && !loading
                                ? time.now()
                                : last.map(LastTurn::changed).orElse(Instant.MIN),
                        turn.wasCutShort() || (paused != null && down),
                        down,
                        paused));
    }

    /** Notes that the list's read was stopped before its end. */
    void defer(ListSelection.Ready list) {
        deferred.add(list.name());
    }

    private void rank(ListKey key, @Nullable ListState state) {
        if (state == null || state.lastCurrent() == 0) {
            unread.add(key);
        }
        Optional<LastTurn> last = history.of(key);
        boolean slow = last.map(LastTurn::cutShort).orElse(state == null || state.unfinished());
        boolean active = last.filter(turn -> turn.isActive(started)).isPresent();
        ranks.put(key, slow ? Rank.SLOW : active ? Rank.ACTIVE : Rank.QUIET);
    }

    /** A rank that starts late gets as long as the poll has taken so far, up to one interval, so that none starves. */
    private synchronized Instant endOf(Rank rank) {
        return ends.computeIfAbsent(rank, unused -> {
            Instant now = time.now();
            Instant share = now.plus(Duration.between(started, now.isBefore(limits.until()) ? now : limits.until()));
            return share.isAfter(limits.until()) ? share : limits.until();
        });
    }

    private static Optional<ListKey> keyOf(ListSelection list) {
        return list instanceof ListSelection.Ready ready
                ? Optional.of(ready.selected().key())
                : Optional.empty();
    }
}
