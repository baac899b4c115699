package io.spsync.core.destination;

import io.spsync.core.ErrorCode;
import io.spsync.core.SyncException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Stores or, when the value is null, removes a state record.
 *
 * @param expectedRevision the revision that the record must be at; {@link #ABSENT} if it must not exist
 */
public record StateChange(
        String key, long expectedRevision, @Nullable String value) {
    public static final long ABSENT = 0;

    /**
     * Fails with a {@link #conflict} unless each change would find the revision that it expects, after those before it.
     *
     * @param stored gives a key's revision in the store, or {@link #ABSENT}; it is asked once for each key
     */
    public static void checkRevisions(List<StateChange> changes, ToLongFunction<String> stored) {
        Map<String, Long> revisions = new HashMap<>();
        for (StateChange change : changes) {
            long revision = revisions.computeIfAbsent(change.key, stored::applyAsLong);
            if (revision != change.expectedRevision) {
                throw change.conflict();
            }
            revisions.put(change.key, change.value == null ? ABSENT : revision + 1);
        }
    }

    public SyncException conflict() {
        return new SyncException(
                ErrorCode.STATE_CONFLICT,
                "Another run changed the state record '" + key + "' while this one was working.",
                "Let one run finish, then run again.");
    }
}
