package io.spsync.search.qdrant;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.spsync.core.SyncException;
import io.spsync.core.destination.Column;
import io.spsync.core.destination.ColumnRole;
import io.spsync.core.destination.DataType;
import io.spsync.core.destination.StateRecord;
import io.spsync.core.destination.Table;
import io.spsync.core.destination.TableRole;
import io.spsync.http.RestCall;
import io.spsync.http.RestJson;
import io.spsync.http.RestReply;
import io.spsync.search.documents.IndexCatalog;
import io.spsync.search.documents.IndexShape;
import io.spsync.search.documents.SearchClient;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Qdrant's collections. A payload has no schema, so the columns are noted in the collection's metadata. */
public record QdrantCollections(SearchClient endpoint) implements IndexCatalog {
    /** The first release that adds a vector to a collection. */
    private static final int MINOR_VERSION = 18;

    private static final String NOTE = "spsync:";
    private static final int PAYLOADS_PER_PAGE = 250;
    /** What the manual's queries and the state filter on. In strict mode, the default in the cloud, that needs an index. */
    private static final Set<ColumnRole> FILTERED = Set.of(ColumnRole.ITEM_ID, ColumnRole.DELETED_AT);

    public static String type(DataType type) {
        return switch (type) {
            case SHORT_TEXT, TEXT -> "keyword";
            case INTEGER -> "integer";
            case FLOAT, DECIMAL -> "float";
            case BOOLEAN -> "bool";
            case DATE, TIMESTAMP -> "datetime";
            case GUID -> "uuid";
        };
    }

    @Override
    public void checkService() {
        endpoint.requireVersion(
                endpoint.ask("tell its version", endpoint.call("GET", "/"))
                        .path("version")
                        .asText(),
                MINOR_VERSION);
        // The version is told to anyone, so only this tries the key.
        shape(StateRecord.TABLE);
    }

    @Override
    public Optional<IndexShape> shape(String table) {
        RestReply reply = endpoint.send(call("GET", table, ""));
        if (reply.status() == 404) {
            return Optional.empty();
        }
        JsonNode collection = endpoint.json("describe " + table, reply).path("result");
        JsonNode config = collection.path("config");
        Map<String, String> notes = new TreeMap<>();
        for (Map.Entry<String, JsonNode> note : config.path("metadata").properties()) {
            if (note.getKey().startsWith(NOTE)) {
                notes.put(
                        note.getKey().substring(NOTE.length()), note.getValue().asText());
            }
        }
        if (notes.isEmpty()) {
            firstPoint(table).path("payload").fieldNames().forEachRemaining(name -> notes.put(name, ""));
        }
        // Of the fields that someone else added, a collection names only those that have an index.
        collection
                .path("payload_schema")
                .fieldNames()
                .forEachRemaining(path -> notes.putIfAbsent(path.replaceFirst("[.\\[].*", ""), ""));
        return Optional.of(IndexShape.of(
                table,
                notes,
                Stream.of("/params/vectors", "/params/sparse_vectors")
                        .flatMap(kind -> config.at(kind).properties().stream())
                        .map(vector -> Column.vector(
                                vector.getKey(), vector.getValue().path("size").asInt()))
                        .sorted(Comparator.comparing(Column::name))
                        .toList()));
    }

    /** A missing node when there is none. */
    JsonNode firstPoint(String table) {
        RestCall scroll = call("POST", table, "/points/scroll")
                .json(RestJson.object().put("limit", 1).put("with_payload", true));
        return endpoint.ask("read " + table, scroll).at("/result/points/0");
    }

    @Override
    public void create(Table table) {
        List<IndexShape.Field> fields = IndexShape.fields(table);
        ObjectNode collection = notes(fields);
        ObjectNode vectors = collection.putObject("vectors");
        fields.stream()
                .filter(IndexShape.Field::isVector)
                .forEach(field -> vectors.set(field.column().name(), vector(field)));
        endpoint.ask("create " + table.name(), call("PUT", table.name(), "").json(collection));
    }

