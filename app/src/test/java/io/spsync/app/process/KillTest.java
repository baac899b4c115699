package io.spsync.app.process;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Random;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Kills the real process, over and over. {@code -Dspsync.kills=100} sets how often for each engine. */
@ExtendWith(SparePostgres.class)
class KillTest {
    private static final int KILLS = Integer.getInteger("spsync.kills", 6);
    private static final int KILLS_A_COPY = 10;

    @TempDir
    Path folder;

    private final Random random = new Random(20261225);
    private int kills;
    private int leftUnfinished;

    @ParameterizedTest
    @ValueSource(strings = {"sqlite", "postgres"})
    void afterAnyKillsOneRunLeavesNoLostExtraOrStaleRow(String kind) throws Exception {
        // Afresh now and then, since a first read has dangers of its own.
        while (kills < KILLS) {
            Path place = Files.createTempDirectory(folder, kind);
            Database copy = Database.create(kind, place, false);
            BusyTenant tenant = new BusyTenant(random.nextLong(), 1500);
            try (Installation installation = new Installation(tenant, copy, place)) {
                int until = Math.min(kills + KILLS_A_COPY, KILLS);
                while (kills < until) {
                    kill(installation);
                    tenant.work();
                    if (random.nextInt(3) == 0 || kills == until) {
                        // Exit 0 also shows that the dead process's lock was free at once.
                        installation.spsync("run").exits(0);
                        tenant.assertCopiedTo(copy);
                        installation.spsync("verify").exits(0);
                        tenant.work();
                    }
                }
            }
        }
        assertThat(leftUnfinished).as("kills that fell within a read").isPositive();
        System.out.printf("%s: %d kills, %d of which left work owed%n", kind, kills, leftUnfinished);
    }

    /** A moment after a random request for items, when earlier pages are being written. */
    private void kill(Installation installation) throws Exception {
        CountDownLatch requests = new CountDownLatch(1 + random.nextInt(10));
        installation.server().beforeRequest(request -> {
            if (request.isDelta()) {
                requests.countDown();
            }
        });
        Process process = installation.startRun();
        while (process.isAlive() && !requests.await(20, TimeUnit.MILLISECONDS)) {
            assertThat(process.info().totalCpuDuration().orElse(Duration.ZERO)).isLessThan(Duration.ofMinutes(2));
        }
        TimeUnit.MILLISECONDS.sleep(random.nextInt(60));
        process.destroyForcibly();
        if (process.waitFor() != 0) {
            assertThat(installation.output()).doesNotContain("rror");
            kills++;
            leftUnfinished +=
                    installation.spsync("status", "--json").exits(0).out().contains("\"unfinished\":true") ? 1 : 0;
        }
    }
}
