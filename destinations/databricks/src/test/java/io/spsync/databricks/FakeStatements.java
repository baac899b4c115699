package io.spsync.databricks;

import static io.spsync.testkit.http.Strict.only;
import static io.spsync.testkit.http.Strict.text;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.spsync.core.destination.DataType;
import io.spsync.testkit.http.ReceivedRequest;
import io.spsync.testkit.http.Strict;
import io.spsync.testkit.warehouse.Grid;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The Statement Execution API. Every other statement is still pending when its request returns; a failure is a 200. */
final class FakeStatements {
    static final String WAREHOUSE = "1a2b3c4d5e6f7a8b";

    private static final int CHUNK_ROWS = 7000;
    private static final Pattern VIEW =
            Pattern.compile("(?:CREATE|ALTER|DROP) VIEW (?:IF EXISTS )?\\S+`([^`]+)`(?: AS (.*))?");

    private record Outcome(String error, Grid result, boolean truncated) {}

    final List<String> run = new CopyOnWriteArrayList<>();
    /** The next statements fail with these messages, having done nothing. */
    final Queue<String> errors = new ConcurrentLinkedQueue<>();

    final Map<String, String> views = new HashMap<>();
    volatile boolean stuck;
    volatile long resultBytes = 25 << 20;

    private final SqlEngine engine;
    private final UnaryOperator<String> localPaths;
    private final List<Outcome> outcomes = new ArrayList<>();

    FakeStatements(SqlEngine engine, UnaryOperator<String> localPaths) {
        this.engine = engine;
        this.localPaths = localPaths;
    }

    ObjectNode execute(ReceivedRequest asked) {
        JsonNode request = Strict.body(
                asked,
                "warehouse_id",
                "statement",
                "parameters",
                "wait_timeout",
                "on_wait_timeout",
                "disposition",
                "format",
                "byte_limit");
        assertThat(text(request, "warehouse_id")).isEqualTo(WAREHOUSE);
        assertThat(text(request, "wait_timeout")).matches("(0|[5-9]|[1-4][0-9]|50)s");
        assertThat(text(request, "disposition") + " " + text(request, "format")).isEqualTo("INLINE JSON_ARRAY");
        String sql = text(request, "statement");
        Map<String, String> parameters = new HashMap<>();
        for (JsonNode parameter : request.path("parameters")) {
            assertThat(sql).contains(":" + text(only(parameter, "name", "value", "type"), "name"));
            parameters.put(text(parameter, "name"), text(parameter, "value"));
        }
        run.add(sql);
        outcomes.add(outcome(
                sql,
                parameters,
                Math.min(resultBytes, request.path("byte_limit").asLong())));
        int id = outcomes.size() - 1;
        return id % 2 == 0 ? inState(id, "PENDING") : get(id);
    }

    ObjectNode get(int id) {
        Outcome outcome = outcomes.get(id);
        if (stuck) {
            return inState(id, "RUNNING");
        }
        if (outcome.error() != null) {
            ObjectNode failed = inState(id, "FAILED");
            failed.withObject("/status/error").put("error_code", "BAD_REQUEST").put("message", outcome.error());
            return failed;
        }
        ObjectNode reply = inState(id, "SUCCEEDED");
        ArrayNode columns = reply.putObject("manifest")
                .put("truncated", outcome.truncated())
                .put("total_row_count", outcome.result().rows().size())
                .putObject("schema")
                .putArray("columns");
        outcome.result()
                .columns()
                .forEach(column -> columns.addObject()
                        .put("name", column.name())
                        .put(
                                "type_name",
                                column.type() == DataType.TEXT
                                        ? "STRING"
                                        : column.type().name()));
        return reply.set("result", chunk(id, 0));
    }

    ObjectNode chunk(int id, int index) {
        List<List<String>> rows = outcomes.get(id).result().rows();
        int end = Math.min((index + 1) * CHUNK_ROWS, rows.size());
        ObjectNode chunk = Strict.object();
        for (List<String> row : rows.subList(index * CHUNK_ROWS, end)) {
            ArrayNode cells = chunk.withArrayProperty("data_array").addArray();
            row.forEach(cells::add);
        }
        return end < rows.size() ? chunk.put("next_chunk_index", index + 1) : chunk;
    }

    private Outcome outcome(String sql, Map<String, String> parameters, long byteLimit) {
        if (!errors.isEmpty()) {
            return new Outcome(errors.remove(), Grid.NONE, false);
        }
        try {
            Grid whole = engine.run(localPaths.apply(sql), parameters);
            Matcher view = VIEW.matcher(sql);
            if (view.matches()) {
                assertThat(sql.startsWith("CREATE")).isNotEqualTo(views.containsKey(view.group(1)));
                views.compute(view.group(1), (name, old) -> view.group(2));
            }
            AtomicLong room = new AtomicLong(byteLimit);
            int count = (int) whole.rows().stream()
                    .takeWhile(row -> room.addAndGet(-row.toString().length()) >= 0)
                    .count();
            // The API does not say which rows a cut result keeps.
            List<List<String>> fitting = whole.rows()
                    .subList(whole.rows().size() - count, whole.rows().size());
            return new Outcome(
                    null,
                    new Grid(whole.columns(), fitting),
                    fitting.size() < whole.rows().size());
        } catch (SqlEngine.Failure failure) {
            return new Outcome(failure.getMessage(), Grid.NONE, false);
        }
    }

    private static ObjectNode inState(int id, String state) {
        ObjectNode reply = Strict.object().put("statement_id", String.valueOf(id));
        reply.putObject("status").put("state", state);
        return reply;
    }
}
