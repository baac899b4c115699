package io.spsync.app.desktop;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.spsync.app.desktop.web.Paged;
import io.spsync.sandbox.ColumnSpec;
import io.spsync.sandbox.SandboxServer;
import io.spsync.sandbox.Values;
import io.spsync.testkit.store.JdbcFixture;
import io.spsync.testkit.store.TestPostgres;
import java.io.IOException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.zip.ZipEntry;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The pages and actions of one replication: its downloads, its checks, its events, and moving its copy. */
class CopyPagesTest {
    @RegisterExtension
    final AppFixture app = new AppFixture();

    @Test
    void everyDownloadNeedsOnlyTheCopy() throws Exception {
        app.staff.rename("\"Staff\"; <b>x</b> ü");
        app.staff.add(Values.title("=1+1"));
        Visitor visitor = app.run(app.projects, app.staff);
        app.sharePoint.close();

        visitor.press("Use this copy");
        assertThat(visitor.find("#place").text())
                .isEqualTo(app.home.resolve("copies/sales.db").toString());
        assertThat(visitor.find("#table").text()).contains("<b>x</b>");
        HttpResponse<byte[]> all = get("excel?id=sales&table=+");
        assertThat(all.headers().firstValue("Content-Disposition")).hasValue("attachment; filename=\"sales.xlsx\"");
        assertThat(String.join("", unzip(all).values()))
                .contains("Apollo", "Ada", "91000", "=1+1")
                .doesNotContain("<f>", "<b>x");
        assertThat(String.join(
                        "", unzip(get("excel?id=sales&table=sales_projects")).values()))
                .contains("Apollo")
                .doesNotContain("Ada");
        assertThat(get("excel?id=sales&table=" + Paged.encoded(app.staff.title()))
                        .headers()
                        .firstValue("Content-Disposition"))
                .hasValue("attachment; filename=\"_Staff____b_x__b___.xlsx\"");
        assertThat(visitor.text()).contains("There is no project for SQLite.");
        assertThat(visitor.fetch(visitor.find("#dbt").attr("href"))).contains("sources:", "sales_projects");
        for (String page : List.of("Lists", "Sites", "Events", "Something is wrong")) {
            assertThat(visitor.press(page).has(".note.bad")).as(page).isFalse();
        }
    }

    @Test
    void aColumnThatWasJustLeftOutIsInNoDownload() throws Exception {
        Visitor visitor = app.run(app.staff).press("Edit").press("Lists");
        visitor.tick(AppFixture.columnBox("Staff", "Salary"), false)
                .press("Review")
                .press("Save");

        assertThat(visitor.open("excel?id=sales").text())
                .contains("Nothing can be downloaded now")
                .doesNotContain("Download as Excel");

        AppFixture.finish(visitor.press("Run now"), 2);
        assertThat(visitor.press("Use this copy").has(".note.bad")).isFalse();
        assertThat(String.join("", unzip(get("excel?id=sales")).values()))
                .contains("Ada")
                .doesNotContain("91000");
        assertThat(visitor.press("Events").find("#lines").text())
                .contains("Column left out", "Changed: Columns left out.");
    }

    @Test
    void whatAWorkbookCouldNotHoldIsSaidOnThePage() throws Exception {
        app.projects
                .addColumn("Notes", ColumnSpec.richText())
                .add(Values.title("Long").text("Notes", "x".repeat(40_000)));
        Visitor visitor = app.run(app.projects).press("Use this copy");
        assertThat(visitor.find("#remarks").text()).isEmpty();

        get("excel?id=sales");

        assertThat(visitor.fetch("download-remarks?id=sales")).contains("Projects, column 'Notes'", "was cut");
    }

    @Test
    void anAgentsFileFollowsEachEditAndGoesWithTheReplication() {
        Path file = app.home.resolve("app/agents/sales.yaml");
        Visitor visitor = app.run(app.staff).press("Use this copy").press("Show the lines");
        assertThat(visitor.find("#agent-lines").text())
                .contains("mcpServers", "sales.yaml")
                .doesNotContain("SPSYNC_TOKEN");
        assertThat(visitor.fill("client", "CODEX")
                        .press("Show")
                        .find("#agent-lines")
                        .text())
                .startsWith("[mcp_servers.");
        assertThat(file).content().doesNotContain("Salary", SandboxServer.TOKEN);

        visitor.press("Edit")
                .press("Lists")
                .tick(AppFixture.columnBox("Staff", "Salary"), false)
                .press("Review")
                .press("Save");
        assertThat(file).content().contains("exclude_columns", "Salary");

        visitor.press("Remove").press("Remove replication");
        assertThat(file).doesNotExist();
    }

    @Test
    void frozenColumnsAndEventsAreInPlainWords() {
        Visitor visitor = app.run(app.projects, app.staff);
        app.staff.retypeColumn("Phone", ColumnSpec.number());
        AppFixture.finish(visitor.press("Run now"), 2);

        assertThat(visitor.press("Lists").find("#lines tr").text())
                .contains(
                        "Staff",
                        "The column phone keeps old values and is no longer updated. Current values are in phone_v2.");
        assertThat(visitor.press("Events").find("#lines li").text())
                .contains("Column changed type", "Staff", "phone_v2");
    }

