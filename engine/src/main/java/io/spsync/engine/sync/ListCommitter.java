package io.spsync.engine.sync;

import io.spsync.core.SyncException;
import io.spsync.core.destination.Batch;
import io.spsync.core.destination.StateChange;
import io.spsync.core.destination.Write;
import io.spsync.engine.rows.OwnTables;
import io.spsync.engine.state.FutureTimes;
import io.spsync.engine.state.ListKey;
import io.spsync.engine.state.ListState;
import io.spsync.engine.state.Stored;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** A list's state, and the commits that carry it. Each commit checks that nobody else has written the list. */
public final class ListCommitter {
    private final RunContext context;
    private Stored<ListState> stored;
    private Function<List<Write>, List<Write>> amend = Function.identity();
    private boolean wroteRows;
    private boolean committed;
    private boolean removedIssues;

    ListCommitter(RunContext context, ListKey key) {
        this.context = context;
        this.stored = context.store().list(key);
        FutureTimes.drop(stored.value(), context.now());
    }

    ListState state() {
        return stored.value();
    }

    boolean wroteRows() {
        return wroteRows;
    }

    boolean committed() {
        return committed;
    }

    boolean removedIssues() {
        return removedIssues;
    }

    /** Each later commit's writes pass through it first. */
    void amendWith(UnaryOperator<List<Write>> amendment) {
        amend = amend.andThen(amendment);
    }

    public void save() {
        commit(List.of(), List.of());
    }

    public void commit(List<Write> writes) {
        commit(writes, List.of());
    }

    /** The list's own state goes last, so that where there are no transactions its position passes only what is stored. */
    public void commit(List<Write> writes, List<StateChange> others) {
        if (Thread.currentThread().isInterrupted()) {
            throw SyncException.cancelled();
        }
        ListState state = state();
        for (Write write : writes) {
            String table = write.table().name();
            if (!write.isEmpty() && table.equals(OwnTables.ISSUES.name())) {
                state.hasIssues |= !write.rows().isEmpty();
                removedIssues |= write.rows().isEmpty();
            }
            if (write.isEmpty() || table.equals(OwnTables.USERS.name()) || table.equals(OwnTables.ISSUES.name())) {
                continue;
            }
            wroteRows = true;
            state.changedAt = context.now().toEpochMilli();
            if (!write.rows().isEmpty() && !state.filledTables.contains(table)) {
                state.filledTables = Stream.concat(state.filledTables.stream(), Stream.of(table))
                        .toList();
            }
        }
        context.destination()
                .commit(new Batch(
                        amend.apply(writes),
                        Stream.concat(others.stream(), Stream.of(stored.change()))
                                .toList()));
        stored = stored.committed();
        committed = true;
    }
}
