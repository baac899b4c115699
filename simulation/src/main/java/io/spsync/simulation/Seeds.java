package io.spsync.simulation;

import io.spsync.sandbox.SandboxServer;
import io.spsync.sandbox.Tenant;
import io.spsync.testkit.store.MemoryStore;
import io.spsync.testkit.store.StoreFixture;
import io.spsync.testkit.store.TestSqlite;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Plays many seeds on one server. {@code scripts/simulate} starts here. */
public final class Seeds implements AutoCloseable {
    public static final int IN_EVERY_BUILD = 300;

    private static final int SQLITE_EVERY = 25;
    private static final int MANY_SITES_EVERY = 10;
    private static final int MASKS_EVERY = 5;
    private static final int PRIVACY_EVERY = 5;
    private static final int ADOPTIONS_EVERY = 15;
    private static final int FAILURES_TOLD = 10;

    private final SandboxServer server = SandboxServer.start(new Tenant());

    /**
     * Takes how many seeds to play, and the first, and plays them on every core. The first failures are told in full,
     * and the others in a line.
     */
    public static void main(String[] args) throws IOException {
        long count = Long.parseLong(args[0]);
        long first = Long.parseLong(args[1]);
        Path folder = Files.createTempDirectory("spsync-simulation");
        long started = System.nanoTime();
        AtomicLong taken = new AtomicLong();
        AtomicInteger failed = new AtomicInteger();
        try {
            IntStream.range(0, Runtime.getRuntime().availableProcessors())
                    .parallel()
                    .forEach(core -> {
                        try (Seeds seeds = new Seeds()) {
                            for (long next = taken.getAndIncrement(); next < count; next = taken.getAndIncrement()) {
                                seeds.play(first + next, folder, failed);
                                if ((next + 1) % 500 == 0) {
                                    System.err.println(next + 1 + " seeds played, " + failed + " failed");
                                }
                            }
                        }
                    });
        } finally {
            try (Stream<Path> files = Files.walk(folder)) {
                files.sorted(Comparator.reverseOrder())
                        .forEach(file -> file.toFile().delete());
            }
        }
        System.out.println(count + " seeds from " + first + " in "
                + Duration.ofNanos(System.nanoTime() - started).toSeconds() + " s: " + failed + " failed.");
        System.exit(failed.get() == 0 ? 0 : 1);
    }

    private void play(long seed, Path folder, AtomicInteger failed) {
        try (StoreFixture store = store(seed, folder.resolve(seed + ".db"))) {
            story(seed, store).play();
            if (hasAdoptions(seed)) {
                new AdoptionSimulation(seed).play();
            }
            if (hasManySites(seed)) {
                try (StoreFixture second = store(seed, folder.resolve(seed + "-sites.db"))) {
                    manySites(seed, second).play();
                }
            }
            if (hasMasks(seed)) {
                Path own = folder.resolve(seed + "-masks");
                try (StoreFixture masked = store(seed, own.resolve("copy.db"))) {
                    masks(seed, masked, isForSqlite(seed) ? own : null).play();
                }
            }
            if (hasPrivacy(seed)) {
                Path own = folder.resolve(seed + "-privacy");
                try (StoreFixture third = store(seed, own.resolve("copy.db"))) {
                    privacy(seed, third, isForSqlite(seed) ? own : null).play();
                }
            }
        } catch (AssertionError failure) {

            String told = String.valueOf(failure.getMessage());
            System.out.println(
                    failed.getAndIncrement() < FAILURES_TOLD
                            ? told
                            : told.lines().findFirst().orElse(""));
        }
    }

    /** The seed picks its store, so that a failure is repeated by its number alone. */
    public static boolean isForSqlite(long seed) {
        return seed % SQLITE_EVERY == 0;
    }

    /** Such a seed tells a story of adoptions and migrations too, always in memory. */
    public static boolean hasAdoptions(long seed) {
        return seed % ADOPTIONS_EVERY == 0;
    }

    /** Such a seed tells a second story. */
    public static boolean hasManySites(long seed) {
        return seed % MANY_SITES_EVERY == 0;
    }

    public SitesSimulation manySites(long seed, StoreFixture store) {
        return new SitesSimulation(seed, server, store);
    }

    /** Such a seed tells a story of purges and erasures too. */
    public static boolean hasPrivacy(long seed) {
        return seed % PRIVACY_EVERY == 0;
    }

    /** @param files the folder of the store's files, if it has any */
    public PrivacySimulation privacy(long seed, StoreFixture store, @Nullable Path files) {
        return new PrivacySimulation(seed, server, store, files);
    }

    /** Such a seed tells a story of masks and holds too. */
    public static boolean hasMasks(long seed) {
        return seed % MASKS_EVERY == 0;
    }

    /** @param files the folder of the store's files, if it has any */
    public MaskSimulation masks(long seed, StoreFixture store, @Nullable Path files) {
        return new MaskSimulation(seed, server, store, files);
    }

    private static StoreFixture store(long seed, Path file) {
        return isForSqlite(seed) ? TestSqlite.at(file) : new MemoryStore();
    }

    public Simulation story(long seed, StoreFixture store) {
        return new Simulation(seed, server, store);
    }

    @Override
    public void close() {
        server.close();
    }
}
