package io.spsync.engine.state;

import io.spsync.core.ErrorCode;
import io.spsync.core.SyncException;
import io.spsync.engine.naming.Uuids;
import java.util.Map;

/**
 * New names for some of a table's columns and child tables. It is stored while they are being given, so that a stopped
 * run can be finished. No new name is also an old one, which makes every step safe to repeat.
 *
 * @param columns of the table, its history and its view
 * @param begun whether every list of the table is marked, after which the tables may have changed
 */
public record NameChanges(String table, Map<String, String> columns, Map<String, String> children, boolean begun) {
    /** Every command reads the keys that start so. */
    public static final String PREFIX = StateStore.FORMAT_KEY + "/renaming/";

    public String key() {
        return PREFIX + Uuids.of(table);
    }

    public boolean isEmpty() {
        return columns.isEmpty() && children.isEmpty();
    }

    public NameChanges withBegun(boolean value) {
        return new NameChanges(table, columns, children, value);
    }

    /** What a column or child table is called afterwards. */
    public String of(String name) {
        return columns.getOrDefault(name, children.getOrDefault(name, name));
    }

    public static SyncException underWay(String table) {
        return new SyncException(
                ErrorCode.LOCKED,
                "A run is renaming columns of " + table + ", or was stopped while it did.",
                "Wait for it to finish, or run `spsync run`, which finishes the renaming.");
    }
}
