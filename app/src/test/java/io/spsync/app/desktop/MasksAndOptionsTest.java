package io.spsync.app.desktop;

import static io.spsync.app.desktop.AppFixture.RUNS;
import static io.spsync.app.desktop.AppFixture.columnBox;
import static io.spsync.app.desktop.AppFixture.finish;
import static io.spsync.app.desktop.AppFixture.listBox;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpServer;
import io.spsync.sandbox.ColumnSpec;
import io.spsync.sandbox.SandboxServer;
import io.spsync.sandbox.Values;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.jsoup.nodes.Element;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** From the wizard's masks and further options to what is in the copy. */
class MasksAndOptionsTest {
    private static final ObjectMapper JSON = new ObjectMapper();

    @RegisterExtension
    final AppFixture app = new AppFixture();

    @Test
    void aScrambledColumnHasTheHashOfTheKeyThatReviewShowed() throws Exception {
        Visitor visitor = app.choose(app.staff).press("Back");
        assertThat(visitor.findAll("select[name$='Staff Salary'] option"))
                .extracting(Element::text)
                .containsExactly("Not masked", "Scrambled", "Last four characters");
        mask(visitor, "Salary", "hash").tick(columnBox("Staff", "Author"), false);
        visitor.tick(listBox("Staff"), false)
                .reload()
                .tick(listBox("Staff"), true)
                .submit()
                .submit();
        assertThat(visitor.find("#chosen").text()).contains("Masked: Salary (scrambled)", "Left out: Created by");
        assertThat(visitor.find("#new-key").text()).contains("If it is lost");
        String key = visitor.find("#mask-key").text();
        assertThat(visitor.press("Lists").press("Review").find("#mask-key").text())
                .isEqualTo(key);

        finish(visitor.fill("preset", "").press("Save and run"), 1);
        assertThat(app.sql("SELECT salary FROM sales_staff")).containsExactly(hmac(key, "91000"));
        assertThat(app.sql("SELECT sp_author_id FROM sales_staff")).containsOnlyNulls();
        assertThat(Files.readString(saved())).doesNotContain(key);
        assertThat(visitor.back().html()).doesNotContain(key);

        app.restart();
        for (String page : List.of("Export", "Remove")) {
            Visitor later = app.visit(RUNS).press(page);
            assertThat(later.html()).doesNotContain(key);
            assertThat(later.press("Download the masking key").text()).isEqualTo(key);
        }
        visitor = app.visit(RUNS).press("Edit");
        assertThat(visitor.html() + visitor.press("More options").html()).doesNotContain(key, "Make a new key");
        finish(mask(visitor.press("Lists"), "Salary", "").press("Review").press("Save and run"), 2);
        finish(
                mask(visitor.press("Edit").press("Lists"), "Phone", "hash")
                        .press("Review")
                        .press("Save and run"),
                3);
        assertThat(app.sql("SELECT phone FROM sales_staff")).containsExactly(hmac(key, "555"));
    }

    @Test
    void aColumnThatWasJustLeftOutIsNotHandedOn() {
        Visitor visitor = app.run(app.staff).press("Edit").press("Lists");
        visitor.tick(columnBox("Staff", "Salary"), false).press("Review").press("Save");
        assertThat(visitor.press("Use this copy").text())
                .contains("Nothing can be downloaded now", "Choose Run now")
                .doesNotContain("command line");

        visitor.press("Choose another destination")
                .fill("connection", "moved.db")
                .submit();
        finish(visitor.press("Move the copy, then save"), 2);
        assertThat(visitor.text()).contains("Choose Run now, and then move the copy");

        visitor = app.visit(RUNS).press("Run now");
        finish(visitor, 3).press("Edit").press("Lists").tick(columnBox("Staff", "Phone"), false);
        visitor.press("Destination").fill("connection", "moved.db").submit();
        finish(visitor.press("Move the copy, then save"), 4);
        assertThat(visitor.text()).contains("This edit has exclusions", "First save and run them");
        assertThat(app.home.resolve("copies/moved.db")).doesNotExist();
    }

    @Test
    void theKeyCanBeDownloadedOnTheWayToRemoving(@TempDir Path downloads) {
        Visitor visitor = mask(app.choose(app.staff).press("Back"), "Phone", "hash")
                .submit()
                .submit();
        String key = visitor.find("#mask-key").text();
        Chromium browser = app.browse(visitor.press("Save").press("Remove")).downloadInto(downloads);

        browser.press("Download the masking key");
        Path file = downloads.resolve("sales-masking-key.txt");
        RunningApp.await("the download", () -> file.toFile().length() > 0);
        browser.press("Remove replication").sees("Try the sample tenant");

        assertThat(file).hasContent(key);
    }

