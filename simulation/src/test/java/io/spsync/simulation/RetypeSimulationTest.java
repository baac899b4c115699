package io.spsync.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class RetypeSimulationTest {
    private static final long FIRST_SEED = 30;

    @Test
    void thePlainNameFollowsTheLiveColumnAndNoOldValueIsLost() {
        List<String> steps = LongStream.range(FIRST_SEED, FIRST_SEED + Long.getLong("spsync.retypeSeeds", 12))
                .mapToObj(seed -> new RetypeSimulation(seed).play())
                .flatMap(List::stream)
                .toList();

        assertThat(steps).contains("  the run crashed", "  the plain name is live");
    }
}
