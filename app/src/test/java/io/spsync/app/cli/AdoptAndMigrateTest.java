package io.spsync.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.spsync.sandbox.SandboxServer;
import io.spsync.sandbox.Site;
import io.spsync.sandbox.Tenant;
import io.spsync.sandbox.Values;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code spsync adopt} and {@code spsync migrate} from the command line. */
class AdoptAndMigrateTest {
    private static final String ROWS = "SELECT sp_item_id || ' ' || title FROM hr_cases ORDER BY sp_item_id";

    private final Tenant tenant = new Tenant();
    private final Site site = tenant.addSite("/sites/hr");

    @AutoClose
    private final SandboxServer server = SandboxServer.start(tenant);

    @TempDir
    Path folder;

    @BeforeEach
    void addItems() {
        site.addList("Cases").add(Values.title("Promotion"));
    }

    @Test
    void adoptShowsWhatItWillDoAndAsks() throws Exception {
        String config = config("r.yaml", "hr", "copy.db");
        spsync("", "run", config).exits(0);
        assertThat(spsync("", "adopt", config).exits(0).out()).contains("nothing to adopt");
        site.deleteList(site.list("Cases"));
        site.addList("Cases").add(Values.title("Transfer"));

        assertThat(spsync("", "adopt", config).exits(1).err()).contains("hr_cases", "1,000,000,000", "pass --yes");
        assertThat(rows("copy.db")).containsExactly("1 Promotion");
        spsync("y\n", "adopt", config).exits(0);
        spsync("", "run", config).exits(0);

        assertThat(rows("copy.db")).containsExactly("1 Transfer", "1000000001 Promotion");
        spsync("", "verify", config).exits(0);
    }

    @Test
    void onlyTheSameConfigTakesANameOverWithoutNamingIt() throws Exception {
        spsync("", "run", config("r.yaml", "hr", "copy.db")).exits(0);
        String other = config("other.yaml", "third", "copy.db");
        assertThat(spsync("", "adopt", other, "--yes").err()).contains("'hr'", "--from", "Nothing was changed");
        assertThat(spsync("", "adopt", other, "--from", "typo", "--yes")
                        .exits(2)
                        .err())
                .contains("It holds 'hr'");

        String renamed = config("r.yaml", "people", "copy.db");
        spsync("", "adopt", renamed, "--yes").exits(0);
        spsync("", "run", renamed).exits(0);
        spsync("", "adopt", other, "--from", "people", "--yes").exits(0);

        spsync("", "run", other).exits(0);
        assertThat(spsync("", "run", renamed).status()).isNotZero();
        assertThat(rows("copy.db")).containsExactly("1 Promotion");
    }

    @Test
    void adoptWithoutACopyMakesNone() throws IOException {
        assertThat(spsync("", "adopt", config("r.yaml", "hr", "copy.db"), "--yes")
                        .exits(0)
                        .out())
                .contains("nothing to adopt");

        assertThat(folder.resolve("copy.db")).doesNotExist();
    }

    @Test
    void migrateLeavesTheSourcesBytesAndRefusesAFullTarget() throws Exception {
        String from = config("from.yaml", "hr", "from.db");
        String to = config("to.yaml", "hr", "to.db");
        spsync("", "run", from).exits(0);
        byte[] before = Files.readAllBytes(folder.resolve("from.db"));
        server.log().clear();

        assertThat(spsync("", "migrate", from, to).exits(0).out()).contains("compared each with the source");

        assertThat(server.log().entries()).isEmpty();
        assertThat(folder.resolve("from.db")).hasBinaryContent(before);
        assertThat(rows("to.db")).containsExactly("1 Promotion");
        spsync("", "run", to).exits(0);
        assertThat(spsync("", "migrate", from, to).err()).contains("already holds a copy");
    }

    private List<String> rows(String file) throws SQLException {
        return new Sqlite(folder.resolve(file)).run(ROWS);
    }

    private String config(String file, String name, String database) throws IOException {
        return Files.writeString(
                        folder.resolve(file), """
                name: %s
                auth: {method: token, token: %s}
                graph_url: %s
                sites: [https://contoso.sharepoint.com/sites/hr]
                destination: {kind: sqlite, connection: %s}
                """.formatted(name, SandboxServer.TOKEN, server.graphUrl(), database))
                .toString();
    }

    private static Invocation spsync(String input, String... arguments) {
        return Invocation.of(Map.of(), input, arguments);
    }
}
