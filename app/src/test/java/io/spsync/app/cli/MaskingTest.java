package io.spsync.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.spsync.sandbox.ColumnSpec;
import io.spsync.sandbox.SandboxServer;
import io.spsync.sandbox.Site;
import io.spsync.sandbox.Tenant;
import io.spsync.sandbox.Values;
import io.spsync.testkit.store.Remnants;
import io.spsync.testkit.sync.Masked;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MaskingTest {
    private static final Map<String, String> WITH_KEY = Map.of("MASK_KEY", Masked.KEY + "\n");
    private static final String MASKS = "mask_key: ${MASK_KEY}\ndefaults: {mask_columns: {NationalId: hash}}";

    private final Tenant tenant = new Tenant();
    private final Site site = tenant.addSite("/sites/hr");

    @AutoClose
    private final SandboxServer server = SandboxServer.start(tenant);

    @TempDir
    Path folder;

    @BeforeEach
    void fill() {
        site.addList("Staff")
                .addColumn("NationalId", ColumnSpec.text())
                .add(Values.title("Ada").text("NationalId", "QQ123456C"));
    }

    @Test
    void neitherTheValueNorTheKeyReachesAFileOrTheOutput() throws IOException {
        spsync(Map.of(), "run", config("")).exits(0);
        String config = config(MASKS);

        List<Invocation> commands = List.of(
                spsync(WITH_KEY, "run", config, "--dry-run").exits(0),
                spsync(WITH_KEY, "verify", config),
                spsync(WITH_KEY, "run", config).exits(0),
                spsync(WITH_KEY, "verify", config).exits(0),
                spsync(WITH_KEY, "discover", config).exits(0),
                spsync(WITH_KEY, "doctor", config).exits(0));

        assertThat(commands.get(0).out()).contains("Mask national_id with hash.");
        assertThat(commands.get(1).out()).contains("national_id is not yet masked");
        assertThat(commands.get(4).out()).contains("national_id, masked with hash");
        assertThat(commands)
                .allSatisfy(
                        command -> assertThat(command.out() + command.err()).doesNotContain("QQ123456C", Masked.KEY));
        assertThat(Remnants.of(Masked.hash("QQ123456C"), folder)).isNotEmpty();
        assertThat(Remnants.of("QQ123456C", folder)).isEmpty();
        assertThat(Remnants.of(Masked.KEY, folder)).isEmpty();
    }

    @Test
    void theVerboseLogOfAConversionHasNeitherTheValueNorTheKey() throws IOException {
        spsync(Map.of(), "run", config("")).exits(0);
        String config = config(MASKS);

        String log =
                Logs.logOf(() -> spsync(WITH_KEY, "run", config, "--verbose").exits(0));

        assertThat(log).contains("PATCH hr_staff").doesNotContain("QQ123456C", Masked.KEY);
    }

    @Test
    void onlyCommandsThatHashNeedTheKey() throws IOException {
        String config = config(MASKS);
        spsync(WITH_KEY, "run", config).exits(0);

        spsync(Map.of(), "status", config).exits(0);
        Path schema = folder.resolve("schema.md");
        spsync(Map.of(), "export-schema", config, "--output", schema.toString()).exits(0);
        assertThat(Files.readString(schema)).contains("Masked: hash");
        assertThat(spsync(Map.of(), "run", config).exits(2).err()).contains("MASK_KEY");
        assertThat(spsync(Map.of("MASK_KEY", "hunter2"), "run", config).exits(2).err())
                .contains("shorter than 32")
                .doesNotContain("hunter2");
    }

    @Test
    void aRecordingLeavesAMaskedColumnOut() throws IOException {
        Path recording = folder.resolve("recording.txt");

        spsync(Map.of(), "record", config(MASKS), "--output", recording.toString())
                .exits(0);

        assertThat(Files.readString(recording)).contains("exclude_columns").doesNotContain("QQ123456C");
    }

    private String config(String more) throws IOException {
        return Files.writeString(folder.resolve("hr.yaml"), """
                auth: {method: token, token: %s}
                graph_url: %s
                sites: [{url: '%s'}]
                %s
                """.formatted(
                                SandboxServer.TOKEN, server.graphUrl(), site.url(), more))
                .toString();
    }

    private static Invocation spsync(Map<String, String> environment, String... arguments) {
        return Invocation.of(environment, "", arguments);
    }
}
