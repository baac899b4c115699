package io.spsync.app.desktop;

import static io.spsync.app.desktop.AppFixture.columnBox;
import static io.spsync.app.desktop.AppFixture.finish;
import static io.spsync.app.desktop.AppFixture.listBox;
import static org.assertj.core.api.Assertions.assertThat;

import io.spsync.sandbox.ColumnSpec;
import io.spsync.sandbox.Site;
import io.spsync.sandbox.SpList;
import io.spsync.sandbox.Values;
import java.time.ZoneId;
import java.util.List;
import java.util.stream.IntStream;
import org.jsoup.nodes.Element;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** From naming many sites in the wizard to the rows of their combined table. */
class CombiningTest {
    @RegisterExtension
    final AppFixture app = new AppFixture();

    private final String pattern = "https://" + app.tenant.host() + "/sites/proj-*";

    @Test
    void aPatternShowsItsSitesAndGivesOneLineForEachTable() {
        project("a");
        project("b")
                .list("Risks")
                .addColumn("Bribe", ColumnSpec.text())
                .add(Values.title("Deal").text("Bribe", "x"));
        project("test");

        Visitor visitor = app.signIn().fill("find", pattern).press("Add or search");
        assertThat(found(visitor)).containsExactly("Project a", "Project b", "Project test");
        assertThat(found(visitor.press("Leave out Project test"))).containsExactly("Project a", "Project b");
        visitor.press("Use these sites").press("Continue");
        assertThat(visitor.findAll("[name=list]")).hasSize(1);
        assertThat(visitor.text()).contains("2 sites, 3 columns", "In 1 of 2 sites");

        visitor.tick(listBox("Risks"), true).tick(columnBox("Risks", "Bribe"), false);
        visitor.fill("mask:proj Risks Owner", "last4").submit().submit();
        assertThat(visitor.find("#chosen").text())
                .contains(pattern, "Sites left out:", "proj-test", "Left out: Bribe", "Owner (last four characters)");
        assertThat(visitor.findAll("#plan li"))
                .singleElement()
                .extracting(Element::text)
                .asString()
                .contains("Keep only the last four characters of owner.");
        run(visitor);
        assertThat(app.sql("SELECT title || ' ' || coalesce(owner, '') FROM proj_risks ORDER BY title"))
                .containsExactly("Deal ", "Flood a ****er a", "Flood b ****er b");
        assertThat(app.columns("proj_risks")).doesNotContain("bribe");
    }

    @Test
    void pastedAddressesShowTroubleFirstAndAChangeOfSitesKeepsTheLists() {
        Site a = project("a");
        Site b = project("b");
        project("c");
        Visitor visitor = app.signIn().press("Combine many sites").press("By address");
        visitor.fill("urls", a.url() + "\r\n" + b.url() + "zz").press("Show the sites");
        assertThat(visitor.find("#matches li").text()).contains("proj-bzz", "Cannot be read");
        visitor.fill("urls", a.url()).press("Use these sites").press("Continue");
        visitor.tick(listBox("Risks"), true).tick(columnBox("Risks", "Owner"), false);
        run(visitor.submit().submit());
        assertThat(titles()).containsExactly("Flood a");

        visitor.press("Edit").press("Sites").press("Change Proj sites").fill("urls", a.url() + " " + b.url());
        assertThat(visitor.press("Review").text()).contains("is not finished");
        visitor.press("Use these sites").press("Review").press("Save and run");
        finish(visitor, 2);
        assertThat(titles()).containsExactly("Flood a", "Flood b");
        assertThat(app.columns("proj_risks")).doesNotContain("owner");
    }

    @Test
    void aRegisterAddsOnlyTheSitesThatThePatternAllows() {
        project("a");
        SpList register = app.site.addList("Register").addColumn("Site", ColumnSpec.text());
        register.add(Values.title("b").text("Site", project("b").url()));
        register.add(Values.title("sales").text("Site", app.site.url()));

        Visitor visitor = app.signIn().press("Combine many sites").press("From a register");
        assertThat(visitor.press("Show the sites").text()).contains("The register is not fully named.");
        visitor.fill("register-site", app.site.url()).fill("register-list", "Register");
        visitor.fill("match", pattern).fill("register-column", "Sight").press("Show the sites");
        assertThat(visitor.find("#matches").text()).contains("Sight");
        visitor.fill("register-column", "Site").press("Show the sites");
        assertThat(found(visitor)).containsExactly("Project b");
        assertThat(visitor.find("#matches .warnings").text()).contains(app.site.url());
        run(visitor.submit().submit().tick(listBox("Risks"), true).submit().submit());
        assertThat(titles()).containsExactly("Flood b");
    }

