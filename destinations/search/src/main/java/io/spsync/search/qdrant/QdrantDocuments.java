package io.spsync.search.qdrant;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.spsync.core.destination.Row;
import io.spsync.core.destination.StateChange;
import io.spsync.core.destination.StateRecord;
import io.spsync.core.destination.Table;
import io.spsync.http.RestCall;
import io.spsync.http.RestJson;
import io.spsync.search.documents.DocumentValues;
import io.spsync.search.documents.Documents;
import io.spsync.search.documents.ExactNumbers;
import io.spsync.search.documents.OrderedIds;
import io.spsync.search.documents.SearchClient;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Qdrant: a row is a point, whose payload holds all but the vectors. */
public record QdrantDocuments(SearchClient endpoint, QdrantCollections collections) implements Documents {
    private static final int MAX_POINTS = 1000;
    /** A conditional write does not say whether it applied, so each leaves a mark to look for. */
    private static final String CHANGE_ID = "change_id";

    @Override
    public boolean isEmpty(String table) {
        return collections.firstPoint(table).isMissingNode();
    }

    @Override
    public void put(Table whole, List<Row> rows) {
        Map<String, ObjectNode> foreign = foreignFields(whole, rows);
        write(whole, "PUT", "/points", rows.stream().map(row -> {
            ObjectNode point = point(whole, row);
            String id = point.path("id").asText();
            Optional.ofNullable(foreign.get(id)).ifPresent(point.withObjectProperty("payload")::setAll);
            return SearchClient.item(id, point);
        }));
    }

    /** By point id, the stored fields that the table does not name. An upsert would remove them. */
    private Map<String, ObjectNode> foreignFields(Table whole, List<Row> rows) {
        Map<String, ObjectNode> foreign = new HashMap<>();
        List<String> named = whole.columnNames();
        for (int from = 0; from < rows.size(); from += MAX_POINTS) {
            ObjectNode request = RestJson.object().put("with_payload", true);
            ArrayNode ids = request.putArray("ids");
            rows.subList(from, Math.min(rows.size(), from + MAX_POINTS))
                    .forEach(row -> ids.add(id(row.prefix(whole.keySize()))));
            RestCall call = collections.call("POST", whole.name(), "/points").json(request);
            for (JsonNode point : endpoint.ask("read " + whole.name(), call).path("result")) {
                if (point.path("payload") instanceof ObjectNode payload) {
                    payload.remove(ExactNumbers.FIELD);
                    foreign.put(point.path("id").asText(), payload.remove(named));
                }
            }
        }
        return foreign;
    }

    @Override
    public void delete(Table whole, List<Row> keys) {
        write(
                whole,
                "POST",
                "/points/delete",
                keys.stream().map(QdrantDocuments::id).map(id -> SearchClient.item(id.asText(), id)));
    }

    @Override
    public List<Row> read(Table whole, List<Row> prefixes) {
        if (prefixes.get(0).size() < whole.keySize()) {
            return OrderedIds.read(whole, prefixes, pages(whole));
        }
        List<Row> rows = new ArrayList<>();
        int size = Documents.pageSize(whole);
        for (int from = 0; from < prefixes.size(); from += size) {
            get(whole, prefixes.subList(from, Math.min(prefixes.size(), from + size)))
                    .forEach(point -> rows.add(row(whole, point)));
        }
        return rows;
    }

    @Override
    public void scan(Table whole, Row prefix, Consumer<Row> visitor) {
        OrderedIds.scan(whole, prefix, pages(whole), visitor);
    }

    @Override
    public void scan(Table whole, Consumer<Row> visitor) {
        ObjectNode request = RestJson.object().put("limit", Documents.pageSize(whole));
        do {
            JsonNode page = fetch(whole, "/points/scroll", request);
            page.path("points").forEach(point -> visitor.accept(row(whole, point)));
            request.set("offset", page.get("next_page_offset"));
        } while (request.hasNonNull("offset"));
    }

