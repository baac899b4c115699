package io.spsync.engine.state;

import io.spsync.core.ErrorCode;
import io.spsync.core.SyncException;
import io.spsync.core.destination.Destination;
import io.spsync.engine.naming.Uuids;

/** A list of one replication. It names the list's state records and its lock. */
public record ListKey(String path) {
    public static final String PEOPLE = "people/";
    public static final String LIST = "list/";
    public static final String EMBEDDINGS = "embeddings/";

    /** List ids repeat across sites, so the whole site id is part of the key. */
    public static ListKey of(String replication, String siteId, String listId) {
        return new ListKey(Uuids.of(replication) + "/" + Uuids.of(siteId + "/" + listId));
    }

    public static ListKey of(String replication, ListState state) {
        return of(replication, state.identity().siteId(), state.identity().listId());
    }

    public static ListKey of(String replication, ListIdentity list) {
        return of(replication, list.siteId(), list.listId());
    }

    static String prefixOfAll(String replication) {
        return LIST + Uuids.of(replication) + "/";
    }

    public String state() {
        return LIST + path;
    }

    public String people() {
        return PEOPLE + path;
    }

    public String embeddings() {
        return EMBEDDINGS + path;
    }

    public String folders() {
        return "folders/" + path + "/";
    }

    public Destination.Lock lock(Destination destination, String subject) {
        return destination
                .tryLock(state())
                .orElseThrow(() -> new SyncException(
                        ErrorCode.LOCKED,
                        "Another run is writing " + subject + ".",
                        "Wait for it to finish, then run again."));
    }
}
