package io.spsync.databricks;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.spsync.core.Timekeeper;
import io.spsync.core.destination.Column;
import io.spsync.http.RestCall;
import io.spsync.testkit.warehouse.Grid;
import io.spsync.testkit.warehouse.WarehouseClient;
import io.spsync.testkit.warehouse.WarehouseFixture;
import io.spsync.warehouse.Statement;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;

/** A fresh schema: the fake's or, given a connection with a catalog in SPSYNC_TEST_DATABRICKS, one in that catalog. */
final class TestDatabricks implements WarehouseClient {
    private final DatabricksAddress address;
    private final Workspace workspace;
    private final Statements statements;
    private final Optional<FakeDatabricks> fake;

    private TestDatabricks(Map<String, String> options, Timekeeper pace, Optional<FakeDatabricks> fake) {
        this.address = DatabricksAddress.of(WarehouseFixture.settings(options, false, pace));
        this.workspace = new Workspace(address, pace);
        this.statements = new Statements(workspace, address.warehouse(), pace);
        this.fake = fake;
    }

    static WarehouseFixture fresh() {
        String connection = System.getenv("SPSYNC_TEST_DATABRICKS");
        if (connection == null) {
            return on(new FakeDatabricks(new StandInEngine()));
        }
        String schema = "spsync_test_" + UUID.randomUUID().toString().substring(0, 8);
        return fixture(Map.of("connection", connection, "dataset_name", schema), Timekeeper.SYSTEM, Optional.empty());
    }

    /** Closing the fixture closes the fake. */
    static WarehouseFixture on(FakeDatabricks fake) {
        return fixture(fake.options("token:" + FakeDatabricks.TOKEN), WarehouseFixture.NO_WAITS, Optional.of(fake));
    }

    private static WarehouseFixture fixture(
            Map<String, String> options, Timekeeper pace, Optional<FakeDatabricks> fake) {
        return new WarehouseFixture(new DatabricksFactory(), options, pace, new TestDatabricks(options, pace, fake));
    }

    @Override
    public String table(String name) {
        return schema() + ".`" + name + "`";
    }

    @Override
    public Set<String> tables() {
        RestCall list = RestCall.of("GET", "/api/2.1/unity-catalog/tables")
                .query("catalog_name", address.catalog())
                .query("schema_name", address.schema());
        return workspace.find(list).stream()
                .flatMap(page -> page.path("tables").valueStream())
                .filter(table -> !table.path("table_type").asText().equals("VIEW"))
                .map(table -> table.path("name").asText())
                .collect(Collectors.toSet());
    }

    @Override
    public Grid sql(String statement) {
        Statements.Result result = statements.query(Statement.of(statement));
        assertThat(result.cut()).isFalse();
        return new Grid(
                result.columns()
                        .valueStream()
                        .map(column -> Column.nullable(
                                column.path("name").asText(),
                                Grid.typeOf(column.path("type_name").asText())))
                        .toList(),
                result.rows().stream()
                        .map(row -> row.valueStream().map(JsonNode::textValue).toList())
                        .toList());
    }

    @Override
    public void createDatasetIfMissing() {
        sql("CREATE SCHEMA IF NOT EXISTS " + schema());
    }

    @Override
    public void allowDroppingColumns(String table) {
        sql("ALTER TABLE " + table(table) + " SET TBLPROPERTIES ('delta.columnMapping.mode' = 'name')");
    }

    @Override
    public void close() {
        try (workspace) {
            fake.ifPresentOrElse(FakeDatabricks::close, () -> sql("DROP SCHEMA IF EXISTS " + schema() + " CASCADE"));
        }
    }

    private String schema() {
        return "`" + address.catalog() + "`.`" + address.schema() + "`";
    }
}
