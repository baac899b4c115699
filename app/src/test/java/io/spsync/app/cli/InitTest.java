package io.spsync.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.spsync.app.config.Config;
import io.spsync.app.config.ConfigReader;
import io.spsync.app.config.Identity;
import io.spsync.app.output.Terminal;
import io.spsync.core.destination.DestinationFactory;
import io.spsync.engine.Replication;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringReader;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class InitTest {
    private static final String CLIENT = "0a1b2c3d-1111-2222-3333-444455556666";

    @TempDir
    Path folder;

    private Path file() {
        return folder.resolve("replication.yaml");
    }

    private Invocation init(String... arguments) {
        return Invocation.of(
                Map.of(),
                "",
                Stream.concat(Stream.of("init", "--output", file().toString()), Stream.of(arguments))
                        .toArray(String[]::new));
    }

    @Test
    void aPastedUrlAndAwkwardNamesReadBackAndAFileIsNeverReplaced() throws IOException {
        String url = "https://contoso-my.sharepoint.com/:l:/r/personal/a/Lists/Bob's Bids";
        assertThat(init(url + "?e=KEY", "--list", "a: 'b' #${c}", "--time-zone", "europe/berlin")
                        .exits(0)
                        .out())
                .containsSubsequence("spsync grants", "spsync login", "spsync doctor", "spsync run");
        Config config = ConfigReader.read(file(), Map.of());
        Replication.SiteRule site = config.replication().sites().get(0);
        assertThat(site.address().text()).isEqualTo(url);
        assertThat(site.lists().get(0).name()).isEqualTo("a: 'b' #${c}");
        assertThat(site.zone()).isEqualTo(ZoneId.of("Europe/Berlin"));
        assertThat(config.identity().get())
                .isEqualTo(new Identity(Identity.Method.BROWSER, "contoso.onmicrosoft.com", null));
        assertThat(file()).content().startsWith("# yaml-language-server: $schema=./replication.schema.json");
        assertThat(folder.resolve("replication.schema.json")).content().contains("postgres");
        assertThat(init("other.sharepoint.com").exits(2).err()).contains("exists already");
        assertThat(file()).content().contains("contoso-my");
    }

    @Test
    void everyMethodAndKindGivesAFileThatGrantsCanUseAtOnce() throws IOException {
        List<DestinationFactory> kinds = DestinationFactory.installed();
        Identity.Method[] methods = Identity.Method.values();
        for (int i = 0; i < Math.max(kinds.size(), methods.length); i++) {
            String kind = kinds.get(i % kinds.size()).kind();
            init("x.sharepoint.us", "--method", methods[i % methods.length].name(), "--destination", kind)
                    .exits(0);
            assertThat(Invocation.of(Map.of(), "", "grants", file().toString())
                            .exits(0)
                            .out())
                    .contains("`" + kind + "`");
            Files.delete(file());
        }
    }

    @ParameterizedTest
    @CsvSource({
        "--list a, no URL",
        "intranet.example/sites/a, on premises",
        "x.sharepoint.com/_layouts/15/guestaccess.aspx?share=EaB, sharing token",
        "x.sharepoint.com --client-id 7, GUID",
        "x.sharepoint.com --method password, device_code",
        "x.sharepoint.com --destination excel, sqlite",
        "x.sharepoint.com --time-zone Mars, IANA"
    })
    void aBadAnswerIsExplainedAndWritesNothing(String line, String words) {
        assertThat(init(line.split(" ")).exits(2).err()).contains(words);
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void onATerminalItAsksAndAsksAgain() {
        String typed = "nonsense\n\"https://x.sharepoint.com/sites/a\"\ncertificate\n\n" + CLIENT + "\n\n";
        StringWriter shown = new StringWriter();
        Terminal terminal =
                new Terminal(new StringReader(typed), new PrintWriter(shown), new PrintWriter(shown), true, false);
        assertThat(new Cli(terminal, Map.of()).execute("init", "--output", file().toString()))
                .as("%s", shown)
                .isZero();
        assertThat(ConfigReader.read(file(), Map.of()).identity().get())
                .isEqualTo(new Identity(Identity.Method.CERTIFICATE, "x.onmicrosoft.com", CLIENT));
    }
}
