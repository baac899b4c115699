package io.spsync.engine.run;

import io.spsync.core.destination.Destination;
import io.spsync.engine.RunOptions;
import io.spsync.engine.events.EventLog;
import io.spsync.engine.state.ListKey;
import io.spsync.engine.state.ListState;
import io.spsync.engine.state.StateStore;
import io.spsync.engine.state.Stored;

/** Writes the events that a stopped run left in the state of lists, which may never be read again. */
public final class LeftoverEvents {
    private LeftoverEvents() {}

    /** A list that another run holds is left to that run. */
    public static void write(Destination destination, EventLog log, RunSelection selection, RunOptions options) {
        for (ListState state : selection.stored()) {
            if (!state.events().all().isEmpty()
                    && !options.isNarrowed()
                    && ShardAssignment.takes(options.shard(), state)) {
                ListKey key = ListKey.of(selection.context().replication().name(), state);
                destination.tryLock(key.state()).ifPresent(lock -> {
                    try (lock) {
                        Stored<ListState> stored = new StateStore(destination).list(key);
                        log.flush(stored, stored.value().events());
                    }
                });
            }
        }
    }
}
