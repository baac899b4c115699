package io.spsync.testkit.http;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;

/** JSON for a fake that objects to whatever the API's description does not name. */
public final class Strict {
    private static final ObjectMapper MAPPER = new ObjectMapper();

    private Strict() {}

    public static ObjectNode object() {
        return MAPPER.createObjectNode();
    }

    public static JsonNode parse(String json) {
        try {
            return MAPPER.readTree(json);
        } catch (IOException notJson) {
            throw new AssertionError(notJson);
        }
    }

    public static JsonNode body(ReceivedRequest asked, String... fields) {
        assertThat(asked.header("Content-Type")).startsWith("application/json");
        return only(parse(asked.text()), fields);
    }

    public static JsonNode only(JsonNode object, String... fields) {
        assertThat(object.isObject()).as("%s is an object", object).isTrue();
        assertThat(object.fieldNames()).toIterable().isSubsetOf(fields);
        return object;
    }

    /** A field that must be there, as a string. */
    public static String text(JsonNode object, String field) {
        return requireNonNull(object.path(field).textValue(), field);
    }
}