    @Test
    void aMaskThatIsTakenBackOrOverruledLeavesNoKey() throws IOException {
        Visitor visitor = mask(app.choose(app.staff).press("Back"), "Salary", "hash");
        visitor.tick(columnBox("Staff", "Salary"), false).submit().submit();
        assertThat(visitor.text()).contains("Left out: Salary").doesNotContain("Masked", "asking key");
        assertThat(visitor.press("Lists")
                        .find("select[name$='Staff Salary'] [selected]")
                        .text())
                .isEqualTo("Scrambled");
        visitor.press("Review").press("Save");
        assertThat(Files.readString(saved())).doesNotContain("mask");
    }

    @Test
    void aLostKeyIsAskedForAndCanBePastedOrMadeAnew() throws Exception {
        Visitor visitor = mask(app.choose(app.staff).press("Back"), "Phone", "hash")
                .submit()
                .submit();
        String key = visitor.find("#mask-key").text();
        finish(visitor.fill("preset", "").press("Save and run"), 1);

        visitor = editWithoutSecrets();
        assertThat(visitor.text()).contains("The masking key cannot be found.");
        assertThat(visitor.fill("mask_key", "short").submit().text())
                .contains("32 characters")
                .doesNotContain("Save");
        assertThat(visitor.fill("mask_key", "x".repeat(40))
                        .submit()
                        .find("#plan")
                        .text())
                .contains("The masking key is not the one");
        finish(visitor.press("More options").fill("mask_key", key).submit().press("Save and run"), 2);
        assertThat(app.sql("SELECT phone FROM sales_staff")).containsExactly(hmac(key, "555"));

        visitor = editWithoutSecrets().press("Make a new key").press("Lists");
        finish(visitor.tick(columnBox("Staff", "Phone"), false).press("Review").press("Save and run"), 3);
        visitor.press("Edit").press("Lists").tick(columnBox("Staff", "Phone"), true);
        String next =
                mask(visitor, "Phone", "hash").press("Review").find("#mask-key").text();
        finish(visitor.press("Save and run"), 4);
        assertThat(app.sql("SELECT phone FROM sales_staff")).containsExactly(hmac(next, "555"));
    }

    @Test
    void theSwitchesReachTheCopyAndAListCanDiffer() throws IOException {
        app.staff.addColumn("Due", ColumnSpec.dateTime()).addColumn("Bio", ColumnSpec.richText());
        app.staff.add(Values.title("Bob").text("Bio", "<p>Plain <b>words</b></p>"));
        Visitor visitor = app.choose(app.staff, app.projects).press("Back");
        visitor.fill("history:" + app.site.url() + " Projects", "off")
                .submit()
                .submit()
                .press("More options");
        List.of("new_columns", "history", "permissions", "local_times", "plain_text")
                .forEach(option -> visitor.tick("#" + option, true));
        assertThat(visitor.fill("purge_deleted_after", "3m").submit().text()).contains("is not a number of days");
        assertThat(visitor.press("Destination").submit().press("Save").text()).contains("is not a number of days");
        visitor.fill("purge_deleted_after", "90").reload().submit();
        assertThat(visitor.find("#options").text())
                .contains("Hold new columns: Yes", "Keep history: Yes", "Days to keep deleted rows: 90");
        assertThat(visitor.find("#chosen").text()).contains("Projects Keep history: No");

        finish(visitor.fill("preset", "").press("Save and run"), 1);
        assertThat(visitor.text()).doesNotContain("Readers see");
        assertThat(app.sql("SELECT name FROM sqlite_master WHERE type = 'table'"))
                .contains("sales_staff__history", "sales_staff__permissions")
                .doesNotContain("sales_projects__history");
        assertThat(Files.readString(saved())).contains("\"90d\"");
        assertThat(app.columns("sales_staff")).contains("due_local");
        assertThat(app.sql("SELECT bio_text FROM sales_staff")).contains("Plain words");
        app.staff
                .addColumn("Diagnosis", ColumnSpec.text())
                .add(Values.title("Cy").text("Diagnosis", "flu"));
        finish(visitor.press("Run now"), 2);
        assertThat(app.columns("sales_staff")).doesNotContain("diagnosis");
        assertThat(visitor.press("Edit").press("Lists").text()).contains("New columns are held.");
    }

    @Test
    void theWebhookHearsOfAFailureAndItsAddressStaysSecret() throws IOException {
        List<String> heard = new CopyOnWriteArrayList<>();
        HttpServer hook = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        hook.createContext("/", exchange -> {
            heard.add(new String(exchange.getRequestBody().readAllBytes(), UTF_8));
            exchange.sendResponseHeaders(200, -1);
            exchange.close();
        });
        hook.start();
        try {
            Visitor visitor = app.choose(app.staff).submit().press("More options");
            visitor.fill("notify", "http://127.0.0.1:" + hook.getAddress().getPort() + "/s3cret")
                    .submit();
            visitor.press("More options").fill("notify", "no address").submit();
            assertThat(visitor.text()).contains("is not a URL");
            assertThat(visitor.html() + visitor.submit().html())
                    .contains("Notifications")
                    .doesNotContain("s3cret");
            finish(visitor.fill("preset", "").press("Save and run"), 1);
            assertThat(Files.readString(saved())).doesNotContain("s3cret");

            app.site.deleteList(app.staff);
            finish(visitor.press("Run now"), 2);
            assertThat(heard).singleElement().asString().contains("sales_staff");
            visitor.press("Edit")
                    .press("More options")
                    .tick("[name=stop-notifying]", true)
                    .submit();
            assertThat(visitor.find("#options").text()).isEqualTo("The usual ones");
        } finally {
            hook.stop(0);
        }
    }

