package io.spsync.app.desktop;

import static io.spsync.app.desktop.AppFixture.RUNS;
import static io.spsync.app.desktop.AppFixture.columnBox;
import static io.spsync.app.desktop.AppFixture.finish;
import static io.spsync.app.desktop.AppFixture.listBox;
import static org.assertj.core.api.Assertions.assertThat;

import io.spsync.sandbox.Fault;
import io.spsync.sandbox.SpList;
import io.spsync.sandbox.Values;
import io.spsync.signin.PrivateFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.openqa.selenium.Keys;

/** What a page says is so now, of this copy. */
class TruthTest {
    @RegisterExtension
    final AppFixture desk = new AppFixture();

    @Test
    void differencesOutlastScheduledRunsAndARestartUntilTheyAreRepaired() {
        Visitor visitor = desk.run(desk.projects);
        desk.sql("UPDATE sales_projects SET account = 'wrong'");
        finish(visitor.press("Verify"), 2);
        finish(
                visitor.press("Edit")
                        .fill("preset", "own")
                        .fill("schedule", "1s")
                        .press("Save"),
                3);
        visitor.press("Edit").fill("preset", "").press("Save");
        desk.restart();

        Chromium browser = desk.browse("./").sees("#replications", "Differences");
        browser.press("Sales").sees("#trouble", "1 difference");
        assertThat(browser.text("#history")).contains("Scheduled run");

        browser.press("Repair").sees("h1", "Verified");
        assertThat(browser.text("#trouble")).isBlank();
        assertThat(browser.text("#history tbody tr:first-child")).containsPattern("Repair\\s+Verified\\s+1\\s");
        assertThat(desk.sql("SELECT account FROM sales_projects")).containsExactly("DE44");
    }

    @Test
    void aCleanVerificationDoesNotHideAFailedRun() {
        Visitor visitor = desk.run(desk.projects);
        desk.sharePoint.faults().always(request -> true, Fault.error(403, "accessDenied"));
        finish(visitor.press("Run now"), 2);
        desk.sharePoint.faults().clear();

        Chromium browser = desk.browse(RUNS).press("Verify").finished(3);

        assertThat(browser.text("h1")).contains("Failed");
        assertThat(browser.text("#trouble")).contains("refused access");
        assertThat(browser.press("Run now").finished(4).text("h1")).contains("Succeeded");
    }

    @Test
    void aResultBelongsToTheDestinationAndTheSettingsThatGaveIt() {
        Visitor visitor = finish(desk.run(desk.projects).press("Verify"), 2);
        Chromium browser = desk.browse(visitor.press("Edit").press("Destination"));

        browser.type("#connection", "empty.db").press("Continue").press("Save");
        assertThat(browser.text("#heading")).contains("Not run yet", "empty.db");
        assertThat(browser.text("#history")).contains("Earlier destination");

        visitor.open(RUNS).press("Edit").press("Destination").fill("connection", "sales.db");
        visitor.submit().press("Save");
        browser.sees("h1", "Not run since the edit");
    }

    @Test
    void saveAndRunDuringARunQueuesARunOfTheEdit() {
        Visitor visitor = desk.run(desk.projects);
        AtomicBoolean held = new AtomicBoolean();
        Runnable release = desk.hold(request -> request.isDelta() && !held.getAndSet(true));
        visitor.press("Run now");
        RunningApp.await("the run to be held", held::get);
        visitor.press("Edit").press("Lists").tick(columnBox("Projects", "Account"), false);

        Chromium browser = desk.browse(visitor.press("Review")).press("Save and run");
        browser.sees("Queued to follow: Run");
        release.run();

        assertThat(browser.finished(3).text("h1")).contains("Succeeded");
        assertThat(browser.press("Rows").text()).contains("Apollo").doesNotContain("DE44");
    }

    @Test
    void thePlanFollowsTheNameAndOneThatFailsIsNotSavedUnawares() {
        desk.run(desk.projects).press("Remove").press("Remove replication");
        Chromium browser = desk.browse(
                desk.choose(desk.projects).fill("connection", "sales.db").submit());
        assertThat(browser.text("#plan")).contains("Copy what has changed.");

        browser.type("#title", "Other").find("#plan .bad");
        assertThat(browser.press("Save and run").text()).contains("Nothing was saved");
        assertThat(desk.visit("./").has("#replications")).isFalse();

        browser.press("Save all the same").press("Save and run");
        assertThat(browser.finished(1).text("h1")).contains("Other", "Failed");
    }

