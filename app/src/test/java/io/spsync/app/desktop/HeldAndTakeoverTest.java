package io.spsync.app.desktop;

import static org.assertj.core.api.Assertions.assertThat;

import io.spsync.sandbox.ColumnSpec;
import io.spsync.sandbox.Fault;
import io.spsync.sandbox.Site;
import io.spsync.sandbox.Values;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HeldAndTakeoverTest {
    private static final String COPY = "destination: {kind: sqlite, connection: ../copies/sales.db}\n";

    @RegisterExtension
    final AppFixture app = new AppFixture();

    @Test
    void anAnswerHoldsOnlyForTheListThatItStandsBeside() {
        Site other = app.tenant.addSite("/sites/hr");
        other.addList("Leave");
        Visitor visitor = run("defaults: {new_columns: hold}\nsites:\n- {url: '" + other.url()
                + "', new_lists: hold}\n- {url: '" + app.site.url() + "', lists: [Projects, Staff]}\n");
        assertThat(visitor.find("#held").text()).isEmpty();
        app.projects.addColumn("Phone", "Phone <b>", ColumnSpec.text()).addColumn("Code", ColumnSpec.text());
        other.list("Leave").addColumn("Account", ColumnSpec.text());
        other.addList("Trainings");
        other.addList("Grievances");
        AppFixture.finish(visitor.press("Run now"), 2);
        assertThat(visitor.findAll("#held li")).hasSize(5);
        assertThat(visitor.find("#held").text()).contains("Leaving it out also erases it from sales_projects.");
        Visitor stale = visitor.duplicate();

        AppFixture.finish(visitor.press("Leave it out: Phone <b>"), 3);
        assertThat(stale.press("Copy it: Phone <b>").wasRefused()).isTrue();
        AppFixture.finish(visitor.press("Copy it: Code"), 4);
        AppFixture.finish(visitor.press("Copy it: Account"), 5);
        AppFixture.finish(visitor.press("Copy it: Trainings"), 6);
        AppFixture.finish(visitor.press("Leave it out: Grievances"), 7);

        assertThat(visitor.find("#held").text()).isEmpty();
        assertThat(app.columns("sales_projects")).contains("code").doesNotContain("phone");
        assertThat(app.columns("hr_leave")).contains("account");
        assertThat(app.sql("SELECT phone FROM sales_staff")).containsExactly("555");
        assertThat(app.sql("SELECT name FROM sqlite_master"))
                .contains("hr_trainings")
                .doesNotContain("hr_grievances");
    }

    @Test
    void aHeldColumnIsUntickedUntilItsTickGivesTheYes() {
        Visitor visitor = run(
                "defaults: {new_columns: hold}\nsites:\n- {url: '" + app.site.url() + "', lists: [Projects, Staff]}\n");
        app.projects.addColumn("Phone", ColumnSpec.text()).addColumn("Code", ColumnSpec.text());
        app.projects.add(Values.title("Gemini").text("Phone", "0123456789"));
        AppFixture.finish(visitor.press("Run now"), 2).press("Edit").press("Lists");
        String phone = AppFixture.columnBox("Projects", "Phone");
        assertThat(visitor.find(phone).hasAttr("checked")).isFalse();
        assertThat(visitor.find(AppFixture.columnBox("Staff", "Phone")).hasAttr("checked"))
                .isTrue();

        visitor.tick(phone, true).reload().tick(phone, false);
        AppFixture.finish(visitor.press("Review").press("Save and run"), 3);
        assertThat(visitor.findAll("#held li")).hasSize(2);

        visitor.press("Edit").press("Lists").tick(phone, true);
        visitor.fill("mask:" + app.site.url() + " Projects Phone", "last4").press("Review");
        AppFixture.finish(visitor.press("Save and run"), 4);
        assertThat(visitor.findAll("#held li")).hasSize(1);
        assertThat(app.sql("SELECT phone FROM sales_projects WHERE title = 'Gemini'"))
                .singleElement()
                .asString()
                .endsWith("6789")
                .doesNotContain("0123");
        assertThat(app.columns("sales_projects")).doesNotContain("code");
    }

    @Test
    void aMovedCopyGoesOnHolding() {
        Visitor visitor = run("defaults: {new_columns: hold}\nsites: " + app.site.url() + "\n");
        app.projects.addColumn("Code", ColumnSpec.text());
        AppFixture.finish(visitor.press("Run now"), 2).press("Edit").press("Destination");
        visitor.fill("connection", "moved.db").submit();

        AppFixture.finish(visitor.press("Move the copy, then save"), 3);
        assertThat(visitor.text()).contains("Last run").doesNotContain("Never");
        assertThat(visitor.find("#charts rect title").text()).isNotEmpty();
        AppFixture.finish(visitor.press("Run now"), 4);

        assertThat(app.sql("moved.db", "SELECT name FROM pragma_table_info('sales_projects')"))
                .contains("budget")
                .doesNotContain("code");
    }

    @Test
    void soDoesANewCopyInAnotherDestination() {
        Visitor visitor =
                run("defaults: {new_columns: hold}\nsites:\n- {url: '" + app.site.url() + "', new_lists: hold}\n");
        app.projects.addColumn("Code", ColumnSpec.text());
        app.site.addList("Grievances");
        AppFixture.finish(visitor.press("Run now"), 2).press("Edit").press("Destination");
        app.projects.addColumn("Unseen", ColumnSpec.text());

        visitor.fill("connection", "unused.db").submit().press("Save");
        visitor.press("Edit").press("Destination").fill("connection", "new.db").submit();
        AppFixture.finish(visitor.press("Save and run"), 3);

        assertThat(app.sql("new.db", "SELECT name FROM pragma_table_info('sales_projects')"))
                .contains("budget")
                .doesNotContain("code", "unseen");
        assertThat(app.sql("new.db", "SELECT name FROM sqlite_master")).doesNotContain("sales_grievances");
        assertThat(visitor.findAll("#held li")).hasSize(3);
    }

    @ParameterizedTest
    @CsvSource({
        "new_columns: hold, true",
        "new_columns: hold, false",
        "exclude_columns: [Bud*], true",
        "exclude_columns: [Bud*], false"
    })
    void withoutTheOldCopyANewOneNeedsConsent(String rule, boolean missing) throws IOException {
        Visitor visitor = run("defaults: {" + rule + "}\nsites: " + app.site.url() + "\n");
        Path old = app.home.resolve("copies/sales.db");
        Files.delete(old);
        if (!missing) {
            Files.writeString(old, "This is no database, though it is long enough.");
        }

        visitor.press("Edit").press("Destination").fill("connection", "new.db").submit();

        assertThat(visitor.press("Save and run").text()).contains("Nothing was saved", "tick Save without");
        assertThat(app.home.resolve("copies/new.db")).doesNotExist();
        AppFixture.finish(visitor.tick("#unguarded", true).press("Save and run"), 2);
        assertThat(app.sql("new.db", "SELECT title FROM sales_projects")).containsExactly("Apollo");
    }

    @Test
    void aFileThatWasMovedByHandNeedsNone() throws IOException {
        Visitor visitor = run("defaults: {new_columns: hold}\nsites: " + app.site.url() + "\n");
        app.projects.addColumn("Code", ColumnSpec.text());
        Files.move(app.home.resolve("copies/sales.db"), app.home.resolve("copies/new.db"));

        visitor.press("Edit").press("Destination").fill("connection", "new.db").submit();
        AppFixture.finish(visitor.press("Save and run"), 2);

        assertThat(visitor.findAll("#held li")).hasSize(1);
    }

    @Test
    void anEarlierCopyIsNoSuchFile() throws IOException {
        Visitor visitor = run("defaults: {new_columns: hold}\nsites: " + app.site.url() + "\n");
        visitor.press("Edit").press("Destination").fill("connection", "new.db").submit();
        AppFixture.finish(visitor.press("Save and run"), 2);
        Files.delete(app.home.resolve("copies/new.db"));

        visitor.press("Edit")
                .press("Destination")
                .fill("connection", "sales.db")
                .submit();

        assertThat(visitor.press("Save and run").text()).contains("Nothing was saved");
    }

    @Test
    void aReplicationThatNeverCopiedAnythingHasNoCopyToMiss() {
        Visitor visitor = app.open(
                "name: sales\n" + COPY + "defaults: {exclude_columns: [Budget]}\nsites: " + app.site.url() + "\n");
        visitor.press("Save");
        app.sharePoint.faults().always(request -> true, Fault.error(403, "accessDenied"));
        AppFixture.finish(visitor.press("Run now"), 1);
        app.sharePoint.faults().clear();

        visitor.press("Edit").press("Destination").fill("connection", "new.db").submit();
        AppFixture.finish(visitor.press("Save and run"), 2);

        assertThat(app.sql("new.db", "SELECT title FROM sales_projects")).containsExactly("Apollo");
    }

    @Test
    void aDestinationThatWasSavedButNeverRunCanStillTakeTheCopy() {
        Visitor visitor = run("defaults: {new_columns: hold}\nsites: " + app.site.url() + "\n");
        for (String file : List.of("moved.db", "sales.db")) {
            visitor.press("Edit").press("Destination").fill("connection", file).submit();
            visitor.press("Save");
        }
        AppFixture.finish(visitor.press("Run now"), 2).press("Edit").press("Destination");

        AppFixture.finish(visitor.fill("connection", "moved.db").submit().press("Move the copy, then save"), 3);

        assertThat(app.sql("moved.db", "SELECT title FROM sales_projects")).containsExactly("Apollo");
    }

    @Test
    void aListThatTheSameEditUnticksIsNotMoved() {
        Visitor visitor = app.run(app.projects, app.staff).press("Edit").press("Lists");
        visitor.tick(AppFixture.listBox("Staff"), false).press("Destination");

        visitor.fill("connection", "moved.db").submit().press("Move the copy, then save");

        assertThat(visitor.text()).contains("Nothing was moved");
        assertThat(app.home.resolve("copies/moved.db")).doesNotExist();
    }

    @Test
    void takesOverTheCopyOfAReplicationOnlyOnceThatIsRemoved() {
        Visitor first = run("sites: " + app.site.url() + "\n");
        Visitor second = app.open("name: second\n" + COPY + "sites: " + app.site.url() + "\n")
                .tick("#despite", true)
                .press("Save and run");
        AppFixture.finish(second, 1).press("Take over its copy");
        assertThat(second.text()).contains("still keeps this copy").doesNotContain("Take it over");

        first.press("Remove").press("Remove replication");
        AppFixture.finish(second.reload().press("Take it over and run"), 3);

        assertThat(second.find("#heading .pill").text()).isEqualTo("Succeeded");
        assertThat(second.find("#charts").text()).contains("0 rows in 2 runs");
        assertThat(app.sql("SELECT title FROM sales_projects")).containsExactly("Apollo");
    }

    @Test
    void handsATableToTheListThatWasMadeAgain() {
        Visitor visitor = run("sites: " + app.site.url() + "\n");
        app.site.deleteList(app.projects);
        app.site.addList("Projects").add(Values.title("Artemis"));
        AppFixture.finish(visitor.press("Run now"), 2)
                .press("Look for the new list")
                .await("The old rows are marked deleted");

        AppFixture.finish(visitor.press("Hand over"), 4);

        assertThat(visitor.find("#heading .pill").text()).isEqualTo("Succeeded");
        assertThat(app.sql("SELECT title || (sp_deleted_at IS NULL) FROM sales_projects"))
                .containsExactlyInAnyOrder("Artemis1", "Apollo0");
    }

    private Visitor run(String lines) {
        return AppFixture.finish(app.open("name: sales\n" + COPY + lines).press("Save and run"), 1);
    }
}
