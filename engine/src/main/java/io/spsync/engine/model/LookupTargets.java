package io.spsync.engine.model;

import io.spsync.core.source.Site;
import io.spsync.engine.CatalogList;
import io.spsync.engine.StoredLookup;
import io.spsync.engine.state.ListState;
import io.spsync.engine.state.MappedColumn;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Tells where each list's lookups took their text from. The catalog's joins cannot: a combined table has only its first
 * site's, and none leads into or out of a combined table.
 */
public final class LookupTargets {
    private LookupTargets() {}

    public static List<StoredLookup> of(List<ListState> states, Function<ListState, Optional<CatalogList>> entries) {
        Map<String, CatalogList> byId = new HashMap<>();
        states.forEach(state -> entries.apply(state).ifPresent(entry -> byId.put(key(state), entry)));
        List<StoredLookup> found = new ArrayList<>();
        for (ListState state : states) {
            entries.apply(state).ifPresent(list -> {
                for (MappedColumn column : state.mapping().columns()) {
                    if (column.status() == MappedColumn.Status.COPIED) {
                        targetIds(column)
                                .forEach(id -> found.add(
                                        new StoredLookup(list, column.sourceName(), byId.get(key(state, id)))));
                    }
                }
            });
        }
        return found;
    }

    private static Stream<String> targetIds(MappedColumn column) {
        return column.inputs()
                .filter(input -> input.contains("/"))
                .map(input -> input.substring(0, input.indexOf('/')))
                .distinct();
    }

    private static String key(ListState list) {
        return key(list, list.identity().listId());
    }

    /** A lookup stays within its site collection. */
    private static String key(ListState near, String listId) {
        return Site.collectionOf(near.identity().siteId()) + "/" + listId;
    }
}
