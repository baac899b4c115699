package io.spsync.app.grants;

import static io.spsync.app.grants.FakeDirectory.APPS;
import static io.spsync.app.grants.FakeDirectory.GRAPH;
import static io.spsync.app.grants.FakeDirectory.LIST;
import static io.spsync.app.grants.FakeDirectory.PRINCIPALS;
import static io.spsync.app.grants.FakeDirectory.ROLES;
import static io.spsync.app.grants.FakeDirectory.SCOPES;
import static io.spsync.app.grants.FakeDirectory.SITE;
import static io.spsync.app.grants.FakeDirectory.refusal;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.spsync.app.RealPowerShell;
import io.spsync.app.cli.Invocation;
import io.spsync.testkit.http.Answer;
import io.spsync.testkit.http.InjectedFaults;
import io.spsync.testkit.http.LoopbackServer;
import io.spsync.testkit.http.Strict;
import io.spsync.testkit.store.Servers;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs the page's blocks in real shells. Only Microsoft's two tools are stood in for. */
class AdminCommandsTest {
    private static final String CLIENT = "0a1b2c3d-1111-2222-3333-444455556666";
    private static final String NEW_APP =
            "method: client_secret, tenant_id: t, client_secret: s, client_id: '${UNSET}'";
    private static final String SITES = "Grant the sites";
    private static final String LISTS = "Or grant only the lists";

    private final FakeDirectory directory = new FakeDirectory();
    private final InjectedFaults injectedFaults = new InjectedFaults();
    private final LoopbackServer graph = new LoopbackServer(injectedFaults.before(directory::answer));

    @TempDir
    Path folder;

    @BeforeEach
    void needShells() {
        String programs = System.getenv("SPSYNC_TEST_SHELLS");
        if (programs == null || !Files.exists(Path.of(programs))) {
            throw Servers.missing(
                    "Run `scripts/engines install shells`, and `eval \"$(scripts/engines env)\"`.",
                    new FileNotFoundException(programs));
        }
    }

    @AfterEach
    void close() {
        graph.close();
        assertThat(injectedFaults.allHappened()).isTrue();
    }

