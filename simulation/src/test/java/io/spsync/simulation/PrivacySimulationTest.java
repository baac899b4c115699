package io.spsync.simulation;

import static io.spsync.simulation.ScenarioKind.PRIVACY;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class PrivacySimulationTest {
    private static LongStream inMemory() {
        return PRIVACY.seedsInEveryBuild().filter(seed -> !PRIVACY.usesSqlite(seed));
    }

    @Test
    void purgedRowsAndErasedPeopleAreGoneOnceARunHasEnded() {
        String history = inMemory().mapToObj(PRIVACY::play).collect(Collectors.joining("\n"));

        assertThat(history).contains("Purged ", "ERASE crashed", "RUN crashed", "becomes", "RESET", "off by -400");
    }

    @Test
    void theirBytesHaveLeftTheFileToo() {
        String history = PRIVACY.seedsInEveryBuild()
                .filter(PRIVACY::usesSqlite)
                .mapToObj(PRIVACY::play)
                .collect(Collectors.joining("\n"));

        assertThat(history).contains("Purged ", "ERASE");
    }

    @ParameterizedTest
    @EnumSource
    void aPlantedBugIsCaught(PrivacyBug bug) {
        PlantedBugs.assertCaught(PRIVACY, bug, bug.symptom, bug.seed, inMemory());
    }
}
