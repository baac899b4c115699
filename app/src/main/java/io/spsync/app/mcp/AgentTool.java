package io.spsync.app.mcp;

import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * One tool of the server.
 *
 * @param parameters the JSON Schema of each argument
 * @param call gives what is sent as JSON, or throws a {@code SyncException}
 */
record AgentTool(
        String name,
        String description,
        Map<String, Map<String, Object>> parameters,
        List<String> required,
        Function<Map<String, Object>, Object> call) {
    static Map<String, Object> text(String description, int maxLength) {
        return Map.of("type", "string", "description", description, "minLength", 1, "maxLength", maxLength);
    }
}
