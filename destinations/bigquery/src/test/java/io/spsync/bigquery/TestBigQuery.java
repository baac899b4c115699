package io.spsync.bigquery;

import com.fasterxml.jackson.databind.JsonNode;
import io.spsync.core.Timekeeper;
import io.spsync.core.destination.Column;
import io.spsync.core.destination.DestinationSettings;
import io.spsync.http.RestCall;
import io.spsync.testkit.warehouse.Grid;
import io.spsync.testkit.warehouse.WarehouseClient;
import io.spsync.testkit.warehouse.WarehouseFixture;
import io.spsync.warehouse.Statement;
import io.spsync.warehouse.WarehouseFault;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;

/** A fresh dataset: the fake's or, given a connection in SPSYNC_TEST_BIGQUERY, one in that project. */
final class TestBigQuery implements WarehouseClient {
    private final BigQueryApi api;
    private final Jobs jobs;
    private final Optional<FakeBigQuery> fake;

    private TestBigQuery(Map<String, String> options, Timekeeper pace, Optional<FakeBigQuery> fake) {
        DestinationSettings settings = WarehouseFixture.settings(options, false, pace);
        this.api = new BigQueryApi(BigQueryAddress.of(settings), settings);
        this.jobs = new Jobs(api, pace);
        this.fake = fake;
    }

    static WarehouseFixture fresh() {
        String connection = System.getenv("SPSYNC_TEST_BIGQUERY");
        if (connection == null) {
            return on(new FakeBigQuery());
        }
        String dataset = "spsync_test_" + UUID.randomUUID().toString().substring(0, 8);
        return fixture(Map.of("connection", connection, "dataset_name", dataset), Timekeeper.SYSTEM, Optional.empty());
    }

    /** Closing the fixture closes the fake. */
    static WarehouseFixture on(FakeBigQuery fake) {
        return fixture(fake.options(), WarehouseFixture.NO_WAITS, Optional.of(fake));
    }

    private static WarehouseFixture fixture(Map<String, String> options, Timekeeper pace, Optional<FakeBigQuery> fake) {
        return new WarehouseFixture(new BigQueryFactory(), options, pace, new TestBigQuery(options, pace, fake));
    }

    @Override
    public String table(String name) {
        return "`" + api.address().project() + "`.`" + api.address().dataset() + "`.`" + name + "`";
    }

    @Override
    public Set<String> tables() {
        Set<String> names = new TreeSet<>();
        WarehouseFault.unless(
                () -> api.json(onDataset("GET", "/tables").query("maxResults", "1000"))
                        .path("tables")
                        .valueStream()
                        .filter(table -> table.path("type").asText().equals("TABLE"))
                        .forEach(table ->
                                names.add(table.at("/tableReference/tableId").asText())),
                WarehouseFault.Kind.NO_DATASET);
        return names;
    }

    @Override
    public Grid sql(String statement) {
        List<JsonNode> pages = new ArrayList<>();
        jobs.query(Statement.of(statement), pages::add);
        return new Grid(
                pages.get(0)
                        .at("/schema/fields")
                        .valueStream()
                        .map(field -> Column.nullable(
                                field.path("name").asText(),
                                Grid.typeOf(field.path("type").asText())))
                        .toList(),
                pages.stream()
                        .flatMap(page -> page.path("rows").valueStream())
                        .map(row -> row.path("f")
                                .valueStream()
                                .map(cell -> cell.path("v").textValue())
                                .toList())
                        .toList());
    }

    @Override
    public void createDatasetIfMissing() {
        new BigQueryTables(api, Timekeeper.SYSTEM).inDataset(() -> api.send(onDataset("GET", "")));
    }

    @Override
    public void close() {
        try (api) {
            WarehouseFault.unless(
                    () -> api.send(onDataset("DELETE", "").query("deleteContents", "true")),
                    WarehouseFault.Kind.NO_DATASET);
        } finally {
            fake.ifPresent(FakeBigQuery::close);
        }
    }

    private RestCall onDataset(String method, String rest) {
        return api.inProject(method, "/datasets/%s" + rest, api.address().dataset());
    }
}
