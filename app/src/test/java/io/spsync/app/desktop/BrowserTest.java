package io.spsync.app.desktop;

import static io.spsync.app.desktop.AppFixture.columnBox;
import static org.assertj.core.api.Assertions.assertThat;

import io.spsync.app.cli.Invocation;
import io.spsync.testkit.store.JdbcFixture;
import io.spsync.testkit.store.TestPostgres;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;

/** A new user's first ten minutes, in a real browser. It leaves its screenshots in target/screenshots. */
class BrowserTest {
    @TempDir
    Path folder;

    @Test
    void theSampleReachesPostgresWithViewsByTheWizardAloneAndItsExportRuns() throws IOException {
        try (JdbcFixture postgres = TestPostgres.newStore();
                RunningApp app = new RunningApp(folder.resolve("home"));
                Chromium browser = new Chromium()) {
            String connection = postgres.options().get("connection");
            browser.open(app.link());
            chooseLists(browser);
            chooseDestination(browser, connection, postgres.options().get("dataset_name"));
            assertThat(postgres.tables()).isEmpty();

            browser.sees("The next run will");
            browser.screenshot("review-postgres");
            browser.press("Save and run");
            browser.sees("Run 1");
            assertThat(browser.findAll("#view-names li"))
                    .extracting(WebElement::getText)
                    .contains("v_sales_projects", "v_sales_orders", "v_hr_employees");
            assertThat(postgres.query("SELECT owner_display_name FROM v_sales_projects"))
                    .isNotEmpty();
            assertThat(postgres.columns("sales_projects")).contains("title").doesNotContain("budget");
            assertThat(postgres.tables()).doesNotContain("hr_leave_requests");

            lookAround(browser);
            assertThat(postgres.query("SELECT title FROM sales_orders WHERE sp_deleted_at IS NOT NULL"))
                    .isNotEmpty();
            assertThat(browser.complaints()).isEmpty();

            Path yaml = folder.resolve("elsewhere/replication.yaml");
            Invocation.of(app.environment(), "", "export-config", "Contoso sample", "--output", yaml.toString())
                    .exits(0);
            assertThat(Files.readString(yaml))
                    .isEqualTo(browser.find("#yaml").getDomProperty("textContent"))
                    .doesNotContain(connection);
            postgres.execute("DROP TABLE sales_clients CASCADE");
            Map<String, String> secrets = Map.of("SPSYNC_DESTINATION_CONNECTION", connection);
            Invocation.of(secrets, "", "run", yaml.toString()).exits(0);
            Invocation.of(secrets, "", "verify", yaml.toString()).exits(0);
            assertThat(postgres.query("SELECT title FROM v_sales_clients")).isNotEmpty();

            browser.open(app.link());
            browser.sees("7 lists from");
            browser.screenshot("home");
            browser.press("Contoso sample");
            browser.press("Remove");
            browser.press("Remove replication");
            browser.sees("Try the sample tenant");
            assertThat(postgres.tables()).contains("sales_projects");
        }
    }

    private static void chooseLists(Chromium browser) {
        browser.screenshot("welcome");
        browser.press("New replication");
        browser.sees("Register an app");
        browser.screenshot("sign-in");
        browser.press("Write a request for your admin");
        browser.type("#sites", "https://contoso.sharepoint.com/sites/sales");
        browser.press("Write the request");
        browser.sees("Request for read access");
        browser.screenshot("request");
        browser.press("Back");
        browser.press("Sample tenant");
        browser.press("Continue");
        browser.sees("Which sites");
        browser.find("[name=remove][value$=hr]").click();
        RunningApp.await("one site", () -> browser.findAll("[name=remove]").size() == 1);
        browser.type("#find", "hr", Keys.ENTER);
        browser.find("[name=add]");
        browser.screenshot("sites");
        browser.find("[name=add]").click();
        browser.type("[name^=zone][name$=hr]", "America/Los_Angeles", Keys.ENTER);

        browser.sees("Which lists");
        browser.press("Continue");
        browser.sees("No list is ticked.");
        browser.findAll("[data-all]").forEach(box -> box.sendKeys(Keys.SPACE));
        browser.find("[name=list][value$=LeaveRequests]").sendKeys(Keys.SPACE);
        browser.press("Projects");
        browser.find(columnBox("Projects", "Budget")).sendKeys(Keys.SPACE);
        browser.screenshot("lists-projects");
        browser.press("Continue");
    }

    private static void chooseDestination(Chromium browser, String connection, String schema) {
        browser.press("PostgreSQL");
        browser.type("#connection[type=password]", "my database");
        browser.press("Test connection");
        browser.find("#trial .bad");
        browser.dark(true);
        browser.screenshot("destination-refused");
        browser.dark(false);
        browser.type("#connection", connection);
        browser.type("#dataset_name", schema);
        browser.press("Create reporting views");
        browser.press("Test connection");
        browser.sees("The connection works.");
        browser.screenshot("destination");
        browser.press("Continue");
    }

    private static void lookAround(Chromium browser) {
        browser.press("Verify");
        browser.sees("The copy matched SharePoint");
        browser.press("Simulate a working day");
        browser.sees("Run 3");
        browser.screenshot("runs");
        browser.dark(true);
        browser.screenshot("runs-dark");
        browser.press("Rows");
        browser.sees("read just now from");
        browser.find("#table").sendKeys("sales_projects", Keys.TAB);
        browser.press("Show");
        browser.sees("owner_user_id");
        browser.screenshot("rows");
        browser.dark(false);
        browser.press("Schema");
        browser.sees("bigint");
        browser.screenshot("schema");
        browser.press("Value issues");
        browser.sees("No value issues");
        browser.screenshot("issues");
        browser.press("Export");
        browser.sees("Secrets stay behind");
        browser.screenshot("export");
    }
}
