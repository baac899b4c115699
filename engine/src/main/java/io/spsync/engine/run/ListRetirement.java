package io.spsync.engine.run;

import io.spsync.core.Timekeeper;
import io.spsync.core.destination.Destination;
import io.spsync.engine.Event;
import io.spsync.engine.events.EventLog;
import io.spsync.engine.state.ListKey;
import io.spsync.engine.state.ListState;
import io.spsync.engine.state.StateStore;
import io.spsync.engine.state.Stored;
import java.util.function.Function;

/** Deletes every item of one list of a retired site, as if SharePoint had reported each. */
final class ListRetirement {
    private final Destination destination;
    private final Timekeeper time;
    private final EventLog events;
    private final ListKey key;
    private final String subject;

    ListRetirement(Destination destination, String replication, Timekeeper time, EventLog events, ListState list) {
        this.destination = destination;
        this.time = time;
        this.events = events;
        this.key = ListKey.of(replication, list);
        this.subject =
                "list '" + list.identity().title() + "' on " + list.identity().siteUrl();
    }

    /** Returns how many items were live. */
    long retire(boolean hardDeletes) {
        return locked(stored -> {
            ListState state = stored.value();
            if (!state.isRetired()) {
                String detail = "The site is retired, and the list's rows are "
                        + (hardDeletes ? "removed." : "marked deleted.");
                state.events().add(events.event(Event.Kind.RETIRE, detail).of(state.listName()));
            }
            // First, so that a run which chose the list before this moment does not bring the rows back.
            state.retire();
            ItemDeletion deletion = new ItemDeletion(destination, time, hardDeletes);
            deletion.begin(stored);
            events.flush(stored.committed(), state.events());
            return deletion.deleteAll(state.mapping());
        });
    }

    void reinstate() {
        locked(stored -> {
            ListState state = stored.value();
            Stored<ListState> saved = stored;
            if (state.isRetired()) {
                state.reinstate();
                state.events()
                        .add(events.event(Event.Kind.REINSTATE, "The site is no longer retired.")
                                .of(state.listName()));
                saved = stored.save(destination);
            }
            events.flush(saved, state.events());
            return 0L;
        });
    }

    private long locked(Function<Stored<ListState>, Long> work) {
        Destination.Lock lock = key.lock(destination, subject);
        try (lock) {
            Stored<ListState> stored = new StateStore(destination).list(key);
            return stored.exists() ? work.apply(stored) : 0;
        }
    }
}
