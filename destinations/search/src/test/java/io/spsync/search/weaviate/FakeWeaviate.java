package io.spsync.search.weaviate;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.spsync.http.RestJson;
import io.spsync.search.Refusal;
import io.spsync.testkit.http.Answer;
import io.spsync.testkit.http.ReceivedRequest;
import io.spsync.testkit.http.Strict;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Weaviate as its API description and its source have it. It answers a bad request as the service does, and objects to
 * a field or a call that it does not know, and to whatever auto-schema or a default vectorizer would have to guess.
 */
final class FakeWeaviate {
    static final String KEY = "weaviate-key";

    private static final int MAX_RESULTS = 10_000;
    private static final Pattern CLASS_PATH = Pattern.compile("/v1/schema/([^/]+)(.*)");
    private static final Pattern OBJECT_PATH = Pattern.compile("GET/v1/objects/([^/]+)/([^/]+)");
    private static final Pattern RFC_3339 =
            Pattern.compile("\\d{4}-\\d\\d-\\d\\dT\\d\\d:\\d\\d:\\d\\d(\\.\\d+)?(Z|[-+]\\d\\d:\\d\\d)");
    private static final Pattern RESERVED = Pattern.compile(
            "id|_id|_additional|.*(_temp|_searchable|_rangeable|__meta_count|_propertyLength|_nullState)");

    private record Stored(
            ObjectNode definition,
            Map<String, String> types,
            Map<String, Integer> dimensions,
            NavigableMap<String, JsonNode> objects) {}

    private final Map<String, Stored> classes = new TreeMap<>();
    private final boolean listsWithoutVectors;

    /** @param listsWithoutVectors as 1.38.3 does for the objects of another node */
    FakeWeaviate(boolean listsWithoutVectors) {
        this.listsWithoutVectors = listsWithoutVectors;
    }

    synchronized Answer answer(ReceivedRequest asked) {
        try {
            Refusal.unless(asked.header("Authorization").equals("Bearer " + KEY), 401, "unauthorized: invalid api key");
            return route(asked);
        } catch (Refusal refusal) {
            return Answer.of(refusal.status, refusal.status == 404 ? "" : error(refusal));
        }
    }

    private Answer route(ReceivedRequest asked) {
        Matcher path = CLASS_PATH.matcher(asked.path());
        if (path.matches()) {
            return Answer.of(200, onClass(asked, path.group(1), asked.method() + path.group(2)));
        }
        Matcher object = OBJECT_PATH.matcher(asked.method() + asked.path());
        if (object.matches()) {
            assertThat(asked.query()).isEqualTo(Map.of("include", "vector"));
            return Answer.of(
                    200,
                    Optional.ofNullable(find(object.group(1), 404).objects().get(object.group(2)))
                            .orElseThrow(() -> new Refusal(404, "no such object")));
        }
        return Answer.of(
                200,
                switch (asked.method() + asked.path()) {
                    case "GET/v1/meta" -> Strict.object().put("version", "1.34.0");
                    case "GET/v1/schema" ->
                        Strict.object()
                                .set(
                                        "classes",
                                        Strict.object()
                                                .arrayNode()
                                                .addAll(classes.values().stream()
                                                        .map(Stored::definition)
                                                        .toList()));
                    case "POST/v1/schema" ->
                        create((ObjectNode) Strict.body(
                                asked, "class", "vectorizer", "vectorConfig", "invertedIndexConfig", "properties"));
                    case "GET/v1/objects" -> list(asked.query());
                    case "POST/v1/batch/objects" ->
                        put(Strict.body(asked, "objects").path("objects"));
                    case "DELETE/v1/batch/objects" ->
                        delete(Strict.body(asked, "match", "output").path("match"));
                    default -> throw new AssertionError("Unknown call " + asked.method() + " " + asked.path());
                });
    }

