package io.spsync.app.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.spsync.testkit.store.JdbcFixture;
import io.spsync.testkit.store.TestPostgres;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What {@code export-schema} refuses, and what it makes of the config, for Power BI and dbt. */
class ExportFormatsTest {
    @TempDir
    Path folder;

    @AutoClose
    private ProjectSites sites;

    @BeforeEach
    void serve() throws IOException {
        sites = new ProjectSites(folder, 2);
    }

    private Invocation export(String format) {
        return sites.spsync(
                "export-schema",
                "--format",
                format,
                "--output",
                folder.resolve("out").toString());
    }

    @ParameterizedTest
    @CsvSource({"powerbi, sqlite", "powerbi, duckdb", "powerbi, lancedb", "dbt, lancedb"})
    void aKindThatTheToolCannotReadIsRefusedByName(String format, String kind) throws IOException {
        sites.configure("destination: {kind: " + kind + "}");

        assertThat(export(format).exits(2).err()).contains("`" + kind + "`", "spsync migrate", "postgres");
        assertThat(folder.resolve("out")).doesNotExist();
    }

    @Test
    void anUnknownFormatAndAnotherKindAreRefused() {
        assertThat(export("pbix").exits(2).err()).contains("markdown, powerbi or dbt");
        assertThat(sites.spsync("export-schema", "--format", "dbt", "--destination", "postgres")
                        .exits(2)
                        .err())
                .contains("--destination");
    }

    @Test
    void aRunMustComeFirstAndAgainAfterANewExclusion() throws IOException {
        assertThat(export("dbt").exits(1).err()).contains("Run it first");
        sites.spsync("run").exits(0);
        sites.configure("defaults: {exclude_columns: [Cost]}");

        assertThat(export("dbt").exits(2).err()).contains("Run it first");
        assertThat(folder.resolve("out")).doesNotExist();

        sites.spsync("run").exits(0);
        export("dbt").exits(0);
        assertThat(folder.resolve("out")).content(UTF_8).contains("status").doesNotContainIgnoringCase("cost");
    }

    @Test
    void dbtsSourcesReplaceOnlyAnEarlierExport() throws IOException {
        sites.spsync("run").exits(0);
        export("dbt").exits(0);
        export("dbt").exits(0);
        Files.writeString(folder.resolve("out"), "sources: [{name: mine}]");

        assertThat(export("dbt").exits(2).err()).contains("not a file that SPSync wrote");
        assertThat(folder.resolve("out")).hasContent("sources: [{name: mine}]");
    }

    @Test
    void onSqliteATestFindsStaleListsAndAllowsForTheSchedulesLongestPause() throws IOException, SQLException {
        sites.configure("schedule: 'CRON_TZ=UTC 0 6 * * 1-5'\nstale_after: 30m");
        sites.spsync("run").exits(0);

        export("dbt").exits(0);

        String sources = Files.readString(folder.resolve("out"));
        assertThat(sources).doesNotContain("loaded_at_query", "warn_after");
        Matcher test = Pattern.compile("(?s)fresh_sharepoint.*?column_name: \"(.*?)\".*?where: \"(.*?)\"")
                .matcher(sources);
        assertThat(test.find()).isTrue();
        String stale = "SELECT count(*) FROM sp_lists WHERE " + test.group(2) + " AND " + test.group(1) + " IS NULL";
        int allowed = 3 * 24 * 60 + 30;
        assertThat(countAfterAPause(allowed - 10, stale)).isZero();
        assertThat(countAfterAPause(allowed + 10, stale)).isPositive();
    }

    private int countAfterAPause(int minutes, String query) throws IOException, SQLException {
        try (Stream<Path> files = Files.list(folder);
                Connection copy = DriverManager.getConnection("jdbc:sqlite:"
                        + files.filter(file -> file.toString().endsWith(".db"))
                                .findFirst()
                                .orElseThrow());
                Statement statement = copy.createStatement()) {
            statement.execute("UPDATE sp_lists SET last_checked_at = strftime('%Y-%m-%dT%H:%M:%fZ', 'now', '-" + minutes
                    + " minutes')");
            try (ResultSet count = statement.executeQuery(query)) {
                count.next();
                return count.getInt(1);
            }
        }
    }

    @Test
    void aFileInTheWayOfTheFolderIsNamed() throws IOException {
        sites.spsync("run").exits(0);
        Path models = Files.writeString(folder.resolve("models"), "mine");

        assertThat(sites.spsync("export-schema", "--format", "dbt", "--output", models + "/sources.yml")
                        .exits(2)
                        .err())
                .contains("models is a file, not a folder");
        assertThat(sites.spsync("export", "--output", models + "/lists.xlsx")
                        .exits(2)
                        .err())
                .contains("models is a file, not a folder");
    }

    @Test
    void powerBiReadsTheViewsOfTheConnectionsOwnSchemaAndWarnsOfPermissions() throws IOException {
        try (JdbcFixture store = TestPostgres.newStore()) {
            String schema = store.options().get("dataset_name");
            String connection = store.options().get("connection");
            store.execute("CREATE SCHEMA " + schema);
            sites.configure(
                    "create_reporting_views: true\ndefaults: {permissions: true}\ndestination: {kind: postgres, connection: '"
                            + connection + (connection.contains("?") ? "&" : "?") + "currentSchema=" + schema + "'}");
            sites.spsync("run").exits(0);

            assertThat(export("powerbi").exits(0).err()).contains("proj_risks has per-item permissions");

            Path definition = folder.resolve("out/SharePoint.SemanticModel/definition");
            assertThat(definition.resolve("expressions.tmdl"))
                    .content(UTF_8)
                    .contains("SchemaName = \"" + schema + "\"");
            assertThat(definition.resolve("tables/Risks.tmdl")).content(UTF_8).contains("Item = \"v_proj_risks\"");
        }
    }
}
