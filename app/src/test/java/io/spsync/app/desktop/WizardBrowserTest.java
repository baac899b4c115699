package io.spsync.app.desktop;

import static io.spsync.app.desktop.AppFixture.columnBox;
import static io.spsync.app.desktop.AppFixture.listBox;
import static org.assertj.core.api.Assertions.assertThat;

import io.spsync.sandbox.ColumnSpec;
import io.spsync.sandbox.Values;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.openqa.selenium.Keys;

/** Goes in Chromium from a pattern to a combined table with a masked column, and puts each page through the audit. */
class WizardBrowserTest {
    private static final int SITES = 27;

    @RegisterExtension
    final AppFixture desk = new AppFixture();

    @Test
    void fromAPatternToACombinedTableWithAMaskedColumn() {
        for (int number = 10; number < 10 + SITES; number++) {
            desk.tenant
                    .addSite("/sites/proj-" + number, "Project " + number, ZoneId.of("UTC"))
                    .addList("Risks")
                    .addColumn("Owner", ColumnSpec.text())
                    .addColumn("Cost", ColumnSpec.currency())
                    .add(Values.title("Flood").text("Owner", "Ada").number("Cost", number));
        }
        Chromium browser = desk.browse(desk.signIn()).press("Combine many sites");
        browser.type("#match", "https://" + desk.tenant.host() + "/sites/proj-*")
                .press("Show the sites");
        browser.sees("27 sites found")
                .type("[data-search]", "project proj-1", Keys.ENTER)
                .sees("10 found among 27");
        browser.type("[data-search]", Keys.ENTER).sees("1 to 25 of 27");
        browser.find("[aria-label='Next sites']").sendKeys(Keys.ENTER);
        browser.sees("26 to 27 of 27").keys(Keys.TAB);
        assertThat(browser.script("return document.activeElement.matches('[data-search]')"))
                .isEqualTo(true);
        List<String> faults = new ArrayList<>(Audit.of(browser, "many-sites"));
        browser.press("Leave out Project 36").sees("26 sites found").type("#excluded", "*-36", Keys.ENTER, "*-35");
        assertThat(browser.findAll("#matches"))
                .as("sites that the form no longer names")
                .isEmpty();
        faults.addAll(Audit.of(browser.press("Use these sites").sees("Proj sites"), "sites-combined"));

        browser.press("Continue").tick(listBox("Risks"), true).tick(columnBox("Risks", "Cost"), false);
        browser.pick("select[name$='Risks Owner']", "Scrambled").reload().press("Risks");
        faults.addAll(Audit.of(browser, "lists-masked"));
        browser.press("Continue").press("Continue").press("More options").tick("#new_columns", true);
        faults.addAll(Audit.of(browser.type("#retention", "90"), "options"));
        browser.back().sees("#options", "Hold new columns: Yes").sees("#plan", "25 sites");
        browser.sees("#chosen", "Masked: Owner (scrambled)").type("#title", "Sales");
        faults.addAll(Audit.of(browser, "review-masked"));
        browser.press("Save and run").finished(1);

        assertThat(desk.sql("SELECT owner FROM proj_risks"))
                .hasSize(25)
                .allMatch(code -> code.matches("\\p{XDigit}{64}"));
        assertThat(desk.columns("proj_risks")).doesNotContain("cost");
        assertThat(browser.complaints()).isEmpty();
        assertThat(faults).isEmpty();
    }
}