    @Test
    void theChecksAndTheRecordingBelongToTheSettingsThatGaveThem() {
        Visitor visitor = app.run(app.staff).press("Something is wrong");
        List<String> tables = app.sql("SELECT name FROM sqlite_master");

        visitor.press("Run the checks").await("No check failed.");
        assertThat(visitor.find("#findings").text()).contains("Signed in.", "May write the tables of earlier runs.");
        assertThat(app.sql("SELECT name FROM sqlite_master")).isEqualTo(tables);
        visitor.press("Make a recording").await("Read it before you send it.");
        assertThat(visitor.fetch(visitor.find("#recording").attr("href")))
                .contains("/items/delta")
                .doesNotContain("Ada", "91000", "Salary", SandboxServer.TOKEN);

        app.site.lock();
        assertThat(visitor.press("Run the checks")
                        .await(" failed.")
                        .find("#findings li")
                        .text())
                .endsWith("Failed")
                .doesNotContain("FILE");

        visitor.press("Runs").tick("#views", true).press("Something is wrong");
        assertThat(visitor.has("#findings, #recording")).isFalse();
    }

    @Test
    void theDaysQuotaIsWhatSharePointCounted() {
        Visitor visitor = app.save(app.projects);
        long before = app.sharePoint.log().units();
        AppFixture.finish(visitor.press("Run now"), 1);
        AppFixture.finish(visitor.press("Verify"), 2);
        app.restart();

        assertThat(app.visit(AppFixture.RUNS).find("#charts").text())
                .contains("1 row in 1 run", " " + (app.sharePoint.log().units() - before) + " of 1,200,000 units");
    }

    @Test
    void aMovedCopyKeepsItsDeletedRowsAndItsKnownTrouble() {
        int gone = app.projects.add(Values.title("Gemini"));
        Visitor visitor = app.run(app.projects);
        app.projects.delete(gone);
        AppFixture.finish(visitor.press("Run now"), 2);
        app.sql("UPDATE sales_projects SET account = 'wrong'");
        AppFixture.finish(visitor.press("Verify"), 3);

        AppFixture.finish(move(visitor, "moved.db"), 4);

        assertThat(visitor.find("#location").text()).endsWith("moved.db");
        assertThat(visitor.find("#outcome").text())
                .contains("Move 4", "compared each with the source")
                .doesNotContain("earlier destination");
        assertThat(visitor.find("#heading .pill").text()).isEqualTo("Differences");
        assertThat(app.sql("moved.db", "SELECT title FROM sales_projects WHERE sp_deleted_at IS NOT NULL"))
                .containsExactly("Gemini");
        app.projects.add(Values.title("Mercury"));
        AppFixture.finish(visitor.press("Run now"), 5);
        assertThat(app.sql("moved.db", "SELECT title FROM sales_projects")).contains("Mercury");
        assertThat(app.sql("SELECT title FROM sales_projects")).containsExactly("Apollo", "Gemini");
    }

    @Test
    void aCopyThatIsMovedToPostgresOffersPowerBiAndAnAgentsAccountWithoutItsSecret() throws Exception {
        try (JdbcFixture postgres = TestPostgres.newStore()) {
            String connection = postgres.options().get("connection");
            Visitor visitor = app.run(app.projects)
                    .press("Use this copy")
                    .press("Choose another destination")
                    .press("PostgreSQL");
            visitor.fill("connection", connection)
                    .fill("dataset_name", postgres.options().get("dataset_name"));
            visitor.press("Continue");
            app.sharePoint.close();
            AppFixture.finish(visitor.press("Move the copy"), 2);
            assertThat(visitor.find("#heading .pill").text()).isEqualTo("Not run since the edit");
            assertThat(postgres.query("SELECT title FROM sales_projects")).containsExactly("Apollo");

            assertThat(visitor.press("Use this copy").find("#place").text())
                    .contains(postgres.options().get("dataset_name"));
            Map<String, String> project = unzip(get(visitor.find("#power-bi").attr("href")));
            assertThat(project).containsKeys("sales.pbip", "sales.SemanticModel/definition/model.tmdl");
            String use = visitor.html();
            assertThat(visitor.press("Show the lines").find("#agent-grants").text())
                    .contains("GRANT SELECT", "sales_projects");
            assertThat(visitor.find("#agent-lines").text())
                    .contains("SPSYNC_DESTINATION_CONNECTION", "SPSYNC_QUERY_CONNECTION");
            assertThat(use + visitor.html() + project + Files.readString(app.home.resolve("app/agents/sales.yaml")))
                    .doesNotContain(connection);
        }
    }

    @Test
    void aMoveThatFailsSavesNothing() {
        Visitor visitor = app.run(app.projects);
        app.sql("taken.db", "CREATE TABLE sales_projects (mine TEXT)");

        AppFixture.finish(move(visitor, "taken.db"), 2);

        assertThat(visitor.find("#outcome").text()).contains("was left untouched", "Choose an empty file");
        assertThat(visitor.find("#location").text()).endsWith("sales.db");
        assertThat(app.sql("taken.db", "SELECT name FROM sqlite_master")).containsExactly("sales_projects");
    }

    private static Visitor move(Visitor visitor, String file) {
        return visitor.press("Use this copy")
                .press("Choose another destination")
                .fill("connection", file)
                .press("Continue")
                .press("Move the copy");
    }

    private HttpResponse<byte[]> get(String page) throws IOException, InterruptedException {
        HttpResponse<byte[]> response = HttpClient.newHttpClient()
                .send(HttpRequest.newBuilder(app.link(page)).build(), HttpResponse.BodyHandlers.ofByteArray());
        assertThat(response.statusCode()).isEqualTo(200);
        return response;
    }

    private static Map<String, String> unzip(HttpResponse<byte[]> response) throws IOException {
        Map<String, String> files = new TreeMap<>();
        Path file = Files.write(Files.createTempFile("spsync-test", ".zip"), response.body());
        try (java.util.zip.ZipFile zip = new java.util.zip.ZipFile(file.toFile())) {
            for (ZipEntry entry : Collections.list(zip.entries())) {
                files.put(entry.getName(), new String(zip.getInputStream(entry).readAllBytes(), UTF_8));
            }
        } finally {
            Files.delete(file);
        }
        return files;
    }
}
