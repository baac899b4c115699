package io.spsync.engine.state;

import io.spsync.engine.naming.Uuids;
import java.util.List;
import java.util.Map;

/**
 * The settings and identities that a replication has last run under.
 *
 * @param setups one for each config file and shard, the latest change first
 */
public record RunSetups(List<Setup> setups, PendingEvents events) {
    /**
     * @param origin a digest of where the config came from
     * @param settings a digest of each setting that is not at its default, by the setting's key
     */
    public record Setup(String origin, int shard, String signIn, Map<String, String> settings) {}

    public static RunSetups none() {
        return new RunSetups(List.of(), new PendingEvents());
    }

    public static String key(String replication) {
        return "setups/" + Uuids.of(replication);
    }
}
