package io.spsync.engine.state;

import io.spsync.engine.Event;
import java.util.List;
import java.util.stream.Stream;

/**
 * An outbox: events that are saved in the state record of their cause, until their rows have been written. Each keeps
 * its id, so writing it again after a crash changes nothing.
 */
public final class PendingEvents {
    List<Event> events = List.of();
    /** The kinds of long operation that have been recorded, and have not ended. */
    List<String> underWay = List.of();

    public List<Event> all() {
        return events;
    }

    public void add(Event event) {
        events = Stream.concat(events.stream(), Stream.of(event)).toList();
    }

    /** For an operation that takes many commits: it is not recorded again if it is resumed before {@link #ended}. */
    public void addOnce(Event event) {
        String kind = event.kind().word();
        if (!underWay.contains(kind)) {
            underWay = Stream.concat(underWay.stream(), Stream.of(kind)).toList();
            add(event);
        }
    }

    /** Ends every operation of {@link #addOnce}. */
    public void ended() {
        underWay = List.of();
    }

    /** Call it for the commit that writes their rows. */
    public void remove(List<Event> written) {
        events = events.stream().filter(event -> !written.contains(event)).toList();
    }

    boolean isBlank() {
        return events.isEmpty() && underWay.isEmpty();
    }
}
