package io.spsync.graph.items;

import io.spsync.graph.http.GraphFailure;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;

/** Names editors whom no user list names. Delta says who made an item, but only a single read says who changed it. */
final class Editors {
    private final ListRequests requests;
    private final IntPredicate known;
    private final Set<Integer> asked = new HashSet<>();

    Editors(ListRequests requests, IntPredicate known) {
        this.requests = requests;
        this.known = known;
    }

    void fill(List<RawItem> rows) {
        Map<Integer, RawItem> unnamed = new LinkedHashMap<>();
        for (RawItem row : rows) {
            boolean named = row.editorId == row.authorId || row.modifiedBy.displayName() != null;
            if (!named && row.editorId != ValueParser.NO_ID && !known.test(row.editorId) && asked.add(row.editorId)) {
                unnamed.put(row.id, row);
            }
        }
        if (unnamed.isEmpty()) {
            return;
        }
        List<Integer> ids = List.copyOf(unnamed.keySet());
        for (RawItem again : GraphFailure.unlessRefused(() -> requests.byId(ids, ListRequests.FIELDS))
                .orElse(List.of())) {
            RawItem row = unnamed.get(again.id);
            if (row != null && row.editorId == again.editorId) {
                row.modifiedBy = again.modifiedBy;
            }
        }
    }
}
