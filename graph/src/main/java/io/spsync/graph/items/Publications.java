package io.spsync.graph.items;

import com.fasterxml.jackson.databind.JsonNode;
import io.spsync.core.source.BuiltIns;
import io.spsync.core.source.PublishedItems;
import io.spsync.core.source.SourceList;
import io.spsync.graph.http.Batches;
import io.spsync.graph.http.GraphClient;
import io.spsync.graph.http.GraphFailure;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Finds which items are published: approved, and at a major version. Whatever is in doubt is not. */
public final class Publications {
    /** By name, since Graph sends a hidden column only so. Every list has both. */
    private static final String QUERY = ListRequests.fields(Stream.of(BuiltIns.MODERATION_STATUS, BuiltIns.VERSION));

    private Publications() {}

    public static PublishedItems read(GraphClient client, SourceList list, List<Integer> ids, boolean moderated) {
        String path = ListRequests.path(list.site(), list.id()) + "/items/";
        Map<Integer, String> published = new HashMap<>();
        Set<Integer> answered = new HashSet<>();
        Set<Integer> gone = new HashSet<>();
        for (int start = 0; start < ids.size(); start += Batches.MAX_PARTS) {
            List<Integer> some = ids.subList(start, Math.min(start + Batches.MAX_PARTS, ids.size()));
            try {
                List<Integer> refused = Batches.getEachAllowed(
                        client, some, GraphClient.ITEM_UNITS, id -> path + id + "?" + QUERY, (id, item) -> {
                            answered.add(id);
                            if (isPublished(item.path("fields"), list.library(), moderated)) {
                                published.put(
                                        id, RawItem.normalEtag(item.path("eTag").asText("")));
                            }
                        });
                some.stream()
                        .filter(id -> !answered.contains(id) && !refused.contains(id))
                        .forEach(gone::add);
            } catch (GraphFailure failure) {
                // An item that keeps failing while its neighbours answer is no outage, and must not hold up the list.
                if (failure.kind() != GraphFailure.Kind.UNAVAILABLE
                        || some.stream().noneMatch(answered::contains)) {
                    throw failure;
                }
            }
        }
        return new PublishedItems(published, gone);
    }

    /** Whether the fields of an item or a version say so. */
    static boolean isApproved(JsonNode fields) {
        return Moderation.status(field(fields, BuiltIns.MODERATION_STATUS)).equals(BuiltIns.APPROVED);
    }

    private static boolean isPublished(JsonNode fields, boolean library, boolean moderated) {
        String label = field(fields, BuiltIns.VERSION);
        boolean major = label.isEmpty() ? !library : label.matches("\\d+(\\.0)?");
        boolean needsNoApproval =
                !moderated && field(fields, BuiltIns.MODERATION_STATUS).isEmpty();
        return fields.isObject() && major && (needsNoApproval || isApproved(fields));
    }

    private static String field(JsonNode fields, String name) {
        JsonNode value = fields.has(name) ? fields.path(name) : fields.path("OData_" + name);
        return value.isContainerNode() ? value.toString() : value.asText("");
    }
}
