package io.spsync.app.recording;

import static io.spsync.app.cli.Logs.logOf;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.spsync.sandbox.ColumnSpec;
import io.spsync.sandbox.SandboxServer;
import io.spsync.sandbox.Site;
import io.spsync.sandbox.Tenant;
import io.spsync.sandbox.Values;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import okhttp3.HttpUrl;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.slf4j.LoggerFactory;

/** Plants markers in every position of a tenant, and looks for them in all that a user would send. */
class MarkersTest {
    private static final Pattern BASE64 = Pattern.compile("[A-Za-z0-9+_-]{12,}");
    private static final Pattern ESCAPE =
            Pattern.compile("_x(\\p{XDigit}{4})_|\\\\u(\\p{XDigit}{4})|%(\\p{XDigit}{2})");

    static IntStream seeds() {
        return IntStream.rangeClosed(1, Integer.getInteger("spsync.seeds", 3));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void noMarkerReachesTheRecordingOrTheVerboseLog(int seed, @TempDir Path folder) throws IOException {
        MarkedTenant marked = new MarkedTenant(seed);
        Workbench bench = new Workbench(folder);
        String log;
        try (SandboxServer server = SandboxServer.start(marked.tenant)) {
            marked.decorate(server);
            Path config = bench.config(server, marked.selection);
            log = logOf(() -> {
                Workbench.spsync("record", config, "--output", bench.recording(), "--verbose")
                        .exits(0);
                Workbench.spsync("run", config, "--verbose").exits(0);
                marked.tenant.expireCursors();
                Workbench.spsync("run", config, "-v").exits(0);
            });
        }

        String recording = Files.readString(bench.recording());
        assertThat(recording)
                .contains("TermGuid", "defaultValue", "quickXorHash", "loginName", "/shares/u!", "\"status\": 503");
        assertThat(found(recording, Stream.of(Set.of(MarkedTenant.MARKER), marked.values, marked.guids)))
                .isEmpty();
        assertThat(log).contains("token=*", "/shares/*/list", " 503, ", "UPSERT", "Skip ", "Read from the start");
        assertThat(found(log, Stream.of(Set.of(MarkedTenant.VALUE_MARKER), marked.values)))
                .isEmpty();
        assertThat(bench.replay().exits(0).err()).doesNotContain("no reply");
    }

    @Test
    void noKnownPropertyLetsAnUnknownTextThrough() throws IOException {
        List<String> keys;
        try (InputStream file = Vocabulary.class.getResourceAsStream("vocabulary.txt")) {
            keys = Stream.of(new String(file.readAllBytes(), UTF_8).split(", |\\R"))
                    .filter(key -> Vocabulary.PROPERTIES.has(key)
                            || Vocabulary.NAMES.has(key)
                            || Vocabulary.VALUE_PROPERTIES.has(key))
                    .toList();
        }
        ReplyScrubber scrubber = new ReplyScrubber(
                new Substitutes(),
                List.of(),
                new Inventory(List.of()),
                HttpUrl.get(TargetScrubber.ORIGIN),
                Instant.EPOCH);

        for (String text : MarkedTenant.disguises(MarkedTenant.MARKER)) {
            ObjectNode flat = Json.NODES.objectNode();
            keys.forEach(key -> flat.put(key, text));
            flat.put(text, text);
            ObjectNode body = flat.deepCopy();
            body.set("user", flat);
            body.set("fields", flat.deepCopy().set("Title", flat));
            String part = NameScrubber.encode(text);
            String target = "/v1.0/sites/@/lists/@/items/@/shares/@/@:/@?@=@&$select=@&$top=@&$expand=fields($select=@)"
                    .replace("@", part);
            Exchange scrubbed = scrubber.scrub(new Exchange(target, Route.of(target), 200, Map.of(), body, false));

            assertThat(found(scrubbed.target() + " " + scrubbed.body(), Stream.of(Set.of(MarkedTenant.MARKER))))
                    .as(text)
                    .isEmpty();
        }
    }

    @Test
    void twoRecordingsShareNoReplacement() {
        assertThat(new NameScrubber(new Substitutes()).name("Salary"))
                .isNotEqualTo(new NameScrubber(new Substitutes()).name("Salary"));
    }

    @Test
    void aNameThatAnyoneCanGuessGivesNoOtherAway() {
        NameScrubber names = new NameScrubber(new Substitutes());

        assertThat(names.name("Child Count").split(" "))
                .doesNotContain(names.name("Item Child Count").split(" "));
        assertThat(names.name("Plan 1"))
                .doesNotContainIgnoringCase(names.name("1_.000").replace(".000", ""));
        assertThat(names.name("Due_x0020_Date").replace("_x0020_", " "))
                .isEqualToIgnoringCase(names.name("due\u00a0 date"));
        assertThat(names.name("Main Office: City")).startsWith(names.name("Main Office") + ":");
        assertThat(names.formula("=[A]]b]*2")).contains("[" + names.name("A]b") + "]*");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"a QXMARK", "q%78mark", "_x0071_xmark", "\\u0071xmark", "u!YWJxeG1hcmtjZGVm", "7,319,428.65"})
    void theSearchSeesThroughEncodings(String text) {
        assertThat(found(text, Stream.of(Set.of(MarkedTenant.MARKER, "731942865"))))
                .isNotEmpty();
    }

