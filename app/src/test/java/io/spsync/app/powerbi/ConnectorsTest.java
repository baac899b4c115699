package io.spsync.app.powerbi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.spsync.core.destination.Destination;
import io.spsync.core.destination.DestinationFactory;
import io.spsync.core.destination.DestinationSettings;
import io.spsync.engine.CopyModel;
import io.spsync.engine.StoredCopy;
import io.spsync.sandbox.ColumnSpec;
import io.spsync.testkit.store.MemoryStore;
import io.spsync.testkit.sync.Config;
import io.spsync.testkit.sync.Rig;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each kind's query. The settings name every default, so nothing is connected to. */
class ConnectorsTest {
    /** A kind, its connection or its lake's location, the values of its parameters, and parts of its query. */
    private static final String KINDS = """
            postgres | postgres://u:SECRET@db:5433/d | db:5433 d copy | PostgreSQL.Database(Server, Database, | Source{[Schema = SchemaName, Item = "sales_risks"]}[Data]
            pgvector | postgres://u:SECRET@db/d | db:5432 d copy | PostgreSQL.Database(
            sqlserver | Server=db,1500;Database=d;UID=u;PWD=SECRET | db,1500 d copy | Sql.Database(Server, Database,
            mysql | mysql://u:SECRET@db/d | db:3306 copy | MySQL.Database(Server, Database, | Source{[Schema = Database, Item = "sales_risks"]}[Data]
            mariadb | mysql://u:SECRET@db/d | db:3306 copy | MariaDB.Contents(Server, null, null){[Name = Database, Kind = "Database"]}[Data] | [Name = "v_sales_risks", Kind = "View"]
            oracle | u/SECRET@db:1521/svc | db:1521/svc COPY | Oracle.Database(Server, | Source{[Name = "SALES_RISKS"]}[Data] | {"SP_DELETED_AT", "sp_deleted_at"}
            clickhouse | https://u:SECRET@db:8443/d | https://db:8443 copy | Odbc.Query(Source, "SELECT * FROM `" & Database & "`.sales_risks FINAL")
            bigquery | bigquery://my-project/d | my-project copy | GoogleBigQuery.Database([BillingProject = Project]){[Name = Project]}[Data]{[Name = Dataset, Kind = "Schema"]}[Data]
            databricks | databricks://token:SECRET@adb-1.2.azuredatabricks.net/sql/1.0/warehouses/ab?catalog=main | adb-1.2.azuredatabricks.net /sql/1.0/warehouses/ab main copy | = Databricks.Catalogs(Server, HttpPath,
            databricks | databricks://token:SECRET@dbc-1.cloud.databricks.com/sql/1.0/warehouses/ab?catalog=main | dbc-1.cloud.databricks.com /sql/1.0/warehouses/ab main copy | = DatabricksMultiCloud.Catalogs(
            dataverse | https://acme.crm.dynamics.com | acme.crm.dynamics.com | CommonDataService.Database(Server, | Item = "acme_sales_risks" | {"acme_sp_deleted_at", "sp_deleted_at"}
            delta | abfss://ws@onelake.dfs.fabric.microsoft.com/a.Lakehouse/Tables | https://onelake.dfs.fabric.microsoft.com/ws/a.Lakehouse/Tables | AzureStorage.DataLake(Folder, | DeltaLake.Table(Source{[Name = "sales_risks"]}[Content])
            adls | C:\\lake\\"a"#(b) | C:\\lake\\"a"#(b) | Folder.Contents(Folder) | Parquet.Document(Binary.Buffer(Source{[Name = "sales_risks"]}[Content]{[Name = "sales_risks.parquet"]}[Content]))
            """;

    private static DestinationFactory factory(String kind) {
        return DestinationFactory.installed().stream()
                .filter(factory -> factory.kind().equals(kind))
                .findFirst()
                .orElseThrow();
    }

    private static CopyModel risks() {
        try (MemoryStore store = new MemoryStore();
                Rig rig = new Rig(store)) {
            rig.site().addList("Risks").addColumn("Owner", ColumnSpec.person());
            rig.run();
            try (Destination destination = store.openReadOnly()) {
                return new StoredCopy("default", destination, rig.time())
                        .model(Config.of(rig.site()).replication());
            }
        }
    }

    @Test
    void everyKindsQueryParsesAndCallsItsConnectorWithoutASecret(@TempDir Path folder)
            throws IOException, InterruptedException {
        CopyModel copy = risks();
        List<String[]> cases = KINDS.lines().map(line -> line.split(" \\| ")).toList();
        Path definition =
                Files.createDirectories(folder.resolve("definition/tables")).getParent();
        for (int n = 0; n < cases.size(); n++) {
            String[] row = cases.get(n);
            DestinationFactory factory = factory(row[0]);
            DestinationSettings settings = new DestinationSettings(
                    Map.of("connection", row[1], "dataset_name", "copy", "publisher_prefix", "acme"), folder, true);
            Connectors.requireSupport(row[0]);
            Connector connector = Connectors.of(factory, settings, row[1]);
            Map<String, String> views = row[0].equals("mariadb") ? Map.of("sales_risks", "v_sales_risks") : Map.of();
            Map<String, String> files = Tmdl.files(
                    SemanticModel.of(copy, connector.parameters().keySet()),
                    connector,
                    new Queries(copy, connector, factory.queryNames(settings), views));

            assertThat(String.join(" ", connector.parameters().values())).isEqualTo(row[2]);
            assertThat(files.toString()).doesNotContain("SECRET");
            // One model holds every kind's table, since the parser is slow to start.
            Files.writeString(
                    definition.resolve("tables/" + n + ".tmdl"),
                    files.get("tables/Risks.tmdl").replace("Risks", "Risks" + n));
            Files.writeString(definition.resolve("database.tmdl"), files.get("database.tmdl"));
            Files.writeString(definition.resolve("expressions.tmdl"), files.get("expressions.tmdl"));
        }

        ParsedModel model = ParsedModel.of(definition, folder, null);

        for (int n = 0; n < cases.size(); n++) {
            assertThat(model.query("Risks" + n)).contains(Arrays.copyOfRange(cases.get(n), 3, cases.get(n).length));
        }
        assertThat(model.json().at("/expressions/0/value").asText()).isEqualTo(cases.get(cases.size() - 1)[1]);
    }

    @Test
    void aLakeOnS3IsRefused() {
        DestinationSettings settings = new DestinationSettings(Map.of(), Path.of(""), true);

        assertThatThrownBy(() -> Connectors.of(factory("delta"), settings, "s3://bucket/lake"))
                .hasMessageContainingAll("S3", "spsync migrate");
    }
}