    @Test
    void laterListsAreHeldOrCopiedAndAnUntickedOneStaysOut() {
        Visitor visitor = app.choose(app.projects).press("Back").tick(columnBox("Projects", "Budget"), false);
        assertThat(visitor.press("Hold them").text()).contains("Those would be lost.");
        visitor.tick(columnBox("Projects", "Budget"), true)
                .press("Hold them")
                .submit()
                .submit();
        assertThat(visitor.find("#chosen").text()).contains("Lists left out: Staff", "New lists wait");
        finish(visitor.fill("preset", "").press("Save and run"), 1);
        app.site.addList("Grievances");
        app.site.addList("Trainings");
        finish(visitor.press("Run now"), 2);
        assertThat(tables()).containsExactly("sales_projects");

        visitor.press("Edit").press("Lists").tick(listBox("Trainings"), true);
        finish(visitor.press("Review").press("Save and run"), 3);
        assertThat(tables()).containsExactly("sales_projects", "sales_trainings");
        visitor.press("Edit").press("Lists").press("Copy them");
        app.site.addList("Travel");
        finish(visitor.press("Review").press("Save and run"), 4);
        assertThat(tables()).containsExactly("sales_projects", "sales_trainings", "sales_travel");
    }

    @Test
    void aWalkThroughEveryPageKeepsWhatTheWizardDoesNotShow() throws IOException {
        app.save(app.staff);
        ObjectNode file = (ObjectNode) JSON.readTree(saved().toFile());
        file.withObjectProperty("settings").setAll((ObjectNode)
                JSON.readTree("""
                {"max_units_per_minute": "600", "purge_deleted_after": "30 days",
                 "defaults": {"exclude_columns": ["Sal*"], "history": "yes", "column_names": "display"},
                 "sites": [
                   {"url": "%s", "lists": [{"name": "staff", "table": "people", "mask_columns": {"pho*": "last4"},
                                            "rename_columns": {"Title": "who"}, "permissions": "No"}]},
                   {"match": ["%1$s*"], "prefix": "all", "exclude_lists": ["Sta*"]}]}
                """.formatted(app.site.url()).replace(app.site.url() + "*", app.site.url() + "-*")));
        app.tenant.addSite("/sites/sales-eu", "EU", app.site.zone()).addList("Standups");
        app.tenant.addSite("/sites/sales-us", "US", app.site.zone()).addList("Leads");
        JSON.writeValue(saved().toFile(), file);
        app.restart();

        Visitor visitor = app.visit(RUNS)
                .press("Edit")
                .press("Sites")
                .press("Change all")
                .submit()
                .submit();
        assertThat(visitor.text())
                .contains(
                        "Left out by the rule 'Sal*'",
                        "Last four characters, by the rule 'pho*'",
                        "by the rule 'Sta*'");
        visitor.submit().submit().press("More options").submit();
        assertThat(visitor.find("#chosen").text())
                .contains("In every list Left out: Sal*")
                .doesNotContain("nothing left");
        visitor.press("Save");
        assertThat(visitor.address().toString()).as(visitor.text()).endsWith(RUNS);
        assertThat(JSON.readTree(saved().toFile()).get("settings")).isEqualTo(file.get("settings"));
    }

    private Visitor editWithoutSecrets() throws IOException {
        Files.delete(app.home.resolve("app/secrets/sales.secret"));
        Visitor visitor = app.visit(RUNS).press("Edit").fill("token", SandboxServer.TOKEN);
        return visitor.submit().press("Review").press("Save");
    }

    private Visitor mask(Visitor onLists, String column, String mask) {
        return onLists.fill("mask:" + app.site.url() + " Staff " + column, mask);
    }

    private List<String> tables() {
        return app.sql("SELECT name FROM sqlite_master WHERE type = 'table' AND name LIKE 'sales%' ORDER BY name");
    }

    private Path saved() {
        return app.home.resolve("app/replications/sales.json");
    }

    private static String hmac(String key, String text) throws GeneralSecurityException {
        Mac mac = Mac.getInstance("HmacSHA256");
        mac.init(new SecretKeySpec(key.getBytes(UTF_8), "HmacSHA256"));
        return HexFormat.of().formatHex(mac.doFinal(text.getBytes(UTF_8)));
    }
}
