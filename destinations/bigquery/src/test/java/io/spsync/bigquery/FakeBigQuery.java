package io.spsync.bigquery;

import static io.spsync.testkit.http.Strict.body;
import static io.spsync.testkit.http.Strict.only;
import static io.spsync.testkit.http.Strict.text;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.spsync.testkit.http.Answer;
import io.spsync.testkit.http.InjectedFaults;
import io.spsync.testkit.http.LoopbackServer;
import io.spsync.testkit.http.ReceivedRequest;
import io.spsync.testkit.http.Strict;
import io.spsync.testkit.warehouse.Grid;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** BigQuery's v2 API, after its published description. A job is never done at once, and fails within a 200. */
final class FakeBigQuery implements AutoCloseable {
    static final String PROJECT = "acme-bi";
    static final String DATASET = "sharepoint";

    private static final int PAGE_ROWS = 7000;
    private static final String ROOT = "/bigquery/v2/projects/" + PROJECT;
    private static final Pattern ID = Pattern.compile("(/tables/|/jobs/|/queries/)([^/]+)");

    private record Job(ApiError error, Grid result) {}

    final InjectedFaults injectedFaults = new InjectedFaults();
    /** The SQL of each query job, and LOAD for each load job. */
    final List<String> jobsRun = new CopyOnWriteArrayList<>();
    /** The next jobs fail so, having done nothing. */
    final Queue<ApiError> jobErrors = new ConcurrentLinkedQueue<>();

    final List<String> cancelled = new CopyOnWriteArrayList<>();
    volatile boolean stuck;
    volatile boolean countsLag;

    private final FakeTables tables = new FakeTables();
    private final Map<String, Job> jobs = new HashMap<>();
    private final List<JsonNode> uploads = new ArrayList<>();
    private final LoopbackServer server = new LoopbackServer(injectedFaults.before(this::answer));

    Map<String, String> options() {
        return Map.of(
                "connection",
                "bigquery://" + PROJECT + "/" + DATASET + "?endpoint=" + server.url(),
                "credentials",
                FakeGoogleSignIn.key(server.url()),
                "location",
                "europe-west3");
    }

    @Override
    public void close() {
        try (tables) {
            server.close();
        }
    }

    private synchronized Answer answer(ReceivedRequest asked) {
        if (asked.path().equals("/token")) {
            return FakeGoogleSignIn.answer(asked);
        }
        assertThat(asked.header("Authorization")).isEqualTo("Bearer " + FakeGoogleSignIn.TOKEN);
        try {
            return route(asked);
        } catch (ApiError error) {
            return error.answer();
        }
    }

    private Answer route(ReceivedRequest asked) {
        Matcher named = ID.matcher(asked.path());
        String id = named.find() ? named.group(2) : "";
        String path = named.replaceFirst("$1*").replace(ROOT, "").replace("/datasets/" + DATASET, "/dataset");
        return switch (asked.method() + " " + path) {
            case "GET /dataset" -> ok(Strict.object().put("location", tables.location()));
            case "DELETE /dataset" -> Answer.of(204, "");
            case "POST /datasets" -> {
                tables.createDataset(body(asked, "datasetReference", "location"));
                yield ok(Strict.object());
            }
            case "GET /dataset/tables" -> ok(tables.list());
            case "POST /dataset/tables" ->
                ok(tables.insert(body(asked, "tableReference", "schema", "clustering", "expirationTime", "view")));
            case "GET /dataset/tables/*" -> ok(countsLag ? tables.get(id).put("numRows", "0") : tables.get(id));
            case "GET /dataset/tables/*/data" -> {
                assertThat(asked.query()).isEqualTo(Map.of("maxResults", "1"));
                yield ok(tables.firstRow(id));
            }
            case "PATCH /dataset/tables/*" ->
                ok(tables.patch(id, asked.header("If-Match"), body(asked, "schema", "view")));
            case "DELETE /dataset/tables/*" -> {
                tables.delete(id);
                yield Answer.of(204, "");
            }
            case "POST /jobs" -> query(body(asked, "jobReference", "configuration"), asked.bytes().length);
            case "POST /upload/jobs" -> beginUpload(asked);
            case "PUT /upload/jobs" -> load(asked);
            case "GET /jobs/*" -> status(job(id, asked));
            case "POST /jobs/*/cancel" -> {
                cancelled.add(id);
                yield status(job(id, asked));
            }
            case "GET /queries/*" -> results(job(id, asked).result(), asked.query());
            default -> throw new AssertionError(asked.method() + " " + asked.path());
        };
    }

