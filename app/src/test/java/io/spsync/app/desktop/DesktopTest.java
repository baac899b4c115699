package io.spsync.app.desktop;

import static io.spsync.app.desktop.AppFixture.RUNS;
import static io.spsync.app.desktop.AppFixture.columnBox;
import static io.spsync.app.desktop.AppFixture.finish;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.spsync.app.cli.Invocation;
import io.spsync.sandbox.Access;
import io.spsync.sandbox.SandboxServer;
import io.spsync.sandbox.Values;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jsoup.Jsoup;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The app's main paths over HTTP, against a tenant of the test's own and a SQLite file. */
class DesktopTest {
    private static final String MARKUP = "<b onclick=\"x\">it's ${HOME}</b>";

    @RegisterExtension
    final AppFixture desk = new AppFixture();

    @Test
    void sharePointsTextStaysTextAndASecretStaysInTheVault() throws IOException {
        desk.projects.rename(MARKUP).retitleColumn("Budget", MARKUP).add(Values.title(MARKUP));
        Visitor visitor = desk.choose(desk.projects)
                .press("Continue")
                .fill("title", "Sales " + MARKUP)
                .press("Save and run");
        List<String> pages = List.of(
                finish(visitor, 1).html(),
                visitor.duplicate().open("./").html(),
                visitor.press("Rows").html(),
                visitor.press("Schema").html(),
                visitor.press("Edit").html(),
                visitor.press("Sites").html(),
                visitor.press("Lists").html());
        assertThat(pages).allSatisfy(page -> assertThat(page).contains("&lt;b onclick"));
        assertThat(pages)
                .allSatisfy(page ->
                        assertThat(Jsoup.parse(page).select("[onclick]")).isEmpty());
        assertThat(visitor.press("Sign in").html()).contains("Kept.").doesNotContain(SandboxServer.TOKEN);
        assertThat(visitor.open("./").press("Sales").press("Export").text())
                .contains("token: ${SPSYNC_TOKEN}")
                .doesNotContain(SandboxServer.TOKEN);
        try (Stream<Path> files = Files.walk(desk.home)) {
            assertThat(files.filter(Files::isRegularFile).filter(file -> holds(file, SandboxServer.TOKEN)))
                    .singleElement()
                    .matches(file -> file.startsWith(desk.home.resolve("app/secrets")));
        }
    }

    @Test
    void aReplicationItsHistoryAndItsScheduleSurviveARestart() {
        finish(
                desk.choose(desk.projects)
                        .press("Continue")
                        .fill("preset", "own")
                        .fill("schedule", "1s")
                        .press("Save"),
                1);
        desk.restart();
        desk.projects.add(Values.title("Borealis"));
        assertThat(desk.visit("rows?id=sales").await("Borealis").text()).contains("2 rows");
        assertThat(desk.visit(RUNS + "&run=1").text()).contains("Scheduled run 1", "In under a minute");
    }

    @Test
    @Timeout(120)
    void noPageShowsARunBothInProgressAndFinished() {
        Visitor visitor = desk.save(desk.projects);
        for (int run = 1; run <= 10; run++) {
            visitor.press("Run now");
            // No pause, so that a request meets the moment at which the run ends.
            while (!visitor.has("#run-" + run)) {
                visitor.reload();
            }
            assertThat(visitor.text()).contains("Run now").doesNotContain("in progress");
        }
    }

    @Test
    void aValueThatCannotBeStoredIsListedWithItsReason() {
        desk.projects.add(Values.title("Huge").number("Budget", 1e18));
        assertThat(desk.run(desk.projects).press("Value issues").text()).contains("sales_projects", "budget", "1 row");
    }

    @Test
    void anEditErasesAColumnAndTheSwitchMakesViewsFromTheNextRun() {
        Visitor visitor = desk.run(desk.projects);
        assertThat(visitor.has("#view-names")).isFalse();
        assertThat(visitor.press("Rows").text()).contains("DE44");
        visitor.press("Edit")
                .press("Lists")
                .tick(columnBox("Projects", "Account"), false)
                .press("Review");
        assertThat(visitor.find("#plan").text()).containsIgnoringCase("erase");
        visitor.fill("title", "Renamed").press("Save").tick("#views", true).press("Run now");
        assertThat(finish(visitor, 2).text()).contains("Renamed", "v_sales_projects");
        assertThat(visitor.press("Rows").text()).doesNotContain("DE44");
    }

