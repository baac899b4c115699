package io.spsync.graph.items;

import io.spsync.graph.http.GraphClient;
import java.util.Collection;

/** Weighs reading items one by one, at a unit each, against paging through their whole list. */
final class SingleReads {
    private static final int ALWAYS_AFFORDABLE = 200;

    /** Ids may have gaps of any size, so they are believed only up to this many items. */
    private static final int MAX_ASSUMED_ITEMS = 1_000_000;

    private int spent;
    private int highestId;

    /** Whether these may still be read singly. The highest id seen hints at the list's size. */
    boolean afford(Collection<Integer> ids) {
        for (int id : ids) {
            highestId = Math.max(highestId, id);
        }
        spent += ids.size();
        int items = Math.min(highestId, MAX_ASSUMED_ITEMS);
        return spent <= ALWAYS_AFFORDABLE + items / ListRequests.PAGE_SIZE * GraphClient.PAGE_UNITS;
    }
}
