package io.spsync.engine.state;

import io.spsync.core.ErrorCode;
import io.spsync.core.SyncException;
import io.spsync.engine.naming.Uuids;

/**
 * Says who owns a name in the destination.
 *
 * @param owner the path of the list's {@link ListKey}; empty for the product's own tables
 * @param view whether the name is only held for a view
 */
public record Claim(String name, String owner, String replication, String title, String siteUrl, boolean view) {
    public static final String PREFIX = "name/";

    public static String key(String name) {
        return PREFIX + Uuids.of(name);
    }

    public Claim named(String newName) {
        return new Claim(newName, owner, replication, title, siteUrl, view);
    }

    public static SyncException notOurs(String table, String remedy) {
        return new SyncException(
                ErrorCode.NAME_TAKEN,
                "The destination has a table " + table + " that SPSync did not make, and it was left untouched.",
                remedy);
    }
}
