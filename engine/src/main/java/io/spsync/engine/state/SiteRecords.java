package io.spsync.engine.state;

import io.spsync.core.destination.Batcher;
import io.spsync.core.destination.Destination;
import io.spsync.core.destination.StateChange;
import io.spsync.engine.naming.Uuids;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The state that one replication keeps for each site: the members of its groups, and the sites that are retired. */
public final class SiteRecords {
    /** Some stores limit the size of a transaction. */
    private static final int RECORDS_A_COMMIT = 500;

    private final Destination destination;
    private final String members;
    private final String retired;

    public SiteRecords(Destination destination, String replication) {
        this.destination = destination;
        this.members = "site/" + Uuids.of(replication) + "/";
        this.retired = "retired/" + Uuids.of(replication) + "/";
    }

    public List<GroupMember> members() {
        return new StateStore(destination)
                .all(members, StateFormat.GROUP_MEMBER).stream()
                        .map(Stored::value)
                        .toList();
    }

    /** Stores those that differ from their records, which another process may have written since they were read. */
    public void save(Collection<GroupMember> changed) {
        if (!changed.isEmpty()) {
            // Shards that start together store the same sites.
            StateStore.untilAccepted(() -> store(changed));
        }
    }

    private void store(Collection<GroupMember> changed) {
        Map<String, Stored<GroupMember>> stored = new StateStore(destination).byKey(members, StateFormat.GROUP_MEMBER);
        List<StateChange> changes = new ArrayList<>();
        for (GroupMember member : changed) {
            String key = members + Uuids.of(member.group() + "/" + member.key());
            Stored<GroupMember> before = stored.get(key);
            if (before == null) {
                changes.add(Stored.absent(key, member, StateFormat.GROUP_MEMBER).change());
            } else if (!before.value().equals(member)) {
                changes.add(before.with(member).change());
            }
        }
        Batcher.forEach(changes, RECORDS_A_COMMIT, new StateStore(destination)::commit);
    }

    /** The address of each retired site, by its {@link MatchedWords#scope}. */
    public Map<String, String> retired() {
        return new StateStore(destination)
                .all(retired, StateFormat.RETIRED_SITE).stream()
                        .collect(Collectors.toMap(record -> record.key().substring(retired.length()), Stored::value));
    }

    public void retire(String siteId, String url) {
        retirement(siteId).with(url).save(destination);
    }

    public void reinstate(String siteId) {
        retirement(siteId).remove(destination);
    }

    private Stored<String> retirement(String siteId) {
        return new StateStore(destination)
                .one(retired + MatchedWords.scope(siteId), StateFormat.RETIRED_SITE, () -> "");
    }
}
