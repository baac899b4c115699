package io.spsync.app.watch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import io.spsync.app.config.Config;
import io.spsync.app.config.ConfigReader;
import io.spsync.app.notify.WebhookSettings;
import io.spsync.core.SyncException;
import io.spsync.sandbox.ColumnSpec;
import io.spsync.sandbox.Fault;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each run is a process of its own, as under a scheduler. */
class NotifyTest {
    @TempDir
    Path folder;

    private Deployment it;

    @BeforeEach
    void deploy() throws IOException {
        it = new Deployment(folder);
    }

    @AfterEach
    void close() {
        it.close();
    }

    private List<String> run(int status, String... options) {
        it.time.clock().advance(Duration.ofMinutes(25));
        assertThat(it.spsync("run", options)).as(it::log).isEqualTo(status);
        return it.told();
    }

    private void refuseProjects() {
        it.graph.faults().always(request -> request.isFor(it.projects), Fault.error(403, "accessDenied"));
    }

    @Test
    void runsWithoutADiskTellOfEachChangeOnce() throws Exception {
        assertThat(run(0)).isEmpty();
        refuseProjects();
        List<List<String>> told = new ArrayList<>();
        for (int i = 0; i < 7; i++) {
            it.moveHome("container" + i);
            if (i == 5) {
                it.graph.faults().clear();
            }
            told.add(run(i < 5 ? 3 : 0));
        }
        assertThat(told)
                .map(messages -> String.join("; ", messages))
                .containsExactly(
                        "failing sales_projects", "", "", "stale sales_projects", "", "recovered sales_projects", "");

        String revision = "SELECT revision || state_value FROM sp_sync_state WHERE state_key LIKE 'note/%'";
        List<String> before = it.query(revision);
        run(0);
        assertThat(it.query(revision))
                .hasSize(1)
                .isEqualTo(before)
                .noneMatch(note -> note.contains(Deployment.SIGNATURE));
    }

    @Test
    void aDatabaseThatIsDownIsToldOfOnceAndNotHiddenByAListThatFailsAlready() throws Exception {
        run(0);
        refuseProjects();
        assertThat(run(3)).containsExactly("failing sales_projects");
        it.takeDatabaseAway();
        assertThat(run(1)).containsExactly("failing sales_clients");
        assertThat(run(1)).isEmpty();
        it.bringDatabaseBack();
        it.graph.faults().clear();
        assertThat(run(0)).containsExactly("recovered sales_clients, recovered sales_projects");
    }

    @Test
    void aSiteThatFailsFromTheStartIsToldOfToo() {
        it.graph.acceptTokens(token -> false);
        assertThat(run(1)).containsExactly("failing -");
        assertThat(run(1)).isEmpty();
        it.graph.acceptTokens(token -> true);
        assertThat(run(0)).containsExactly("recovered -");
    }

    @Test
    void runsOfOtherListsAndDryRunsSayNothingOfAFailingOne() {
        run(0);
        refuseProjects();
        assertThat(it.spsync("run", "--dry-run")).isEqualTo(3);
        assertThat(it.told()).isEmpty();
        assertThat(run(3)).containsExactly("failing sales_projects");
        assertThat(it.spsync("run", "--list", "Clients")).isZero();
        assertThat(it.spsync("run", "--list", "Typo")).isEqualTo(2);
        assertThat(run(3)).isEmpty();
    }

    @Test
    void aForkThatTheWebhookRefusedIsToldByTheNextRun() {
        run(0);
        it.projects.retypeColumn("Budget", ColumnSpec.currency());
        it.projects.retitleColumn("Budget", "<!channel> @all");
        it.webhookStatus = 404;
        assertThat(run(0)).isEmpty();
        assertThat(it.log()).contains("warning: The webhook answered HTTP 404");

        it.webhookStatus = 202;
        it.moveHome("another");
        assertThat(it.spsync("run")).isZero();
        JsonNode message = it.messages.get(0);
        assertThat(message.path("text").asText()).isEqualTo("SPSync (default) | forked: sales_projects");
        assertThat(message.at("/events/0/message").asText()).contains("'<!channel> @all'", "budget keeps", "budget_v2");
        assertThat(run(0)).containsExactly("forked sales_projects");
    }

