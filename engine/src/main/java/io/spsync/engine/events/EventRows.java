package io.spsync.engine.events;

import static java.util.Objects.requireNonNullElse;

import io.spsync.core.destination.Row;
import io.spsync.engine.Event;
import io.spsync.engine.naming.Texts;
import java.time.Instant;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The stored form of {@code sp_sync_events}. */
public final class EventRows {
    private static final int MAX_TEXT_LENGTH = 4000;

    private EventRows() {}

    static Row of(Event event) {
        return Row.of(
                event.id(),
                event.at(),
                event.kind().word(),
                text(event.replication()),
                text(event.siteUrl()),
                text(event.list()),
                event.table(),
                text(event.column()),
                event.rows(),
                text(event.detail()),
                text(event.by().account()),
                text(event.by().host()),
                text(event.by().signIn()));
    }

    /** Empty for a row that is not an event of this release. */
    static Optional<Event> read(Row row) {
        Instant at = row.get(1, Instant.class);
        return at == null
                ? Optional.empty()
                : Event.Kind.of(orEmpty(row, 2))
                        .map(kind -> new Event(
                                row.require(0, UUID.class),
                                at,
                                kind,
                                orEmpty(row, 3),
                                row.get(4, String.class),
                                row.get(5, String.class),
                                row.get(6, String.class),
                                row.get(7, String.class),
                                row.get(8, Long.class),
                                orEmpty(row, 9),
                                new Event.Actor(orEmpty(row, 10), orEmpty(row, 11), row.get(12, String.class))));
    }

    private static String orEmpty(Row row, int index) {
        return requireNonNullElse(row.get(index, String.class), "");
    }

    /** A text as the logs of events and of runs store it. */
    public static @Nullable String text(@Nullable String text) {
        return text == null || text.isEmpty() ? null : Texts.quoted(text, MAX_TEXT_LENGTH);
    }
}
