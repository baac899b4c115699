package io.spsync.core.destination;

/**
 * What a table is for. A role follows from a reserved name, so it is known to calls that take only a name, and for a
 * table that a store rebuilt from its catalog. Destinations ask for the role and never compare names themselves.
 */
public enum TableRole {
    /**
     * Any table without a reserved name. Each row is written only by the run that holds its list's lock. In a combined
     * table, other runs write other keys and add columns at the same time.
     */
    LIST,
    /** The people whom all lists refer to. Runs that hold different locks may write the same row. */
    USERS,
    /** The log of runs, of events or of issues. Each list writes rows of its own. */
    LOG,
    /** The catalog of sites, lists and columns. Each replication and shard writes rows of its own. */
    CATALOG,
    /** The table of {@link StateRecord}s. */
    STATE;

    public static final String USERS_TABLE = "sp_users";
    public static final String RUNS_TABLE = "sp_sync_runs";
    public static final String EVENTS_TABLE = "sp_sync_events";
    public static final String ISSUES_TABLE = "sp_sync_issues";
    public static final String SITES_TABLE = "sp_sites";
    public static final String LISTS_TABLE = "sp_lists";
    public static final String COLUMNS_TABLE = "sp_columns";

    public static TableRole of(String table) {
        return switch (table) {
            case USERS_TABLE -> USERS;
            case RUNS_TABLE, EVENTS_TABLE, ISSUES_TABLE -> LOG;
            case SITES_TABLE, LISTS_TABLE, COLUMNS_TABLE -> CATALOG;
            case StateRecord.TABLE -> STATE;
            default -> LIST;
        };
    }

    /** Whether all lists write rows to it. No list's run calls {@link Destination#finish} for such a table. */
    public boolean isShared() {
        return this == USERS || this == LOG || this == CATALOG;
    }

    /** Whether it records SPSync's own work. Nobody searches it, and its earlier versions are of no use. */
    public boolean isBookkeeping() {
        return this == LOG || this == CATALOG || this == STATE;
    }
}
