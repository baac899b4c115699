package io.spsync.app.desktop;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.spsync.app.cli.Invocation;
import io.spsync.sandbox.Access;
import io.spsync.sandbox.ColumnSpec;
import io.spsync.sandbox.Request;
import io.spsync.sandbox.SandboxServer;
import io.spsync.sandbox.Site;
import io.spsync.sandbox.SpList;
import io.spsync.sandbox.Tenant;
import io.spsync.sandbox.Values;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The app's pages over HTTP, against a tenant of the test's own and a SQLite file. */
class DesktopTest {
    private static final String MARKUP = "<b onclick=\"x\">it's ${HOME}</b>";
    private static final String RUNS = "runs?id=sales";

    @TempDir
    Path home;

    private final Tenant tenant = new Tenant();
    private final Site site = tenant.addSite("/sites/sales", "Sales " + MARKUP, ZoneId.of("UTC"));
    private final SpList projects =
            site.addList("Projects").addColumn("Budget", ColumnSpec.currency()).addColumn("Account", ColumnSpec.text());
    private final SandboxServer sharePoint = SandboxServer.start(tenant);
    private RunningApp app;
    private Visitor visitor;

    @BeforeEach
    void start() {
        projects.add(Values.title(MARKUP).text("Account", "DE44"));
        launch();
    }

    @AfterEach
    void stop() {
        app.close();
        sharePoint.close();
    }

    @Test
    void sharePointsTextStaysTextAndASecretStaysInTheVault() throws IOException {
        create("", "run");

        List<String> pages = List.of(
                visitor.awaitText(RUNS, "Run 1"),
                visitor.get("./"),
                visitor.get("rows?id=sales"),
                visitor.get("schema?id=sales"),
                visitor.post("edit?id=sales"),
                visitor.get(visitor.inDraft("sites")),
                visitor.get(visitor.inDraft("lists")));

        assertThat(pages)
                .allSatisfy(page -> assertThat(page).contains("&lt;b onclick").doesNotContain("<b onclick"));
        assertThat(visitor.get(visitor.inDraft("sign-in"))).contains("Kept.").doesNotContain(SandboxServer.TOKEN);
        assertThat(visitor.get("download?id=sales"))
                .contains("token: ${SPSYNC_TOKEN}")
                .doesNotContain(SandboxServer.TOKEN);
        try (Stream<Path> files = Files.walk(home)) {
            assertThat(files.filter(Files::isRegularFile).filter(file -> holds(file, SandboxServer.TOKEN)))
                    .containsExactly(home.resolve("app/secrets/sales.secret"));
        }
    }

    @Test
    void aReplicationItsHistoryAndItsScheduleSurviveARestart() {
        create("1s", "save");
        visitor.awaitText(RUNS + "&run=1", "Scheduled run 1");
        app.close();
        projects.add(Values.title("Borealis"));

        launch();

        assertThat(visitor.awaitText("rows?id=sales", "Borealis")).contains("2 rows");
        assertThat(visitor.get(RUNS + "&run=1")).contains("Scheduled run 1", "In under a minute");
    }

    @Test
    void aRunShowsItsProgressAndCanBeCancelled() {
        create("", "save");
        sharePoint
                .faults()
                .always(Request::isDelta, io.spsync.sandbox.Fault.throttled().retryAfter(60));
        visitor.post("run?id=sales");
        assertThat(visitor.awaitText(RUNS, "Items so far")).contains("Run in progress", "sales_projects");

        visitor.post("cancel?id=sales");

        assertThat(visitor.awaitText(RUNS, "Cancelled")).contains("It was stopped.", "Run now");
    }

    @Test
    @Timeout(120)
    void noPageShowsARunBothInProgressAndFinished() {
        create("", "save");
        for (int run = 1; run <= 10; run++) {
            visitor.post("run?id=sales");
            String page;
            // No pause, so that a request meets the moment at which the run ends.
            do {
                page = visitor.get(RUNS);
            } while (!page.contains("id=\"run-" + run + "\""));

            assertThat(page).contains("Run now").doesNotContain("in progress");
        }
    }

    @Test
    void verifyFindsADifferenceAndRepairMendsIt() throws SQLException {
        create("", "run");
        visitor.awaitText(RUNS, "Run 1");
        try (Connection copy = DriverManager.getConnection("jdbc:sqlite:" + home.resolve("copies/sales.db"));
                Statement statement = copy.createStatement()) {
            statement.execute("UPDATE sales_projects SET account = 'wrong'");
        }

        visitor.post("verify?id=sales");
        visitor.awaitText(RUNS, "Item 1 has other values");
        visitor.post("repair?id=sales");

        assertThat(visitor.awaitText(RUNS, "Repair 3")).contains("Mended: 1 difference");
    }

    @Test
    void aValueThatCannotBeStoredIsListedWithItsReason() {
        projects.add(Values.title("Huge").number("Budget", 1e18));
        create("", "run");
        visitor.awaitText(RUNS, "Run 1");

        assertThat(visitor.get("issues?id=sales")).contains("sales_projects", "budget", "1 row");
    }

    @Test
    void anEditErasesAColumnAndTheSwitchMakesViewsFromTheNextRun() {
        create("", "run");
        assertThat(visitor.awaitText(RUNS, "Run 1")).doesNotContain("<h3>Reporting views");
        assertThat(visitor.get("rows?id=sales")).contains("DE44");

        visitor.post("edit?id=sales");
        visitor.get(visitor.inDraft("lists"));
        String list = site.url() + " Projects";
        visitor.submit("shown", site.url(), "list", list, "column:" + list, "Title", "next", "1");
        assertThat(visitor.get(visitor.inDraft("plan"))).containsIgnoringCase("erase");
        visitor.post(visitor.inDraft("review"), "title", "Renamed", "preset", "");
        visitor.post("views?id=sales", "views", "on");
        visitor.post("run?id=sales");

        assertThat(visitor.awaitText(RUNS, "Run 2")).contains("Renamed", "<h3>Reporting views", "v_sales_projects");
        assertThat(visitor.get("rows?id=sales")).doesNotContain("DE44");
    }

