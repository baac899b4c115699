package io.spsync.databricks;

import com.fasterxml.jackson.databind.JsonNode;
import io.spsync.core.Timekeeper;
import io.spsync.http.RestCall;
import io.spsync.http.RestJson;
import io.spsync.warehouse.Polling;
import io.spsync.warehouse.StagedRows;
import io.spsync.warehouse.TextRows;
import io.spsync.warehouse.WarehouseFault;
import java.time.Duration;
import java.util.Map;
import java.util.UUID;
import java.util.regex.Pattern;

/** The schema's volume, where rows wait for their MERGE. */
final class Volume {
    static final String NAME = "sp_staging";

    private static final String FILES = "/api/2.0/fs/files/Volumes/%s/%s/" + NAME + "/%s";
    private static final Pattern OURS = Pattern.compile("spsync-[0-9a-f-]{36}\\.json");
    private static final Duration ABANDONED_AFTER = Duration.ofDays(1);

    private final Workspace workspace;
    private final DatabricksAddress address;
    private final Timekeeper time;
    private boolean ready;

    Volume(Workspace workspace, DatabricksAddress address, Timekeeper time) {
        this.workspace = workspace;
        this.address = address;
        this.time = time;
    }

    /**
     * The file goes when its statement has ended or been given up on. So a MERGE whose reply was lost, and which starts
     * only after a later one, finds nothing to write over the newer rows.
     */
    StagedRows upload(TextRows rows) {
        prepare();
        String file = "spsync-" + UUID.randomUUID() + ".json";
        workspace.send(onFile("PUT", file).query("overwrite", "true").body("application/octet-stream", rows.lines()));
        String path = String.join("/", "/Volumes", address.catalog(), address.schema(), NAME, file);
        return new StagedRows(
                "json.`" + path + "`", Map.of(), () -> Polling.tidy(() -> workspace.send(onFile("DELETE", file))));
    }

    private synchronized void prepare() {
        if (ready) {
            return;
        }
        String volumes = "/api/2.1/unity-catalog/volumes";
        String fullName = String.join(".", address.catalog(), address.schema(), NAME);
        if (workspace.find(RestCall.of("GET", volumes + "/%s", fullName)).isPresent()) {
            Polling.tidy(this::removeAbandoned);
        } else {
            RestCall create = RestCall.of("POST", volumes)
                    .json(RestJson.object()
                            .put("catalog_name", address.catalog())
                            .put("schema_name", address.schema())
                            .put("name", NAME)
                            .put("volume_type", "MANAGED"))
                    .repeatable(true);
            WarehouseFault.unless(() -> workspace.send(create), WarehouseFault.Kind.ALREADY_THERE);
        }
        ready = true;
    }

    /** Files of runs that died. One page of them a run is enough. */
    private void removeAbandoned() {
        long before = time.now().minus(ABANDONED_AFTER).toEpochMilli();
        RestCall list = RestCall.of(
                "GET", "/api/2.0/fs/directories/Volumes/%s/%s/" + NAME, address.catalog(), address.schema());
        for (JsonNode file : workspace.json(list).path("contents")) {
            String name = file.path("name").asText();
            if (OURS.matcher(name).matches() && file.path("last_modified").asLong(Long.MAX_VALUE) < before) {
                workspace.send(onFile("DELETE", name));
            }
        }
    }

    private RestCall onFile(String method, String file) {
        return RestCall.of(method, FILES, address.catalog(), address.schema(), file);
    }
}
