package io.spsync.app.desktop;

import static io.spsync.app.desktop.AppFixture.columnBox;
import static io.spsync.app.desktop.AppFixture.finish;
import static io.spsync.app.desktop.AppFixture.listBox;
import static org.assertj.core.api.Assertions.assertThat;

import io.spsync.sandbox.Request;
import io.spsync.sandbox.Values;
import java.util.ArrayList;
import java.util.List;
import org.jsoup.nodes.Element;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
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
        audit(browser.press("New replication"), "sign-in");
        browser.press("Write a request").type("#sites", desk.site.url());
        audit(browser.press("Write the request"), "request");

        browser.press("Back").press("Sample tenant").press("Continue");
        audit(browser.type("#find", "hr").press("Add or search"), "sites");
        browser.type("#find", "").press("Continue").tick(listBox("Clients"), true);
        audit(browser.tick(listBox("Employees"), true).tick(columnBox("Employees", "Salary"), false), "lists");

        browser.press("Continue").press("pgvector").press("Azure OpenAI");
        audit(browser, "destination-vectors");
        audit(browser.press("SQLite").press("Test connection"), "destination");
        audit(browser.press("Continue"), "review");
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
        audit(desk.browse("./"), "home");
        audit(desk.browse("runs?id=gone"), "failure");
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
