package io.spsync.app.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.spsync.sandbox.ColumnSpec;
import io.spsync.sandbox.ColumnType;
import io.spsync.sandbox.SandboxServer;
import io.spsync.sandbox.SpList;
import io.spsync.sandbox.Tenant;
import io.spsync.sandbox.Values;
import io.spsync.testkit.store.JdbcFixture;
import io.spsync.testkit.store.TestPostgres;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** The exports of a combined table whose two sites format their columns differently. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class SiteFormatsTest {
    private static final String HTML = "<p>One &amp; <b>two</b></p>";
    private static final String PLAIN = "Write to <ana> &amp; Bo";

    @AutoClose
    private final JdbcFixture store = TestPostgres.newStore();

    private Path folder;

    @BeforeAll
    void copy(@TempDir Path temporary) throws IOException {
        folder = temporary;
        Tenant tenant = new Tenant();
        ColumnSpec plain = ColumnSpec.of(ColumnType.MULTILINE_TEXT);
        risks(tenant, "a")
                .addColumn("Cost", ColumnSpec.currency("en-GB"))
                .addColumn("Fee", ColumnSpec.currency("de-DE"))
                .addColumn("Chance", ColumnSpec.of(ColumnType.PERCENT))
                .addColumn("Notes", ColumnSpec.richText())
                .addColumn("Plan", plain)
                .add(Values.title("A").number("Cost", 100).text("Notes", HTML).text("Plan", PLAIN));
        risks(tenant, "b")
                .addColumn("Cost", ColumnSpec.currency("ja-JP"))
                .addColumn("Fee", ColumnSpec.currency("fr-FR"))
                .addColumn("Chance", ColumnSpec.number())
                .addColumn("Notes", plain)
                .addColumn("Plan", ColumnSpec.richText())
                .add(Values.title("B").number("Chance", 25).text("Notes", PLAIN).text("Plan", HTML));
        try (SandboxServer server = SandboxServer.start(tenant)) {
            Files.writeString(folder.resolve("copy.yaml"), """
                    auth: {method: token, token: %s}
                    graph_url: %s
                    defaults: {plain_text: true}
                    destination: {kind: postgres, connection: '%s', dataset_name: %s}
                    sites: [{match: 'https://%s/sites/proj-*', prefix: proj}]
                    """.formatted(
                            SandboxServer.TOKEN,
                            server.graphUrl(),
                            store.options().get("connection"),
                            store.options().get("dataset_name"),
                            tenant.host()));
            spsync("run").exits(0);
        }
    }

    private static SpList risks(Tenant tenant, String site) {
        return tenant.addSite("/sites/proj-" + site)
                .addList("Risks")
                .addColumn("Site", ColumnSpec.text())
                .addColumn("Owner", ColumnSpec.person())
                .addColumn("Badge", "Owner ID", ColumnSpec.text())
                .addColumn("Kinds", "Title", ColumnSpec.multiChoice("Legal"));
    }

    @Test
    void aWorkbookShowsOnlyTheSymbolsThatAllSitesShare() throws IOException {
        Path file = folder.resolve("risks.xlsx");

        assertThat(spsync("export", "--output", file.toString()).exits(0).err())
                .contains("'Cost'", "'Chance'")
                .doesNotContain("'Fee'");
        try (ZipFile book = new ZipFile(file.toFile())) {
            assertThat(new String(
                            book.getInputStream(book.getEntry("xl/styles.xml")).readAllBytes(), UTF_8))
                    .containsAnyOf("€", "&#x20ac;")
                    .doesNotContain("£", "&#xa3;", "¥", "￥", "%");
        }
    }

    @Test
    void eachSitesTextIsReadAsThatSiteKeepsItUnderHeadingsThatDiffer() throws IOException {
        Path file = folder.resolve("risks.csv");
        spsync("export", "--output", file.toString(), "--separator", "comma").exits(0);

        List<String> lines = Files.readAllLines(file);
        assertThat(lines.get(0))
                .startsWith(
                        "\ufeffSite 2,Site Address,ID,Title,Site,Owner,Owner ID,Cost,Fee,Chance,Notes,Plan,Title 2,Created");
        assertThat(lines)
                .anyMatch(line -> line.contains(",One & two," + PLAIN + ","))
                .anyMatch(line -> line.contains("," + PLAIN + ",One & two,"));
    }

    @Test
    void powerBiAddsUpOnlyWhatHasOneUnit() throws IOException {
        Path project = folder.resolve("report");

        assertThat(spsync("export-schema", "--format", "powerbi", "--output", project.toString())
                        .exits(0)
                        .err())
                .contains("'Cost'", "'Chance'");
        assertThat(Files.readString(project.resolve("SharePoint.SemanticModel/definition/tables/Risks.tmdl"))
                        .split("\n\n"))
                .anySatisfy(column -> assertThat(column)
                        .contains(
                                "column Cost", "formatString: #,0.00\n", "summarizeBy: none", "GBP where", "JPY where"))
                .anySatisfy(column -> assertThat(column).contains("column Fee", "€", "summarizeBy: sum"))
                .anySatisfy(column -> assertThat(column)
                        .contains("column Chance", "summarizeBy: none")
                        .doesNotContain("formatString"));
    }

    private Invocation spsync(String command, String... options) {
        return Invocation.of(
                Map.of("SPSYNC_HOME", folder.resolve("home").toString()),
                "",
                Stream.concat(Stream.of(command, folder.resolve("copy.yaml").toString()), Stream.of(options))
                        .toArray(String[]::new));
    }
}
