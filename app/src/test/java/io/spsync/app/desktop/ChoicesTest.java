package io.spsync.app.desktop;

import static io.spsync.app.desktop.AppFixture.RUNS;
import static io.spsync.app.desktop.AppFixture.columnBox;
import static io.spsync.app.desktop.AppFixture.finish;
import static io.spsync.app.desktop.AppFixture.listBox;
import static org.assertj.core.api.Assertions.assertThat;

import io.spsync.sandbox.Values;
import io.spsync.signin.PrivateFile;
import io.spsync.testkit.store.JdbcFixture;
import io.spsync.testkit.store.TestPostgres;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What Review shows is what is saved and run, a button acts on what it stands beside, and a test changes nothing. */
class ChoicesTest {
    private static final String SALARY = columnBox("Staff", "Salary");

    @RegisterExtension
    final AppFixture desk = new AppFixture();

    @Test
    void aColumnThatIsUntickedJustBeforeTheSidebarIsClickedStaysOut() {
        Chromium browser = desk.browse(desk.choose(desk.staff).submit()).press("Change the lists");

        // In one go, so that the click on Review comes while the change is still being sent.
        browser.script(
                "arguments[0].click(); arguments[1].click()", browser.find(SALARY), browser.find("nav [value=review]"));

        browser.sees("#chosen", "Left out: Salary").press("Save and run").finished(1);
        assertThat(desk.columns("sales_staff")).contains("phone").doesNotContain("salary");
    }

    @Test
    void untickedColumnsStayUntickedWhateverBecomesOfTheirList() {
        Chromium browser = desk.browse(desk.choose(desk.projects).press("Back"));

        browser.tick(SALARY, false).tick(listBox("Staff"), true).reload();
        assertThat(browser.find(SALARY).isSelected()).isFalse();
        assertThat(browser.findAll(".lists td code"))
                .filteredOn(name -> name.getCssValue("text-decoration-line").equals("line-through"))
                .map(name -> name.getDomProperty("textContent"))
                .containsExactly("salary");

        browser.tick(listBox("Staff"), false).press("Continue").back().sees("Which lists");
        browser.tick(listBox("Staff"), true).press("Continue").press("Continue");
        assertThat(browser.text("#chosen")).contains("Left out: Salary");
    }

    @Test
    void theButtonUnderOneStoppedListDeletesFromThatListAlone() {
        desk.staff.add(Values.title("Grace"));
        Visitor visitor = desk.run(desk.projects, desk.staff);
        desk.projects.hide(id -> true).expireCursors();
        desk.staff.hide(id -> true).expireCursors();

        Chromium browser = desk.browse(finish(visitor.press("Run now"), 2));
        assertThat(browser.text("#trouble")).contains("would delete 1 of its 1 row", "would delete 2 of its 2 rows");
        browser.press("They are really gone from Staff").finished(3);

        assertThat(desk.sql("SELECT title FROM sales_staff WHERE sp_deleted_at IS NULL"))
                .isEmpty();
        assertThat(desk.sql("SELECT title FROM sales_projects WHERE sp_deleted_at IS NULL"))
                .containsExactly("Apollo");
        assertThat(browser.text("#trouble")).contains("Projects").doesNotContain("Staff");
    }

