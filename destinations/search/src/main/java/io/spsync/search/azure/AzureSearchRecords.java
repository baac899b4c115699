package io.spsync.search.azure;

import io.spsync.core.ErrorCode;
import io.spsync.core.SyncException;
import io.spsync.core.destination.Batch;
import io.spsync.core.destination.Destination;
import io.spsync.core.destination.StateChange;
import io.spsync.core.destination.StateRecord;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** The destination's own records, kept among the engine's state and hidden from it. */
final class AzureSearchRecords {
    static final String PREFIX = "azure_ai_search/";
    private static final String OWNER = "service";

    private final Destination state;
    private final String service;
    private volatile boolean owned;

    AzureSearchRecords(Destination state, String service) {
        this.state = state;
        this.service = service;
    }

    /** Another service's state would pass for a finished copy, and its claims for the right to write any index. */
    void checkOwner() {
        Optional<String> owner = get(OWNER);
        if (owner.isPresent() ? !owner.get().equals(service) : hasUnownedState()) {
            throw SyncException.config(
                    "The state in " + state.location() + " belongs to " + owner.orElse("a copy kept in that database")
                            + ", not to " + service + ".",
                    "Name another file or dataset_name under `state`, or put `connection` back.");
        }
        owned = owner.isPresent();
    }

    /** Comes before the engine's first record and no sooner, so that trying a mistyped address binds nothing. */
    void claim() {
        if (owned) {
            return;
        }
        try {
            change(new StateChange(PREFIX + OWNER, StateChange.ABSENT, service));
            owned = true;
        } catch (SyncException failure) {
            failure.rethrowUnless(ErrorCode.STATE_CONFLICT);
            checkOwner();
        }
    }

    Optional<String> get(String key) {
        return record(state, PREFIX + key).map(StateRecord::value);
    }

    /** By the rest of their keys. */
    Map<String, String> under(String prefix) {
        return state.state(PREFIX + prefix).stream()
                .collect(Collectors.toMap(
                        record -> record.key().substring((PREFIX + prefix).length()), StateRecord::value));
    }

    void put(String key, String value) {
        change(new StateChange(PREFIX + key, revision(state, PREFIX + key), value));
    }

    void remove(String key) {
        record(state, PREFIX + key).ifPresent(record -> change(new StateChange(record.key(), record.revision(), null)));
    }

    static long revision(Destination state, String key) {
        return record(state, key).map(StateRecord::revision).orElse(StateChange.ABSENT);
    }

    /** In one read, since another run may be claiming it just now. */
    private boolean hasUnownedState() {
        List<StateRecord> all = state.state("");
        return all.stream().anyMatch(record -> !record.key().startsWith(PREFIX))
                && all.stream().noneMatch(record -> record.key().equals(PREFIX + OWNER));
    }

    private static Optional<StateRecord> record(Destination state, String key) {
        return state.state(key).stream()
                .filter(record -> record.key().equals(key))
                .findAny();
    }

    private void change(StateChange change) {
        state.commit(new Batch(List.of(), List.of(change)));
    }
}
