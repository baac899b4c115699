package io.spsync.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.spsync.sandbox.ColumnSpec;
import io.spsync.sandbox.SandboxServer;
import io.spsync.sandbox.Site;
import io.spsync.sandbox.SpList;
import io.spsync.sandbox.Tenant;
import io.spsync.sandbox.Values;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HoldsTest {
    private final Tenant tenant = new Tenant();
    private final Site site = tenant.addSite("/sites/hr");
    private final SpList staff = site.addList("Staff");

    @AutoClose
    private final SandboxServer server = SandboxServer.start(tenant);

    @TempDir
    Path folder;

    @Test
    void everyCommandNamesWhatIsHeldAndStatusShowsTheEvents() throws Exception {
        staff.add(Values.title("Ada"));
        configure("new_lists: hold");
        spsync("run").exits(0);
        staff.addColumn("Med", "Medical notes", ColumnSpec.text());
        site.addList("Cases");

        assertThat(spsync("run", "--dry-run").exits(0).toString())
                .contains("put Med in add_columns", "put Cases in add_lists");
        assertThat(spsync("run").exits(0).err()).contains("put Med in add_columns", "put Cases in add_lists");
        assertThat(spsync("run", "--quiet").exits(0).err()).isEmpty();
        assertThat(spsync("discover").exits(0).out()).contains("held until add_columns", "held until add_lists");
        assertThat(spsync("status").exits(0).out()).contains("put Med in add_columns", "put Cases in add_lists");
        for (String command : List.of("run", "status")) {
            assertThat(new ObjectMapper()
                            .readTree(spsync(command, "--json").out())
                            .path("held")
                            .findValuesAsText("name"))
                    .containsExactly("Med", "Cases");
        }
        assertThat(spsync("status", "--events", "2").exits(0).out())
                .contains("column_held", "list_held", "hr_staff on " + site.url())
                .doesNotContain("record_started");
        assertThat(new ObjectMapper()
                        .readTree(spsync("status", "--events", "9", "--json").out())
                        .findValuesAsText("kind"))
                .hasSize(3)
                .endsWith("record_started");
        assertThat(spsync("status", "--events", "0").exits(2).err()).contains("at least 1");

        configure("new_lists: hold, add_lists: [Cases]");
        assertThat(spsync("run").exits(0).out()).contains("hr_staff", "hr_cases");
    }

    @Test
    void addListsIsRefusedBesideLists() throws Exception {
        configure("lists: [Staff], add_lists: [Cases]");

        assertThat(spsync("run").exits(2).err()).contains("Put these under `lists` too.");
    }

    private void configure(String siteKeys) throws IOException {
        Files.writeString(
                folder.resolve("hr.yaml"), """
                auth: {method: token, token: %s}
                graph_url: %s
                sites: [{url: '%s', %s}]
                defaults: {new_columns: hold}
                destination: {kind: sqlite, connection: copy.db}
                """.formatted(SandboxServer.TOKEN, server.graphUrl(), site.url(), siteKeys));
    }

    private Invocation spsync(String command, String... options) {
        return Invocation.of(
                Map.of(),
                "",
                Stream.concat(Stream.of(command, folder.resolve("hr.yaml").toString()), Stream.of(options))
                        .toArray(String[]::new));
    }
}
