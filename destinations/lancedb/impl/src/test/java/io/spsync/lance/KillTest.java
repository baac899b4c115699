package io.spsync.lance;

import static org.assertj.core.api.Assertions.assertThat;

import io.spsync.core.Credential;
import io.spsync.core.Secret;
import io.spsync.core.Timekeeper;
import io.spsync.core.destination.Destination;
import io.spsync.core.source.Source;
import io.spsync.engine.Engine;
import io.spsync.engine.Listener;
import io.spsync.engine.Replication;
import io.spsync.engine.RunOptions;
import io.spsync.engine.Tuning;
import io.spsync.graph.GraphSettings;
import io.spsync.graph.GraphSource;
import io.spsync.sandbox.ColumnSpec;
import io.spsync.sandbox.SampleCompany;
import io.spsync.sandbox.SandboxServer;
import io.spsync.sandbox.SpList;
import io.spsync.testkit.sync.Rig;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Kills a real process while it writes. */
class KillTest {
    @TempDir
    Path scratch;

    @Test
    void theRunAfterAKillMendsAFirstReadOrADaysEdits() throws Exception {
        try (LanceFixture store = new LanceFixture(scratch);
                Rig rig = new Rig(store)) {
            SampleCompany company = rig.useSampleCompany();
            SpList projects = company.sales().list("Projects");
            rig.use(Replication.of(projects.url()));

            killOnceItWrites("sales_projects", store, rig, projects);
            rig.run();
            rig.assertVerifies();

            company.applyDaysEdits();
            projects.retypeColumn("Budget", ColumnSpec.number());
            killOnceItWrites("sales_projects", store, rig, projects);
            rig.run();
            rig.assertVerifies();
            assertThat(rig.liveIds("sales_projects")).hasSameSizeAs(projects.items());
        }
    }

    /** As soon as a new data file shows, which is before its version is committed. */
    private void killOnceItWrites(String table, LanceFixture store, Rig rig, SpList list)
            throws IOException, InterruptedException {
        int before = dataFiles(store, table);
        Process process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-XX:+UseSerialGC",
                        // A killed process leaves the native library there.
                        "-Djava.io.tmpdir=" + scratch,
                        "-cp",
                        System.getProperty("java.class.path"),
                        Run.class.getName(),
                        rig.server().graphUrl(),
                        list.url(),
                        store.folder().toString())
                .redirectErrorStream(true)
                .redirectOutput(scratch.resolve("output").toFile())
                .start();
        while (dataFiles(store, table) == before && process.isAlive()) {
            process.waitFor(5, TimeUnit.MILLISECONDS);
        }
        assertThat(process.destroyForcibly().waitFor()).as("ended by the kill").isEqualTo(128 + 9);
    }

    private static int dataFiles(LanceFixture store, String table) {
        return Objects.requireNonNullElse(
                        store.path(table).resolve("data").toFile().list(), new String[0])
                .length;
    }

    static final class Run {
        private Run() {}

        public static void main(String[] arguments) {
            Credential credential = Credential.fixed(new Secret(SandboxServer.TOKEN), "app");
            try (Source source = new GraphSource(GraphSettings.of(URI.create(arguments[0])), credential);
                    Destination destination = LanceFixture.open(Path.of(arguments[2]), false, Timekeeper.SYSTEM)) {
                new Engine(Replication.of(arguments[1]), source, destination, Listener.NONE, Tuning.DEFAULT, null)
                        .run(RunOptions.DEFAULT);
            }
        }
    }
}