    private String onClass(ReceivedRequest asked, String name, String call) {
        if (call.equals("DELETE")) {
            classes.remove(name);
            return "";
        }
        Stored stored = find(name, call.startsWith("POST") ? 422 : 404);
        switch (call) {
            case "GET" -> {}
            case "POST/properties" -> addProperty(stored, Strict.parse(asked.text()));
            case "PUT" -> update(stored, (ObjectNode) Strict.parse(asked.text()));
            default -> throw new AssertionError("Unknown call " + call);
        }
        return stored.definition().toString();
    }

    private JsonNode create(ObjectNode definition) {
        String name = Strict.text(definition, "class");
        Refusal.unless(name.matches("[A-Z][_0-9A-Za-z]{0,254}"), 422, "'" + name + "' is not a valid class name");
        Refusal.unless(
                classes.keySet().stream().noneMatch(name::equalsIgnoreCase),
                422,
                "class name " + name + " already exists");
        Refusal.unless(
                !definition.has("vectorizer") || !definition.has("vectorConfig"),
                422,
                "creating a class with both a class level vector index and named vectors is forbidden");
        assertThat(definition.has("vectorConfig")
                        || Strict.text(definition, "vectorizer").equals("none"))
                .isTrue();
        checkVectors(definition);
        JsonNode properties = definition.path("properties");
        definition.putArray("properties");
        Stored stored =
                new Stored(definition, new TreeMap<>(String.CASE_INSENSITIVE_ORDER), new HashMap<>(), new TreeMap<>());
        properties.forEach(property -> addProperty(stored, property));
        classes.put(name, stored);
        return definition;
    }

    private static void checkVectors(JsonNode definition) {
        for (JsonNode vector : definition.path("vectorConfig")) {
            Strict.only(vector, "vectorizer", "vectorIndexType", "vectorIndexConfig");
            assertThat(vector.path("vectorizer").toString()).isEqualTo("{\"none\":{}}");
            assertThat(Strict.text(vector, "vectorIndexType")).isIn("hnsw", "flat", "dynamic", "hfresh");
        }
    }

    private static void update(Stored stored, ObjectNode update) {
        checkVectors(update);
        for (Map.Entry<String, JsonNode> vector :
                stored.definition().path("vectorConfig").properties()) {
            Refusal.unless(update.path("vectorConfig").has(vector.getKey()), 422, "missing config for vector");
        }
        ObjectNode next = stored.definition().deepCopy().set("vectorConfig", update.path("vectorConfig"));
        Refusal.unless(
                next.equals(update),
                422,
                "property fields other than description cannot be updated through updating the class");
        stored.definition().setAll(next);
    }

    private static void addProperty(Stored stored, JsonNode property) {
        Strict.only(property, "name", "description", "dataType", "tokenization", "indexFilterable", "indexSearchable");
        String name = Strict.text(property, "name");
        String type = property.at("/dataType/0").asText();
        Refusal.unless(
                name.matches("[_A-Za-z][_0-9A-Za-z]{0,230}"), 422, "'" + name + "' is not a valid property name");
        Refusal.unless(!RESERVED.matcher(name).matches(), 422, "'" + name + "' is a reserved property name");
        Refusal.unless(type.matches("(text|int|number|boolean|date|uuid)(\\[])?"), 422, "invalid dataType");
        Refusal.unless(
                type.startsWith("text")
                        || !(property.has("tokenization")
                                || property.path("indexSearchable").asBoolean()),
                422,
                "not allowed for this data type");
        Refusal.unless(
                stored.types().putIfAbsent(name, type) == null,
                422,
                "class \"" + name + "\": conflict for property: already in use");
        stored.definition().withArrayProperty("properties").add(property);
    }

    private JsonNode put(JsonNode objects) {
        Refusal.unless(!objects.isEmpty(), 422, "invalid param 'objects': cannot be empty");
        ArrayNode results = Strict.object().arrayNode();
        for (JsonNode object : objects) {
            ObjectNode result =
                    results.addObject().put("id", object.path("id").asText()).putObject("result");
            try {
                store((ObjectNode) object);
                result.put("status", "SUCCESS");
            } catch (Refusal refusal) {
                result.put("status", "FAILED").set("errors", error(refusal));
            }
        }
        return results;
    }

