package io.spsync.engine.privacy;

import io.spsync.core.Due;
import io.spsync.core.destination.StateChange;
import io.spsync.engine.Replication;
import io.spsync.engine.naming.Uuids;
import io.spsync.engine.people.UnusedPeople;
import io.spsync.engine.repair.PersonCells;
import io.spsync.engine.state.ListKey;
import io.spsync.engine.state.ListState;
import io.spsync.engine.state.SlowClock;
import io.spsync.engine.state.StateFormat;
import io.spsync.engine.state.Stored;
import io.spsync.engine.sync.CopyContext;
import io.spsync.engine.sync.Retries;
import io.spsync.engine.sync.RunContext;
import io.spsync.engine.sync.StoredList;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;

/**
 * Applies {@code purge_deleted_after}. A purge cannot be undone, so it goes by SharePoint's clock wherever this machine's
 * would make a row seem older.
 */
public final class Retention {
    /** Less than this is no fault worth noting in a period of days. */
    private static final Duration TOLERANCE = Duration.ofHours(1);

    private final RunContext context;
    private final CopyContext copy;
    private final Replication replication;
    private final Duration period;
    private final Duration clockError;
    private final Instant now;

    private Retention(RunContext context, Replication replication, Duration period) {
        this.context = context;
        this.copy = context.copy();
        this.replication = replication;
        this.period = period;
        this.clockError = context.source().clockError();
        this.now = clockError.compareTo(Due.SKEW) > 0 ? context.now().minus(clockError) : context.now();
    }

    /** Empty if deleted rows are kept for good. Call it once SharePoint has answered a request. */
    public static Optional<Retention> of(RunContext context, Replication replication) {
        return Optional.ofNullable(replication.purgeDeletedAfter())
                .map(period -> new Retention(context, replication, period));
    }

    /** Call it before any row is marked deleted. */
    public void noteSlowClock() {
        if (clockError.negated().compareTo(TOLERANCE) > 0) {
            Retries.run(copy.time(), () -> {
                Stored<SlowClock> stored = slowClock();
                SlowClock wider = stored.value().including(now, clockError.negated());
                if (!wider.equals(stored.value())) {
                    stored.with(wider).save(context.destination());
                }
            });
        }
    }

    /** What a run would purge from the list, as a sentence. */
    public Optional<String> forecast(ListState state) {
        if (state.isNew() || !state.retention().isDue(period, now)) {
            return Optional.empty();
        }
        long rows = find(new StoredList(copy, copy.key(state))).rows();
        return rows == 0 ? Optional.empty() : Optional.of("Purge " + described(rows, state) + ".");
    }

    /**
     * Purges the lists that are due, and returns a sentence for each that lost rows, or should have.
     *
     * @param lists as they were stored at any earlier moment of this run
     * @param purged hears of each list whose purged rows may remain in the destination's files
     */
    public List<String> purge(List<ListState> lists, Consumer<ListKey> purged) {
        List<String> told = new ArrayList<>();
        for (ListState list : lists) {
            if (list.retention().isDue(period, now)) {
                String warning = "Deleted rows of " + list.listName().label()
                        + " may be past purge_deleted_after, and the next run tries again.";
                // The run that holds the lock does the same.
                copy.tryOrWarn(warning, () -> copy.ifUnlocked(copy.key(list), locked -> purge(locked, told, purged)))
                        .ifPresent(told::add);
            } else if (list.mayHaveRemnants()) {
                purged.accept(copy.key(list));
            }
        }
        String warning = "People whom only purged rows pointed at may still be in sp_users.";
        copy.tryOrWarn(warning, () -> releasePeople(lists, purged)).ifPresent(told::add);
        return told;
    }

    private void purge(StoredList list, List<String> told, Consumer<ListKey> purged) {
        ListState state = list.state();
        if (state.isNew()
                || !state.settings().mayBeFrom(replication)
                || !state.retention().isDue(period, now)) {
            return;
        }
        ListPurge purge = find(list);
        purge.run(context.features());
        if (purge.rows() > 0) {
            told.add("Purged " + described(purge.rows(), list.state()) + ".");
        }
        if (list.state().mayHaveRemnants()) {
            purged.accept(list.key());
        }
    }

    /** A list goes on knowing someone whose last row was edited away, which would keep them in {@code sp_users}. */
    private void releasePeople(List<ListState> lists, Consumer<ListKey> purged) {
        Set<UUID> candidates = UnusedPeople.candidates(context.store());
        for (ListState state : lists) {
            ListKey key = copy.key(state);
            if (!candidates.isEmpty() && UnusedPeople.knowsAny(context.store(), key, candidates)) {
                copy.ifUnlocked(key, list -> {
                    Set<UUID> used = new PersonCells(list, context.features()).used();
                    candidates.removeAll(used);
                    List<StateChange> people = UnusedPeople.keepOnly(context.store(), key, used);
                    if (!people.isEmpty()) {
                        list.state().owed().oweExpunge(true);
                        list.commit(List.of(), people);
                        purged.accept(key);
                    }
                });
            }
        }
    }

    private ListPurge find(StoredList list) {
        return new ListPurge(list, period, now, slowClock().value());
    }

    private String described(long rows, ListState state) {
        return rows + (rows == 1 ? " row" : " rows") + " of " + state.listName().label() + ", deleted "
                + ListPurge.age(period);
    }

    private Stored<SlowClock> slowClock() {
        return context.store()
                .one("slow-clock/" + Uuids.of(replication.name()), StateFormat.SLOW_CLOCK, () -> SlowClock.NEVER);
    }
}
