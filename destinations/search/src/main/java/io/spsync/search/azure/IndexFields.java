package io.spsync.search.azure;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.spsync.core.destination.Column;
import io.spsync.core.destination.DataType;
import io.spsync.core.destination.Embedding;
import io.spsync.http.RestJson;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Columns as the fields of an index, and values as the JSON of a document. */
final class IndexFields {
    static final String KEY = "sp_key";
    static final String PROFILE = "sp-profile";

    private IndexFields() {}

    static String typeOf(DataType type) {
        return switch (type) {
            case SHORT_TEXT, TEXT, GUID -> "Edm.String";
            case INTEGER -> "Edm.Int64";
            case FLOAT, DECIMAL -> "Edm.Double";
            case BOOLEAN -> "Edm.Boolean";
            case DATE, TIMESTAMP -> "Edm.DateTimeOffset";
        };
    }

    static String typeOf(Column column) {
        return switch (column.use()) {
            case STRINGS -> "Collection(Edm.String)";
            case VECTOR -> "Collection(Edm.Single)";
            case VALUE, LABEL, ID, LOCAL_TIME -> typeOf(column.type());
        };
    }

    /** Sortable, since reads page by it. */
    static ObjectNode key() {
        return definition(Column.required(KEY, DataType.TEXT).as(Column.Use.ID))
                .put("key", true)
                .put("sortable", true);
    }

    /** Every attribute is spelt out: one that is left out is on, and a filterable string holds only 32,766 bytes. */
    static ObjectNode definition(Column column) {
        boolean value = column.use() == Column.Use.VALUE;
        boolean vector = column.use() == Column.Use.VECTOR;
        boolean prose = value && column.type() == DataType.TEXT;
        boolean label = column.use() == Column.Use.LABEL || (value && column.type() == DataType.SHORT_TEXT);
        ObjectNode field = RestJson.object()
                .put("name", column.name())
                .put("type", typeOf(column))
                .put("key", false)
                .put("retrievable", true)
                .put("searchable", label || prose || vector)
                .put("filterable", !prose && !vector)
                .put("sortable", label || (value && !prose && column.type() != DataType.BOOLEAN))
                .put("facetable", label);
        return vector ? field.put("dimensions", column.dimensions()).put("vectorSearchProfile", PROFILE) : field;
    }

    static void put(ObjectNode document, Column column, @Nullable Object value) {
        String name = column.name();
        if (column.use() == Column.Use.VECTOR || column.use() == Column.Use.STRINGS) {
            // A collection is never null.
            ArrayNode array = document.putArray(name);
            if (value instanceof Embedding embedding) {
                for (float number : embedding.toArray()) {
                    array.add(number);
                }
            } else if (value instanceof List<?> texts) {
                texts.forEach(text -> array.add(String.valueOf(text)));
            }
        } else if (value == null) {
            document.putNull(name);
        } else {
            switch (column.type()) {
                case SHORT_TEXT, TEXT, GUID, TIMESTAMP -> document.put(name, value.toString());
                case DATE -> document.put(name, value + "T00:00:00Z");
                case INTEGER -> document.put(name, (Long) value);
                case FLOAT, DECIMAL -> document.put(name, ((Number) value).doubleValue());
                case BOOLEAN -> document.put(name, (Boolean) value);
            }
        }
    }
}
