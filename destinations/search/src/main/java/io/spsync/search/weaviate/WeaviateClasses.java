package io.spsync.search.weaviate;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.spsync.core.destination.Column;
import io.spsync.core.destination.DataType;
import io.spsync.core.destination.StateRecord;
import io.spsync.core.destination.Table;
import io.spsync.http.RestCall;
import io.spsync.http.RestJson;
import io.spsync.http.RestReply;
import io.spsync.search.documents.ExactNumbers;
import io.spsync.search.documents.IndexCatalog;
import io.spsync.search.documents.IndexShape;
import io.spsync.search.documents.SearchClient;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Weaviate's classes, which its clients call collections. A property's note is its description. */
public record WeaviateClasses(SearchClient endpoint) implements IndexCatalog {
    /** The first release that adds a vector to a class. */
    private static final int MINOR_VERSION = 31;

    /** Names that Weaviate keeps for itself. A column's name never ends in the underscore that escapes them. */
    private static final Pattern RESERVED = Pattern.compile("id|.*(_temp|_searchable|_rangeable|__meta_count)");
    /** Weaviate does not say how long a vector is, which matters here only to the size of a page. */
    private static final int USUAL_DIMENSIONS = 1536;

    public static String type(DataType type) {
        return switch (type) {
            case SHORT_TEXT, TEXT -> "text";
            case INTEGER -> "int";
            case FLOAT, DECIMAL -> "number";
            case BOOLEAN -> "boolean";
            case DATE, TIMESTAMP -> "date";
            case GUID -> "uuid";
        };
    }

    public static String property(String column) {
        return RESERVED.matcher(column).matches() ? column + "_" : column;
    }

    static String column(String property) {
        String stem = property.endsWith("_") ? property.substring(0, property.length() - 1) : property;
        return RESERVED.matcher(stem).matches() ? stem : property;
    }

    String name(String table) {
        return className(endpoint.index(table));
    }

    public static String className(String index) {
        return index.substring(0, 1).toUpperCase(Locale.ROOT) + index.substring(1);
    }

    @Override
    public void checkService() {
        endpoint.requireVersion(
                endpoint.ask("tell its version", endpoint.call("GET", "/v1/meta"))
                        .path("version")
                        .asText(),
                MINOR_VERSION);
    }

    @Override
    public Optional<IndexShape> shape(String table) {
        RestReply reply = endpoint.send(call("GET", table, ""));
        if (reply.status() == 404) {
            return Optional.empty();
        }
        JsonNode stored = endpoint.json("describe " + table, reply);
        Map<String, String> notes = new TreeMap<>();
        stored.path("properties")
                .forEach(property -> notes.put(
                        column(property.path("name").asText()),
                        property.path("description").asText()));
        return Optional.of(IndexShape.of(
                table,
                notes,
                stored.path("vectorConfig").properties().stream()
                        .map(Map.Entry::getKey)
                        .sorted()
                        .map(vector -> Column.vector(vector, USUAL_DIMENSIONS))
                        .toList()));
    }

    @Override
    public void create(Table table) {
        ObjectNode created = RestJson.object().put("class", name(table.name()));
        // Without it, no query could ask for the items that are not deleted.
        created.putObject("invertedIndexConfig").put("indexNullState", true);
        ArrayNode properties = created.putArray("properties");
        for (IndexShape.Field field : IndexShape.fields(table)) {
            if (field.isVector()) {
                addVector(created, field);
            } else {
                properties.add(definition(table.name(), field));
            }
        }
        ObjectNode exact = properties
                .addObject()
                .put("name", ExactNumbers.FIELD)
                .put("indexFilterable", false)
                .put("indexSearchable", false);
        exact.putArray("dataType").add("text");
        if (!created.has("vectorConfig")) {
            // Else the server's default vectorizer would send the text to its provider.
            created.put("vectorizer", "none");
        }
        define("create " + table.name(), endpoint.call("POST", "/v1/schema"), created);
    }

    @Override
    public void add(String table, List<IndexShape.Field> fields) {
        String doing = "add fields to " + table;
        for (IndexShape.Field field : fields) {
            if (!field.isVector()) {
                endpoint.ask(doing, call("POST", table, "/properties").json(definition(table, field)));
            } else if (endpoint.ask(doing, call("GET", table, "")) instanceof ObjectNode stored) {
                addVector(stored, field);
                define(doing, call("PUT", table, ""), stored);
            }
        }
    }

    @Override
    public void drop(String table) {
        if (shape(table).isPresent()) {
            endpoint.require("drop " + table, endpoint.send(call("DELETE", table, "")));
        }
    }

    /** Some hosted clusters allow no vector index but HFresh, and name it in their refusal. */
    private void define(String doing, RestCall call, ObjectNode definition) {
        RestReply reply = endpoint.send(call.json(definition));
        if (reply.status() == 422 && reply.text().contains("hfresh")) {
            for (JsonNode vector : definition.path("vectorConfig")) {
                if (vector instanceof ObjectNode named
                        && named.path("vectorIndexType").asText().equals("hnsw")) {
                    named.put("vectorIndexType", "hfresh");
                }
            }
            reply = endpoint.send(call.json(definition));
        }
        endpoint.json(doing, reply);
    }

    private static void addVector(ObjectNode definition, IndexShape.Field field) {
        ObjectNode vector = definition
                .withObjectProperty("vectorConfig")
                .putObject(field.column().name());
        vector.putObject("vectorizer").putObject("none");
        vector.put("vectorIndexType", "hnsw").putObject("vectorIndexConfig").put("distance", "cosine");
    }

    private static ObjectNode definition(String table, IndexShape.Field field) {
        Column column = field.column();
        String type = type(column.type());
        ObjectNode property =
                RestJson.object().put("name", property(column.name())).put("description", field.note());
        property.putArray("dataType").add(column.use() == Column.Use.STRINGS ? type + "[]" : type);
        if (type.equals("text")) {
            property.put("tokenization", field.isMatchedWhole() ? "field" : "word")
                    .put("indexFilterable", !field.isProse())
                    .put("indexSearchable", !field.isMatchedWhole() && !table.equals(StateRecord.TABLE));
        }
        return property;
    }

    private RestCall call(String method, String table, String rest) {
        return endpoint.call(method, "/v1/schema/%s" + rest, name(table));
    }
}
