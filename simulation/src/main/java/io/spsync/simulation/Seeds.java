package io.spsync.simulation;

import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Plays many seeds on every core. {@code scripts/simulate} starts here. */
public final class Seeds {
    private static final int FAILURES_IN_FULL = 10;

    private Seeds() {}

    /** Takes how many seeds to play, and the first. The first failures are printed in full, and the others in a line. */
    public static void main(String[] args) {
        long count = Long.parseLong(args[0]);
        long first = Long.parseLong(args[1]);
        long started = System.nanoTime();
        AtomicLong taken = new AtomicLong();
        AtomicInteger failed = new AtomicInteger();
        IntStream.range(0, Runtime.getRuntime().availableProcessors())
                .parallel()
                .forEach(core -> {
                    for (long next = taken.getAndIncrement(); next < count; next = taken.getAndIncrement()) {
                        play(first + next, failed);
                        if ((next + 1) % 500 == 0) {
                            System.err.println(next + 1 + " seeds played, " + failed + " failed");
                        }
                    }
                });
        System.out.println(count + " seeds from " + first + " in "
                + Duration.ofNanos(System.nanoTime() - started).toSeconds() + " s: " + failed + " failed.");
        System.exit(failed.get() == 0 ? 0 : 1);
    }

    private static void play(long seed, AtomicInteger failed) {
        try {
            Stream.of(ScenarioKind.values())
                    .filter(kind -> kind.isPlayedBy(seed))
                    .forEach(kind -> kind.play(seed));
        } catch (AssertionError failure) {
            String report = String.valueOf(failure.getMessage());
            System.out.println(failed.getAndIncrement() < FAILURES_IN_FULL ? report : report.split("\n", 2)[0]);
        }
    }
}
