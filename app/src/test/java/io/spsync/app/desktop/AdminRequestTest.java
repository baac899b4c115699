package io.spsync.app.desktop;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The request for the admin asks for just what was typed. */
class AdminRequestTest {
    private static final String CLIENT = "11111111-2222-3333-4444-555555555555";
    private static final String SALES = "https://contoso.sharepoint.com/sites/sales";
    private static final String HR = "https://contoso.sharepoint.com/sites/hr";

    @RegisterExtension
    final AppFixture desk = new AppFixture();

    private Chromium browser;

    @BeforeEach
    void openTheRequest() {
        browser = desk.browse(desk.visit("./").press("New replication").press("App with a certificate"));
        browser.type("#client_id", CLIENT).press("Write a request");
    }

    @Test
    void theAddressOfAListOrOfAFileAsksForThatListOrLibraryAlone() {
        assertThat(browser.text()).contains("To ask for one list or library");

        write(SALES + "/Lists/Projects/AllItems.aspx\n" + HR + "/Shared Documents/pay.xlsx");

        assertThat(browser.text("#asked"))
                .contains("Only Projects", "Only Shared Documents")
                .doesNotContain("whole site");
        assertThat(write(HR + "/Contracts/ada.docx").text()).contains("does not say which list or library");
    }

    @Test
    void twoAddressesOnALineAreTwoSitesAndOneThatIsGivenTwiceIsOne() {
        write(SALES + " " + HR + "\n" + SALES);

        assertThat(browser.text("#asked small").lines()).containsExactly(SALES, HR);
        assertThat(browser.findAll("[role=alert].bad")).isEmpty();
    }

    @Test
    void theClientIdAndTheAddressesAreKeptAndAnOutdatedRequestCannotBeCopied() {
        assertThat(write(SALES).text("#request")).contains(CLIENT);

        assertThat(browser.press("Back").value("#client_id")).isEqualTo(CLIENT);
        assertThat(browser.press("Write a request").value("#sites")).isEqualTo(SALES);

        assertThat(browser.type("#sites", HR).findAll("#request, [data-copy]")).isEmpty();
    }

    private Chromium write(String addresses) {
        return browser.type("#sites", addresses).press("Write the request");
    }
}
