package io.spsync.engine.run;

import io.spsync.engine.ListName;
import io.spsync.engine.Shard;
import io.spsync.engine.naming.Uuids;

/** Decides which shard copies a list. */
final class ShardAssignment {
    private ShardAssignment() {}

    /**
     * By its table's name, which never changes and is known even while its site cannot be read. A failure that has no
     * table is every shard's, since the others may not have met it.
     */
    static boolean takes(Shard shard, ListName list) {
        String table = list.table();
        return shard.count() == 1
                || table == null
                || Math.floorMod(Uuids.of(table).getLeastSignificantBits(), shard.count()) == shard.index();
    }
}
