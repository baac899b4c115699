package io.spsync.app.mcp;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * One tool of the server.
 *
 * @param arguments the record that a call's arguments are read into
 * @param call gives what is sent as JSON, or throws a {@code SyncException}
 */
record AgentTool<A extends Record>(
        String name,
        String description,
        Map<String, Parameter> parameters,
        List<String> required,
        Class<A> arguments,
        Function<A, Record> call) {
    /** The JSON Schema of one argument. */
    sealed interface Parameter {}

    record Text(
            String type,
            String description,
            @JsonProperty("minLength") int least,
            @JsonProperty("maxLength") int most) implements Parameter {}

    record Count(
            String type,
            int minimum,
            int maximum,
            @JsonProperty("default") int usual) implements Parameter {}

    static Parameter text(String description, int maxLength) {
        return new Text("string", description, 1, maxLength);
    }

    static Parameter count(int usual, int most) {
        return new Count("integer", 1, most, usual);
    }
}
