package io.spsync.engine.state;

import io.spsync.core.ErrorCode;
import io.spsync.core.SyncException;
import io.spsync.core.destination.Destination;
import java.util.List;
import java.util.Map;

/**
 * Stands in the target of a migration until it is complete. Its key starts with the format's, so that the query with
 * which every command begins finds it.
 *
 * @param source a digest of the source's location and the replication's name
 * @param tables a digest of the shape of each table that the migration may have made
 * @param views those that it may have made
 */
public record MigrationMarker(String source, Map<String, String> tables, List<String> views) {
    public static final String KEY = StateStore.FORMAT_KEY + "/migration";

    public static Stored<MigrationMarker> read(Destination target, String source) {
        return new StateStore(target)
                .one(KEY, StateFormat.MIGRATION, () -> new MigrationMarker(source, Map.of(), List.of()));
    }

    static SyncException refusal(Destination target) {
        return new SyncException(
                ErrorCode.LOCKED,
                "A migration into " + target.location() + " has not finished, so the copy there is incomplete.",
                "Wait for it, or repeat the `spsync migrate` command, which goes on from where it stopped.");
    }
}
