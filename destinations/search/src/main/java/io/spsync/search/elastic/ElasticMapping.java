package io.spsync.search.elastic;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.spsync.core.destination.Column;
import io.spsync.core.destination.DataType;
import io.spsync.core.destination.StateRecord;
import io.spsync.http.RestJson;
import io.spsync.search.documents.Documents;
import io.spsync.search.documents.IndexShape;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The mappings of Elasticsearch and OpenSearch, which part only over vectors. */
public enum ElasticMapping {
    ELASTICSEARCH("index.mapping.exclude_source_vectors", "dense_vector", "dims"),
    OPENSEARCH("index.knn.derived_source.enabled", "knn_vector", "dimension");

    /** A term may have 32,766 bytes, and a character four. A longer value is stored, but not matched whole. */
    private static final int MAX_KEYWORD = 8191;

    private static final String NOTE = "spsync";

    /** Newer releases keep vectors out of {@code _source} unless this is off, and a rewritten row would lose its own. */
    final String vectorsLeaveSource;

    private final String vectorType;
    private final String dimensions;

    ElasticMapping(String vectorsLeaveSource, String vectorType, String dimensions) {
        this.vectorsLeaveSource = vectorsLeaveSource;
        this.vectorType = vectorType;
        this.dimensions = dimensions;
    }

    public static String type(DataType type) {
        return switch (type) {
            case SHORT_TEXT, TEXT -> "text";
            case INTEGER -> "long";
            case FLOAT, DECIMAL -> "double";
            case BOOLEAN -> "boolean";
            case DATE, TIMESTAMP -> "date";
            case GUID -> "keyword";
        };
    }

    public String type(Column column) {
        IndexShape.Field field = new IndexShape.Field(column, 0, false);
        return (field.isVector() ? vector(column) : scalar("", field))
                .path("type")
                .asText();
    }

    ObjectNode settings() {
        // A sub-field counts as a field.
        ObjectNode settings = RestJson.object().put("index.mapping.total_fields.limit", 2 * Documents.MAX_COLUMNS);
        // This cannot be set later, when a list gains an embedding.
        return this == OPENSEARCH ? settings.put("index.knn", true) : settings;
    }

    ObjectNode mapping(String table, List<IndexShape.Field> fields) {
        ObjectNode mapping = RestJson.object().put("dynamic", "strict");
        ObjectNode properties = mapping.putObject("properties");
        fields.forEach(field -> properties.set(
                field.column().name(), field.isVector() ? vector(field.column()) : scalar(table, field)));
        return mapping;
    }

    IndexShape shape(String table, JsonNode mapping) {
        Map<String, String> notes = new LinkedHashMap<>();
        List<Column> vectors = new ArrayList<>();
        for (Map.Entry<String, JsonNode> field : mapping.path("properties").properties()) {
            if (field.getValue().path("type").asText().equals(vectorType)) {
                vectors.add(Column.vector(
                        field.getKey(), field.getValue().path(dimensions).asInt()));
            } else {
                notes.put(
                        field.getKey(), field.getValue().path("meta").path(NOTE).asText());
                addPaths(field.getKey(), field.getValue(), notes);
            }
        }
        return IndexShape.of(table, notes, vectors);
    }

    /** A document may spell a field of an object as one name with dots. */
    private static void addPaths(String path, JsonNode field, Map<String, String> notes) {
        for (Map.Entry<String, JsonNode> inner : field.path("properties").properties()) {
            notes.put(path + "." + inner.getKey(), "");
            addPaths(path + "." + inner.getKey(), inner.getValue(), notes);
        }
    }

    private ObjectNode vector(Column column) {
        ObjectNode vector = RestJson.object().put("type", vectorType).put(dimensions, column.dimensions());
        if (this == OPENSEARCH) {
            // The default engine needs native libraries, without which the first write ends the node.
            vector.putObject("method")
                    .put("name", "hnsw")
                    .put("engine", "lucene")
                    .put("space_type", "cosinesimil");
        } else {
            vector.put("index", true)
                    .put("similarity", "cosine")
                    .putObject("index_options")
                    .put("type", "hnsw");
        }
        return vector;
    }

    private static ObjectNode scalar(String table, IndexShape.Field field) {
        String type = type(field.column().type());
        ObjectNode scalar = RestJson.object().put("type", type);
        scalar.putObject("meta").put(NOTE, field.note());
        if (!type.equals("text")) {
            return scalar;
        }
        if (field.isMatchedWhole()) {
            scalar.put("type", "keyword").put("ignore_above", MAX_KEYWORD);
        } else if (table.equals(StateRecord.TABLE)) {
            scalar.put("index", false);
        } else if (!field.isProse()) {
            scalar.putObject("fields")
                    .putObject("keyword")
                    .put("type", "keyword")
                    .put("ignore_above", MAX_KEYWORD);
        }
        return scalar;
    }
}
