package io.spsync.app.config;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.spsync.core.Cloud;
import io.spsync.core.ErrorCode;
import io.spsync.core.Secret;
import io.spsync.core.SyncException;
import io.spsync.core.source.SiteAddress;
import io.spsync.engine.ListSettings;
import io.spsync.engine.Replication;
import io.spsync.signin.Auth;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class ConfigReaderTest {
    private static final String GUID = "0a1b2c3d-1111-2222-3333-444455556666";
    private static final String AUTH = "auth: {method: token, token: abc}\n";
    private static final String SITES = "sites:\n  - url: https://contoso.sharepoint.com/sites/sales\n";
    private static final String BASE = AUTH + SITES;
    private static final Map<String, String> ENVIRONMENT =
            Map.of("SECRET", "hunter2: #${X} $1", "EMPTY", "", "SPSYNC_HOST", "azure");

    @TempDir
    Path folder;

    private Config read(byte[] bytes) throws IOException {
        return ConfigReader.read(Files.write(folder.resolve("replication.yaml"), bytes), ENVIRONMENT);
    }

    private Config read(String text) throws IOException {
        return read(text.getBytes(UTF_8));
    }

    @Test
    void everyKeyReachesItsPlace() throws IOException {
        Config config = read("""
                name: finance
                auth:
                  method: CERTIFICATE
                  tenant_id: Contoso.onmicrosoft.com
                  client_id: %s
                  certificate: keys/app.pfx
                  certificate_password: ${SECRET}
                cloud: US_GOV
                max_units_per_minute: 600
                create_reporting_views: false
                defaults: {exclude_columns: [Notes], managed_metadata: no, history: false}
                sites:
                  - id: contoso.sharepoint.us,%<s,%<s
                    prefix: s
                    time_zone: asia/istanbul
                    exclude_lists: Old
                    lists:
                      - name: Salaries
                        table: pay
                        include_columns: [A, B]
                        rename_columns: {A: first}
                        column_names: DISPLAY
                        permissions: true
                destination: {kind: SQLITE, connection: 'a$${b}.db'}
                """.formatted(GUID));
        var salaries = new ListSettings(
                "pay",
                List.of("A", "B"),
                List.of(),
                Map.of("A", "first"),
                ListSettings.ColumnNames.DISPLAY,
                null,
                null,
                true);
        var site = new Replication.SiteRule(
                new SiteAddress.Id("contoso.sharepoint.us," + GUID + "," + GUID),
                "s",
                ZoneId.of("Asia/Istanbul"),
                List.of(new Replication.ListRule("Salaries", salaries)),
                List.of("Old"));
        var defaults = new ListSettings(null, List.of(), List.of("Notes"), Map.of(), null, false, false, null);
        assertThat(config.replication())
                .isEqualTo(new Replication("finance", List.of(site), defaults, Replication.Deletes.SOFT)
                        .from(folder.resolve("replication.yaml").toString()));
        assertThat(config.auth().get())
                .isEqualTo(new Auth.Certificate(
                        "contoso.onmicrosoft.com",
                        GUID,
                        folder.resolve("keys/app.pfx"),
                        new Secret(ENVIRONMENT.get("SECRET"))));
        assertThat(config.graphUrl()).hasToString("https://graph.microsoft.us/v1.0");
        assertThat(config.maxUnitsPerMinute()).isEqualTo(600);
        assertThat(config.destination().get().options()).isEqualTo(Map.of("connection", "a${b}.db"));
    }

    @Test
    void theSitesSuggestTheCloudAndTheCopyGoesBesideTheConfig() throws IOException {
        Config config =
                read(AUTH + "sites:\n  - Contoso.SharePoint.cn/sites/x/Shared Documents/Forms/AllItems.aspx?a=b\n");
        assertThat(config.cloud()).isEqualTo(Cloud.CHINA);
        assertThat(config.replication().sites().get(0).address().text()).startsWith("https://Contoso.");
        assertThat(config.destination().get().factory().kind()).isEqualTo("sqlite");
        assertThat(config.destination().get().options())
                .containsEntry("connection", folder.resolve("replication.db").toString());
    }

    @Test
    void scalarsStayTheTextThatWasTyped() throws IOException {
        assertThat(read(BASE + "    lists: [2024, No, 007, 1.10, null, 0x1F, 2026-01-01]\n")
                        .replication()
                        .sites()
                        .get(0)
                        .lists())
                .extracting(Replication.ListRule::name)
                .containsExactly("2024", "No", "007", "1.10", "null", "0x1F", "2026-01-01");
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
    void aFileSavedByNotepadReadsLikeAnyOther(String encoding) throws IOException {
        String text = BASE
                + "    lists: [Aufträge 📦, \"x\"]\ndestination:\n  kind: sqlite\n  connection: C:\\temp\\new.db\n";
        Config saved = read(("\uFEFF" + text.replace("\n", "\r\n")).getBytes(Charset.forName(encoding)));
        assertThat(saved.replication()).isEqualTo(read(text).replication());
        assertThat(saved.destination().get().options()).containsEntry("connection", "C:\\temp\\new.db");
    }

    @ParameterizedTest
    @ValueSource(strings = {"'C:\\temp\\new.db'", "\"C:\\\\temp\\\\new.db\""})
    void aWindowsPathMayBeQuoted(String path) throws IOException {
        assertThat(read(BASE + "destination: {kind: sqlite, connection: " + path + "}")
                        .destination()
                        .get()
                        .options())
                .containsEntry("connection", "C:\\temp\\new.db");
    }

    @Test
    void aMissingSecretFailsOnlyThePartThatNeedsIt() throws IOException {
        Config config = read("auth:\n  method: token\n  token: ${UNSET}\n" + SITES);
        assertThat(config.destination().get().factory().kind()).isEqualTo("sqlite");
        assertThatThrownBy(config.auth()::get)
                .hasMessageContaining("line 3: The environment variable UNSET is not set");
    }

    @Test
    void aGraphOfOnesOwnMayServeAnyHost() throws IOException {
        assertThat(read(AUTH + "graph_url: http://localhost:81/\nsites: [https://intranet/sites/x]")
                        .graphUrl())
                .hasToString("http://localhost:81/v1.0");
    }

    static Stream<Arguments> faults() {
        String path = BASE + "destination:\n  kind: sqlite\n  connection: ";
        return Stream.of(
                Arguments.of(BASE + "    timezone: UTC", 4, "Did you mean 'time_zone'?"),
                Arguments.of(BASE + "Destinations: {}", 4, "Did you mean 'destination'?"),
                Arguments.of(BASE + "destination: {kind: sqlite, conection: x}", 4, "Did you mean 'connection'?"),
                Arguments.of(BASE + "destination: {kind: sqllite}", 4, "Did you mean 'sqlite'?"),
                Arguments.of(BASE + "destination: {kind: sqlite, api_key: hunter2}", 4, "api_key"),
                Arguments.of(BASE + "schedule: often", 4, "neither an interval nor cron"),
                Arguments.of(BASE + "create_reporting_views: maybe", 4, "true or false"),
                Arguments.of(BASE + "defaults: {exclude_columns: [\u201cPay\u201d]}", 4, "curly quote"),
                Arguments.of(BASE + "defaults: {history: maybe}", 4, "Write true or false"),
                Arguments.of(BASE + "defaults:\n  table: t", 5, "same for every list"),
                Arguments.of(BASE + SITES, 4, "already given on line 2"),
                Arguments.of(
                        BASE + "    prefix: a\n  - url: x.sharepoint.com\n    prefix: A",
                        6,
                        "prefix is already given on line 4"),
                Arguments.of(BASE + "    lists:\n      - A\n      - name: a", 6, "list is already given on line 5"),
                Arguments.of(BASE + "    lists:\n    # - A", 4, "is empty"),
                Arguments.of(BASE + "    lists: A, B", 4, "one name or several"),
                Arguments.of(BASE + "    lists:\n      - Q1: Plans", 5, "single quotes"),
                Arguments.of(BASE + "    time_zone: W. Europe Standard Time", 4, "Windows name"),
                Arguments.of(BASE + "    time_zone: Berlin", 4, "Europe/Berlin"),
                Arguments.of(BASE + "  - url: https://intranet.contoso.com/sites/x", 4, "on premises"),
                Arguments.of(BASE + "  - url: https://me:hunter2@x.sharepoint.com", 4, "not the URL of a site"),
                Arguments.of(BASE + "  - url: http://x.sharepoint.com", 4, "plain http"),
                Arguments.of(BASE + "  - url: https://x.sharepoint.us", 4, "another Microsoft cloud"),
                Arguments.of(BASE + "  - id: " + GUID, 4, "three parts"),
                Arguments.of(BASE + "graph_url: http://127.0.0.1.example.test/v1.0", 4, "plain http"),
                Arguments.of(BASE + "graph_url: https://graph.microsoft.com/beta", 4, "v1.0"),
                Arguments.of(BASE + "deletes: Hard", 4, "SPSYNC_HOST=azure"),
                Arguments.of(BASE + "deletes: ${SECRET}", 4, "cannot be '${SECRET}'"),
                Arguments.of(BASE + "max_units_per_minute: 1,000", 4, "digits alone"),
                Arguments.of(BASE + "name: ${EMPTY}", 4, "EMPTY is empty"),
                Arguments.of(BASE + "name: ${A:-hunter2}", 4, "does not name an environment variable"),
                Arguments.of("```yaml\n" + BASE + "```", 1, "Markdown fence"),
                Arguments.of("name:\u00a0x\n" + BASE, 2, "no-break space"),
                Arguments.of(BASE + "\u00a0\u00a0name: x", 4, "no-break space"),
                Arguments.of(BASE + "\tname: x", 4, "tab"),
                Arguments.of(BASE + "---\nname: x", 4, "second YAML document"),
                Arguments.of(BASE + "name: \u0001", 4, "control character"),
                Arguments.of(BASE + "name: " + "[".repeat(50_000), 4, "20 levels"),
                Arguments.of(BASE + "name: [&a x" + ", *a".repeat(201) + "]", 4, "200 aliases"),
                Arguments.of(path + "\"C:\\temp\\new.db\"", 6, "backslash"),
                Arguments.of(path + "\"C:\\Users\\me\\copy.db\"", 6, "backslash"),
                Arguments.of(path + "\"data\\bi.db\"", 6, "backslash"),
                Arguments.of(path + "*hunter2", 6, "single quotes"),
                Arguments.of(path + "!hunter2", 6, "single quotes"),
                Arguments.of(path + "'hunter2\nname: x", 6, "not closed"),
                Arguments.of(SITES + "auth:\n  method: token\n  token:hunter2\n", 5, "colon and a space"),
                Arguments.of(SITES + "mask_columns: {Salary: hash}", 3, "under `defaults`"),
                Arguments.of(SITES + "new_lists: hold", 3, "an entry of `sites`"),
                Arguments.of(SITES + "auth: {method: token, mask_key: hunter2}", 3, "to the top level"),
                Arguments.of(SITES + "auth: {method: token, token:hunter2}", 3, "Unknown key in auth"),
                Arguments.of(SITES + "auth: {method: token, token: Bearer hunter2}", 3, "without the word Bearer"),
                Arguments.of(
                        SITES + "auth: {method: browser, client_secret: hunter2}", 3, "does not use `client_secret`"),
                Arguments.of(SITES + "auth: {method: browser, tenant_id: t, client_id: hunter2}", 3, "It is a GUID"),
                Arguments.of(SITES + "auth:\n  method: device_code", 3, "`tenant_id` is missing"));
    }

    @ParameterizedTest(name = "{index}: {2}")
    @MethodSource("faults")
    void aFaultGivesItsFileLineAndRemedyButNoSecret(String text, int line, String words) {
        SyncException failure = catchThrowableOfType(SyncException.class, () -> read(text));
        assertThat(failure.code()).isEqualTo(ErrorCode.CONFIG);
        assertThat(failure.getMessage())
                .contains("replication.yaml, line " + line + ": ", words)
                .doesNotContain("hunter2");
    }

    @Test
    void aFileThatIsNoConfigIsRefusedAsAWhole() {
        assertThatThrownBy(() -> read("# nothing\n")).hasMessageContaining("is empty");
        assertThatThrownBy(() -> read("#".repeat((1 << 20) + 1))).hasMessageContaining("larger than 1 MB");
        assertThatThrownBy(() -> read((BASE + "name: Büro").getBytes(ISO_8859_1)))
                .hasMessageContaining("not UTF-8");
        assertThatThrownBy(() -> ConfigReader.read(folder.resolve("absent"), Map.of()))
                .hasMessageContaining("no such file");
        assertThatThrownBy(() -> ConfigReader.read(folder, Map.of())).hasMessageContaining("cannot be read");
    }

    @Test
    void aliasesCannotMultiplyASmallFileWithoutBound() {
        String lists = IntStream.range(0, 150)
                .mapToObj(list -> "      - {name: L" + list + ", exclude_columns: *many}\n")
                .collect(Collectors.joining());
        assertThatThrownBy(() ->
                        read(BASE + "    exclude_lists: &many [" + "x, ".repeat(1_000) + "]\n    lists:\n" + lists))
                .hasMessageContaining("100,000 values");
    }

    @Test
    void theManualsExampleIsAValidConfig() throws IOException {
        String manual = Files.readString(Path.of(System.getProperty("spsync.root"), "docs", "config.md"));
        Path file = Files.writeString(
                folder.resolve("example.yaml"), manual.split("```yaml\n")[1].split("```")[0]);
        Config config = ConfigReader.read(file, Map.of("DATABASE_URL", "postgresql://localhost/bi"));
        assertThat(config.auth().get()).isInstanceOf(Auth.Certificate.class);
        assertThat(config.destination().get().factory().kind()).isEqualTo("postgres");
    }
}
