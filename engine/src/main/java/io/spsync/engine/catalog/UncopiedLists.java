package io.spsync.engine.catalog;

import io.spsync.core.destination.Destination;
import io.spsync.core.destination.StateChange;
import io.spsync.engine.Shard;
import io.spsync.engine.UncopiedList;
import io.spsync.engine.naming.Uuids;
import io.spsync.engine.state.StateFormat;
import io.spsync.engine.state.StateStore;
import io.spsync.engine.state.Stored;
import java.util.ArrayList;
import java.util.List;

/** Keeps the failures that no list's state can show, because the list has none. Each shard has a record of its own. */
public record UncopiedLists(Destination destination, String replication) {
    /** Enough to tell that something is wrong, in a record that every store can hold. */
    private static final int MOST_KEPT = 500;

    public List<UncopiedList> all() {
        return records().stream()
                .flatMap(record -> record.value().stream())
                .distinct()
                .toList();
    }

    /** Replaces what this shard kept, and what was kept under another number of shards. */
    public void keep(Shard shard, List<UncopiedList> failures) {
        List<UncopiedList> kept = failures.stream().limit(MOST_KEPT).toList();
        String ofCount = prefix() + shard.count() + "/";
        Stored<List<UncopiedList>> own = Stored.absent(ofCount + shard.index(), List.of(), StateFormat.UNCOPIED);
        List<StateChange> changes = new ArrayList<>();
        for (Stored<List<UncopiedList>> record : records()) {
            if (record.key().equals(own.key())) {
                own = record;
            } else if (!record.key().startsWith(ofCount)) {
                changes.add(record.removal());
            }
        }
        if (!kept.equals(own.value())) {
            changes.add(kept.isEmpty() ? own.removal() : own.with(kept).change());
        }
        new StateStore(destination).commit(changes);
    }

    private List<Stored<List<UncopiedList>>> records() {
        return new StateStore(destination).all(prefix(), StateFormat.UNCOPIED);
    }

    private String prefix() {
        return "uncopied/" + Uuids.of(replication) + "/";
    }
}