    private Answer query(JsonNode job, int bytes) {
        assertThat(bytes).isLessThan(10_000_000);
        JsonNode query = only(
                only(job.path("configuration"), "query", "labels").path("query"),
                "query",
                "useLegacySql",
                "parameterMode",
                "queryParameters");
        assertThat(query.path("useLegacySql").asBoolean(true)).isFalse();
        Map<String, String> parameters = new HashMap<>();
        for (JsonNode parameter : query.path("queryParameters")) {
            assertThat(text(query, "parameterMode")).isEqualTo("NAMED");
            only(parameter, "name", "parameterType", "parameterValue");
            assertThat(text(parameter.path("parameterType"), "type")).isEqualTo("STRING");
            parameters.put(text(parameter, "name"), withPairsBroken(text(parameter.path("parameterValue"), "value")));
        }
        return start(job, text(query, "query"), () -> tables.query(text(query, "query"), parameters));
    }

    /** BigQuery decodes each escape in JSON alone, so either half of a surrogate pair becomes U+FFFD. DuckDB joins them. */
    private static String withPairsBroken(String json) {
        if (!json.contains("\\u")) {
            return json;
        }
        return json.replaceAll("(?<!\\\\)((?:\\\\\\\\)*+)\\\\u[dD][89a-fA-F]\\p{XDigit}{2}", "$1\uFFFD");
    }

    private Answer beginUpload(ReceivedRequest asked) {
        assertThat(asked.query()).isEqualTo(Map.of("uploadType", "resumable"));
        assertThat(asked.header("X-Upload-Content-Length")).matches("[1-9][0-9]*");
        uploads.add(body(asked, "jobReference", "configuration"));
        return Answer.of(200, "")
                .header(
                        "Location",
                        server.url() + asked.path() + "?uploadType=resumable&upload_id=" + (uploads.size() - 1));
    }

    private Answer load(ReceivedRequest asked) {
        JsonNode job = uploads.get(Integer.parseInt(asked.query().get("upload_id")));
        JsonNode load = only(
                only(job.path("configuration"), "load", "labels").path("load"),
                "destinationTable",
                "sourceFormat",
                "createDisposition",
                "writeDisposition");
        assertThat(text(load, "sourceFormat")).isEqualTo("NEWLINE_DELIMITED_JSON");
        return start(job, "LOAD", () -> {
            tables.load(
                    text(load.path("destinationTable"), "tableId"),
                    withPairsBroken(asked.text()).getBytes(StandardCharsets.UTF_8));
            return Grid.NONE;
        });
    }

    private Answer start(JsonNode job, String what, Supplier<Grid> work) {
        JsonNode reference = only(job.path("jobReference"), "projectId", "jobId", "location");
        String id = text(reference, "jobId");
        assertThat(id).matches("[\\w-]{1,1024}");
        assertThat(text(reference, "location")).isEqualTo(tables.location());
        if (jobs.containsKey(id)) {
            throw new ApiError(409, "duplicate", "Already Exists: Job " + id);
        }
        jobsRun.add(what);
        try {
            jobs.put(id, jobErrors.isEmpty() ? new Job(null, work.get()) : new Job(jobErrors.remove(), Grid.NONE));
        } catch (ApiError error) {
            jobs.put(id, new Job(error, Grid.NONE));
        }
        return ok(Strict.parse("{\"status\":{\"state\":\"RUNNING\"}}"));
    }

    private Job job(String id, ReceivedRequest asked) {
        assertThat(asked.query()).containsEntry("location", tables.location());
        return requireNonNull(jobs.get(id), id);
    }

    private Answer status(Job job) {
        ObjectNode reply = Strict.object();
        ObjectNode status = reply.putObject("status").put("state", stuck ? "PENDING" : "DONE");
        if (job.error() != null) {
            status.set("errorResult", job.error().detail());
        }
        return ok(reply);
    }

    private static Answer results(Grid result, Map<String, String> query) {
        int from = Integer.parseInt(query.getOrDefault("pageToken", "0"));
        int to = Math.min(from + PAGE_ROWS, result.rows().size());
        ObjectNode page = Strict.object()
                .put("jobComplete", true)
                .put("totalRows", String.valueOf(result.rows().size()));
        page.set("schema", FakeTables.schema(result.columns()));
        for (List<String> row : result.rows().subList(from, to)) {
            ArrayNode cells = page.withArrayProperty("rows").addObject().putArray("f");
            row.forEach(cell -> cells.addObject().put("v", cell));
        }
        return ok(to < result.rows().size() ? page.put("pageToken", String.valueOf(to)) : page);
    }

    private static Answer ok(JsonNode body) {
        return Answer.of(200, body);
    }
}
