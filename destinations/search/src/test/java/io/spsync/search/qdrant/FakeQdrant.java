package io.spsync.search.qdrant;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.spsync.search.Refusal;
import io.spsync.testkit.http.Answer;
import io.spsync.testkit.http.ReceivedRequest;
import io.spsync.testkit.http.Strict;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.StreamSupport;

/**
 * Qdrant 1.18 as its API description has it, in the strict mode that its cloud uses. It answers a bad request as the
 * service does, and objects to a field or a call that it does not know.
 */
final class FakeQdrant {
    static final String KEY = "qdrant-key";

    private static final int MAX_BYTES = 32 << 20;
    private static final Pattern PATH = Pattern.compile("(?s)/collections/([^/]+)(.*)");

    private record Point(JsonNode id, ObjectNode payload, ObjectNode vector) {}

    private record Stored(
            ObjectNode vectors, ObjectNode metadata, ObjectNode indexes, NavigableMap<String, Point> points) {}

    private final Map<String, Stored> collections = new TreeMap<>();

    synchronized Answer answer(ReceivedRequest asked) {
        if (asked.path().equals("/")) {
            return Answer.of(200, "{\"title\":\"qdrant - vector search engine\",\"version\":\"1.18.0\"}");
        }
        try {
            Refusal.unless(asked.header("api-key").equals(KEY), 401, "Invalid API key or JWT");
            Refusal.unless(
                    asked.body().remaining() <= MAX_BYTES, 400, "Payload error: JSON payload is larger than allowed");
            return Answer.of(200, Strict.object().put("status", "ok").set("result", route(asked)));
        } catch (Refusal refusal) {
            return Answer.of(
                    refusal.status,
                    Strict.object().set("status", Strict.object().put("error", refusal.getMessage())));
        }
    }

    private JsonNode route(ReceivedRequest asked) {
        if (asked.path().equals("/collections")) {
            ObjectNode all = Strict.object();
            ArrayNode names = all.putArray("collections");
            collections.keySet().forEach(name -> names.addObject().put("name", name));
            return all;
        }
        Matcher path = PATH.matcher(asked.path());
        assertThat(path.matches()).as(asked.path()).isTrue();
        String name = path.group(1);
        String call = asked.method() + path.group(2);
        if (call.equals("PUT")) {
            return create(name, Strict.body(asked, "vectors", "metadata"));
        }
        if (call.equals("DELETE")) {
            return Strict.object().booleanNode(collections.remove(name) != null);
        }
        Stored stored = collections.get(name);
        if (stored == null) {
            throw new Refusal(404, "Not found: Collection `" + name + "` doesn't exist!");
        }
        return switch (call) {
            case "GET" -> describe(stored);
            case "PATCH" -> note(stored, Strict.body(asked, "metadata"));
            case "POST/points" -> retrieve(stored, Strict.body(asked, "ids", "with_payload", "with_vector"));
            case "POST/points/scroll" ->
                scroll(stored, Strict.body(asked, "offset", "limit", "filter", "with_payload", "with_vector"));
            default -> update(stored, call, asked);
        };
    }

    private JsonNode create(String name, JsonNode body) {
        Refusal.unless(name.matches("[^<>:\"/\\\\|?*\\x00\\x1f]{1,255}"), 422, "Validation error in path parameters");
        Refusal.unless(!collections.containsKey(name), 409, "Wrong input: Collection `" + name + "` already exists!");
        Stored stored = new Stored(Strict.object(), Strict.object(), Strict.object(), new TreeMap<>());
        body.path("vectors").properties().forEach(vector -> addVector(stored, vector.getKey(), vector.getValue()));
        collections.put(name, stored);
        return note(stored, body);
    }

