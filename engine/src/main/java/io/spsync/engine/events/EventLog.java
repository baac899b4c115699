package io.spsync.engine.events;

import io.spsync.core.Timekeeper;
import io.spsync.core.destination.Batch;
import io.spsync.core.destination.Destination;
import io.spsync.core.destination.Write;
import io.spsync.engine.Event;
import io.spsync.engine.naming.Uuids;
import io.spsync.engine.schema.CatalogTables;
import io.spsync.engine.schema.OwnTables;
import io.spsync.engine.state.ListState;
import io.spsync.engine.state.PendingEvents;
import io.spsync.engine.state.Stored;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Makes one command's events, and writes them to {@code sp_sync_events}. It costs nothing until there is one. */
public final class EventLog {
    private final Destination destination;
    private final String replication;
    private final Timekeeper time;
    private final @Nullable String signIn;
    private boolean tableMade;

    /** @param signIn null for a command that does not sign in */
    public EventLog(Destination destination, String replication, Timekeeper time, @Nullable String signIn) {
        this.destination = destination;
        this.replication = replication;
        this.time = time;
        this.signIn = signIn;
    }

    /** For the same command's events in another replication. */
    public EventLog under(String other) {
        return new EventLog(destination, other, time, signIn);
    }

    /** An event of now, with a new id. Nothing is stored. */
    public Event event(Event.Kind kind, String detail) {
        return new Event(
                Uuids.random(),
                time.now().truncatedTo(destination.capabilities().values().tick()),
                kind,
                replication,
                null,
                null,
                null,
                null,
                null,
                detail,
                new Event.Actor(LocalMachine.ACCOUNT, LocalMachine.HOST, signIn));
    }

    /** What stores the events' rows, for a batch of the caller's. It first creates the table if that is missing. */
    public List<Write> writes(List<Event> events) {
        if (events.isEmpty()) {
            return List.of();
        }
        makeTable();
        return List.of(Write.upsert(
                OwnTables.EVENTS, events.stream().map(EventRows::of).toList()));
    }

    /** Stores the event at once. Doing so again under the same id leaves one row. */
    public void write(Event event) {
        destination.commit(new Batch(writes(List.of(event)), List.of()));
    }

    /**
     * Writes the events that were saved in a record's outbox, and saves the record without them.
     *
     * @return the record at its new revision
     */
    public <T> Stored<T> flush(Stored<T> record, PendingEvents outbox) {
        List<Event> events = outbox.all();
        if (events.isEmpty()) {
            return record;
        }
        outbox.remove(events);
        destination.commit(new Batch(writes(events), List.of(record.change())));
        return record.committed();
    }

    /**
     * The replication's latest events, newest first.
     *
     * @param states its lists, in which a stopped run may have left some
     */
    public List<Event> latest(int limit, List<ListState> states) {
        NavigableSet<Event> kept =
                new TreeSet<>(Comparator.comparing(Event::at).reversed().thenComparing(Event::id));
        Consumer<Event> keep = event -> {
            if (event.replication().equals(replication) && kept.add(event) && kept.size() > limit) {
                kept.pollLast();
            }
        };
        states.forEach(state -> state.events().all().forEach(keep));
        if (CatalogTables.isOurs(destination, OwnTables.EVENTS)) {
            destination.scan(OwnTables.EVENTS, row -> EventRows.read(row).ifPresent(keep));
        }
        return List.copyOf(kept);
    }

    private synchronized void makeTable() {
        if (!tableMade) {
            OwnTables.ensureEvents(destination);
            tableMade = true;
        }
    }
}