    @Test
    void underAGrantOnOneListTheSiteAndListAreGivenById() {
        tenant.grant(Access.lists(projects));
        signIn(SandboxServer.TOKEN);
        assertThat(visitor.submit("find", "sales")).contains("may not search");
        visitor.submit("find", site.id(), "next", "1");
        assertThat(visitor.submit("named:" + site.id(), projects.id().toString()))
                .contains("sales_projects", "Budget");
        visitor.submit("next", "1");
        finish("", "run");

        assertThat(visitor.awaitText(RUNS, "Run 1")).contains("Succeeded");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aSharingLinkOrSettingsPageTicksItsListAloneAndNoTokenIsShown(boolean link) {
        site.addList("Salaries");
        signIn(SandboxServer.TOKEN);
        assertThat(visitor.submit("find", "https://contoso.sharepoint.com/:l:/s/sales/hush?e=hush"))
                .contains("copy the address bar")
                .doesNotContain("hush");
        String settings = site.url() + "/_layouts/15/listedit.aspx?List=" + projects.id();
        visitor.submit("find", link ? projects.sharingLink() + "?e=hush" : settings, "next", "1");
        visitor.submit("next", "1");
        finish("", "run");

        assertThat(visitor.awaitText(RUNS, "Run 1"))
                .contains("Succeeded", "Projects")
                .doesNotContain("Salaries", "hush");
    }

    @Test
    void badInputIsExplainedAndWhatWasTypedStays() {
        visitor.post("new");
        assertThat(visitor.submit("kind", "browser", "tenant_id", "contoso.com", "client_id", "my app"))
                .contains("client_id is not an app", "value=\"contoso.com\"")
                .doesNotContain("replication.yaml");
        signIn(SandboxServer.TOKEN);
        assertThat(visitor.submit("next", "1")).contains("No site is chosen.");
        assertThat(visitor.submit("find", site.url() + "x")).contains("role=\"alert\"", site.url() + "x");
        visitor.submit("find", projects.url());
        assertThat(visitor.submit("zone:" + site.url(), "Berlin", "next", "1")).contains("Europe/Berlin.");
        visitor.submit("zone:" + site.url(), "", "next", "1");
        visitor.submit("next", "1");
        assertThat(visitor.submit("kind", "adls", "connection", "az://lake?sig=hush"))
                .contains("holds a key or a SAS")
                .doesNotContain("hush");
        visitor.submit("kind", "sqlite");
        assertThat(visitor.submit("title", "Sales", "preset", "own", "schedule", "often"))
                .contains("neither an interval nor cron", "value=\"often\"");
        assertThat(visitor.get("./")).contains("Try the sample tenant");
    }

    @Test
    void aRunThatCannotSignInSaysSoAndOffersTheWayBack() throws IOException {
        create("", "save");
        Files.delete(home.resolve("app/secrets/sales.secret"));

        visitor.post("run?id=sales");

        assertThat(visitor.awaitText(RUNS, "Run 1")).contains("Failed", "cannot be found", "Sign in again");
        visitor.post("edit?id=sales");
        assertThat(visitor.post(visitor.inDraft("review"), "title", "Sales")).contains("How should SPSync sign in?");
    }

    @Test
    void anExportRunsFromAnotherFolderIntoTheSameCopy(@TempDir Path elsewhere) {
        create("", "save");
        String file = elsewhere.resolve("sales.yaml").toString();

        Invocation.of(app.environment(), "", "export-config", "SALES", "--create-reporting-views", "--output", file)
                .exits(0);
        Invocation run = Invocation.of(Map.of("SPSYNC_TOKEN", SandboxServer.TOKEN), "", "run", "--json", file);

        assertThat(run.exits(0).out()).contains("v_sales_projects");
        assertThat(visitor.get("rows?id=sales")).contains("DE44");
        assertThat(Invocation.of(app.environment(), "", "export-config", "hr")
                        .exits(2)
                        .err())
                .contains("Name one of: sales.");
    }

    @Test
    void theAdminsRequestNeedsNeitherASignInNorAnAppNorASecret() {
        visitor.post("new");
        String request = visitor.inDraft("request") + "&kind=certificate";

        assertThat(visitor.post(request, "sites", site.url() + "\r\n", "destination", "postgres", "download", "1"))
                .startsWith("# Request for read access")
                .contains("Sites.Selected", site.url(), "`postgres`");
        assertThat(visitor.post(request, "sites", "the sales site")).contains("not the URL of a site");
    }

    private void launch() {
        app = new RunningApp(home);
        visitor = new Visitor(app.link(), app::log);
    }

    private void signIn(String token) {
        visitor.post("new");
        visitor.submit("kind", "token", "token", token, "graph_url", sharePoint.graphUrl());
    }

    /** Pasting a list's address ticks that list. */
    private void create(String schedule, String button) {
        signIn(SandboxServer.TOKEN);
        visitor.submit("find", projects.url() + "/AllItems.aspx?viewid=1", "next", "1");
        visitor.submit("next", "1");
        finish(schedule, button);
    }

    private void finish(String schedule, String button) {
        visitor.submit("kind", "sqlite", "connection", "sales.db");
        assertThat(visitor.submit("title", "Sales", "preset", schedule, button, "1"))
                .contains("Pages of this replication");
    }

    private static boolean holds(Path file, String text) {
        try {
            return !file.endsWith("lock") && new String(Files.readAllBytes(file), UTF_8).contains(text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
