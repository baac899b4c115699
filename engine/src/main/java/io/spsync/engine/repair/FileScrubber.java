package io.spsync.engine.repair;

import io.spsync.core.ErrorCode;
import io.spsync.core.SyncException;
import io.spsync.core.destination.Destination;
import io.spsync.core.destination.StateRecord;
import io.spsync.core.destination.Table;
import io.spsync.engine.schema.CatalogTables;
import io.spsync.engine.schema.OwnTables;
import io.spsync.engine.state.ListKey;
import io.spsync.engine.state.ListState;
import io.spsync.engine.state.Mapping;
import io.spsync.engine.state.StateStore;
import io.spsync.engine.state.Stored;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Has the destination clear erased values from its files. It runs once for all lists, when none is being written. */
public record FileScrubber(Destination destination) {
    /** Those that may have held a list's values or its columns' choices too. */
    private static Stream<String> sharedTables(Destination destination) {
        return Stream.concat(
                Stream.of(OwnTables.USERS.name(), OwnTables.ISSUES.name(), StateRecord.TABLE),
                Stream.of(CatalogTables.COLUMNS)
                        .filter(table -> CatalogTables.isOurs(destination, table))
                        .map(Table::name));
    }

    /** Returns a warning if it could not, in which case the next run tries again. */
    public Optional<String> expunge(List<ListKey> lists) {
        if (lists.isEmpty() || Thread.currentThread().isInterrupted()) {
            return Optional.empty();
        }
        try {
            clear(lists, List.of());
            return Optional.empty();
        } catch (SyncException failure) {
            return warningOf(failure);
        }
    }

    static Optional<String> warningOf(SyncException failure) {
        return failure.code() == ErrorCode.STATE_CONFLICT
                ? Optional.empty()
                : Optional.of(
                        "Erased values may still be in the destination's files, and the next run tries again to clear them. "
                                + failure.getMessage());
    }

    /** Clears the shared tables and those of the lists. */
    public void clear(List<ListKey> lists, List<String> otherTables) {
        StateStore store = new StateStore(destination);
        List<Stored<ListState>> states =
                lists.stream().map(store::list).filter(Stored::exists).toList();
        destination.expunge(Stream.concat(
                        Stream.concat(sharedTables(destination), otherTables.stream()),
                        states.stream().flatMap(state -> tables(state.value().mapping())))
                .distinct()
                .toList());
        states.forEach(this::markDone);
    }

    /** Under the revision read before, so that what another run has erased since stays owed. */
    private void markDone(Stored<ListState> state) {
        destination.tryLock(state.key()).ifPresent(lock -> {
            try (lock) {
                state.value().owed().oweExpunge(false);
                state.save(destination);
            }
        });
    }

    private static Stream<String> tables(Mapping mapping) {
        return Stream.concat(Stream.of(mapping.table()), mapping.childTables().stream());
    }
}