    private static void addVector(Stored stored, String name, JsonNode vector) {
        int size = Strict.only(vector, "size", "distance").path("size").asInt();
        Refusal.unless(
                size >= 1 && size <= 65_536 && name.getBytes(UTF_8).length <= 200,
                422,
                "Validation error in JSON body");
        assertThat(Strict.text(vector, "distance")).isIn("Cosine", "Euclid", "Dot", "Manhattan");
        Refusal.unless(
                !stored.vectors().has(name) || stored.vectors().path(name).equals(vector),
                400,
                "Wrong input: vector exists");
        stored.vectors().set(name, vector);
    }

    private static JsonNode note(Stored stored, JsonNode body) {
        for (Map.Entry<String, JsonNode> note : body.path("metadata").properties()) {
            if (note.getValue().isNull()) {
                stored.metadata().remove(note.getKey());
            } else {
                stored.metadata().set(note.getKey(), note.getValue());
            }
        }
        return Strict.object().booleanNode(true);
    }

    private static JsonNode describe(Stored stored) {
        ObjectNode info = Strict.object().put("status", "green").set("payload_schema", stored.indexes());
        ObjectNode config = info.putObject("config").set("metadata", stored.metadata());
        config.putObject("params").set("vectors", stored.vectors());
        return info;
    }

    private static JsonNode update(Stored stored, String call, ReceivedRequest asked) {
        assertThat(asked.query().keySet()).isSubsetOf("wait", "ordering");
        if (!"true".equals(asked.query().get("wait"))) {
            return Strict.object().put("status", "acknowledged");
        }
        if (call.startsWith("PUT/vectors/")) {
            addVector(
                    stored,
                    call.substring("PUT/vectors/".length()),
                    Strict.body(asked, "dense").path("dense"));
        } else if (call.equals("PUT/index")) {
            JsonNode index = Strict.body(asked, "field_name", "field_schema");
            String type = Strict.text(index, "field_schema");
            assertThat(type).isIn("keyword", "integer", "float", "geo", "text", "bool", "datetime", "uuid");
            stored.indexes().putObject(Strict.text(index, "field_name")).put("data_type", type);
        } else if (call.equals("POST/points/payload")) {
            JsonNode change = Strict.body(asked, "payload", "points");
            change.path("points")
                    .forEach(id -> Optional.ofNullable(stored.points().get(order(id)))
                            .orElseThrow(() -> new Refusal(404, "Not found: No point with id " + id + " found"))
                            .payload()
                            .setAll((ObjectNode) change.path("payload")));
        } else if (call.equals("PUT/points")) {
            upsert(stored, Strict.body(asked, "points", "update_filter", "update_mode"));
        } else {
            assertThat(call).isEqualTo("POST/points/delete");
            JsonNode selector = Strict.body(asked, "points", "filter");
            assertThat(selector.size()).isOne();
            selector.path("points").forEach(id -> stored.points().remove(order(id)));
            if (selector.has("filter")) {
                stored.points().values().removeIf(filter(stored, selector.path("filter")));
            }
        }
        return Strict.object().put("status", "completed");
    }

    private static void upsert(Stored stored, JsonNode body) {
        String mode = body.path("update_mode").asText("upsert");
        assertThat(mode).isIn("upsert", "insert_only", "update_only");
        Predicate<Point> updatable = filter(stored, body.path("update_filter"));
        for (JsonNode sent : body.path("points")) {
            Refusal.unless(sent.path("vector").isObject(), 400, "Format error in JSON body: missing field `vector`");
            Refusal.unless(sent.size() == 3 && sent.path("payload").isObject(), 400, "Format error in JSON body");
            Point point =
                    new Point(sent.path("id"), (ObjectNode) sent.path("payload"), (ObjectNode) sent.path("vector"));
            for (Map.Entry<String, JsonNode> vector : point.vector().properties()) {
                Refusal.unless(
                        stored.vectors().has(vector.getKey()), 400, "Wrong input: Not existing vector name error");
                int size = stored.vectors().path(vector.getKey()).path("size").asInt();
                Refusal.unless(vector.getValue().size() == size, 400, "Wrong input: Vector dimension error");
                vector.setValue(normalized(vector.getValue()));
            }
            Point old = stored.points().get(order(point.id()));
            if (old == null ? !mode.equals("update_only") : !mode.equals("insert_only") && updatable.test(old)) {
                stored.points().put(order(point.id()), point);
            }
        }
    }

