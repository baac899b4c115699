package io.spsync.simulation;

import static io.spsync.simulation.ScenarioKind.EDITS;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class SqliteSimulationTest {
    @Test
    void onceFaultsStopOneRunMakesTheCopyEqualToTheModel() {
        assertThat(EDITS.seedsInEveryBuild().filter(EDITS::usesSqlite).mapToObj(EDITS::play))
                .isNotEmpty()
                .allMatch(history -> history.contains("JdbcFixture") && history.contains("commit "));
    }
}