    @Test
    void theTableOfAnUntickedListIsAnnouncedAndDroppedOnlyWhenAskedFor() {
        Visitor visitor = desk.run(desk.projects, desk.staff).press("Edit").press("Lists");
        Chromium browser = desk.browse(visitor).tick(listBox("Staff"), false).press("Review");
        assertThat(browser.text("#plan")).contains("Staff is not ticked", "no longer updated");

        browser.press("Save and run").finished(2);
        assertThat(desk.browse("rows?id=sales&table=sales_staff").text()).contains("not updated");
        assertThat(desk.sql("SELECT title FROM sales_staff")).containsExactly("Ada");

        browser.press("Edit").press("Drop sales_staff").press("Save").finished(3);
        assertThat(desk.columns("sales_staff")).isEmpty();
        assertThat(desk.columns("sales_projects")).isNotEmpty();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aRunThatIsCancelledOrKilledShowsWithWhatItWrote(boolean killed) throws IOException {
        desk.tenant.maxPageSize(1000);
        SpList orders = desk.site.addList("Orders").generate(12_500, id -> Values.title("Order " + id));
        Visitor visitor = desk.save(orders);
        AtomicInteger pages = new AtomicInteger();
        Runnable release = desk.hold(request ->
                (request.isDelta() || request.isItems()) && request.isFor(orders) && pages.incrementAndGet() > 12);
        visitor.press("Run now");
        Path checkpoint = desk.home.resolve("app/history/sales.running.json");
        RunningApp.await(
                "a commit", () -> Files.exists(checkpoint) && read(checkpoint).matches("(?s).*\"added\" : [1-9].*"));

        if (killed) {
            // The history as it is on the disk at this moment is what a killed process leaves.
            String left = read(checkpoint);
            desk.stop();
            Files.delete(checkpoint.resolveSibling("sales.json"));
            Files.writeString(checkpoint, left);
            desk.restart();
        }
        Chromium browser = desk.browse(RUNS);
        if (!killed) {
            browser.press("Cancel");
        }
        browser.finished(1);
        release.run();

        long shown = Long.parseLong(browser.text("#history td:nth-child(4)").replaceAll("\\D", ""));
        long stored =
                Long.parseLong(desk.sql("SELECT count(*) FROM sales_orders").get(0));
        assertThat(shown).isBetween(killed ? 1 : stored, stored).isPositive();
        assertThat(browser.text()).contains("Cancelled", killed ? "The app ended before this did." : "It was stopped.");
    }

    @Test
    void aCancelledVerificationDoesNotSpeakOfCopying() {
        Visitor visitor = desk.run(desk.projects);
        Runnable release = desk.hold(request -> true);

        Chromium browser = desk.browse(visitor.press("Verify")).press("Cancel").finished(2);
        release.run();

        assertThat(browser.text("#outcome")).contains("It was stopped.").doesNotContain("copied");
    }

    @Test
    void schemaShowsTheColumnsThatAreStored() {
        desk.run(desk.projects);
        desk.sql("ALTER TABLE sales_projects DROP COLUMN budget");
        desk.sql("ALTER TABLE sales_projects ADD COLUMN by_hand TEXT");

        Chromium browser = desk.browse("schema?id=sales");

        assertThat(browser.text("#columns")).contains("account", "by_hand").doesNotContain("budget");
        assertThat(browser.text("#missing")).contains("budget");
    }

    @Test
    void rowsTellsApartADeletedItemAnEmptyTextANullAnEmptyTableAndADroppedOne() {
        int gone = desk.projects.add(Values.title("Borealis"));
        Visitor visitor = desk.run(desk.projects);
        desk.projects.delete(gone);
        finish(visitor.press("Run now"), 2);
        desk.sql("UPDATE sales_projects SET account = '' WHERE title = 'Apollo'");

        Chromium browser = desk.browse("rows?id=sales");
        assertThat(browser.text("tr.deleted")).contains("Deleted", "Borealis").doesNotContain("empty text");
        assertThat(browser.text("tbody tr:not(.deleted)")).contains("Apollo", "empty text", "null");

        desk.sql("DELETE FROM sales_projects");
        assertThat(browser.reload().text()).contains("The table is there, and it is empty.");
        desk.sql("DROP TABLE sales_projects");
        assertThat(browser.reload().text()).contains("is missing from").doesNotContain("No rows");
    }

    @Test
    void everyPageSaysWhereTheCopyIsAndKeepsItsHeadingCurrent() {
        Visitor visitor = desk.run(desk.site.addList("Orders").generate(101, id -> Values.title("Order " + id)));
        Runnable release = desk.hold(request -> true);
        visitor.press("Verify");

        Chromium browser = desk.browse("rows?id=sales").sees("h1", "Running");
        release.run();

        assertThat(browser.sees("h1", "Verified").text()).contains("There are more rows than these 100");
        assertThat(browser.text("#location"))
                .contains(desk.home.resolve("copies/sales.db").toString());
    }

    @Test
    void homeFollowsWhatAnotherTabSavesAndRemoves() {
        Chromium browser = desk.browse("./");

        Visitor other = desk.save(desk.projects);
        browser.sees("Not run yet");

        other.press("Remove").press("Remove replication");
        assertThat(browser.sees("Try the sample tenant").text()).doesNotContain("Sales");
    }

    @Test
    void aHistoryOfANewerFormatIsReportedAndLeftUntouched() throws IOException {
        desk.run(desk.projects);
        desk.stop();
        Path history = Files.writeString(desk.home.resolve("app/history/sales.json"), "{\"format\": 99}");
        desk.restart();

        Chromium browser = desk.browse(RUNS).press("Run now").finished(1);

        assertThat(browser.text("#history")).contains("newer release", "The file is untouched.");
        assertThat(history).hasContent("{\"format\": 99}");
    }

    @Test
    void theSampleRunsWithNoWarning() {
        Chromium browser = desk.browse("./").press("Try the sample tenant").press("Continue");
        browser.findAll("[data-all]").forEach(box -> box.sendKeys(Keys.SPACE));
        browser.press("Continue").press("Create reporting views").press("Continue");
        assertThat(browser.findAll("#plan :is(.warnings, .warn, .bad)")).isEmpty();

        browser.press("Save and run")
                .finished(1)
                .press("Simulate a working day")
                .finished(2);

        assertThat(browser.text("#history td:nth-child(5)").lines())
                .as(browser.find("#outcome").getDomProperty("textContent"))
                .containsExactly("0", "0");
        assertThat(browser.text("h1")).contains("Succeeded");
    }

    private static String read(Path file) {
        return new PrivateFile(file).read().orElse("");
    }
}