    @Test
    void whatIsTypedOutlastsEveryWayOfLeavingAndIsNeverPassedOver() {
        project("a");
        Visitor visitor = app.signIn().press("Combine many sites").fill("match", pattern + "-none");
        assertThat(visitor.press("Use these sites").text()).contains("No site that this sign-in can see matches");
        visitor.press("By address")
                .fill("urls", app.site.url())
                .reload()
                .press("By pattern")
                .press("Back");
        assertThat(visitor.fill("find", app.site.url()).submit().text()).contains("is not finished");
        assertThat(visitor.press("Finish").find("#match").val()).isEqualTo(pattern + "-none");
        assertThat(visitor.duplicate().press("By address").find("#urls").val()).isEqualTo(app.site.url());
        assertThat(visitor.reload().press("Back").press("Discard").submit().text())
                .contains("Which lists");
    }

    @Test
    void sitesThatCannotBeReadComeFirstAndCanBeLeftOut() {
        project("a");
        project("y").archive();
        project("z").lock();
        Visitor visitor = app.signIn().fill("find", pattern).submit();
        assertThat(visitor.find("#matches").text()).contains("1 site found, and 2 that cannot be read");
        assertThat(found(visitor)).containsExactly("Project y", "Project z", "Project a");
        assertThat(visitor.submit().submit().text()).contains("1 site could not be read in full", "proj-z");

        visitor.press("Back")
                .press("Change Proj sites")
                .press("Leave out Project z")
                .submit()
                .submit();
        assertThat(visitor.text()).doesNotContain("could not be read");
        visitor.press("Sign in");
        visitor.press("App with a secret").press("Write a request");
        assertThat(visitor.find("#request").text()).contains("Sites.Read.All");
    }

    @Test
    void aKindThatCannotCombineListsSaysSo() {
        project("a");
        Visitor visitor = app.signIn().fill("find", pattern).submit().submit().submit();
        visitor.tick(listBox("Risks"), true).submit().press("LanceDB").submit();
        assertThat(visitor.text()).contains("LanceDB cannot hold the lists of many sites in one table.");
        assertThat(visitor.press("Back").has(listBox("Risks") + "[checked]")).isTrue();
    }

    /** The property spsync.sites sets the size. Each site has four lists, of which one is its own. */
    @Test
    void longListsAreSearchedAndPagedWithoutLosingATick() {
        int sites = Integer.getInteger("spsync.sites", 30);
        IntStream.range(100, 100 + sites).forEach(number -> {
            Site site = project("n" + number);
            List.of("Actions", "Notes", "Own" + number).forEach(site::addList);
        });
        Visitor visitor = app.signIn().fill("find", pattern).submit();
        assertThat(visitor.text()).contains(sites + " sites found", "1 to 25 of " + sites);
        assertThat(found(visitor.press("Next sites"))).startsWith("Project n125");
        assertThat(found(search(visitor, "N117"))).containsExactly("Project n117");

        visitor.submit().submit().tick(listBox("Risks"), true);
        assertThat(visitor.findAll("[name=list]")).hasSize(25);
        visitor.press("Next lists").tick(listBox("Own129"), true);
        assertThat(visitor.reload().has(listBox("Own129") + "[checked]")).isTrue();
        search(visitor, "own103").tick(listBox("Own103"), true).submit().submit();
        assertThat(visitor.findAll("#chosen .name"))
                .extracting(Element::text)
                .containsExactly("Risks", "Own129", "Own103");
        assertThat(visitor.findAll("#plan li")).hasSize(3);
        assertThat(visitor.find("#plan").text()).contains(sites + " sites").hasSizeLessThan(700);
        run(visitor);
        assertThat(titles()).hasSize(sites);
    }

    private Site project(String name) {
        Site site = app.tenant.addSite("/sites/proj-" + name, "Project " + name, ZoneId.of("UTC"));
        site.addList("Risks")
                .addColumn("Owner", ColumnSpec.text())
                .add(Values.title("Flood " + name).text("Owner", "Owner " + name));
        return site;
    }

    private List<String> titles() {
        return app.sql("SELECT title FROM proj_risks ORDER BY title");
    }

    private static Visitor search(Visitor visitor, String words) {
        return visitor.fill(visitor.find("[data-search]").attr("name"), words).press("Search");
    }

    private static List<String> found(Visitor visitor) {
        return visitor.findAll("#matches li strong").stream().map(Element::text).toList();
    }

    private static void run(Visitor onReview) {
        finish(onReview.fill("title", "Sales").fill("preset", "").press("Save and run"), 1);
    }
}
