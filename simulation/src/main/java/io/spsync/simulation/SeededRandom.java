package io.spsync.simulation;

import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/** The one source of chance in a scenario. */
final class SeededRandom {
    private final SplittableRandom random;
    private int serial;

    SeededRandom(long seed) {
        random = new SplittableRandom(seed);
    }

    int between(int least, int most) {
        return random.nextInt(least, most + 1);
    }

    /** Never, for 0. */
    boolean oneIn(int odds) {
        return odds > 0 && random.nextInt(odds) == 0;
    }

    int among(int... numbers) {
        return numbers[random.nextInt(numbers.length)];
    }

    <T> T pick(List<T> options) {
        return options.get(random.nextInt(options.size()));
    }

    <T> Optional<T> any(Stream<T> options) {
        List<T> all = options.toList();
        return all.isEmpty() ? Optional.empty() : Optional.of(pick(all));
    }

    /** Up to so many, each at most once. */
    <T> List<T> some(List<T> options, int most) {
        return Stream.generate(() -> pick(options))
                .limit(options.isEmpty() ? 0 : between(1, most))
                .distinct()
                .toList();
    }

    /** A number that was not given before. */
    int serial() {
        return ++serial;
    }
}