    @Override
    public void add(String table, List<IndexShape.Field> fields) {
        String doing = "add fields to " + table;
        requireUnused(
                table,
                fields.stream()
                        .filter(field -> !field.isVector())
                        .map(field -> field.column().name())
                        .toList());
        for (IndexShape.Field field : fields) {
            if (field.isVector()) {
                RestCall call = endpoint.call(
                        "PUT",
                        "/collections/%s/vectors/%s",
                        endpoint.index(table),
                        field.column().name());
                update(doing, call.json(RestJson.object().<ObjectNode>set("dense", vector(field))));
            }
        }
        if (!fields.stream().allMatch(IndexShape.Field::isVector)) {
            endpoint.ask(doing, call("PATCH", table, "").json(notes(fields)));
            // A cluster waits for all of its nodes when it makes a collection, but not when it changes or removes one.
            List<String> added =
                    fields.stream().map(field -> field.column().name()).toList();
            endpoint.await(
                    doing,
                    () -> shape(table)
                            .map(shape -> shape.table().columns().stream()
                                    .filter(column -> !IndexShape.isForeign(column))
                                    .map(Column::name)
                                    .toList()
                                    .containsAll(added))
                            .orElse(true));
        }
    }

    /** Only the points themselves tell whether someone else has given them a field of that name. */
    private void requireUnused(String table, List<String> names) {
        if (names.isEmpty()) {
            return;
        }
        ObjectNode request = RestJson.object().put("limit", PAYLOADS_PER_PAGE).put("with_payload", true);
        do {
            JsonNode page = endpoint.ask(
                            "read " + table,
                            call("POST", table, "/points/scroll").json(request))
                    .path("result");
            for (JsonNode point : page.path("points")) {
                for (String name : names) {
                    if (point.path("payload").hasNonNull(name)) {
                        throw SyncException.refused(
                                "The new column " + name
                                        + " would overwrite a field of that name that SPSync did not make, in the collection "
                                        + endpoint.index(table) + ".",
                                "Rename that field in every point, then run again.");
                    }
                }
            }
            request.set("offset", page.get("next_page_offset"));
        } while (request.hasNonNull("offset"));
    }

    @Override
    public void prepare(Table table) {
        List<Column> filtered = table.columns().stream()
                .filter(column -> FILTERED.contains(column.role())
                        || column.use() == Column.Use.STRINGS
                        || (table.role() == TableRole.STATE && column.type() == DataType.INTEGER))
                .toList();
        String doing = "index " + table.name();
        JsonNode indexed = endpoint.ask(doing, call("GET", table.name(), "")).at("/result/payload_schema");
        for (Column column : filtered) {
            if (!indexed.has(column.name())) {
                ObjectNode index =
                        RestJson.object().put("field_name", column.name()).put("field_schema", type(column.type()));
                update(doing, call("PUT", table.name(), "/index").json(index));
            }
        }
    }

    @Override
    public void drop(String table) {
        RestReply reply = endpoint.send(call("DELETE", table, ""));
        if (reply.status() != 404) {
            endpoint.require("drop " + table, reply);
            endpoint.await(
                    "drop " + table, () -> endpoint.send(call("GET", table, "")).status() == 404);
        }
    }

    /** Any other status than {@code completed} means that the change is only queued. */
    void update(String doing, RestCall call) {
        String status = endpoint.ask(doing, call.query("wait", "true").query("ordering", "strong"))
                .at("/result/status")
                .asText();
        if (!status.equals("completed")) {
            throw endpoint.unavailable(doing + " in time");
        }
    }

    RestCall call(String method, String table, String rest) {
        return endpoint.call(method, "/collections/%s" + rest, endpoint.index(table));
    }

    private static ObjectNode notes(List<IndexShape.Field> fields) {
        ObjectNode body = RestJson.object();
        ObjectNode metadata = body.putObject("metadata");
        fields.stream()
                .filter(field -> !field.isVector())
                .forEach(field -> metadata.put(NOTE + field.column().name(), field.note()));
        return body;
    }

    private static ObjectNode vector(IndexShape.Field field) {
        return RestJson.object().put("size", field.column().dimensions()).put("distance", "Cosine");
    }
}
