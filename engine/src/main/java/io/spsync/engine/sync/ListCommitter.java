package io.spsync.engine.sync;

import io.spsync.core.SyncException;
import io.spsync.core.Verbose;
import io.spsync.core.destination.Batch;
import io.spsync.core.destination.StateChange;
import io.spsync.core.destination.Write;
import io.spsync.engine.Event;
import io.spsync.engine.schema.ItemTable;
import io.spsync.engine.schema.OwnTables;
import io.spsync.engine.state.CheckTimes.Check;
import io.spsync.engine.state.ListKey;
import io.spsync.engine.state.ListState;
import io.spsync.engine.state.NameChanges;
import io.spsync.engine.state.Obligations;
import io.spsync.engine.state.Stored;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** A list's state, and the commits that carry it. Each commit checks that nobody else has written the list. */
public final class ListCommitter {
    private final RunContext context;
    private final Issues issues;
    private Stored<ListState> stored;
    private Function<List<Write>, List<Write>> amend = Function.identity();
    private Obligations saved;
    private List<Event> savedEvents;
    private boolean wroteRows;
    private boolean committed;

    public ListCommitter(RunContext context, ListKey key) {
        this.context = context;
        this.issues = new Issues(context, this);
        this.stored = context.store().list(key);
        if (stored.value().isBeingRenamed()) {
            throw NameChanges.underWay(stored.value().mapping().table());
        }
        stored.value().dropFutureTimes(context.now());
        saved = Obligations.of(stored.value());
        savedEvents = stored.value().events().all();
    }

    public ListState state() {
        return stored.value();
    }

    public boolean wroteRows() {
        return wroteRows;
    }

    public boolean committed() {
        return committed;
    }

    public Issues issues() {
        return issues;
    }

    /** Each later commit's writes pass through it first. */
    public void amendWith(UnaryOperator<List<Write>> amendment) {
        amend = amend.andThen(amendment);
    }

    /** The state as it is now, for a caller that commits it by itself and makes no more commits here. */
    public StateChange change() {
        return stored.change();
    }

    public void save() {
        saveAfter(List.of(), List.of());
    }

    /** Saves the state, as often as it takes to have the rows of its events written. */
    public void flushEvents() {
        while (!state().events().all().isEmpty()) {
            save();
        }
    }

    public void commit(List<Write> writes) {
        commit(writes, List.of(), () -> {});
    }

    /**
     * Owed work must be saved no later than the change that causes it, because a replay would find that change already
     * stored and owe nothing. Without transactions, newly owed work is therefore saved first, in a commit of its own.
     *
     * @param progress records what these writes achieve, such as a new cursor; it is never saved ahead of them
     */
    public void commit(List<Write> writes, List<StateChange> others, Runnable progress) {
        boolean changes = !others.isEmpty() || !writes.stream().allMatch(Write::isEmpty);
        if (changes && !context.commits().atomic() && !saved.covers(Obligations.of(state()))) {
            save();
        }
        progress.run();
        saveAfter(writes, others);
    }

    /** Stores the changes and then the list's state, which may therefore count on them. Nothing is saved ahead. */
    public void saveAfter(List<Write> writes, List<StateChange> others) {
        SyncException.throwIfInterrupted();
        ListState state = state();
        for (Write write : writes) {
            String table = write.table().name();
            issues.note(write);
            if (Verbose.isOn() && !write.isEmpty()) {
                Verbose.log(
                        "commit",
                        write.kind() + " " + table + ": " + write.rows().size() + " rows, "
                                + write.prefixes().size() + " keys cleared");
            }
            if (write.isEmpty() || table.equals(OwnTables.USERS.name()) || table.equals(OwnTables.ISSUES.name())) {
                continue;
            }
            wroteRows = true;
            state.times().mark(Check.CHANGED, context.now().toEpochMilli());
            if (!write.rows().isEmpty()) {
                state.contents().filled(table);
            }
        }
        // Without transactions an event's row waits until the state holds the event, or a replay would write a second.
        List<Event> due = context.commits().atomic() ? state.events().all() : savedEvents;
        state.events().remove(due);
        List<Write> rows = new ItemTable(context.destination(), state.mapping()).stored(amend.apply(writes));
        context.commit(new Batch(
                Stream.concat(rows.stream(), context.events().writes(due).stream())
                        .toList(),
                Stream.concat(others.stream(), Stream.of(stored.change())).toList()));
        stored = stored.committed();
        saved = Obligations.of(state);
        savedEvents = state.events().all();
        committed = true;
    }
}
