package io.spsync.engine.state;

import io.spsync.core.ErrorCode;
import io.spsync.core.SyncException;
import io.spsync.core.destination.Batch;
import io.spsync.core.destination.Destination;
import io.spsync.core.destination.StateChange;
import io.spsync.core.destination.StateRecord;
import io.spsync.engine.naming.Uuids;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * What an adoption has begun and not finished, for one replication. The keys start with the format's, so that the query
 * with which every command begins finds them.
 */
public record AdoptionJournal(Destination destination, String replication) {
    /** A replication's change of name. It stands in the journals of both names. */
    public record NewName(String from, String to, String eventId) {}

    private static final String PREFIX = StateStore.FORMAT_KEY + "/adoption/";
    private static final String ENTRIES = "list/";

    private static final Codec<NewName> NEW_NAME = Codec.object(
            () -> new NewName("", "", ""),
            (k, renaming) -> new NewName(
                    k.of("from", renaming.from()), k.of("to", renaming.to()), k.of("eventId", renaming.eventId())));

    /** As the state of a list that has nothing else. */
    private static final Codec<ListIdentity> IDENTITY =
            new Codec<>(json -> StateFormat.LIST.read.apply(json).identity(), identity -> {
                ListState state = new ListState();
                state.identify(identity);
                return StateFormat.LIST.write.apply(state);
            });

    private static final Codec<Succession> SUCCESSION = Codec.object(
            () -> new Succession(ListIdentity.NONE, ListIdentity.NONE, Map.of(), Map.of(), Map.of(), false),
            (k, step) -> new Succession(
                    k.of("from", step.from(), IDENTITY),
                    k.of("to", step.to(), IDENTITY),
                    k.of("columnIds", step.columnIds()),
                    k.of("columnNames", step.columnNames()),
                    k.of("lookupOffsets", step.lookupOffsets(), Codec.INT.map()),
                    k.of("removesRows", step.removesRows())));

    public Stored<NewName> renaming() {
        return new StateStore(destination).one(prefix() + "name", NEW_NAME, () -> new NewName("", "", ""));
    }

    /** None unless an adoption of lists is under way. */
    public List<Succession> successions() {
        return begun().exists() ? entries().stream().map(Stored::value).toList() : List.of();
    }

    /** The entries count only once all are stored, since a store without transactions may keep some of a commit. */
    public void begin(List<Succession> steps) {
        removeEntries();
        // The format comes first, so that no release which would ignore the new keys opens the copy.
        commit(Stream.concat(
                new StateStore(destination).checkFormat().stream(),
                steps.stream().map(step -> entry(step).change())));
        begun().save(destination);
    }

    public void end() {
        commit(Stream.of(begun()).filter(Stored::exists).map(Stored::removal));
        removeEntries();
    }

    private Stored<Boolean> begun() {
        return new StateStore(destination).one(prefix() + "begun", Codec.FLAG, () -> true);
    }

    private List<Stored<Succession>> entries() {
        return new StateStore(destination).all(prefix() + ENTRIES, SUCCESSION);
    }

    private Stored<Succession> entry(Succession step) {
        String key = prefix()
                + ENTRIES
                + Uuids.of(step.from().siteId() + "/" + step.from().listId());
        return new Stored<>(key, StateChange.ABSENT, step, SUCCESSION);
    }

    private void removeEntries() {
        commit(entries().stream().map(Stored::removal));
    }

    private void commit(Stream<StateChange> changes) {
        List<StateChange> all = changes.toList();
        if (!all.isEmpty()) {
            destination.commit(new Batch(List.of(), all));
        }
    }

    private static boolean hasMarker(List<StateRecord> records, String prefix) {
        return records.stream().map(StateRecord::key).anyMatch(key -> key.startsWith(prefix) && !key.contains(ENTRIES));
    }

    /** @param records those whose keys start with the format's */
    void requireEmpty(List<StateRecord> records) {
        if (hasMarker(records, prefix())) {
            throw unfinished("the replication '" + replication + "'");
        }
    }

    /** For a command that changes every replication's tables. */
    public static void requireNone(Destination destination) {
        if (hasMarker(destination.state(PREFIX), PREFIX)) {
            throw unfinished(destination.location());
        }
    }

    private static SyncException unfinished(String place) {
        return new SyncException(
                ErrorCode.LOCKED,
                "An adoption in " + place + " has not finished.",
                "Wait for it, or repeat the `spsync adopt` command, which goes on from where it stopped.");
    }

    private String prefix() {
        return PREFIX + Uuids.of(replication) + "/";
    }
}
