package io.spsync.lance;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.spsync.sandbox.ColumnSpec;
import io.spsync.sandbox.SpList;
import io.spsync.sandbox.Values;
import io.spsync.testkit.store.Servers;
import io.spsync.testkit.sync.FakeEmbedder;
import io.spsync.testkit.sync.Rig;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What SPSync wrote, as LanceDB's client for Node.js sees it. */
class OwnClientTest {
    private static final String MODULES = System.getenv().getOrDefault("SPSYNC_TEST_LANCEDB", "node_modules");

    private final FakeEmbedder embedder = new FakeEmbedder();

    @Test
    void itReadsUpdatesAndSchemaChangesAndFindsOnlyLiveItemsByVector(@TempDir Path scratch) throws Exception {
        if (!Files.isDirectory(Path.of(MODULES, "@lancedb"))) {
            throw Servers.missing(
                    "LanceDB's client is missing. Run 'scripts/engines start lancedb', then set what"
                            + " 'scripts/engines env' prints.",
                    new FileNotFoundException(MODULES));
        }
        try (LanceFixture store = new LanceFixture(scratch);
                Rig rig = new Rig(store)) {
            SpList projects = rig.site()
                    .addList("Projects")
                    .addColumn("Budget", ColumnSpec.currency())
                    .generate(300, id -> Values.title("Item-" + id).number("Budget", id + 0.25));
            embedder.resize(64);
            rig.embedWith(embedder)
                    .configure(config -> config.embedding("a", "Title"))
                    .run();

            projects.delete(3);
            rig.run();
            projects.addColumn("Due", ColumnSpec.date());
            projects.edit(2, Values.title("Tunnel").date("Due", LocalDate.of(2026, 3, 15)));
            rig.run();
            List<String> edited = readBack(store, "Tunnel", "Item-3", "Item-77");
            projects.retypeColumn("Budget", ColumnSpec.number());
            rig.run();
            rig.assertVerifies();
            List<String> retyped = readBack(store, "Tunnel", "Item-3", "Item-77");

            for (List<String> seen : List.of(edited, retyped)) {
                assertThat(seen)
                        .contains(
                                "table sales_projects 300",
                                "column budget Decimal[19e+4]",
                                "column sp_modified Timestamp<MICROSECOND, UTC>",
                                "column sp_embedding FixedSizeList[64]<Float32>",
                                "index sp_embedding IvfHnswSq")
                        .anyMatch(line -> line.startsWith("nearest 0 2 "))
                        .anyMatch(line -> line.matches("nearest 1( (?!3\\b)\\d+){10}"))
                        .anyMatch(line -> line.startsWith("nearest 2 77 "));
            }
            assertThat(retyped)
                    .contains(
                            "row 1 Item-1 1.2500 null false 1.25",
                            "row 2 Tunnel 2.2500 2026-03-15 false 2.25",
                            "row 3 Item-3 3.2500 null true null");
        }
    }

    private List<String> readBack(LanceFixture store, String... questions) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(
                List.of("node", "src/test/js/read-back.js", store.folder().toString()));
        for (String question : questions) {
            command.add(embedder.vectorOf(question).toString());
        }
        ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
        builder.environment().put("NODE_PATH", MODULES);
        Process node = builder.start();
        String output = new String(node.getInputStream().readAllBytes(), UTF_8);
        assertThat(node.waitFor()).as(output).isZero();
        return output.lines().toList();
    }
}
