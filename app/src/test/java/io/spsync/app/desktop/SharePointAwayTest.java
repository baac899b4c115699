package io.spsync.app.desktop;

import static io.spsync.app.desktop.AppFixture.RUNS;
import static io.spsync.app.desktop.AppFixture.finish;
import static org.assertj.core.api.Assertions.assertThat;

import io.spsync.sandbox.Fault;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The copy's pages need only the copy, and no page hangs on SharePoint. */
class SharePointAwayTest {
    @RegisterExtension
    final AppFixture desk = new AppFixture();

    @Test
    void theCopysPagesAskSharePointNothing() {
        desk.run(desk.projects, desk.staff);
        desk.sharePoint.faults().always(request -> true, Fault.throttled().retryAfter(600));

        Chromium browser =
                desk.browse("rows?id=sales").pick("#table", "sales_staff").press("Show");

        assertThat(browser.text()).contains("Ada").doesNotContain("Apollo");
        assertThat(desk.browse("schema?id=sales&table=sales_staff").text()).contains("salary");
        assertThat(browser.press("Value issues").text()).contains("No value issues");
        Visitor visitor = desk.visit(RUNS);
        visitor.findAll(".tabs a")
                .forEach(tab -> assertThat(visitor.press(tab).has(".note.bad"))
                        .as(tab.text())
                        .isFalse());
        assertThat(desk.sharePoint.faults().fired()).isZero();
    }

    @Test
    void aRunThatIsToldToWaitSaysUntilWhen() {
        desk.run(desk.projects);
        desk.sharePoint.faults().always(request -> true, Fault.throttled().retryAfter(240));

        Chromium browser = desk.browse(RUNS).press("Run now").sees("asked for a wait until");

        assertThat(browser.text("#progress"))
                .containsPattern("until \\d+ \\w+, \\d\\d:\\d\\d")
                .doesNotContain("Signing in");
    }

    @Test
    void aNewScheduleIsSavedWhileSharePointGivesNoAnswer() {
        Visitor visitor = desk.run(desk.projects);
        Runnable release = desk.hold(request -> true);
        Chromium browser = desk.browse(visitor);

        // Review's plan never arrives, so there is no settled page to wait for.
        browser.find("#edit").click();
        browser.find("#preset [value='1h']").click();
        browser.find("footer button:not(.primary)").click();

        browser.sees("#times", "Every hour");
        release.run();
    }

    @Test
    void aRejectedSignInHasAButtonAndAWrongTokenIsNoticedAtOnce() {
        Visitor visitor = desk.run(desk.projects);
        desk.sharePoint.acceptTokens("renewed"::equals);

        Chromium browser = desk.browse(finish(visitor.press("Run now"), 2)).press("Sign in again");
        browser.type("#token", "mistyped").click("footer .primary");
        assertThat(browser.text()).contains("How should SPSync sign in?", "401");

        browser.type("#token", "renewed")
                .click("footer .primary")
                .press("Review")
                .press("Save and run");
        assertThat(browser.finished(3).text("h1")).contains("Succeeded");
    }
}