    @ParameterizedTest
    @ValueSource(strings = {"bash", "powershell"})
    void aNewAppIsRegisteredAndGrantedOnceThoughEntraLagsAndEveryStepIsRepeated(String shell) throws Exception {
        String unseenApp = "The appId of the service principal does not reference a valid application object.";
        once("POST", PRINCIPALS, refusal(400, "Request_BadRequest", unseenApp));
        once("GET", "(appId='app1')", FakeDirectory.notFound());
        once("POST", "appRoleAssignedTo", refusal(400, "Request_BadRequest", "Not a valid reference update."));

        String said = run(0, shell, NEW_APP, "Register the app", SITES, LISTS, "Register the app", SITES, LISTS);

        assertThat(said).containsSubsequence("client_id: app1", "Waiting", "Granted sites/S", "Already granted");
        assertThat(directory.all(ROLES))
                .extracting(role -> Strict.text(role, "appRoleId"))
                .containsExactly("sites", "lists");
        assertThat(directory.all(SITE)).hasSize(1);
        assertThat(directory.all(LIST)).hasSize(1);
        assertThat(listed()).isEqualTo(json("""
                [{'resourceAppId': '%s',
                  'resourceAccess': [{'id': 'sites', 'type': 'Role'}, {'id': 'lists', 'type': 'Role'}]}]"""));

        assertThat(run(1, shell, NEW_APP, "Register the app", SITES)).contains("An app called SPSync exists: app1");
        assertThat(directory.all(APPS)).hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"bash", "powershell"})
    void aManagedIdentityIsGrantedPastAnOutdatedListingAndRevokedTwice(String shell) throws Exception {
        directory.add(PRINCIPALS, "{'id': 'mi', 'appId': '" + CLIENT + "'}");
        directory.add(ROLES, "{'id': 'r', 'principalId': 'mi', 'appRoleId': 'sites'}");
        directory.add(SITE, "{'id': 'theirs', 'grantedToIdentities': [{'application': {'id': 'another'}}]}");
        once("GET", ROLES, Answer.of(200, "{\"value\": []}"));
        String auth = "method: managed_identity, client_id: " + CLIENT.replace('a', 'A');

        assertThat(run(0, shell, auth, SITES, "Revoke the sites", "Revoke the sites"))
                .contains("Granted sites/S");

        assertThat(directory.all(ROLES)).isEmpty();
        assertThat(directory.all(SITE))
                .extracting(grant -> Strict.text(grant, "id"))
                .containsExactly("theirs");
    }

    @ParameterizedTest
    @ValueSource(strings = {"bash", "powershell"})
    void aPersonsConsentKeepsWhatThePortalGaveAndListed(String shell) throws Exception {
        directory.add(PRINCIPALS, "{'id': 'sp', 'appId': '" + CLIENT + "'}");
        directory.add(APPS, """
                {'id': 'a', 'appId': '%s', 'requiredResourceAccess': [
                  {'resourceAppId': 'sql', 'resourceAccess': [{'id': 'db', 'type': 'Scope'}]},
                  {'resourceAppId': '%s', 'resourceAccess': [{'id': 'me', 'type': 'Scope'}]}]}""".formatted(CLIENT, GRAPH));
        directory.add(SCOPES, """
                {'id': 'g', 'clientId': 'sp', 'resourceId': 'graph', 'consentType': 'AllPrincipals',
                 'scope': ' User.Read openid'}""");

        run(0, shell, "method: browser, tenant_id: t, client_id: " + CLIENT, "Grant", "Grant");

        assertThat(Strict.text(directory.all(SCOPES).get(0), "scope").split(" "))
                .containsExactlyInAnyOrder("User.Read", "Sites.Read.All", "offline_access", "openid", "profile");
        assertThat(listed()).isEqualTo(json("""
                [{'resourceAppId': 'sql', 'resourceAccess': [{'id': 'db', 'type': 'Scope'}]},
                 {'resourceAppId': '%s', 'resourceAccess': [{'id': 'me', 'type': 'Scope'},
                   {'id': 'read', 'type': 'Scope'}, {'id': 'offline', 'type': 'Scope'}]}]"""));
    }

    @ParameterizedTest
    @ValueSource(strings = {"bash", "powershell"})
    void aRefusedConsentStopsAtOnceAndARefusedEditOfTheAppOnlyWarns(String shell) throws Exception {
        Answer denied = refusal(403, "Authorization_RequestDenied", "Insufficient privileges.");
        once("POST", SCOPES, denied);
        once("PATCH", APPS + "/id1", denied);

        assertThat(run(1, shell, "method: browser, tenant_id: t, client_id: '${UNSET}'", "Register the app", "Grant"))
                .contains("Authorization_RequestDenied")
                .doesNotContain("Waiting", "Consented");
        directory.all(APPS).get(0).put("appId", CLIENT);
        directory.all(PRINCIPALS).get(1).put("appId", CLIENT);
        assertThat(run(0, shell, "method: browser, tenant_id: t, client_id: " + CLIENT, "Grant", "Revoke", "Revoke"))
                .contains("under API permissions", "Consented");
        assertThat(directory.all(SCOPES)).isEmpty();
    }

    private void once(String method, String pathEnd, Answer answer) {
        injectedFaults.answer(
                asked -> asked.method().equals(method) && asked.path().endsWith(pathEnd), answer);
    }

    private JsonNode listed() {
        return directory.all(APPS).get(0).path("requiredResourceAccess");
    }

    private static JsonNode json(String singleQuoted) {
        return Strict.parse(singleQuoted.formatted(GRAPH).replace('\'', '"'));
    }

    /** Runs the setup and then the blocks under these headings, as one script. */
    private String run(int status, String shell, String auth, String... headings) throws Exception {
        Path config = Files.writeString(
                folder.resolve("r.yaml"),
                "auth: {" + auth + "}\nsites: [{url: x.sharepoint.com/sites/a, lists: [Open Bids]}]");
        String page = Invocation.of(Map.of(), "", "grants", config.toString())
                .exits(0)
                .out();
        boolean bash = shell.equals("bash");
        StringBuilder script = new StringBuilder(resource(bash ? "tools.sh" : "tools.ps1"));
        script.append(block(page, shell, "Set up").replace("https://graph.microsoft.com", graph.url()));
        for (String heading : headings) {
            script.append(block(page, shell, heading));
        }
        Files.writeString(folder.resolve("az.py"), resource("az.py"));
        Files.writeString(folder.resolve(bash ? "page.sh" : "page.ps1"), script);
        ProcessBuilder builder =
                bash ? new ProcessBuilder("bash", "-e", "page.sh") : RealPowerShell.running(folder.resolve("page.ps1"));
        Process process =
                builder.directory(folder.toFile()).redirectErrorStream(true).start();
        String said = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(said).isEqualTo(status);
        return said;
    }

    private static String block(String page, String shell, String heading) {
        Matcher block = Pattern.compile("### " + heading + "\n[^#]*?```" + shell + "\n((?s:.*?)\n)```")
                .matcher(page);
        assertThat(block.find()).as(heading).isTrue();
        return block.group(1);
    }

    private static String resource(String name) throws IOException {
        try (InputStream in = AdminCommandsTest.class.getResourceAsStream(name)) {
            return new String(in.readAllBytes(), UTF_8);
        }
    }
}
