package io.spsync.app.desktop;

import static io.spsync.app.desktop.AppFixture.columnBox;
import static io.spsync.app.desktop.AppFixture.finish;
import static io.spsync.app.desktop.AppFixture.listBox;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.spsync.sandbox.ColumnSpec;
import io.spsync.sandbox.Request;
import io.spsync.sandbox.Values;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.jsoup.nodes.Element;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;

/** Puts every page through the {@link Audit}, which leaves its screenshots in target/screenshots. */
class AccessibilityTest {
    @RegisterExtension
    final AppFixture desk = new AppFixture();

    private final List<String> faults = new ArrayList<>();

    @AfterEach
    void noPageHasAFault() {
        assertThat(faults).isEmpty();
    }

    @Test
    void theWizard() {
        Chromium browser = audit(desk.browse("./"), "welcome");
        audit(browser.press("Open a file"), "open-file");
        audit(browser.press("Cancel").press("New replication"), "sign-in");
        browser.press("Write a request").type("#sites", desk.site.url());
        audit(browser.press("Write the request"), "request");

        browser.press("Back").press("Sample tenant").press("Continue");
        audit(browser.type("#find", "hr").press("Add or search"), "sites");
        browser.type("#find", "").press("Continue").tick(listBox("Clients"), true);
        browser.pick("[name^=mask][name$=' Employees StartDate']", "Year only");
        audit(browser.tick(listBox("Employees"), true).tick(columnBox("Employees", "Salary"), false), "lists");

        browser.press("Continue").press("pgvector").press("Azure OpenAI");
        audit(browser, "destination-vectors");
        audit(browser.press("SQLite").press("Test connection"), "destination");
        audit(browser.press("Continue"), "review");
    }

    @Test
    void aNewUserGoesFromNothingToAMaskedCombinedTableAndOnToExcel(@TempDir Path downloads) throws IOException {
        Chromium browser = desk.browse("./").press("Try the sample tenant").press("Combine many sites");
        browser.type("#match", "https://contoso.sharepoint.com/sites/proj-*").press("Show the sites");
        browser.press("Use these sites").press("Continue");
        browser.tick(listBox("Risks"), true).pick("[name^=mask][name$=' Risks Title']", "Scrambled");
        browser.press("Continue").press("Continue");
        assertThat(browser.text("#chosen")).contains("Masked: Title");

        browser.press("Save and run").finished(1);
        assertThat(browser.text("h1")).contains("Succeeded");
        assertThat(browser.text("#history td:nth-child(5)"))
                .as(browser.find("#outcome").getDomProperty("textContent"))
                .isEqualTo("0");
        List<String> codes = desk.sql("contoso-sample.db", "SELECT title FROM proj_risks");
        assertThat(desk.sql("contoso-sample.db", "SELECT DISTINCT sp_site_id FROM proj_risks"))
                .hasSize(3);
        assertThat(codes).allMatch(code -> code.matches("[0-9a-f]{16,}"));

        browser.press("Use this copy").downloadInto(downloads).press("Download as Excel");
        Path workbook = downloads.resolve("contoso-sample.xlsx");
        RunningApp.await("the download", () -> Files.exists(workbook));
        assertThat(textOf(workbook)).contains(codes);

        audit(browser.press("Show the lines for an agent"), "agent");
        audit(browser.press("Lists"), "lists-of-copy");
        audit(browser.press("Sites").press("Retire"), "retire");
        audit(
                browser.press("Keep it")
                        .press("How the sites differ")
                        .press("Compare the sites")
                        .sees("Unlike most"),
                "drift");
    }

    @Test
    void theTabsOfAReplicationInTrouble() {
        desk.projects.add(Values.title("Huge").number("Budget", 1e18));
        Visitor visitor = desk.run(desk.projects, desk.staff);
        desk.sql("UPDATE sales_projects SET account = 'wrong'");
        finish(visitor.press("Verify"), 2);
        desk.staff.hide(id -> true).expireCursors();
        finish(visitor.press("Run now"), 3);

        for (Element tab : visitor.findAll(".tabs a")) {
            String page = tab.attr("href");
            audit(desk.browse(page), "tab-" + page.substring(0, page.indexOf('?')));
        }
        Chromium browser = desk.browse("help?id=sales").press("Run the checks").sees("Passed");
        audit(browser.press("Make a recording").sees("Download the recording"), "checks");
        audit(desk.browse("./"), "home");
        audit(desk.browse("runs?id=gone"), "failure");
    }

    @Test
    void whatWaitsForAnAnswer() {
        Visitor visitor = desk.choose(desk.projects, desk.staff).submit().press("More options");
        finish(visitor.tick("#new_columns", true).submit().press("Save and run"), 1);
        desk.staff.addColumn("Bonus", ColumnSpec.currency());
        desk.site.deleteList(desk.projects);
        desk.site.addList("Projects").add(Values.title("Artemis"));

        Chromium browser = desk.browse(finish(visitor.press("Run now"), 2)).sees("#held", "Bonus");
        audit(browser, "held");
        audit(browser.press("Look for the new list").sees("Hand over"), "successors");
    }

    @Test
    void aRunInProgress() {
        Visitor visitor = desk.run(desk.projects, desk.staff);
        Runnable release = desk.hold(Request::isDelta);
        audit(desk.browse(visitor.press("Run now")).sees("Items so far"), "progress");
        release.run();
    }

    @Test
    void theKeyboardAloneLeadsFromNothingToACopy() {
        Chromium browser = desk.browse("./");

        tabTo(browser, "[action=sample] button").keys(Keys.ENTER).sees("Which sites");
        tabTo(browser, "footer .primary").keys(Keys.ENTER).sees("Which lists");
        tabTo(browser, listBox("Clients")).keys(Keys.SPACE, Keys.ENTER).sees("Where should the copy go?");
        tabTo(browser, "#kind-duckdb").keys(Keys.SPACE).find("#kind-duckdb[aria-pressed=true]");
        assertThat(hasFocus(browser.sees("DuckDB"), "#kind-duckdb")).isTrue();
        tabTo(browser, "#connection").keys("keys.duckdb", Keys.ENTER).sees("The next run will");
        tabTo(browser, "footer .primary").keys(Keys.ENTER).finished(1);

        assertThat(browser.text("#heading")).contains("Succeeded", "keys.duckdb");
    }

    private Chromium audit(Chromium browser, String name) {
        faults.addAll(Audit.of(browser, name));
        return browser;
    }

    private static String textOf(Path workbook) throws IOException {
        StringBuilder text = new StringBuilder();
        try (ZipFile parts = new ZipFile(workbook.toFile())) {
            for (ZipEntry part : Collections.list(parts.entries())) {
                text.append(new String(parts.getInputStream(part).readAllBytes(), UTF_8));
            }
        }
        return text.toString();
    }

    private static boolean hasFocus(Chromium browser, String control) {
        return (Boolean) browser.script("return document.activeElement.matches(arguments[0])", control);
    }

    private static Chromium tabTo(Chromium browser, String control) {
        for (int presses = 0; !hasFocus(browser, control); presses++) {
            assertThat(presses).as("presses of Tab to reach " + control).isLessThan(60);
            browser.keys(Keys.TAB);
        }
        return browser;
    }
}
