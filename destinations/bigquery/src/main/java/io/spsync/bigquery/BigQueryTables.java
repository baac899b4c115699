package io.spsync.bigquery;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.spsync.core.Timekeeper;
import io.spsync.core.destination.Column;
import io.spsync.core.destination.ColumnRole;
import io.spsync.core.destination.DataType;
import io.spsync.core.destination.Table;
import io.spsync.http.RestCall;
import io.spsync.http.RestJson;
import io.spsync.warehouse.WarehouseFault;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** The dataset's catalog, through calls that run no job and cost nothing. */
record BigQueryTables(BigQueryApi api, Timekeeper time) {
    static Set<String> columnsOf(JsonNode table) {
        return table.at("/schema/fields")
                .valueStream()
                .map(field -> field.path("name").asText())
                .collect(Collectors.toSet());
    }

    Optional<JsonNode> get(String name) {
        List<JsonNode> found = new ArrayList<>();
        WarehouseFault.unless(
                () -> found.add(api.json(api.onTable("GET", name))),
                WarehouseFault.Kind.NO_TABLE,
                WarehouseFault.Kind.NO_DATASET);
        return found.stream().findAny();
    }

    /** Nothing promises that a table's {@code numRows} is current, and one wrongly taken for empty would miss changes. */
    boolean showsRows(String name) {
        JsonNode page = api.json(api.inProject(
                        "GET", "/datasets/%s/tables/%s/data", api.address().dataset(), name)
                .query("maxResults", "1"));
        return !page.path("rows").isEmpty()
                || !page.path("pageToken").asText("").isEmpty();
    }

    void create(Table table) {
        ObjectNode resource = RestJson.object();
        ArrayNode fields = resource.putObject("schema").putArray("fields");
        table.columns().forEach(column -> fields.add(field(column)));
        // Lets a MERGE skip, and so not bill, the blocks outside its range of ids.
        ArrayNode clustering = resource.putObject("clustering")
                .putArray("fields")
                .add(table.columns().get(0).name());
        if (table.keySize() > 1 && table.columns().get(1).role() == ColumnRole.ITEM_ID) {
            clustering.add(table.columns().get(1).name());
        }
        insert(table.name(), resource);
    }

    /** It removes itself, should the run die before it can. */
    void createStage(String name, List<String> columns) {
        ObjectNode resource = RestJson.object()
                .put(
                        "expirationTime",
                        String.valueOf(time.now().plus(Duration.ofHours(6)).toEpochMilli()));
        ArrayNode fields = resource.putObject("schema").putArray("fields");
        columns.forEach(column -> fields.add(field(Column.nullable(column, DataType.TEXT))));
        insert(name, resource);
    }

    /** The fields that are there go back as they came, with any descriptions and policy tags that a user gave them. */
    void addColumns(String name, List<Column> columns) {
        WarehouseFault.rerunning(time, () -> {
            JsonNode stored = api.json(api.onTable("GET", name));
            Set<String> present = columnsOf(stored);
            ObjectNode change = RestJson.object();
            ArrayNode fields = change.putObject("schema").putArray("fields");
            stored.at("/schema/fields").forEach(fields::add);
            columns.stream()
                    .filter(column -> !present.contains(column.name()))
                    .forEach(column -> fields.add(field(Column.nullable(column.name(), column.type()))));
            return api.send(api.onTable("PATCH", name)
                    .header("If-Match", stored.path("etag").asText())
                    .json(change));
        });
    }

    void putView(String name, String query, boolean exists) {
        ObjectNode resource = RestJson.object();
        resource.putObject("view").put("query", query).put("useLegacySql", false);
        if (exists) {
            api.send(api.onTable("PATCH", name).json(resource));
        } else {
            insert(name, resource);
        }
    }

    void delete(String name) {
        WarehouseFault.unless(
                () -> api.send(api.onTable("DELETE", name)),
                WarehouseFault.Kind.NO_TABLE,
                WarehouseFault.Kind.NO_DATASET);
    }

    /** The dataset is created only when it proves missing, since the right to create one is often withheld. */
    void inDataset(Runnable create) {
        if (!WarehouseFault.unless(create, WarehouseFault.Kind.NO_DATASET)) {
            ObjectNode dataset = RestJson.object();
            dataset.set("datasetReference", api.datasetReference());
            api.address().location().ifPresent(location -> dataset.put("location", location));
            WarehouseFault.unless(
                    () -> api.send(api.inProject("POST", "/datasets").json(dataset)),
                    WarehouseFault.Kind.ALREADY_THERE);
            create.run();
        }
    }

    private void insert(String name, ObjectNode resource) {
        resource.set("tableReference", api.tableReference(name));
        RestCall call = api.inProject(
                        "POST", "/datasets/%s/tables", api.address().dataset())
                .json(resource);
        inDataset(() -> WarehouseFault.unless(() -> api.send(call), WarehouseFault.Kind.ALREADY_THERE));
    }

    private static ObjectNode field(Column column) {
        return RestJson.object()
                .put("name", column.name())
                .put("type", BigQueryDialect.nameOf(column.type()))
                .put("mode", column.constraint() == Column.Constraint.NONE ? "NULLABLE" : "REQUIRED");
    }
}
