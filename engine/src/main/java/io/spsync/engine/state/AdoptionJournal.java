package io.spsync.engine.state;

import io.spsync.core.ErrorCode;
import io.spsync.core.SyncException;
import io.spsync.core.destination.Destination;
import io.spsync.core.destination.StateRecord;
import io.spsync.engine.naming.Uuids;
import java.util.List;

/**
 * What an adoption has begun and not finished, for one replication. The keys start with the format's, so that the query
 * with which every command begins finds them.
 */
public record AdoptionJournal(Destination destination, String replication) {
    /** A replication's change of name. It stands in the journals of both names. */
    public record NewName(String from, String to, String eventId) {}

    private static final String PREFIX = StateStore.FORMAT_KEY + "/adoption/";
    private static final String ENTRIES = "list/";

    public Stored<NewName> renaming() {
        return store().one(prefix() + "name", StateFormat.NEW_NAME, () -> new NewName("", "", ""));
    }

    /** None unless an adoption of lists is under way. */
    public List<Succession> successions() {
        return begun().exists() ? entries().stream().map(Stored::value).toList() : List.of();
    }

    /** The entries count only once all are stored, since a store without transactions may keep some of a commit. */
    public void begin(List<Succession> steps) {
        removeEntries();
        store().commitWithFormat(
                        steps.stream().map(step -> entry(step).change()).toList());
        begun().save(destination);
    }

    public void end() {
        begun().remove(destination);
        removeEntries();
    }

    private Stored<Boolean> begun() {
        return store().one(prefix() + "begun", Codec.FLAG, () -> true);
    }

    private List<Stored<Succession>> entries() {
        return store().all(prefix() + ENTRIES, StateFormat.SUCCESSION);
    }

    private Stored<Succession> entry(Succession step) {
        String key = prefix()
                + ENTRIES
                + Uuids.of(step.from().siteId() + "/" + step.from().listId());
        return Stored.absent(key, step, StateFormat.SUCCESSION);
    }

    private void removeEntries() {
        store().commit(entries().stream().map(Stored::removal).toList());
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

    private StateStore store() {
        return new StateStore(destination);
    }
}
