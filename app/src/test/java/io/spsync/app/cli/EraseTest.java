package io.spsync.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.spsync.sandbox.Principal;
import io.spsync.sandbox.SandboxServer;
import io.spsync.sandbox.SpList;
import io.spsync.sandbox.Tenant;
import io.spsync.sandbox.Values;
import io.spsync.testkit.store.Remnants;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code spsync erase} and {@code purge_deleted_after} from the command line, judged by the bytes of the files. */
class EraseTest {
    private final Tenant tenant = new Tenant();
    private final Principal ada = tenant.addPerson("Ada Quillfeather", "quillfeather@contoso.com");
    private final SpList cases = tenant.addSite("/sites/hr").addList("Cases");

    @AutoClose
    private final SandboxServer server = SandboxServer.start(tenant);

    @TempDir
    Path folder;

    private String kind = "sqlite";
    private String extra = "";

    @BeforeEach
    void addItems() {
        cases.add(Values.title("Promotion").by(ada));
        cases.add(Values.title("Dismissal"));
    }

    @Test
    void itShowsWhatItWillDoAndAsks() throws IOException {
        spsync("", "run").exits(0);

        assertThat(spsync("", "erase", "--person", ada.login()).exits(1).err())
                .contains("Ada Quillfeather", "hr_cases: 1 row", "Free text is not searched", "pass --yes");
        assertThat(Remnants.of("Quillfeather", folder)).isNotEmpty();

        assertThat(spsync("y\n", "erase", "--person", ada.login()).exits(0).out())
                .contains("Erased the person", "Free text is not searched");
        assertThat(spsync("", "erase", "--person", ada.login()).exits(0).out()).contains("erased earlier");
        assertThat(spsync("", "erase", "--person", "eve@contoso.com", "--yes")
                        .exits(2)
                        .err())
                .contains("Nobody in");
    }

    @Test
    void withoutACopyNothingIsMade() throws IOException {
        spsync("", "erase", "--person", ada.login(), "--yes").exits(2);
        assertThat(folder.resolve("copy.db")).doesNotExist();
    }

    @ParameterizedTest
    @ValueSource(strings = {"sqlite", "duckdb"})
    void thePersonLeavesTheFiles(String destination) throws IOException {
        kind = destination;
        spsync("", "run").exits(0);
        assertThat(Remnants.of("uillfeather", folder)).isNotEmpty();

        spsync("", "erase", "--person", ada.login(), "--yes").exits(0);
        assertThat(Remnants.of("uillfeather", folder)).isEmpty();

        spsync("", "verify").exits(0);
        spsync("", "run", "--full-refresh").exits(0);
        assertThat(Remnants.of("uillfeather", folder)).isEmpty();
    }

    @Test
    void aDryRunShowsAPurgeAndTheRunClearsTheFile() throws Exception {
        spsync("", "run").exits(0);
        cases.delete(2);
        spsync("", "run").exits(0);
        new Sqlite(folder.resolve("copy.db"))
                .run(
                        "UPDATE hr_cases SET sp_deleted_at = '2020-01-01' || substr(sp_deleted_at, 11) WHERE sp_item_id = 2");
        extra = "purge_deleted_after: 90d";

        assertThat(spsync("", "run", "--dry-run").exits(0).out()).contains("Purge 1 row of hr_cases");
        assertThat(Remnants.of("Dismissal", folder)).isNotEmpty();
        assertThat(spsync("", "run").exits(0).err()).contains("Purged 1 row of hr_cases");
        assertThat(Remnants.of("Dismissal", folder)).isEmpty();
    }

    private Invocation spsync(String input, String command, String... options) throws IOException {
        Path config = Files.writeString(
                folder.resolve("r.yaml"), """
                auth: {method: token, token: %s}
                graph_url: %s
                sites: [https://contoso.sharepoint.com/sites/hr]
                destination: {kind: %s, connection: copy.db}
                %s
                """.formatted(SandboxServer.TOKEN, server.graphUrl(), kind, extra));
        return Invocation.of(
                Map.of(),
                input,
                Stream.concat(Stream.of(command, config.toString()), Stream.of(options))
                        .toArray(String[]::new));
    }
}
