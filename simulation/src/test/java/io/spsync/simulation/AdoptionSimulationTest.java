package io.spsync.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class AdoptionSimulationTest {
    @Test
    void oldRowsKeepTheirChildrenAndJoinsThroughAdoptionsAndMigrations() {
        String history = ScenarioKind.ADOPTIONS
                .seedsInEveryBuild()
                .mapToObj(ScenarioKind.ADOPTIONS::play)
                .collect(Collectors.joining("\n"));

        assertThat(history)
                .contains("ADOPT crashed", "MIGRATE crashed", "ADOPT --from", "combined true", "combined false");
    }
}
