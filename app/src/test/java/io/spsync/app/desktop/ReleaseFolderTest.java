package io.spsync.app.desktop;

import static io.spsync.app.desktop.AppFixture.RUNS;
import static io.spsync.app.desktop.AppFixture.finish;
import static org.assertj.core.api.Assertions.assertThat;

import io.spsync.signin.PrivateFile;
import io.spsync.testkit.store.JdbcFixture;
import io.spsync.testkit.store.TestPostgres;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.jsoup.nodes.Element;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;

/** Opens the folder that the app of the release afbcb8de wrote. */
class ReleaseFolderTest {
    private static final Path FIXTURE = Path.of(System.getProperty("spsync.root"), "fixtures", "app-afbcb8de");
    private static final String SAMPLE = "runs?id=contoso-sample";

    @RegisterExtension
    final AppFixture desk = new AppFixture();

    private final JdbcFixture postgres = TestPostgres.newStore();
    private final Map<Path, String> restored = new HashMap<>();

    @BeforeEach
    void restore() throws IOException {
        desk.stop();
        try (Stream<Path> files = Files.walk(FIXTURE.resolve("home"));
                InputStream copy = new GZIPInputStream(Files.newInputStream(FIXTURE.resolve("contoso-sample.db.gz")))) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                restored.put(
                        desk.home.resolve(FIXTURE.resolve("home").relativize(file)),
                        Files.readString(file)
                                .replace("FIXTURE_HOME", desk.home.toString().replace('\\', '/'))
                                .replace("FIXTURE_GRAPH_URL", desk.sharePoint.graphUrl())
                                .replace("FIXTURE_POSTGRES", postgres.options().get("connection"))
                                .replace("fixture_dataset", postgres.options().get("dataset_name")));
            }
            Files.copy(copy, desk.home.resolve("copies/contoso-sample.db"));
        }
        restored.forEach((file, text) -> new PrivateFile(file).write(text));
        desk.restart();
    }

    @AfterEach
    void dropTheSchema() {
        postgres.close();
    }

    @Test
    void eachReplicationIsTheSameConfigAndLookingChangesNoFile() {
        for (String id : List.of("contoso-sample", "sales")) {
            Visitor visitor = desk.visit("runs?id=" + id);
            assertThat(config(visitor.fetch("download?id=" + id)))
                    .isEqualTo(config(restored.get(desk.home.resolve(id + ".yaml"))));
            assertThat(visitor.press("Edit").find("#chosen").text()).containsPattern("Left out: .*Salary");
        }

        // The sample takes another port if its own is in use.
        restored.remove(desk.home.resolve("app/sample.json"));
        restored.forEach((file, text) -> assertThat(file).hasContent(text));
    }

    @Test
    void theHistoryAndItsDifferencesAreKeptAndTheCopyGoesOn() {
        Visitor visitor = desk.visit(SAMPLE);
        assertThat(visitor.findAll("#history tbody .pill"))
                .extracting(Element::text)
                .containsExactly("Differences", "Succeeded", "Succeeded");

        finish(visitor.press("Run now"), 4);
        assertThat(visitor.find("#history tbody tr").text()).contains("Run Succeeded 0 0");
        assertThat(visitor.find("h1").text()).isEqualTo("Contoso sample Differences");

        assertThat(finish(visitor.press("Repair"), 5).text()).contains("Mended: 1 difference.");
    }

    @Test
    void bothSecretsStillServeAfterAnEdit() {
        Visitor visitor = desk.visit(RUNS).press("Edit").fill("title", "Renamed");

        assertThat(finish(visitor.press("Save and run"), 1).text()).contains("Renamed Succeeded", "Every hour");
        assertThat(postgres.columns("sales_staff")).contains("phone").doesNotContain("salary");
    }

    private static Object config(String yaml) {
        return new Load(LoadSettings.builder().build()).loadFromString(yaml.replaceAll("127.0.0.1:\\d+", "127.0.0.1"));
    }
}
