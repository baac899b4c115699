package io.spsync.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.spsync.core.destination.DestinationSettings;
import io.spsync.core.destination.QueryNames;
import io.spsync.sandbox.ColumnSpec;
import io.spsync.sandbox.SandboxServer;
import io.spsync.sandbox.Site;
import io.spsync.sandbox.Tenant;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class QueryNamesTest {
    private final Tenant tenant = new Tenant();
    private final Site site = tenant.addSite("/sites/sales");

    @AutoClose
    private final SandboxServer server = SandboxServer.start(tenant);

    @TempDir
    Path folder;

    QueryNamesTest() {
        site.addList("Projects")
                .addColumn("Tags", ColumnSpec.multiChoice("A"))
                .addColumn("MaxTemp", ColumnSpec.number())
                .addColumn("Gr_x00f6__x00df_e", ColumnSpec.number());
    }

    @Test
    void azureAiSearchHasIndexesAndTheirKey() throws IOException {
        assertThat(export("", "--destination", "azure_ai_search"))
                .contains(
                        "\n## sales-projects\n",
                        "\n### sales-projects--tags\n",
                        "\n## sp-users\n",
                        "| `sp_key` | `Edm.String` | The document's key: sp_item_id, a dash, and ordinal. |",
                        "`sales-projects.sp_author_id = sp-users.id`",
                        "A deleted item is removed.")
                .doesNotContain("IS NULL", "sales_projects__tags");
    }

    @Test
    void weaviateHasClassesAndEscapedProperties() throws IOException {
        assertThat(export("", "--destination", "weaviate"))
                .contains("\n## Sales_projects\n", "| `max_temp_` |", "`Sales_projects.sp_author_id = Sp_users.id_`");
    }

    @Test
    void oracleHasUpperCase() throws IOException {
        assertThat(export("", "--destination", "oracle"))
                .contains("\n## SALES_PROJECTS\n", "| `MAX_TEMP` |", "`SP_DELETED_AT IS NULL`");
    }

    @Test
    void clickHouseAsksForFinalAndQuotesOtherLetters() throws IOException {
        assertThat(export("", "--destination", "clickhouse")).contains("`FINAL`", "| `` `größe` `` |");
    }

    @Test
    void dataverseHasLogicalNamesUnderThePublishersPrefix() throws IOException {
        assertThat(export("", "--destination", "dataverse")).contains("\n## new_sales_projects\n", "`new_` stands for");
        assertThat(export("destination: {kind: dataverse, connection: 'not an address', publisher_prefix: acme}"))
                .contains(
                        "\n## acme_sales_projects\n",
                        "| `acme_max_temp` |",
                        "| `acme_sp_name` |",
                        "| `acme_sales_projectsid` |",
                        "`acme_sp_deleted_at IS NULL`");
    }

    /** None of these settings can be connected with, so the names come from the config alone. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            kind: elasticsearch, connection: a b, dataset_name: copy  | ## copy_sales_projects__tags
            kind: opensearch, connection: a b, dataset_name: copy     | ## copy_sp_users
            kind: qdrant, connection: a b, dataset_name: copy         | ## copy_sales_projects
            kind: weaviate, connection: a b, dataset_name: copy       | ## Copy_sales_projects
            kind: postgres, connection: a b, dataset_name: SharePoint | Full name: `"SharePoint".sales_projects`.
            kind: mysql, connection: a b, dataset_name: my-copy       | Full name: `` `my-copy`.sales_projects ``.
            kind: sqlserver, connection: a b, dataset_name: copy      | Full name: `copy.sp_users`.
            kind: oracle, connection: a b, dataset_name: copy         | Full name: `COPY.SALES_PROJECTS`.
            kind: duckdb, dataset_name: copy                          | Full name: `copy.sales_projects`.
            kind: adls, connection: lake, dataset_name: copy          | `copy/sp_users/sp_users.parquet`
            kind: delta, connection: lake                             | Path within the lake: `sales_projects`.
            kind: bigquery, connection: "bigquery://my-project/copy", credentials: none.json | `` `my-project`.copy.sp_users ``
            """)
    void theConfigsPrefixOrSchemaIsPartOfTheName(String destination, String expected) throws IOException {
        assertThat(export("destination: {" + destination + "}")).contains(expected);
    }

    @Test
    void databricksHasThreeParts() {
        QueryNames names = ExportSchemaCommand.installed("databricks")
                .queryNames(new DestinationSettings(
                        Map.of(
                                "connection",
                                "databricks://token:t@127.0.0.1/sql/1.0/warehouses/1?catalog=main",
                                "dataset_name",
                                "Copy"),
                        folder,
                        true));
        assertThat(names.address("sp_users")).contains("Full name: `main.copy.sp_users`.");
    }

    private String export(String more, String... options) throws IOException {
        Path config = Files.writeString(
                folder.resolve("sales.yaml"), """
                auth: {method: token, token: %s}
                graph_url: %s
                sites: [%s]
                %s
                """.formatted(SandboxServer.TOKEN, server.graphUrl(), site.url(), more));
        Path file = folder.resolve("schema.md");
        String[] arguments = Stream.concat(
                        Stream.of("export-schema", config.toString(), "--output", file.toString()), Stream.of(options))
                .toArray(String[]::new);
        Invocation.of(Map.of(), "", arguments).exits(0);
        return Files.readString(file);
    }
}
