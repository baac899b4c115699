package io.spsync.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.spsync.sandbox.ColumnSpec;
import io.spsync.sandbox.SandboxServer;
import io.spsync.sandbox.Site;
import io.spsync.sandbox.SpList;
import io.spsync.sandbox.Tenant;
import io.spsync.sandbox.Values;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExclusionsTest {
    private final Tenant tenant = new Tenant();
    private final Site site = tenant.addSite("/sites/hr");
    private final SpList staff = site.addList("Staff").addColumn("BankAccount", ColumnSpec.text());
    private final SandboxServer server = SandboxServer.start(tenant);

    @TempDir
    Path folder;

    @BeforeEach
    void fill() {
        staff.add(Values.title("Ada").text("BankAccount", "DE89"));
    }

    @AfterEach
    void stop() {
        server.close();
    }

    @Test
    void aTypoFailsRunAndDoctor() throws Exception {
        Path config = config("a.yaml", "", "defaults: {exclude_columns: [BankAcount]}");

        assertThat(spsync("run", config).exits(2).err()).contains("Did you mean 'BankAccount'?");
        Invocation doctor = spsync("doctor", config);

        assertThat(doctor.status()).isNotZero();
        assertThat(doctor.out()).contains("BankAcount");
        assertThat(copy().run("SELECT name FROM sqlite_master WHERE name LIKE 'hr%'"))
                .isEmpty();
    }

    @Test
    void doctorKnowsWhatAWordMatchedBeforeARename() throws Exception {
        SpList salaries = site.addList("List1", "Salaries");
        Path config = config("a.yaml", ", exclude_lists: [Salaries]", "");
        spsync("run", config).exits(0);

        salaries.rename("Salaries 2027");

        spsync("doctor", config).exits(0);
        assertThat(spsync("discover", config).exits(0).out()).containsPattern("Salaries 2027.*in exclude_lists");
    }

    @Test
    void anotherFileErasesNothingUntilItIsConfirmed() throws Exception {
        spsync("run", config("a.yaml", "", "")).exits(0);
        Path second = config("b.yaml", "", "defaults: {include_columns: [Title]}");

        assertThat(spsync("run", second).exits(2).err()).contains("a.yaml", "--confirm-config");
        assertThat(copy().run("SELECT count(bank_account) FROM hr_staff")).containsExactly("1");

        Invocation.of(Map.of(), "", "run", second.toString(), "--confirm-config")
                .exits(0);
        assertThat(copy().run("SELECT count(bank_account) FROM hr_staff")).containsExactly("0");
    }

    private Path config(String name, String siteKeys, String more) throws IOException {
        return Files.writeString(folder.resolve(name), """
                auth: {method: token, token: %s}
                graph_url: %s
                sites: [{url: '%s'%s}]
                destination: {kind: sqlite, connection: copy.db}
                %s
                """.formatted(
                        SandboxServer.TOKEN, server.graphUrl(), site.url(), siteKeys, more));
    }

    private Sqlite copy() {
        return new Sqlite(folder.resolve("copy.db"));
    }

    private static Invocation spsync(String command, Path config) {
        return Invocation.of(Map.of(), "", command, config.toString());
    }
}
