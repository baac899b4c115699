package io.spsync.bigquery;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.spsync.core.SyncException;
import io.spsync.core.destination.DestinationSettings;
import io.spsync.http.RestCall;
import io.spsync.http.RestClient;
import io.spsync.http.RestJson;
import io.spsync.http.RestReply;
import io.spsync.http.RestService;
import io.spsync.warehouse.WarehouseFault;
import java.time.Duration;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Calls about one dataset, and what their errors mean. */
final class BigQueryApi implements AutoCloseable {
    static final String NAME = "BigQuery";

    private static final Pattern NO_COLUMN =
            Pattern.compile("Unrecognized name|Name \\S+ not found inside|Column \\S+ is not present in table");

    private final BigQueryAddress address;
    private final RestClient rest;

    BigQueryApi(BigQueryAddress address, DestinationSettings settings) {
        this.address = address;
        this.rest = new RestClient(
                RestService.at(NAME, address.endpoint())
                        .with(RestService.Login.bearer(GoogleSignIn.of(address, settings)))
                        // One row may be 100 MB.
                        .withLimits(Duration.ofMinutes(10), 128L << 20)
                        .alsoThrottledBy(BigQueryApi::isWorthAnotherTry),
                settings.time());
    }

    BigQueryAddress address() {
        return address;
    }

    /** Every call here may be repeated: what it creates has a name of our choosing. */
    RestCall inProject(String method, String path, String... segments) {
        String[] all =
                Stream.concat(Stream.of(address.project()), Stream.of(segments)).toArray(String[]::new);
        return RestCall.of(method, "/bigquery/v2/projects/%s" + path, all).repeatable(true);
    }

    RestCall onTable(String method, String table) {
        return inProject(method, "/datasets/%s/tables/%s", address.dataset(), table);
    }

    ObjectNode datasetReference() {
        return RestJson.object().put("projectId", address.project()).put("datasetId", address.dataset());
    }

    ObjectNode tableReference(String table) {
        return datasetReference().put("tableId", table);
    }

    JsonNode json(RestCall call) {
        return rest.json(send(call));
    }

    RestReply send(RestCall call) {
        RestReply reply = rest.send(call);
        if (reply.ok()) {
            return reply;
        }
        JsonNode error = reply.json().path("error");
        String reason = switch (reply.status()) {
            case 401 -> "accessDenied";
            case 412 -> "conditionNotMet";
            default -> error.at("/errors/0/reason").asText();
        };
        throw failure(reason, error.path("message").asText("HTTP " + reply.status()));
    }

    /** A link's path and query. Google has several names for the service, and the token goes to the configured one. */
    String targetOf(String link) {
        return rest.targetOf(link.replaceFirst("^https?://[^/]+", ""));
    }

    SyncException failure(String reason, String message) {
        return WarehouseFault.failure(kindOf(reason, message), NAME, rest.quote(WarehouseFault.gist(message)));
    }

    @Override
    public void close() {
        rest.close();
    }

    /** A job that was just accepted, or refused as a duplicate, may not be found at first. */
    private static boolean isWorthAnotherTry(RestReply reply) {
        return switch (reply.status()) {
            case 403 -> reply.json().at("/error/errors/0/reason").asText().equals("rateLimitExceeded");
            case 404 -> reply.json().at("/error/message").asText().startsWith("Not found: Job");
            default -> false;
        };
    }

    /** By the message first, as a statement within a script fails with {@code invalidQuery} whatever its cause. */
    private static WarehouseFault.Kind kindOf(String reason, String message) {
        if (message.contains("Not found: Table")) {
            return WarehouseFault.Kind.NO_TABLE;
        }
        if (message.contains("Not found: Dataset")) {
            return WarehouseFault.Kind.NO_DATASET;
        }
        if (NO_COLUMN.matcher(message).find()) {
            return WarehouseFault.Kind.NO_COLUMN;
        }
        if (message.contains("concurrent update") || message.contains("Too many DML statements outstanding")) {
            return WarehouseFault.Kind.RERUN;
        }
        return switch (reason) {
            case "duplicate" -> WarehouseFault.Kind.ALREADY_THERE;
            case "rateLimitExceeded",
                    "jobRateLimitExceeded",
                    "jobBackendError",
                    "jobInternalError",
                    "conditionNotMet" -> WarehouseFault.Kind.RERUN;
            case "backendError", "internalError", "stopped", "timeout" -> WarehouseFault.Kind.UNAVAILABLE;
            case "accessDenied", "forbidden" -> WarehouseFault.Kind.DENIED;
            case "quotaExceeded" -> WarehouseFault.Kind.QUOTA;
            default -> WarehouseFault.Kind.OTHER;
        };
    }
}
