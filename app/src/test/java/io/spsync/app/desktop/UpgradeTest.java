package io.spsync.app.desktop;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.spsync.sandbox.ManualClock;
import io.spsync.sandbox.SandboxServer;
import io.spsync.sandbox.Site;
import io.spsync.sandbox.SpList;
import io.spsync.sandbox.Tenant;
import io.spsync.sandbox.Values;
import io.spsync.signin.PrivateFile;
import io.spsync.testkit.upgrade.Fixtures;
import io.spsync.testkit.upgrade.FormatOneTenant;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class UpgradeTest {
    private static final String RUNS = "runs?id=sales";

    @TempDir
    Path home;

    @Test
    void aSavedReplicationOfFormatOneKeepsItsHistoryAndGoesOn() throws IOException {
        ManualClock clock = new ManualClock();
        Site site = new Tenant("contoso.sharepoint.com", clock)
                .addSite("/sites/sales", "Sales", ZoneId.of("Europe/Berlin"));
        new FormatOneTenant(site, clock).create();
        SpList rfis = site.list("RFIs");
        rfis.add(Values.title("Canal").text("RelatedIDs", "11, 13").text("Acct", "DE89 3704"));

        try (SandboxServer server = SandboxServer.start(site.tenant())) {
            restore(server);
            try (RunningApp app = new RunningApp(home)) {
                Visitor visitor = new Visitor(app.link(), app::log);
                assertThat(visitor.open(RUNS + "&run=1").text()).contains("Run 1", "Succeeded", "v_sales_rf_is");
                assertThat(visitor.open(RUNS).text())
                        .contains("Run 3", "Failed", "Needs attention", "accessDenied")
                        .doesNotContain("Earlier");
                assertThat(visitor.duplicate().press("Schema").text()).contains("sales_rf_is", "related_i_ds");
                assertThat(AppFixture.finish(visitor.press("Run now"), 4).text())
                        .doesNotContain("Needs attention");
                // The app lives in real time, so its daily comparison may be due. That asks for no values.
                assertThat(server.log()
                                .count(request -> request.isFor(rfis)
                                        && (request.isDelta() || request.isItems())
                                        && request.query().contains("expand=fields")
                                        && !request.hasToken()))
                        .isZero();
                assertThat(visitor.duplicate().press("Rows").text())
                        .contains("sales_rf_is", "related_i_ds", "Bridge", "11, 13")
                        .doesNotContain("DE89");

                AppFixture.finish(visitor.press("Verify"), 5);
                visitor.press("Edit").fill("title", "Renamed").press("Save");
                assertThat(visitor.find("h1").text()).isEqualTo("Renamed Verified");
            }
        }
        JsonNode outcomes = new ObjectMapper()
                .readTree(home.resolve("app/history/sales.json").toFile())
                .path("outcomes");
        assertThat(outcomes).map(outcome -> outcome.path("number").asInt()).containsExactly(5, 4, 3, 2, 1);
        assertThat(outcomes.at("/1/lists/0/added").asInt()).isEqualTo(1);
        assertThat(outcomes.at("/0/lists/0/compared").asInt()).isEqualTo(4);
        assertThat(outcomes.at("/0/lists/0/differences").asInt(-1)).isZero();
    }

    private void restore(SandboxServer server) throws IOException {
        Fixtures.unzip("app-copies.zip.gz", home.resolve("copies"));
        for (String name :
                List.of("app/replications/sales.json", "app/history/sales.json", "app/secrets/sales.secret")) {
            new PrivateFile(home.resolve(name))
                    .write(Files.readString(Fixtures.path("home").resolve(name))
                            .replace("FIXTURE_HOME", home.toString().replace('\\', '/'))
                            .replace("FIXTURE_GRAPH_URL", server.graphUrl()));
        }
    }
}