    @Test
    void theLogHasNoLibrarysLinesAndIsOffWithoutTheFlag(@TempDir Path folder) {
        assertThat(logOf(() ->
                        LoggerFactory.getLogger("com.microsoft.aad.msal4j").error("a token")))
                .isEmpty();
        assertThat(logOf(() -> Workbench.spsync("config-schema", "--verbose").exits(0)))
                .contains("Java ");
        assertThat(logOf(() -> Workbench.spsync("demo", "--output", folder).exits(0)))
                .isEmpty();
    }

    @Test
    void theLogSaysWhyAListIsReadAgainAndWhyAColumnIsSkipped(@TempDir Path folder) throws IOException {
        Tenant tenant = new Tenant();
        Site site = tenant.addSite("/sites/hr");
        site.addList("Staff").addColumn("Pay", ColumnSpec.currency()).add(Values.title("Ada"));
        Workbench bench = new Workbench(folder);
        String selection = "defaults: {exclude_columns: [Pay]}\nsites:\n  - url: " + site.url() + "\n";
        try (SandboxServer server = SandboxServer.start(tenant)) {
            Workbench.spsync("run", bench.config(server, selection)).exits(0);
            Path moved = bench.config(server, selection + "    time_zone: Asia/Tokyo\n");

            assertThat(logOf(() -> Workbench.spsync("run", moved, "--verbose").exits(0)))
                    .contains("hr_staff: Skip Pay: in exclude_columns.", "sql - SELECT")
                    .contains("hr_staff: Read every item again, as the time zone changed.")
                    .containsPattern("GET /v1.0/sites/.*/columns 200, \\d+ ms, 2 units, request-id \\p{XDigit}{8}-");
        }
    }

    /** Each marker that is there, with the text around it. */
    private static List<String> found(String text, Stream<Set<String>> markers) {
        String plain = ESCAPE.matcher(text)
                .replaceAll(escape -> Matcher.quoteReplacement(
                        Character.toString(Integer.parseInt(escape.group().replaceAll("\\P{XDigit}", ""), 16))));
        String decoded = BASE64.matcher(plain)
                .results()
                .map(run -> run.group().replace('+', '-'))
                .distinct()
                .flatMap(run -> IntStream.range(0, 4)
                        .mapToObj(from -> run.substring(from, run.length() - (run.length() - from) % 4)))
                .map(run -> new String(Base64.getUrlDecoder().decode(run), StandardCharsets.ISO_8859_1))
                .collect(Collectors.joining(" "));
        String all =
                (plain + " " + plain.replaceAll("(?<=\\d)[.,](?=\\d)", "") + " " + decoded).toLowerCase(Locale.ROOT);
        return markers.flatMap(Set::stream)
                .map(marker -> all.indexOf(marker.toLowerCase(Locale.ROOT)))
                .filter(at -> at >= 0)
                .map(at -> all.substring(Math.max(0, at - 60), Math.min(all.length(), at + 60)))
                .toList();
    }
}
