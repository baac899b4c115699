package io.spsync.engine.state;

import static java.util.Objects.requireNonNullElse;

import io.spsync.engine.Event;
import io.spsync.engine.state.Codec.Keys;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** The JSON of events in the state. The rules of {@link StateFormat} hold for each string here. */
public final class EventFormat {
    private static final Event BLANK = new Event(
            new UUID(0, 0),
            Instant.EPOCH,
            Event.Kind.RECORD_STARTED,
            "",
            null,
            null,
            null,
            null,
            null,
            "",
            new Event.Actor("", "", null));

    private static final Codec<Event> EVENT = Codec.object(
            () -> BLANK,
            (k, event) -> new Event(
                    UUID.fromString(k.of("id", event.id().toString())),
                    Instant.ofEpochMilli(k.of("at", event.at().toEpochMilli())),
                    k.of("kind", event.kind(), Codec.word(Event.Kind.values(), Event.Kind::word)),
                    k.of("replication", event.replication()),
                    k.optional("siteUrl", event.siteUrl(), Codec.TEXT),
                    k.optional("list", event.list(), Codec.TEXT),
                    k.optional("table", event.table(), Codec.TEXT),
                    k.optional("column", event.column(), Codec.TEXT),
                    k.optional("rows", event.rows(), Codec.LONG),
                    k.of("detail", event.detail()),
                    new Event.Actor(
                            k.of("account", event.by().account()),
                            k.of("host", event.by().host()),
                            k.optional("identity", event.by().signIn(), Codec.TEXT))));

    private static final Codec<RunSetups.Setup> SETUP = Codec.object(
            () -> new RunSetups.Setup("", 0, "", Map.of()),
            (k, setup) -> new RunSetups.Setup(
                    k.of("origin", setup.origin()),
                    k.of("shard", setup.shard()),
                    k.of("identity", setup.signIn()),
                    k.of("settings", setup.settings())));

    public static final Codec<RunSetups> SETUPS = Codec.object(
            RunSetups::none,
            (k, known) -> new RunSetups(k.of("setups", known.setups(), SETUP.list()), pending(k, known.events())));

    private EventFormat() {}

    /** Fills it in place. An outbox that holds nothing is not written. */
    static PendingEvents pending(Keys k, PendingEvents outbox) {
        boolean blank = outbox.isBlank();
        outbox.events = requireNonNullElse(k.optional("events", blank ? null : outbox.events, EVENT.list()), List.of());
        outbox.underWay = requireNonNullElse(
                k.optional("eventsUnderWay", blank ? null : outbox.underWay, Codec.TEXT.list()), List.of());
        return outbox;
    }
}