    /** As it stores a vector that is compared by cosine. */
    private static JsonNode normalized(JsonNode vector) {
        double squared = elements(vector).stream()
                .mapToDouble(number -> Math.pow(number.asDouble(), 2))
                .sum();
        if (squared < 1e-7 || Math.abs(squared - 1) <= 1e-6) {
            return vector;
        }
        ArrayNode scaled = Strict.object().arrayNode();
        vector.forEach(number -> scaled.add((float) (number.asDouble() / Math.sqrt(squared))));
        return scaled;
    }

    private static JsonNode retrieve(Stored stored, JsonNode body) {
        ArrayNode found = Strict.object().arrayNode();
        body.path("ids")
                .forEach(id -> Optional.ofNullable(stored.points().get(order(id)))
                        .ifPresent(point -> found.add(shown(point, body))));
        return found;
    }

    private static JsonNode scroll(Stored stored, JsonNode body) {
        int limit = body.path("limit").asInt(10);
        Refusal.unless(limit >= 1, 422, "Validation error in JSON body");
        Predicate<Point> wanted = filter(stored, body.path("filter"));
        ObjectNode page = Strict.object().putNull("next_page_offset");
        ArrayNode points = page.putArray("points");
        for (Point point : stored.points()
                .tailMap(body.hasNonNull("offset") ? order(body.path("offset")) : "", true)
                .values()) {
            if (wanted.test(point)) {
                if (points.size() == limit) {
                    return page.set("next_page_offset", point.id());
                }
                points.add(shown(point, body));
            }
        }
        return page;
    }

    private static JsonNode shown(Point point, JsonNode body) {
        ObjectNode shown = Strict.object().set("id", point.id());
        shown.set("payload", body.path("with_payload").asBoolean(true) ? point.payload() : null);
        return shown.set("vector", body.path("with_vector").asBoolean() ? point.vector() : null);
    }

    private static Predicate<Point> filter(Stored stored, JsonNode filter) {
        Predicate<Point> all = point -> true;
        for (JsonNode condition :
                filter.isMissingNode() ? filter : Strict.only(filter, "must").path("must")) {
            all = all.and(condition(stored, Strict.only(condition, "has_id", "is_empty", "key", "match")));
        }
        return all;
    }

    private static Predicate<Point> condition(Stored stored, JsonNode condition) {
        if (condition.has("has_id")) {
            return point -> elements(condition.path("has_id")).contains(point.id());
        }
        String key = Strict.text(condition.has("is_empty") ? condition.path("is_empty") : condition, "key");
        Refusal.unless(stored.indexes().has(key), 400, "Bad request: Index required but not found for \"" + key + "\"");
        if (condition.has("is_empty")) {
            return point -> !point.payload().hasNonNull(key);
        }
        JsonNode match = Strict.only(condition.path("match"), "value", "any");
        return point -> !Collections.disjoint(
                elements(point.payload().path(key)), elements(match.elements().next()));
    }

    private static List<JsonNode> elements(JsonNode value) {
        return value.isArray()
                ? StreamSupport.stream(value.spliterator(), false).toList()
                : List.of(value);
    }

    /** Numbers come before UUIDs. */
    private static String order(JsonNode id) {
        if (id.isIntegralNumber() && id.asLong() >= 0) {
            return "0" + HexFormat.of().toHexDigits(id.asLong());
        }
        Refusal.unless(Refusal.isUuid(id.asText()), 400, "Format error in JSON body: not a valid point ID");
        return "1" + id.asText();
    }
}
