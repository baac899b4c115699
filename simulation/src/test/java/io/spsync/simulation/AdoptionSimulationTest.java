package io.spsync.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class AdoptionSimulationTest {
    @Test
    void oldRowsKeepTheirChildrenAndJoinsThroughAdoptionsAndMigrations() {
        String told = LongStream.rangeClosed(1, Seeds.IN_EVERY_BUILD)
                .filter(Seeds::hasAdoptions)
                .mapToObj(seed -> String.join("\n", new AdoptionSimulation(seed).play()))
                .collect(Collectors.joining("\n"));

        assertThat(told)
                .contains("ADOPT crashed", "MIGRATE crashed", "ADOPT --from", "combined true", "combined false");
    }
}
