package io.spsync.lake.table;

import java.util.Set;

/** What a user does to a format's tables that is more than swapping files. */
public interface UserEdits {
    Set<String> tables();

    /** From the schema only. */
    void dropColumn(String table, String column);

    /** Empty, with the columns {@code id} and {@code note}, and none of our properties. */
    void createForeignTable(String table);
}
