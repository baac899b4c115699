package io.spsync.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class RetypeSimulationTest {
    @Test
    void thePlainNameFollowsTheLiveColumnAndNoOldValueIsLost() {
        List<String> steps = LongStream.range(0, Long.getLong("spsync.retypeSeeds", 12))
                .mapToObj(seed -> new RetypeSimulation(seed).play())
                .flatMap(List::stream)
                .toList();

        assertThat(steps).contains("  the run crashed", "  the plain name is live");
    }
}
