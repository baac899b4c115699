package io.spsync.core.query;

import java.util.List;

/**
 * Runs SQL that is not trusted. The engine itself holds each query to one statement that reads the scope, and nothing
 * else. No connection or file stays open between calls. A refusal or failure is a {@code SyncException}.
 */
public interface GuardedQueries {
    /** The engine's name, and what a writer of queries must know of it, in sentences. */
    String dialect();

    QueryResult run(String sql, QueryScope scope, QueryLimits limits);

    /** Whether it can hide some rows of a table. If not, it ignores the scope's sources. */
    default boolean filtersRows() {
        return true;
    }

    /** Whether queries must run under an account that {@link #grants} made. */
    default boolean needsAccount() {
        return false;
    }

    /** Fails with {@code CONFIG} if the account may do more than read the scope. Each {@link #run} checks it too. */
    default void checkAccount(QueryScope scope) {}

    /** The statements with which an admin makes the account, or brings it up to date. */
    default List<String> grants(String account, QueryScope scope) {
        return List.of();
    }
}
