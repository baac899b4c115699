package io.spsync.app.process;

import static org.assertj.core.api.Assertions.assertThat;

import io.spsync.app.cli.Invocation;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@ExtendWith(SparePostgres.class)
class OutageTest {
    private final BusyTenant tenant = new BusyTenant(1, 3000);

    @TempDir
    Path folder;

    /** Runs the action once, while the list is part-way read. */
    private void midRead(Installation installation, Runnable action) {
        AtomicInteger pages = new AtomicInteger();
        installation.server().beforeRequest(request -> {
            if (request.isFor(tenant.projects()) && request.isDelta() && pages.incrementAndGet() == 15) {
                action.run();
            }
        });
    }

    @Test
    void aRunOutlastsACrashAndRestartOfPostgres() throws Exception {
        Database copy = Database.create("postgres", folder, false);
        String started = copy.run("SELECT pg_postmaster_start_time()").get(0);
        try (Installation installation = new Installation(tenant, copy, folder)) {
            midRead(installation, () -> Database.spare("restart"));
            installation.spsync("run").exits(0);
            assertThat(copy.run("SELECT pg_postmaster_start_time()")).doesNotContain(started);
            tenant.assertCopiedTo(copy);
            installation.spsync("verify").exits(0);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"sqlite", "duckdb", "postgres"})
    void aFullDiskIsNamedAndTheNextRunFinishes(String kind) throws Exception {
        // Not under the test's own folder, which the server's user may not enter.
        Path disk = Files.createTempDirectory("spsync-disk");
        boolean mounted = Needs.succeeds("mount", "-t", "tmpfs", "-o", "size=1500k,mode=700", "tmpfs", disk.toString());
        try {
            Needs.require(mounted, "Mounting a small disk takes root on Linux.");
            Database copy = Database.create(kind, disk, true);
            try (Installation installation = new Installation(tenant, copy, folder)) {
                Invocation failed = installation.spsync("run");
                assertThat(failed.status()).isIn(1, 3);
                assertThat(failed.err())
                        .contains("has no space left", "Free some disk space")
                        .doesNotContain("\tat ");

                assertThat(Needs.succeeds("mount", "-o", "remount,size=64m", disk.toString()))
                        .isTrue();
                tenant.work();
                installation.spsync("run").exits(0);
                tenant.assertCopiedTo(copy);
                installation.spsync("verify").exits(0);
            } finally {
                copy.leaveDisk();
            }
        } finally {
            Needs.succeeds("umount", "--lazy", disk.toString());
            Files.delete(disk);
        }
    }

    @Test
    void ctrlCPrintsTheSummaryAndTheNextRunGoesOn() throws Exception {
        // A shell's background jobs ignore the signal, and so would their children.
        String[] hearing = {"env", "--default-signal=INT"};
        Needs.require(Needs.succeeds(hearing), "This takes GNU env.");
        Database copy = Database.create("sqlite", folder, false);
        try (Installation installation = new Installation(tenant, copy, folder)) {
            CountDownLatch reading = new CountDownLatch(1);
            midRead(installation, () -> {
                installation.server().latency(Duration.ofSeconds(1));
                reading.countDown();
            });
            Process process = installation.startRun(hearing);
            try {
                assertThat(reading.await(1, TimeUnit.MINUTES)).isTrue();
                assertThat(Needs.succeeds("sh", "-c", "kill -INT " + process.pid()))
                        .isTrue();
                assertThat(process.waitFor()).isEqualTo(130);
            } finally {
                process.destroyForcibly();
            }
            assertThat(installation.output())
                    .containsPattern("sales_projects .*stopped")
                    .contains("Run again")
                    .doesNotContain("\tat ");
            assertThat(copy.run("SELECT 1 FROM sales_projects")).hasSizeBetween(100, 2900);

            installation.server().latency(Duration.ZERO);
            installation.spsync("run").exits(0);
            tenant.assertCopiedTo(copy);
        }
    }
}
