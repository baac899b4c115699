package io.spsync.app.desktop;

import static org.assertj.core.api.Assertions.assertThat;

import io.spsync.sandbox.ColumnSpec;
import io.spsync.sandbox.Request;
import io.spsync.sandbox.SandboxServer;
import io.spsync.sandbox.Site;
import io.spsync.sandbox.SpList;
import io.spsync.sandbox.Tenant;
import io.spsync.sandbox.Values;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** The app with a tenant of its own, and the quick way to a saved replication. Register it as an extension. */
final class AppFixture implements BeforeEachCallback, AfterEachCallback {
    static final String RUNS = "runs?id=sales";

    final Tenant tenant = new Tenant();
    final Site site = tenant.addSite("/sites/sales", "Sales", ZoneId.of("UTC"));
    final SpList projects =
            site.addList("Projects").addColumn("Budget", ColumnSpec.currency()).addColumn("Account", ColumnSpec.text());
    final SpList staff =
            site.addList("Staff").addColumn("Salary", ColumnSpec.currency()).addColumn("Phone", ColumnSpec.text());
    final SandboxServer sharePoint = SandboxServer.start(tenant);

    Path home;
    RunningApp app;

    private ExtensionContext.Store wholeRun;
    private Chromium browser;

    @Override
    public void beforeEach(ExtensionContext context) throws IOException {
        projects.add(Values.title("Apollo").text("Account", "DE44"));
        staff.add(Values.title("Ada").number("Salary", 91_000).text("Phone", "555"));
        home = Files.createTempDirectory("spsync-app");
        app = new RunningApp(home);
        wholeRun = context.getRoot().getStore(ExtensionContext.Namespace.GLOBAL);
    }

    @Override
    public void afterEach(ExtensionContext context) {
        List<String> complaints = browser == null ? List.of() : browser.complaints();
        stop();
        sharePoint.close();
        org.assertj.core.util.Files.delete(home.toFile());
        assertThat(complaints).allMatch(complaint -> complaint.matches(".* status of 40[49] .*"), "a refused page");
    }

    /** In Chromium, which starts once for all tests. */
    Chromium browse(String page) {
        browser = wholeRun.getOrComputeIfAbsent(Chromium.class, key -> new Chromium(), Chromium.class);
        return browser.open(link(page));
    }

    /** Goes on in Chromium from where the quicker visitor has come to. */
    Chromium browse(Visitor visitor) {
        return browse(visitor.address().toString());
    }

    /** SharePoint leaves these requests unanswered until the result is run. */
    Runnable hold(Predicate<Request> requests) {
        CompletableFuture<Void> released = new CompletableFuture<Void>().completeOnTimeout(null, 1, TimeUnit.MINUTES);
        sharePoint.beforeRequest(request -> {
            if (requests.test(request)) {
                released.join();
            }
        });
        return () -> released.complete(null);
    }

    void stop() {
        if (browser != null) {
            browser.leave();
        }
        app.close();
    }

    void restart() {
        stop();
        app = new RunningApp(home);
    }

    URI link(String page) {
        return app.link().resolve(page);
    }

    Visitor visit(String page) {
        return new Visitor(app.link(), app::log).open(page);
    }

    /** On the step Sites of a new replication. */
    Visitor signIn() {
        return visit("./")
                .press("New replication")
                .press("Access token")
                .fill("graph_url", sharePoint.graphUrl())
                .fill("token", SandboxServer.TOKEN)
                .submit();
    }

    /** On the step Destination, with these lists ticked. */
    Visitor choose(SpList... lists) {
        Visitor visitor = signIn();
        for (SpList list : lists) {
            visitor.fill("find", list.url() + "/AllItems.aspx").press("Add or search");
        }
        return visitor.press("Continue").press("Continue");
    }

    /** On the page Runs of the replication Sales, which runs only by hand, into a SQLite file, and has not run. */
    Visitor save(SpList... lists) {
        return choose(lists).press("Continue").fill("preset", "").press("Save");
    }

    /** The same, after its first run. */
    Visitor run(SpList... lists) {
        return finish(save(lists).press("Run now"), 1);
    }

    /** On the step Review of a config file, which has these lines after its sign-in. */
    Visitor open(String lines) {
        return visit("open-file").fill("file", configFile(lines).toString()).press("Open");
    }

    Path configFile(String lines) {
        try {
            return Files.writeString(
                    Files.createDirectories(home.resolve("files")).resolve("mine.yaml"),
                    "auth: {method: token, token: " + SandboxServer.TOKEN + "}\ngraph_url: " + sharePoint.graphUrl()
                            + "\n" + lines);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Waits until the task of that number is in the history. */
    static Visitor finish(Visitor onRuns, int number) {
        RunningApp.await("task " + number, () -> onRuns.reload().has("#run-" + number));
        return onRuns;
    }

    static String listBox(String list) {
        return "[name=list][value$=' " + list + "']";
    }

    static String columnBox(String list, String column) {
        return "[type=checkbox][name$=' " + list + "'][value=" + column + "]";
    }

    /** Runs a statement on the copy of Sales, and returns the first column of its result. */
    List<String> sql(String statement) {
        return sql("sales.db", statement);
    }

    List<String> sql(String file, String statement) {
        List<String> values = new ArrayList<>();
        try (Connection copy = DriverManager.getConnection(
                        "jdbc:sqlite:" + home.resolve("copies").resolve(file));
                Statement query = copy.createStatement()) {
            if (query.execute(statement)) {
                for (ResultSet rows = query.getResultSet(); rows.next(); ) {
                    values.add(rows.getString(1));
                }
            }
        } catch (SQLException e) {
            throw new AssertionError(e);
        }
        return values;
    }

    List<String> columns(String table) {
        return sql("SELECT name FROM pragma_table_info('" + table + "')");
    }
}
