package io.spsync.search.weaviate;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.spsync.core.destination.ColumnRole;
import io.spsync.core.destination.Table;
import io.spsync.http.RestCall;
import io.spsync.http.RestJson;
import io.spsync.http.RestReply;
import io.spsync.search.documents.DocumentValues;
import io.spsync.search.documents.ExactNumbers;
import io.spsync.search.documents.OrderedIds;
import io.spsync.search.documents.SearchClient;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Weaviate's objects. A write waits for every replica, since a listing may be answered by any. */
record WeaviateObjects(SearchClient endpoint, WeaviateClasses classes) {
    private static final int MAX_OBJECTS = 500;
    /** A failed object has a message and no code. */
    private static final Pattern TRANSIENT = Pattern.compile(
            "(?i)time(d )?out|deadline exceeded|context canceled|not enough memory|replicas|shut(ting )?down|not ready");

    void put(Table whole, Stream<OrderedIds.Stored> rows) {
        String doing = "write " + whole.name();
        endpoint.deliver(doing, rows.map(stored -> object(whole, stored)), MAX_OBJECTS, items -> {
            RestCall call =
                    batch("POST").body("application/json", SearchClient.joined("{\"objects\":[", items, ",", "]}"));
            JsonNode results = endpoint.answers(doing, endpoint.ask(doing, call), items);
            List<SearchClient.Failure> failures = new ArrayList<>();
            for (int i = 0; i < items.size(); i++) {
                JsonNode result = results.path(i).path("result");
                if (result.hasNonNull("errors")
                        || result.path("status").asText().equals("FAILED")) {
                    failures.add(failure(items.get(i), result));
                }
            }
            return failures;
        });
    }

    void delete(String table, Stream<UUID> ids) {
        String doing = "write " + table;
        endpoint.deliver(
                doing,
                ids.map(id -> SearchClient.item(id.toString(), TextNode.valueOf(id.toString()))),
                MAX_OBJECTS,
                items -> {
                    // The minimal reply lists the objects that failed.
                    ObjectNode request = RestJson.object().put("output", "minimal");
                    ObjectNode where = request.putObject("match")
                            .put("class", classes.name(table))
                            .putObject("where");
                    where.put("operator", "ContainsAny").putArray("path").add("id");
                    ArrayNode values = where.putArray("valueTextArray");
                    items.forEach(item -> values.add(item.id()));
                    JsonNode results =
                            endpoint.ask(doing, batch("DELETE").json(request)).path("results");
                    if (results.path("successful").asInt()
                            == results.path("matches").asInt()) {
                        return List.of();
                    }
                    Map<String, JsonNode> failed = new HashMap<>();
                    results.path("objects")
                            .forEach(object -> failed.put(object.path("id").asText(), object));
                    return items.stream()
                            .filter(item -> failed.isEmpty() || failed.containsKey(item.id()))
                            .map(item -> failed.isEmpty()
                                    ? new SearchClient.Failure(item, true, "not deleted")
                                    : failure(item, requireNonNull(failed.get(item.id()))))
                            .toList();
                });
    }

    /** In the order of their ids. */
    JsonNode list(String table, @Nullable UUID after, int limit) {
        RestCall call = endpoint.call("GET", "/v1/objects")
                .query("class", classes.name(table))
                .query("limit", String.valueOf(limit))
                .query("include", "vector");
        return endpoint.ask("read " + table, after == null ? call : call.query("after", after.toString()))
                .path("objects");
    }

    List<OrderedIds.Stored> after(Table whole, @Nullable UUID after, int limit) {
        List<OrderedIds.Stored> page = new ArrayList<>();
        for (JsonNode object : list(whole.name(), after, limit)) {
            ObjectNode cells = RestJson.object();
            object.path("properties")
                    .properties()
                    .forEach(cell -> cells.set(WeaviateClasses.column(cell.getKey()), cell.getValue()));
            vectors(whole, object).properties().forEach(cell -> cells.set(cell.getKey(), cell.getValue()));
            page.add(new OrderedIds.Stored(
                    UUID.fromString(object.path("id").asText()),
                    DocumentValues.decode(whole.columns(), ExactNumbers.restore(cells))));
        }
        return page;
    }

    OrderedIds.Pages pages(Table whole) {
        return (from, limit) -> after(whole, preceding(from), limit);
    }

    /**
     * Some releases before 1.38.4 list an object from another node without its vectors. Written back so, it would lose
     * them for good, since its hash says that it needs no embedding.
     */
    private JsonNode vectors(Table whole, JsonNode listed) {
        boolean embedded = whole.columns().stream()
                .anyMatch(column -> column.role() == ColumnRole.EMBEDDING_HASH
                        && listed.path("properties").hasNonNull(column.name()));
        if (!listed.path("vectors").isEmpty() || !embedded) {
            return listed.path("vectors");
        }
        RestCall call = endpoint.call(
                "GET",
                "/v1/objects/%s/%s",
                classes.name(whole.name()),
                listed.path("id").asText());
        RestReply reply = endpoint.send(call.query("include", "vector"));
        return (reply.status() == 404 ? listed : endpoint.json("read " + whole.name(), reply)).path("vectors");
    }

    private static @Nullable UUID preceding(UUID id) {
        long upper = id.getMostSignificantBits();
        long lower = id.getLeastSignificantBits();
        return upper == 0 && lower == 0 ? null : new UUID(lower == 0 ? upper - 1 : upper, lower - 1);
    }

    private SearchClient.Item object(Table whole, OrderedIds.Stored stored) {
        ObjectNode cells = DocumentValues.encode(whole, stored.row(), "T00:00:00Z");
        ObjectNode object = RestJson.object()
                .put("class", classes.name(whole.name()))
                .put("id", stored.id().toString());
        ObjectNode vectors = DocumentValues.takeVectors(whole, cells);
        if (!vectors.isEmpty()) {
            object.set("vectors", vectors);
        }
        ObjectNode properties = object.putObject("properties");
        ExactNumbers.keep(cells)
                .properties()
                .forEach(cell -> properties.set(WeaviateClasses.property(cell.getKey()), cell.getValue()));
        return SearchClient.item(stored.id().toString(), object);
    }

    private static SearchClient.Failure failure(SearchClient.Item item, JsonNode result) {
        String reason = result.at("/errors/error/0/message").asText();
        return new SearchClient.Failure(
                item,
                !reason.startsWith("invalid ") && TRANSIENT.matcher(reason).find(),
                reason);
    }

    private RestCall batch(String method) {
        return endpoint.call(method, "/v1/batch/objects").query("consistency_level", "ALL");
    }
}
