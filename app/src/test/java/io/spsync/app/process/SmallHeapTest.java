package io.spsync.app.process;

import static org.assertj.core.api.Assertions.assertThat;

import io.spsync.app.Main;
import io.spsync.sandbox.ColumnSpec;
import io.spsync.sandbox.SandboxServer;
import io.spsync.sandbox.Site;
import io.spsync.sandbox.SpList;
import io.spsync.sandbox.Tenant;
import io.spsync.sandbox.Values;
import io.spsync.testkit.store.JdbcFixture;
import io.spsync.testkit.store.TestPostgres;
import io.spsync.testkit.store.TestSqlite;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Long notes, copied by a process whose heap is 256 MB. */
class SmallHeapTest {
    private static final String HUGE = "0123456789".repeat(200_000);
    private static final String LONG = "0123456789".repeat(5_000);

    @TempDir
    Path folder;

    private final Site site = new Tenant().addSite("/sites/sales");
    private final SandboxServer server = SandboxServer.start(site.tenant());

    @AfterEach
    void stop() {
        server.close();
    }

    @Test
    void fortyNotesOfTwoMegabytesLoadWithTheirVersions() throws Exception {
        notes("Notes", 40, HUGE);
        try (JdbcFixture store = sqlite()) {
            configure("sqlite", store, "defaults: {history: true}");

            spsync("run");
            spsync("verify");

            assertThat(store.query("SELECT sum(length(body)) FROM sales_notes")).containsExactly("80000000");
            assertThat(store.query("SELECT sum(length(body)) FROM sales_notes__history"))
                    .containsExactly("80000000");
        }
    }

    /** The pages exceed the heap even as bytes, and one character beyond Latin-1 makes a Java string twice as large. */
    @ParameterizedTest
    @ValueSource(strings = {"sqlite", "postgres"})
    void twelveListsOfLongNotesLoadSideBySide(String kind) throws Exception {
        IntStream.range(0, 12).forEach(n -> notes("Notes" + n, 450, "\u20ac" + LONG));
        try (JdbcFixture store = kind.equals("sqlite") ? sqlite() : TestPostgres.newStore()) {
            configure(kind, store, "");

            spsync("run");
            spsync("verify");

            for (int n = 0; n < 12; n++) {
                assertThat(store.query("SELECT count(*) FROM sales_notes" + n + " WHERE length(body) = 50001"))
                        .containsExactly("450");
            }
        }
    }

    @Test
    void twelveListsOfHugeNotesLoadSideBySide() throws Exception {
        IntStream.range(0, 12).forEach(n -> notes("Notes" + n, 8, HUGE));
        try (JdbcFixture store = sqlite()) {
            configure("sqlite", store, "");

            spsync("run");
            spsync("verify");

            assertThat(store.query("SELECT sum(length(body)) FROM sales_notes11"))
                    .containsExactly("16000000");
        }
    }

    @Test
    void notesThatGrowAndThenAreClearedComeAsChanges() throws Exception {
        SpList list = notes("Notes", 150, "short");
        try (JdbcFixture store = sqlite()) {
            configure("sqlite", store, "");
            spsync("run");
            server.log().clear();

            IntStream.rangeClosed(1, 150)
                    .forEach(id -> list.edit(id, Values.of().text("Body", HUGE)));
            spsync("run");
            assertThat(store.query("SELECT sum(length(body)) FROM sales_notes")).containsExactly("300000000");

            IntStream.rangeClosed(1, 150)
                    .forEach(id -> list.edit(id, Values.of().clear("Body")));
            spsync("run");
            assertThat(store.query("SELECT count(body) FROM sales_notes")).containsExactly("0");

            assertThat(server.log().count(request -> request.isFor(list) && request.isDelta() && !request.hasToken()))
                    .as("reads of the whole list")
                    .isZero();
        }
    }

    @Test
    void notesThatExceedTheHeapTogetherAreErasedOnceExcluded() throws Exception {
        notes("Notes", 130, HUGE);
        try (JdbcFixture store = sqlite()) {
            configure("sqlite", store, "");
            spsync("run");

            configure("sqlite", store, "defaults: {exclude_columns: [Body]}");
            spsync("run");

            assertThat(store.query("SELECT count(*) FROM sales_notes WHERE body IS NULL"))
                    .containsExactly("130");
        }
    }

    private SpList notes(String name, int count, String body) {
        SpList list = site.addList(name).addColumn("Body", ColumnSpec.richText());
        IntStream.range(0, count)
                .forEach(n -> list.add(Values.title("Note " + n).text("Body", body)));
        return list;
    }

    private JdbcFixture sqlite() {
        return TestSqlite.at(folder.resolve("copy.db"));
    }

    private void configure(String kind, JdbcFixture store, String more) throws IOException {
        String options = store.options().entrySet().stream()
                .map(option -> option.getKey() + ": '" + option.getValue() + "'")
                .collect(Collectors.joining(", "));
        Files.writeString(
                folder.resolve("replication.yaml"), """
                auth: {method: token, token: "${TOKEN}"}
                graph_url: %s
                sites: [%s]
                destination: {kind: %s, %s}
                %s
                """.formatted(server.graphUrl(), site.url(), kind, options, more));
    }

    private void spsync(String name) throws Exception {
        List<String> command = new ArrayList<>(Installation.command(
                folder, name, folder.resolve("replication.yaml").toString()));
        // The launcher's options size the generations, and its optimising compiler gets through long texts far sooner.
        Path options = Path.of(Main.class.getResource("jvm.options").toURI());
        command.addAll(
                command.indexOf("-cp"),
                List.of("@" + options, "-XX:TieredStopAtLevel=4", "-Xmx256m", "-XX:+ExitOnOutOfMemoryError"));
        Path output = folder.resolve("output");
        ProcessBuilder builder =
                new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(output.toFile());
        builder.environment().put("TOKEN", SandboxServer.TOKEN);
        Process process = builder.start();
        try {
            assertThat(process.waitFor(10, TimeUnit.MINUTES)).as("ended").isTrue();
            assertThat(process.exitValue())
                    .as(name + ": " + Files.readString(output))
                    .isZero();
        } finally {
            process.destroyForcibly();
        }
    }
}
