package io.spsync.simulation;

import static io.spsync.simulation.ScenarioKind.EDITS;
import static io.spsync.simulation.ScenarioKind.MANY_SITES;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The seeds that are meant for SQLite are played by {@link SqliteSimulationTest}. */
class SimulationTest {
    private static LongStream inMemory() {
        return EDITS.seedsInEveryBuild().filter(seed -> !EDITS.usesSqlite(seed));
    }

    @Test
    void onceFaultsStopOneRunMakesTheCopyEqualToTheModel() {
        String history = inMemory().mapToObj(EDITS::play).collect(Collectors.joining("\n"));

        assertThat(history)
                .contains("CRASH before it", "CRASH within it", "CRASH after it", "DESTINATION_UNAVAILABLE after it")
                .contains("410", "someone drops", "someone empties", "retype", "re-create", "--allow-mass-delete")
                .contains("RESET sales", "the clock is off", "the readers of", "edit the formula")
                .contains("again under its id", "retitle", "the typo", "its site moves", "is missing: EMPTY");
    }

    @Test
    void sitesThatComeMoveDriftAndGoShareOneRightTable() {
        String history =
                MANY_SITES.seedsInEveryBuild().mapToObj(MANY_SITES::play).collect(Collectors.joining("\n"));

        assertThat(history)
                .contains(
                        "moves",
                        "is deleted",
                        "is archived",
                        "retype",
                        "re-create",
                        "remove",
                        "RESET",
                        "someone drops",
                        "RUN crashed",
                        "count=3");
    }

    @Test
    void aWordThatMatchesOnlyInAnotherShardsSiteStillExcludesItsColumn() {
        assertThat(MANY_SITES.play(2440)).contains("RUN crashed", "Shard[index=0, count=2]");
    }

    @Test
    void aListThatARetryGivesTheCatalogAgainIsWrittenOnce() {
        assertThat(EDITS.play(7829)).contains("503 x8 from sales_clients/columns", "UPSERT sp_lists [1, 2]");
    }

    @ParameterizedTest
    @ValueSource(longs = {3, 4})
    void aCrashAtAnyStepIsMendedByTheNextRun(long seed) {
        AtomicInteger steps = new AtomicInteger();
        EDITS.play(
                seed,
                Bug.NONE,
                scenario -> steps.set(new Simulation(scenario).crashingAt(0).play()));

        assertThat(steps).hasValueGreaterThan(20);
        IntStream.rangeClosed(1, steps.get())
                .forEach(step -> assertThat(EDITS.play(
                                seed,
                                Bug.NONE,
                                scenario -> new Simulation(scenario)
                                        .crashingAt(step)
                                        .play()))
                        .contains("CRASH"));
    }

    @Test
    void aSeedAlwaysPlaysTheSameScenario() {
        for (long seed = 1; seed <= 5; seed++) {
            assertThat(EDITS.play(seed)).isEqualTo(EDITS.play(seed));
        }
    }

    @ParameterizedTest
    @EnumSource
    void aPlantedBugIsCaught(PlantedBug bug) {
        // The themes are a scenario's first random choice.
        LongStream others = inMemory()
                .filter(seed -> bug.theme == null
                        || Theme.choose(new SeededRandom(seed)).contains(bug.theme));

        PlantedBugs.assertCaught(EDITS, bug, bug.symptom, bug.seed, others);
    }
}