    @Override
    public List<Row> state(String keyPrefix) {
        return OrderedIds.state(keyPrefix, pages(StateRecord.SHAPE));
    }

    @Override
    public boolean change(StateChange change) {
        Table state = StateRecord.SHAPE;
        Row key = Row.of(change.key());
        ObjectNode filter = RestJson.object();
        ArrayNode conditions = filter.putArray("must");
        conditions.addObject().put("key", "revision").putObject("match").put("value", change.expectedRevision());
        ObjectNode request = RestJson.object();
        String doing = "write " + state.name();
        if (change.value() == null) {
            if (revision(change.key()) != change.expectedRevision()) {
                return false;
            }
            conditions.addObject().putArray("has_id").add(id(key));
            request.set("filter", filter);
            collections.update(
                    doing,
                    collections.call("POST", state.name(), "/points/delete").json(request));
            return get(state, List.of(key)).isEmpty();
        }
        String mark = UUID.randomUUID().toString();
        ObjectNode point = point(state, Documents.changed(change));
        point.withObjectProperty("payload").put(CHANGE_ID, mark);
        request.putArray("points").add(point);
        if (change.expectedRevision() == StateChange.ABSENT) {
            request.put("update_mode", "insert_only");
        } else {
            request.put("update_mode", "update_only").set("update_filter", filter);
        }
        collections.update(
                doing, collections.call("PUT", state.name(), "/points").json(request));
        return get(state, List.of(key))
                .path(0)
                .path("payload")
                .path(CHANGE_ID)
                .asText()
                .equals(mark);
    }

    /** A request stands or falls as a whole. */
    private void write(Table whole, String method, String path, Stream<SearchClient.Item> points) {
        String doing = "write " + whole.name();
        endpoint.deliver(doing, points, MAX_POINTS, items -> {
            byte[] body = SearchClient.joined("{\"points\":[", items, ",", "]}");
            collections.update(
                    doing, collections.call(method, whole.name(), path).body("application/json", body));
            return List.of();
        });
    }

    private JsonNode get(Table whole, List<Row> keys) {
        ObjectNode request = RestJson.object();
        request.putArray("ids").addAll(keys.stream().map(QdrantDocuments::id).toList());
        return fetch(whole, "/points", request);
    }

    private OrderedIds.Pages pages(Table whole) {
        return (from, limit) -> {
            List<OrderedIds.Stored> page = new ArrayList<>();
            fetch(
                            whole,
                            "/points/scroll",
                            RestJson.object().put("offset", from.toString()).put("limit", limit))
                    .path("points")
                    .forEach(point -> page.add(new OrderedIds.Stored(
                            UUID.fromString(point.path("id").asText()), row(whole, point))));
            return page;
        };
    }

    private JsonNode fetch(Table whole, String path, ObjectNode request) {
        RestCall call = collections
                .call("POST", whole.name(), path)
                .json(request.put("with_payload", true).put("with_vector", true));
        return endpoint.ask("read " + whole.name(), call).path("result");
    }

    private static ObjectNode point(Table whole, Row row) {
        ObjectNode cells = DocumentValues.encode(whole, row, "T00:00:00Z");
        ObjectNode point = RestJson.object();
        point.set("id", id(row.prefix(whole.keySize())));
        point.set("vector", DocumentValues.takeVectors(whole, cells));
        point.set("payload", ExactNumbers.keep(cells));
        return point;
    }

    private static Row row(Table whole, JsonNode point) {
        ObjectNode cells = RestJson.object();
        for (String part : List.of("payload", "vector")) {
            point.path(part).properties().forEach(cell -> cells.set(cell.getKey(), cell.getValue()));
        }
        return DocumentValues.decode(whole.columns(), ExactNumbers.restore(cells));
    }

    private static JsonNode id(Row key) {
        return key.size() == 1 && key.get(0) instanceof Long number && number >= 0
                ? RestJson.MAPPER.getNodeFactory().numberNode(number.longValue())
                : TextNode.valueOf(OrderedIds.of(key).toString());
    }
}
