package io.spsync.engine.state;

import io.spsync.engine.Held;
import io.spsync.engine.ListName;
import io.spsync.engine.naming.Uuids;
import java.util.List;

/**
 * The lists of one site that {@code new_lists: hold} keeps out, as of the last run that saw the site.
 *
 * @param origin a digest of where that run's config came from
 */
public record HeldLists(String siteId, String siteUrl, String origin, List<Holding.Named> lists, PendingEvents events) {
    public static HeldLists none() {
        return new HeldLists("", "", "", List.of(), new PendingEvents());
    }

    public static String prefix(String replication) {
        return "held-lists/" + Uuids.of(replication) + "/";
    }

    public List<Held> all() {
        return lists.stream().map(list -> held(siteUrl, list)).toList();
    }

    public static Held held(String siteUrl, Holding.Named list) {
        return new Held(Held.Kind.LIST, new ListName(siteUrl, list.title(), null), list.name(), list.title());
    }
}