    @Test
    void underAGrantOnOneListTheSiteAndListAreGivenById() {
        desk.tenant.grant(Access.lists(desk.projects));
        Visitor visitor = desk.signIn();
        assertThat(visitor.fill("find", "sales").press("Add or search").text()).contains("may not search");
        visitor.fill("find", desk.site.id()).press("Continue");
        assertThat(visitor.fill("named:" + desk.site.id(), desk.projects.id().toString())
                        .press("Add")
                        .text())
                .contains("sales_projects", "Budget");
        visitor.press("Continue").press("Continue").press("Save and run");
        assertThat(finish(visitor, 1).text()).contains("Succeeded");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aSharingLinkOrSettingsPageTicksItsListAloneAndNoTokenIsShown(boolean link) {
        Visitor visitor = desk.signIn();
        assertThat(visitor.fill("find", "https://contoso.sharepoint.com/:l:/s/sales/hush?e=hush")
                        .press("Add or search")
                        .html())
                .contains("copy the address bar")
                .doesNotContain("hush");
        String settings = desk.site.url() + "/_layouts/15/listedit.aspx?List=" + desk.projects.id();
        visitor.fill("find", link ? desk.projects.sharingLink() + "?e=hush" : settings)
                .submit()
                .submit()
                .submit()
                .submit();
        assertThat(finish(visitor, 1).html()).contains("Succeeded", "Projects").doesNotContain("Staff", "hush");
    }

    @Test
    void badInputIsExplainedAndWhatWasTypedStays() {
        String url = desk.site.url();
        Visitor visitor = desk.visit("./")
                .press("New replication")
                .fill("tenant_id", "contoso.com")
                .fill("client_id", "my app");
        assertThat(visitor.submit().html())
                .contains("“Application (client) ID” is not an app", "value=\"contoso.com\"")
                .doesNotContain("replication.yaml");
        visitor = desk.signIn();
        assertThat(visitor.submit().text()).contains("No site is chosen.");
        assertThat(visitor.fill("find", url + "x").submit().html()).contains("role=\"alert\"", "value=\"" + url + "x");
        visitor.fill("find", desk.projects.url()).press("Add or search");
        assertThat(visitor.fill("zone:" + url, "Berlin").submit().text()).contains("Europe/Berlin.");
        visitor.fill("zone:" + url, "").submit().submit().press("Azure Data Lake");
        assertThat(visitor.fill("connection", "az://lake?sig=hush").submit().html())
                .contains("holds a key or a SAS")
                .doesNotContain("hush");
        visitor.press("SQLite").submit().fill("preset", "own").fill("schedule", "often");
        assertThat(visitor.submit().html()).contains("neither an interval nor cron", "value=\"often\"");
        assertThat(visitor.open("./").text()).contains("Try the sample tenant");
    }

    @Test
    void withItsSecretsLostARunSaysSoAnEditAsksForThemAndTheCopyCanStillBeRead() throws IOException {
        Visitor visitor = desk.run(desk.projects);
        Files.delete(desk.home.resolve("app/secrets/sales.secret"));
        assertThat(finish(visitor.press("Run now"), 2).text()).contains("Failed", "cannot be found", "Sign in again");
        assertThat(visitor.press("Rows").text()).contains("DE44");
        assertThat(visitor.press("Edit").text()).contains("How should SPSync sign in?");
        assertThat(visitor.press("Review").press("Save").text()).contains("Access token is empty.");
    }

    @Test
    void anExportRunsFromAnotherFolderIntoTheSameCopy(@TempDir Path elsewhere) {
        Visitor visitor = desk.save(desk.projects);
        String file = elsewhere.resolve("sales.yaml").toString();
        Invocation.of(
                        desk.app.environment(),
                        "",
                        "export-config",
                        "SALES",
                        "--create-reporting-views",
                        "--output",
                        file)
                .exits(0);
        Invocation run = Invocation.of(Map.of("SPSYNC_TOKEN", SandboxServer.TOKEN), "", "run", "--json", file);
        assertThat(run.exits(0).out()).contains("v_sales_projects");
        assertThat(visitor.press("Rows").text()).contains("DE44");
        assertThat(Invocation.of(desk.app.environment(), "", "export-config", "hr")
                        .exits(2)
                        .err())
                .contains("Name one of: sales.");
    }

    @Test
    void theAdminsRequestNeedsNeitherASignInNorAnAppNorASecret() {
        Visitor visitor = desk.visit("./")
                .press("New replication")
                .press("App with a certificate")
                .press("Write a request");
        visitor.fill("sites", desk.site.url() + "\r\n")
                .fill("destination", "postgres")
                .submit();
        assertThat(visitor.find("#request").text())
                .startsWith("# Request for read access")
                .contains("Sites.Selected", desk.site.url(), "`postgres`");
        assertThat(visitor.fill("sites", "the sales site").submit().text()).contains("not a web address");
    }

    private static boolean holds(Path file, String text) {
        try {
            return !file.endsWith("lock") && new String(Files.readAllBytes(file), UTF_8).contains(text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
