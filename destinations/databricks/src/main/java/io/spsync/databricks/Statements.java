package io.spsync.databricks;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.spsync.core.SyncException;
import io.spsync.core.Timekeeper;
import io.spsync.core.Verbose;
import io.spsync.http.RestCall;
import io.spsync.http.RestJson;
import io.spsync.warehouse.Polling;
import io.spsync.warehouse.Statement;
import io.spsync.warehouse.WarehouseFault;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** The Statement Execution API. Results come inline, so that nothing but the workspace need be reachable. */
record Statements(Workspace workspace, String warehouse, Timekeeper time) {
    private static final String PATH = "/api/2.0/sql/statements";
    /** A result is cut here. At 25 MiB the statement would fail instead. */
    private static final int RESULT_BYTES = 16 << 20;

    /** @param cut whether rows are left out, as the result was too large */
    record Result(JsonNode columns, List<JsonNode> rows, boolean cut) {}

    void run(Statement statement) {
        execute(statement, false);
    }

    /** Every chunk is fetched at once, as a result does not keep. */
    Result query(Statement statement) {
        JsonNode finished;
        try {
            finished = execute(statement, true);
        } catch (SyncException failure) {
            // Sizes are the service's own estimates, so a result may pass our limit and reach its own.
            if (failure.problem().contains("Inline byte limit exceeded")) {
                return new Result(RestJson.MAPPER.missingNode(), List.of(), true);
            }
            throw failure;
        }
        List<JsonNode> rows = new ArrayList<>();
        JsonNode chunk = finished.path("result");
        chunk.path("data_array").forEach(rows::add);
        while (chunk.hasNonNull("next_chunk_index")) {
            chunk = workspace.json(RestCall.of(
                    "GET",
                    PATH + "/%s/result/chunks/%s",
                    finished.path("statement_id").asText(),
                    chunk.path("next_chunk_index").asText()));
            chunk.path("data_array").forEach(rows::add);
        }
        JsonNode manifest = finished.path("manifest");
        boolean cut = manifest.path("truncated").asBoolean();
        // Rows that went missing must not pass for rows that were deleted.
        if (!manifest.isObject()
                || (!cut && rows.size() < manifest.path("total_row_count").asLong())) {
            throw workspace.failure("IO_ERROR", "A query's result was not all there.");
        }
        return new Result(manifest.at("/schema/columns"), rows, cut);
    }

    private JsonNode execute(Statement statement, boolean onlyReads) {
        Verbose.statement(statement.sql());
        ObjectNode request = RestJson.object()
                .put("warehouse_id", warehouse)
                .put("statement", statement.sql())
                .put("wait_timeout", "10s")
                .put("on_wait_timeout", "CONTINUE")
                .put("disposition", "INLINE")
                .put("format", "JSON_ARRAY")
                .put("byte_limit", RESULT_BYTES);
        if (!statement.parameters().isEmpty()) {
            ArrayNode parameters = request.putArray("parameters");
            statement
                    .parameters()
                    .forEach((name, value) -> parameters
                            .addObject()
                            .put("name", name)
                            .put("value", value)
                            .put("type", "STRING"));
        }
        return WarehouseFault.rerunning(time, () -> {
            JsonNode first =
                    workspace.json(RestCall.of("POST", PATH).json(request).repeatable(onlyReads));
            String id = first.path("statement_id").asText();
            JsonNode last = Polling.until(
                    Workspace.NAME,
                    time,
                    first,
                    latest -> !Set.of("PENDING", "RUNNING").contains(stateOf(latest)),
                    () -> workspace.json(RestCall.of("GET", PATH + "/%s", id)),
                    () -> workspace.send(
                            RestCall.of("POST", PATH + "/%s/cancel", id).json(RestJson.object())));
            if (!Set.of("SUCCEEDED", "CLOSED").contains(stateOf(last))) {
                JsonNode error = last.at("/status/error");
                throw workspace.failure(
                        error.path("error_code").asText(stateOf(last)),
                        error.path("message").asText());
            }
            return last;
        });
    }

    private static String stateOf(JsonNode statement) {
        return statement.at("/status/state").asText();
    }
}