    @Test
    void aTestOfAWrongConnectionLeavesTheWorkingSecret() {
        try (JdbcFixture postgres = TestPostgres.newStore()) {
            String connection = postgres.options().get("connection");
            Visitor visitor = desk.choose(desk.projects)
                    .press("PostgreSQL")
                    .fill("connection", '"' + connection + '"')
                    .fill("dataset_name", postgres.options().get("dataset_name"));
            visitor.submit().fill("preset", "").press("Save").press("Edit").press("Destination");

            Chromium browser = desk.browse(visitor).type("#connection", "my database");
            browser.press("Test connection").find("#trial .bad");
            browser.type("#connection", "").press("Continue").press("Save and run");

            assertThat(browser.finished(1).text("h1")).contains("Succeeded");
            assertThat(browser.text("#location")).contains("127.0.0.1").doesNotContain(connection);
            assertThat(postgres.query("SELECT title FROM sales_projects")).containsExactly("Apollo");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"untick", "views", "remove"})
    void aPageThatAnotherTabHasOvertakenIsRefused(String change) {
        Visitor other = desk.save(desk.staff);
        Chromium browser = desk.browse(RUNS).press("Edit");
        switch (change) {
            case "untick" ->
                other.press("Edit")
                        .press("Lists")
                        .tick(SALARY, false)
                        .press("Review")
                        .press("Save");
            case "views" -> other.tick("#views", true);
            default -> other.press("Remove").press("Remove replication");
        }
        List<String> saved = savedFiles();

        assertThat(browser.press("Save").text()).contains("on another page", "Nothing from this page was saved.");
        assertThat(savedFiles()).isEqualTo(saved).hasSize(change.equals("remove") ? 0 : 2);
    }

    @Test
    void eachReplicationGetsAFileOrFolderOfItsOwn() {
        desk.run(desk.projects);

        Chromium browser = desk.browse(desk.choose(desk.projects).submit()).type("#title", "Second");
        assertThat(browser.text("#target")).contains("second.db");
        assertThat(browser.press("Save and run").finished(1).text("h1")).contains("Succeeded");

        browser.press("Edit").press("Destination").press("LanceDB").press("Review");
        assertThat(browser.text("#target")).contains("second.lancedb");
    }

    @Test
    void aCopyWhoseReplicationWasRemovedCanBeTakenOverUnderAnotherName() {
        desk.run(desk.projects).press("Remove").press("Remove replication");
        desk.sql("UPDATE sales_projects SET account = 'as it was'");
        Chromium browser = desk.browse(
                desk.choose(desk.projects).fill("connection", "sales.db").submit());

        browser.type("#title", "Other").press("Save all the same").press("Save and run");
        browser.finished(1).press("Take over its copy");
        assertThat(Audit.of(browser, "take-over")).isEmpty();

        assertThat(browser.press("Take it over and run").finished(3).text("h1")).contains("Succeeded");

        assertThat(desk.sql("SELECT account FROM sales_projects")).containsExactly("as it was");
    }

    @Test
    void anUntickedPartOfALocationIsNowhereInTheCopy() {
        Visitor visitor = desk.visit("./").press("Try the sample tenant").submit();
        Chromium browser = desk.browse(visitor).tick(listBox("Clients"), true);
        String street = "[type=checkbox][name$=' Clients'][value*=Street]";
        browser.tick(street, false).press("Continue").press("Continue");
        assertThat(browser.text("#chosen")).contains("Left out: Office: Street");

        browser.press("Save and run").finished(1).press("Rows");

        assertThat(browser.text()).contains("Berlin").doesNotContain("Werkstraße", "office_json");
    }

    @Test
    void whatIsTypedButNotAddedIsUsedOrAskedAbout() {
        Chromium browser =
                desk.browse(desk.signIn().fill("find", desk.projects.url()).press("Add or search"));

        assertThat(browser.type("#find", "sal").press("Continue").text())
                .contains("Found", "Add the site that you mean");

        browser.type("#find", "").press("Continue").type("[name^=named]", "Staff");
        assertThat(browser.press("Continue").press("Continue").text("#chosen")).contains("Projects", "Staff");
    }

    @Test
    void backToAStepThatShowedAnErrorShowsThatStep() {
        Chromium browser = desk.browse(desk.signIn()).press("Continue").sees("No site is chosen.");

        browser.type("#find", desk.projects.url()).press("Continue").back();

        assertThat(browser.sees("Which sites").text()).contains(desk.site.url());
    }

    private List<String> savedFiles() {
        return Stream.of("app/replications/sales.json", "app/secrets/sales.secret")
                .flatMap(name -> new PrivateFile(desk.home.resolve(name)).read().stream())
                .toList();
    }
}
