package io.spsync.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.spsync.sandbox.ColumnSpec;
import io.spsync.sandbox.SandboxServer;
import io.spsync.sandbox.Site;
import io.spsync.sandbox.SpList;
import io.spsync.sandbox.Tenant;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReportingTest {
    private final Tenant tenant = new Tenant();
    private final Site site = tenant.addSite("/sites/sales");
    private final SpList clients = site.addList("Clients");
    private final SpList projects = site.addList("Projects")
            .addColumn("Client", ColumnSpec.lookup(clients))
            .addColumn("Team", ColumnSpec.multiPerson())
            .addColumn("Budget", ColumnSpec.number());

    @AutoClose
    private final SandboxServer server = SandboxServer.start(tenant);

    @TempDir
    Path folder;

    @Test
    void aRunNamesItsViews() throws IOException {
        String config = config("create_reporting_views: true");
        assertThat(spsync("run", config, "--dry-run").exits(0).out()).contains("Create the view v_sales_projects.");
        assertThat(spsync("run", config).exits(0).out())
                .contains("Reporting views: ", "v_sales_clients", "v_sales_projects");
        assertThat(spsync("run", config, "--json").exits(0).out()).contains("\"view\":\"v_sales_projects\"");
        assertThat(export(config)).contains("`v_sales_projects`", "`sp_author_display_name`");
    }

    @Test
    void theExportHasTypesJoinsAndChildrenAndCreatesNothing() throws IOException {
        String schema = export(config(""), "--destination", "Postgres");
        assertThat(schema)
                .contains(
                        "\n## sales_projects\n",
                        "\n### sales_projects__team\n",
                        "\n## sp_users\n",
                        "| `budget` | `double precision` |",
                        "Target list: Clients.",
                        "- `sales_projects.client_id = sales_clients.sp_item_id`",
                        "- `sales_projects__team.user_id = sp_users.id`",
                        "```mermaid\nerDiagram\n",
                        "\"sales_projects\" ||--o{ \"sales_projects__team\" : \"sp_item_id\"",
                        "not the stored ones");
        assertThat(export(config(""))).contains("| `budget` | `REAL` |", "No names are stored yet");
        try (Stream<Path> files = Files.walk(folder)) {
            assertThat(files.filter(Files::isRegularFile)
                            .map(file -> file.getFileName().toString()))
                    .containsOnly("sales.yaml", "schema.md");
        }
    }

    @Test
    void theExportUsesStoredNamesOrSaysThatItCannot() throws IOException {
        spsync("run", config("")).exits(0);
        projects.retypeColumn("Budget", ColumnSpec.currency());
        assertThat(export(config(""))).contains("| `budget_v2` | `NUMERIC` |", "The names are the stored ones.");
        assertThat(export(config("destination:\n  kind: postgres\n  connection: ${UNSET}")))
                .contains("| `budget` | `numeric(19,4)` |", "could not be reached");
    }

    @Test
    void statusVerifyAndTheExportNameWhatIsFrozenWithoutFailing() throws IOException {
        String config = config("create_reporting_views: true");
        spsync("run", config).exits(0);
        projects.retypeColumn("Budget", ColumnSpec.currency()).removeColumn("Team");
        spsync("run", config).exits(0);

        for (String command : List.of("status", "verify")) {
            assertThat(spsync(command, config).exits(0).out())
                    .contains(
                            "frozen: sales_projects.budget keeps old values and is no longer updated; current ones are in budget_v2.",
                            "frozen: sales_projects__team keeps old values and is no longer updated.");
            assertThat(spsync(command, config, "--json").exits(0).out())
                    .contains(
                            "\"frozen\":[]",
                            "{\"table\":\"sales_projects\",\"column\":\"budget\",\"replacement\":\"budget_v2\"}",
                            "{\"table\":\"sales_projects__team\",\"column\":null,\"replacement\":null}");
        }
        assertThat(export(config))
                .contains(
                        "- `sales_projects.budget`: use `budget_v2`",
                        "- `sales_projects__team`\n",
                        "The view shows none of their old values.");
    }

    @Test
    void sharePointsTextStaysTextAndExcludedColumnsStayOut() throws IOException {
        projects.describeColumn("Client", "a|b\n# <b>[x](y)</b> `c` *d* _e_ f_g");
        assertThat(export(config("defaults:\n  exclude_columns: [Budget]")))
                .contains("| a\\|b \\# \\<b\\>\\[x\\](y)\\</b\\> \\`c\\` \\*d\\* \\_e\\_ f_g.")
                .doesNotContainIgnoringCase("budget");
    }

    @Test
    void anUnknownKindOrAnUnwritableFileIsBadUsage() throws IOException {
        assertThat(spsync("export-schema", config(""), "--destination", "access")
                        .exits(2)
                        .err())
                .contains("postgres");
        assertThat(spsync("export-schema", config(""), "--output", folder.toString())
                        .exits(2)
                        .err())
                .contains("Cannot write");
    }

    @Test
    void graphsOwnTokenIsNeverSentToADatabase() throws IOException {
        String config = config("destination:\n  kind: postgres\n  connection: postgres://u@127.0.0.1:"
                + URI.create(server.graphUrl()).getPort() + "/d\n  auth: entra_id");
        assertThat(spsync("status", config).exits(2).err()).contains("auth.method other than token");
    }

    private String export(String config, String... options) throws IOException {
        Path file = folder.resolve("out/schema.md");
        spsync(Stream.concat(Stream.of("export-schema", config, "--output", file.toString()), Stream.of(options))
                        .toArray(String[]::new))
                .exits(0);
        return Files.readString(file);
    }

    private String config(String more) throws IOException {
        return Files.writeString(folder.resolve("sales.yaml"), """
                auth:
                  method: token
                  token: %s
                graph_url: %s
                sites:
                  - url: %s
                %s
                """.formatted(
                                SandboxServer.TOKEN, server.graphUrl(), site.url(), more))
                .toString();
    }

    private static Invocation spsync(String... arguments) {
        return Invocation.of(Map.of(), "", arguments);
    }
}
