package io.spsync.app.process;

import static org.assertj.core.api.Assertions.assertThat;

import io.spsync.sandbox.Fault;
import io.spsync.sandbox.SandboxServer;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

@Timeout(180)
@ExtendWith(SparePostgres.class)
class WatchProcessTest {
    private final BusyTenant tenant = new BusyTenant(2, 40);

    private interface Check {
        void run() throws Exception;
    }

    private static void eventually(Process process, Check check) throws Exception {
        while (true) {
            try {
                check.run();
                return;
            } catch (AssertionError | SQLException notYet) {
                if (process.waitFor(200, TimeUnit.MILLISECONDS)) {
                    throw notYet;
                }
            }
        }
    }

    @Test
    void itKeepsPostgresCurrentThroughAnOutageOfEachSideAndStopsOnSigterm(@TempDir Path folder) throws Exception {
        Database copy = Database.create("postgres", folder, false);
        try (Installation installation = new Installation(tenant, copy, folder)) {
            SandboxServer graph = installation.server();
            Process process = installation.start(List.of(), "watch", "--every", "1s");
            try {
                eventually(process, () -> assertThat(installation.output()).contains("sales_projects: 40 added"));
                try {
                    assertThat(Database.spare("stop")).isTrue();
                    tenant.work();
                } finally {
                    assertThat(Database.spare("start")).isTrue();
                }
                eventually(process, () -> tenant.assertCopiedTo(copy));

                graph.faults().times(3, request -> true, Fault.connectionReset());
                tenant.work();
                eventually(process, () -> tenant.assertCopiedTo(copy));
                assertThat(graph.faults().fired()).isEqualTo(3);

                CountDownLatch polling = new CountDownLatch(1);
                graph.latency(Duration.ofSeconds(1)).beforeRequest(request -> polling.countDown());
                polling.await();
                process.destroy();
                assertThat(process.waitFor()).isEqualTo(143);
            } finally {
                process.destroyForcibly();
            }
            assertThat(installation.output().strip())
                    .endsWith("Stopped. The next start goes on from here.")
                    .doesNotContain("\tat ", "without waiting", "The run was stopped");
            graph.latency(Duration.ZERO);
            installation.spsync("run").exits(0);
            installation.spsync("verify").exits(0);
        }
    }
}
