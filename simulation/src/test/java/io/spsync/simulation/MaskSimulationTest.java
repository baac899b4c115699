package io.spsync.simulation;

import static io.spsync.simulation.ScenarioKind.MASKS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class MaskSimulationTest {
    private static final long ONE_SITE = 2;
    private static final long MANY_SITES = 1;

    /** A conversion has hundreds of steps. {@code -Dspsync.stride=1} crashes at each, in some minutes. */
    private static final int STRIDE = Integer.getInteger("spsync.stride", 23);

    @Test
    void masksThatComeChangeAndGoLeaveNothingClear() {
        String history =
                MASKS.seedsInEveryBuild().limit(20).mapToObj(MASKS::play).collect(Collectors.joining("\n"));

        assertThat(history)
                .contains(
                        "RUN crashed",
                        "1 sites",
                        "2 sites in 2 shards",
                        "from null to HASH",
                        "HASH to null",
                        "HASH to LAST4",
                        "are HELD",
                        "are RELEASED",
                        "delete item");
    }

    @ParameterizedTest
    @ValueSource(longs = {ONE_SITE, MANY_SITES})
    void aConversionThatCrashesAtAnyStepMasksEachValueOnce(long seed) {
        assertThat(crashAtSteps(seed, Bug.NONE))
                .hasSizeGreaterThan(3)
                .allMatch(history -> history.startsWith(seed == ONE_SITE ? "1 sites" : "2 sites"));
    }

    private static List<String> crashAtSteps(long seed, Bug bug) {
        return IntStream.iterate(0, step -> step + STRIDE)
                .mapToObj(step -> MASKS.play(seed, bug, scenario -> new MaskSimulation(scenario).playCrashingAt(step)))
                .takeWhile(history -> history.contains("RUN crashed"))
                .toList();
    }

    @ParameterizedTest
    @EnumSource
    void aPlantedBugIsCaught(MaskBug bug) {
        assertThatThrownBy(() -> crashAtSteps(ONE_SITE, bug))
                .hasMessageFindingMatch("MASKS: \\[?(" + bug.symptom + ")");
    }
}
