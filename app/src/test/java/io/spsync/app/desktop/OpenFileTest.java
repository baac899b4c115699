package io.spsync.app.desktop;

import static org.assertj.core.api.Assertions.assertThat;

import io.spsync.app.cli.Cli;
import io.spsync.app.output.Terminal;
import io.spsync.sandbox.SandboxServer;
import io.spsync.sandbox.Values;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringReader;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class OpenFileTest {
    private static final String KEY = "0123456789abcdefghijklmnopqrstuvwxyzABCD";

    @RegisterExtension
    final AppFixture app = new AppFixture();

    @Test
    void goesOnWithTheCopyThatTheCommandLineMade() throws IOException {
        Path file = app.configFile("mask_key: " + KEY + "\nsites:\n- url: " + app.site.url()
                + "\n  lists: [Projects, {name: Staff, exclude_columns: [Salary], mask_columns: {Phone: hash}}]\n");
        String content = Files.readString(file);
        run(file);
        app.staff.add(Values.title("Grace").number("Salary", 5));

        Visitor visitor = app.visit("./")
                .press("Open a file")
                .fill("file", "\"" + file + "\"")
                .press("Open");
        assertThat(visitor.find(".left-out").text()).contains("Salary");
        assertThat(visitor.find(".masked").text()).contains("Phone");
        AppFixture.finish(visitor.press("Save and run"), 1);

        assertThat(visitor.find("#location").text())
                .endsWith(file.resolveSibling("mine.db").toString());
        assertThat(visitor.find("#charts").text()).contains("1 row in 1 run");
        assertThat(app.sql("../files/mine.db", "SELECT DISTINCT kind FROM sp_sync_events"))
                .containsExactly("record_started");
        assertThat(Files.readString(app.home.resolve("app/replications/mine.json"))
                        + visitor.press("Export").html())
                .doesNotContain(KEY, SandboxServer.TOKEN);
        assertThat(file).hasContent(content);
    }

    @Test
    void erasesWhatTheFileCopiedOnlyAfterAYes() {
        String staff = "sites:\n- url: " + app.site.url() + "\n  lists: [{name: Staff";
        run(app.configFile(staff + "}]\n"));

        Visitor visitor = app.open(staff + ", exclude_columns: [Salary]}]\n").tick("#despite", true);
        AppFixture.finish(visitor.press("Save and run"), 1);
        assertThat(app.sql("../files/mine.db", "SELECT count(salary) FROM sales_staff"))
                .containsExactly("1");

        AppFixture.finish(visitor.press("Replace that file and run"), 2);
        assertThat(app.sql("../files/mine.db", "SELECT count(salary) FROM sales_staff"))
                .containsExactly("0");
    }

    @Test
    void asksForTheValuesOfVariablesAndKeepsInlineSecretsApart() throws IOException {
        Visitor visitor = app.open("name: sales\nnotify: http://127.0.0.1:9/hook-secret\nsites: " + app.site.url()
                + "\ndestination:\n  kind: sqlite\n  connection: ${STEM}.db\n");
        assertThat(visitor.text()).contains("STEM");

        visitor.fill("value-STEM", "typed").press("Open").press("Save");

        assertThat(visitor.find("#location").text())
                .endsWith(app.home.resolve("files/typed.db").toString());
        assertThat(Files.readString(app.home.resolve("app/replications/sales.json")))
                .contains("notify")
                .doesNotContain("hook-secret");
    }

    @Test
    void findsAFileThatAConnectionStringNamesBesideTheConfig() throws IOException {
        Path authority = Files.createFile(app.configFile("").resolveSibling("ca.pem"));

        app.open("name: sales\nsites: " + app.site.url() + "\ndestination:\n  kind: postgres\n  connection: "
                        + "postgres://me:secret@127.0.0.1:" + app.link("").getPort()
                        + "/db?sslrootcert=ca.pem&connect_timeout=1\n")
                .tick("#despite", true)
                .press("Save");

        assertThat(Files.readString(app.home.resolve("app/secrets/sales.secret")))
                .contains("sslrootcert=" + authority + "&");
    }

    @Test
    void saysWhatIsWrongWithAFile() {
        assertThat(app.open("sties: x\n").find(".note.bad").text())
                .contains("line 3", "sites")
                .doesNotContain("`");
        assertThat(app.open("sites: &a [*a]\n").find(".note.bad").text()).contains("nests more than 20 levels");
        assertThat(app.visit("open-file")
                        .fill("file", app.home.resolve("none.yaml").toString())
                        .press("Open")
                        .text())
                .contains("There is no such file.");
        assertThat(app.visit("open-file").press("Open").text()).contains("That is not the path of a file.");
    }

    private void run(Path file) {
        StringWriter out = new StringWriter();
        Terminal terminal =
                new Terminal(new StringReader(""), new PrintWriter(out), new PrintWriter(out), false, false);
        assertThat(new Cli(terminal, app.app.environment()).execute("run", file.toString()))
                .as("%s", out)
                .isZero();
    }
}