    @Test
    void aHeldColumnIsToldOnceWithItsRemedy() throws Exception {
        it.configure("notify: '${HOOK}'\ndefaults: {new_columns: hold}");
        run(0);
        it.projects.addColumn("Med", ColumnSpec.text());
        assertThat(it.spsync("run")).isZero();

        assertThat(it.messages.get(0).at("/events/0/remedy").asText()).contains("put Med in add_columns");
        assertThat(run(0)).containsExactly("held sales_projects");
        assertThat(run(0)).isEmpty();
    }

    @Test
    void aDamagedMemoryCostsOneRepeatAtMost() throws Exception {
        run(0);
        refuseProjects();
        run(3);
        it.query("UPDATE sp_sync_state SET state_value = '{}' WHERE state_key LIKE 'note/%'");
        it.moveHome("another");
        assertThat(run(3)).containsExactly("failing sales_projects");
        assertThat(run(3)).isEmpty();
    }

    @Test
    void aTeamsCardHoldsSharePointsTextAsTextAndFitsTheLimit() throws Exception {
        it.configure("notify: {url: '${HOOK}', format: Teams}");
        String title = "[Pay here](https://example.com) **now** {{DATE(2026-01-01T00:00:00Z)}}";
        IntStream.range(0, 30)
                .forEach(i -> it.projects.addColumn("C" + i, title + "字".repeat(150), ColumnSpec.number()));
        run(0);
        IntStream.range(0, 30).forEach(i -> it.projects.retypeColumn("C" + i, ColumnSpec.text()));
        assertThat(it.spsync("run")).isZero();

        assertThat(it.messages).hasSize(1);
        JsonNode message = it.messages.get(0);
        assertThat(message.toString().getBytes(UTF_8)).hasSizeLessThan(21_000);
        assertThat(message.at("/attachments/0/contentType").asText())
                .isEqualTo("application/vnd.microsoft.card.adaptive");
        assertThat(message.findValuesAsText("type"))
                .containsOnly("message", "AdaptiveCard", "Container", "RichTextBlock", "TextRun");
        assertThat(message.findParents("text"))
                .allMatch(parent -> parent.path("type").asText().equals("TextRun"));
        assertThat(message.findValuesAsText("text"))
                .contains("Forked: sales_projects")
                .anyMatch(text -> text.replace("\u200b", "").contains(title))
                .noneMatch(text -> text.contains("{{"))
                .last()
                .asString()
                .matches("And \\d+ more.*");
    }

    private Config parse(String lines) {
        return ConfigReader.parse(
                "auth: {method: token, token: t}\nsites: [x.sharepoint.com]\n" + lines,
                folder.resolve("c.yaml"),
                Map.of());
    }

    @ParameterizedTest
    @CsvSource({
        "https://prod-1.westus.logic.azure.com:443/workflows/1?sig=s3cr3t, TEAMS",
        "https://default1.2f.environment.api.powerplatform.com/powerautomate/1?sig=s3cr3t, TEAMS",
        "https://default1.f.environment.api.gov.powerplatform.microsoft.us/powerautomate/1?sig=s3cr3t, TEAMS",
        "https://default1.f.environment.api.high.powerplatform.microsoft.us/powerautomate/1?sig=s3cr3t, TEAMS",
        "https://default1.f.environment.api.appsplatform.us/powerautomate/1?sig=s3cr3t, TEAMS",
        "https://default1.f.environment.api.powerplatform.partner.microsoftonline.cn/powerautomate/1?sig=s3cr3t, TEAMS",
        "https://example.com/logic.azure.com/s3cr3t, JSON"
    })
    void theAddressSuggestsTheFormatAndIsNeverPrinted(String url, WebhookSettings.Format format) {
        WebhookSettings settings = parse("notify: " + url).webhook().get().orElseThrow();
        assertThat(settings.format()).isEqualTo(format);
        assertThat(settings.toString()).doesNotContain("s3cr3t");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "notify: http://example.com/s3cr3t | plain http",
                "notify: example.com/s3cr3t | not a URL",
                "notify: https://me:s3cr3t@example.com | user name",
                "notify: {format: json} | `url` is missing",
                "notify: ${UNSET} | UNSET is not set",
                "stale_after: soon | such as 5m",
                "recheck_every: 0s | from 1s",
                "max_units_per_day: 0 | above 0"
            })
    void aBadSettingNamesItsLineAndNoSecret(String line, String said) {
        assertThatThrownBy(() -> parse(line).webhook().get())
                .isInstanceOf(SyncException.class)
                .hasMessageContainingAll("line 3", said)
                .hasMessageNotContaining("s3cr3t");
    }
}
