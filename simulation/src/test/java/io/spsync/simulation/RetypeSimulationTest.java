package io.spsync.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class RetypeSimulationTest {
    private static final long FIRST_SEED = 30;

    @Test
    void thePlainNameFollowsTheLiveColumnAndNoOldValueIsLost() {
        String history = LongStream.range(FIRST_SEED, FIRST_SEED + 12)
                .mapToObj(ScenarioKind.RETYPES::play)
                .collect(Collectors.joining("\n"));

        assertThat(history).contains("RUN crashed", "the plain name is live");
    }

    @Test
    void aShardWritesTheViewThoughAnotherStoppedBeforeItMadeItsNewTable() {
        assertThat(ScenarioKind.RETYPES.play(9080)).contains("shards 2", "retypes it to TERMS", "RUN crashed");
    }
}
