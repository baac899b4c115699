package io.spsync.bigquery;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.spsync.core.SyncException;
import io.spsync.core.destination.DestinationSettings;
import io.spsync.http.Call;
import io.spsync.http.Json;
import io.spsync.http.Reply;
import io.spsync.http.RestClient;
import io.spsync.http.Service;
import io.spsync.warehouse.Fault;
import java.time.Duration;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Calls about one dataset, and what their errors mean. */
final class Api implements AutoCloseable {
    static final String NAME = "BigQuery";

    private static final Pattern NO_COLUMN =
            Pattern.compile("Unrecognized name|Name \\S+ not found inside|Column \\S+ is not present in table");

    private final Address address;
    private final RestClient rest;

    Api(Address address, DestinationSettings settings) {
        this.address = address;
        this.rest = new RestClient(
                Service.at(NAME, address.endpoint())
                        .with(Service.Login.bearer(GoogleSignIn.of(address, settings)))
                        // One row may be 100 MB.
                        .withLimits(Duration.ofMinutes(10), 128L << 20)
                        .alsoThrottledBy(Api::isWorthAnotherTry),
                settings.time());
    }

    Address address() {
        return address;
    }

    /** Every call here may be repeated: what it creates has a name of our choosing. */
    Call inProject(String method, String path, String... segments) {
        String[] all =
                Stream.concat(Stream.of(address.project()), Stream.of(segments)).toArray(String[]::new);
        return Call.of(method, "/bigquery/v2/projects/%s" + path, all).repeatable(true);
    }

    Call onTable(String method, String table) {
        return inProject(method, "/datasets/%s/tables/%s", address.dataset(), table);
    }

    ObjectNode datasetReference() {
        return Json.object().put("projectId", address.project()).put("datasetId", address.dataset());
    }

    ObjectNode tableReference(String table) {
        return datasetReference().put("tableId", table);
    }

    JsonNode json(Call call) {
        return rest.json(send(call));
    }

    Reply send(Call call) {
        Reply reply = rest.send(call);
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
        return Fault.failure(kindOf(reason, message), NAME, rest.quote(Fault.gist(message)));
    }

    @Override
    public void close() {
        rest.close();
    }

    /** A job that was just accepted, or refused as a duplicate, may not be found at first. */
    private static boolean isWorthAnotherTry(Reply reply) {
        return switch (reply.status()) {
            case 403 -> reply.json().at("/error/errors/0/reason").asText().equals("rateLimitExceeded");
            case 404 -> reply.json().at("/error/message").asText().startsWith("Not found: Job");
            default -> false;
        };
    }

    /** By the message first, as a statement within a script fails with {@code invalidQuery} whatever its cause. */
    private static Fault.Kind kindOf(String reason, String message) {
        if (message.contains("Not found: Table")) {
            return Fault.Kind.NO_TABLE;
        }
        if (message.contains("Not found: Dataset")) {
            return Fault.Kind.NO_DATASET;
        }
        if (NO_COLUMN.matcher(message).find()) {
            return Fault.Kind.NO_COLUMN;
        }
        if (message.contains("concurrent update") || message.contains("Too many DML statements outstanding")) {
            return Fault.Kind.RERUN;
        }
        return switch (reason) {
            case "duplicate" -> Fault.Kind.ALREADY_THERE;
            case "rateLimitExceeded",
                    "jobRateLimitExceeded",
                    "jobBackendError",
                    "jobInternalError",
                    "conditionNotMet" -> Fault.Kind.RERUN;
            case "backendError", "internalError", "stopped", "timeout" -> Fault.Kind.UNAVAILABLE;
            case "accessDenied", "forbidden" -> Fault.Kind.DENIED;
            case "quotaExceeded" -> Fault.Kind.QUOTA;
            default -> Fault.Kind.OTHER;
        };
    }
}