    private void store(ObjectNode object) {
        if (object.size() != (object.has("vectors") ? 4 : 3)) {
            Strict.only(object, "class", "id", "properties");
        }
        Stored stored = requireNonNull(classes.get(Strict.text(object, "class")), "auto-schema would make this class");
        Refusal.unless(Refusal.isUuid(Strict.text(object, "id")), 422, "invalid UUID");
        for (Map.Entry<String, JsonNode> cell : object.path("properties").properties()) {
            cell.setValue(held(
                    requireNonNull(stored.types().get(cell.getKey()), "auto-schema would make this property"),
                    cell.getValue()));
        }
        for (Map.Entry<String, JsonNode> vector : object.path("vectors").properties()) {
            Refusal.unless(
                    stored.definition().path("vectorConfig").has(vector.getKey()),
                    422,
                    "does not have named vector configured");
            int size = vector.getValue().size();
            Refusal.unless(
                    stored.dimensions().computeIfAbsent(vector.getKey(), first -> size) == size,
                    422,
                    "new node has a vector with another length");
        }
        stored.objects().put(Strict.text(object, "id"), object);
    }

    /** An integer passes through a 64-bit float. */
    private static JsonNode held(String type, JsonNode value) {
        boolean valid = switch (type) {
            case "text" -> value.isTextual() && value.asText().indexOf(0) < 0;
            case "text[]" -> value.isArray();
            case "int" -> value.isIntegralNumber() && value.canConvertToLong();
            case "number" -> value.isNumber();
            case "boolean" -> value.isBoolean();
            case "date" -> RFC_3339.matcher(value.asText()).matches();
            default -> Refusal.isUuid(value.asText());
        };
        if (!valid) {
            throw new Refusal(422, "invalid " + type + " property: the given value is '" + value + "'");
        }
        return type.equals("int")
                ? RestJson.MAPPER
                        .getNodeFactory()
                        .numberNode(BigDecimal.valueOf(value.asDouble()).toBigInteger())
                : value;
    }

    private JsonNode delete(JsonNode match) {
        Stored stored = find(Strict.text(Strict.only(match, "class", "where"), "class"), 422);
        JsonNode where = Strict.only(match.path("where"), "operator", "path", "valueTextArray");
        assertThat(Strict.text(where, "operator") + where.path("path")).isEqualTo("ContainsAny[\"id\"]");
        int removed = 0;
        for (JsonNode id : where.path("valueTextArray")) {
            if (removed < MAX_RESULTS && stored.objects().remove(id.asText()) != null) {
                removed++;
            }
        }
        return Strict.object()
                .set(
                        "results",
                        Strict.object()
                                .put("matches", removed)
                                .put("limit", MAX_RESULTS)
                                .put("successful", removed)
                                .put("failed", 0));
    }

    private JsonNode list(Map<String, String> query) {
        assertThat(query.keySet()).isSubsetOf("class", "limit", "after", "include");
        Stored stored = find(query.getOrDefault("class", ""), 404);
        int limit = Integer.parseInt(query.getOrDefault("limit", "25"));
        String after = query.getOrDefault("after", "");
        Refusal.unless(
                limit <= MAX_RESULTS && (after.isEmpty() || Refusal.isUuid(after)), 422, "invalid cursor parameters");
        ObjectNode page = Strict.object();
        ArrayNode objects = page.putArray("objects");
        for (JsonNode object : stored.objects().tailMap(after, false).values()) {
            if (objects.size() == limit) {
                break;
            }
            objects.add(
                    "vector".equals(query.get("include")) && !listsWithoutVectors
                            ? object
                            : object.<ObjectNode>deepCopy().without("vectors"));
        }
        return page;
    }

    private Stored find(String name, int status) {
        return Optional.ofNullable(classes.get(name))
                .orElseThrow(() -> new Refusal(status, "class " + name + " not found"));
    }

    private static ObjectNode error(Refusal refusal) {
        ObjectNode error = Strict.object();
        error.putArray("error").addObject().put("message", refusal.getMessage());
        return error;
    }
}
