package io.spsync.simulation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.util.PrimitiveIterator;
import java.util.regex.Pattern;
import java.util.stream.LongStream;

/** Shows that a model notices a bug. */
final class PlantedBugs {
    private PlantedBugs() {}

    /**
     * The seeds are among those that another test plays without the bug.
     *
     * @param symptom what the failure must say, so that the bug is caught for the right reason
     * @param knownSeed is tried first, since a search takes seconds
     * @param others are searched once a change to the scenarios has made the known seed miss
     */
    static void assertCaught(ScenarioKind kind, Bug bug, String symptom, long knownSeed, LongStream others) {
        Pattern pattern = Pattern.compile(symptom);
        PrimitiveIterator.OfLong seeds =
                LongStream.concat(LongStream.of(knownSeed), others).iterator();
        while (seeds.hasNext()) {
            long seed = seeds.nextLong();
            AssertionError failure = catchThrowableOfType(AssertionError.class, () -> kind.play(seed, bug));
            if (failure != null
                    && failure.getCause() instanceof AssertionError finding
                    && pattern.matcher(finding.getMessage()).find()) {
                assertThat(failure).hasMessageStartingWith("Seed " + seed).hasMessageContaining("Its history");
                assertThat(kind.seedsInEveryBuild()).contains(seed);
                if (seed != knownSeed) {
                    System.out.println(
                            bug + " is now caught by seed " + seed + ". Give it that one, to save the search.");
                }
                return;
            }
        }
        throw new AssertionError("No seed catches " + bug);
    }
}
