package io.spsync.simulation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.spsync.testkit.store.MemoryStore;
import io.spsync.testkit.store.StoreFixture;
import io.spsync.testkit.store.TestSqlite;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class MaskSimulationTest {
    private static final long ONE_SITE = 2;
    private static final long MANY_SITES = 1;

    /** A conversion has hundreds of steps. {@code -Dspsync.stride=1} crashes at each, in some minutes. */
    private static final int STRIDE = Integer.getInteger("spsync.stride", 23);

    @AutoClose
    private final Seeds seeds = new Seeds();

    @Test
    void masksThatComeChangeAndGoLeaveNothingClear(@TempDir Path folder) {
        StringBuilder told = new StringBuilder();
        for (long seed : LongStream.rangeClosed(1, Seeds.IN_EVERY_BUILD / 3)
                .filter(Seeds::hasMasks)
                .toArray()) {
            Path files = Seeds.isForSqlite(seed) ? folder.resolve("seed" + seed) : null;
            try (StoreFixture store = files == null ? new MemoryStore() : TestSqlite.at(files.resolve("copy.db"))) {
                told.append(seeds.masks(seed, store, files).play());
            }
        }

        assertThat(told)
                .contains(
                        "it crashed",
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
                .allMatch(history -> history.get(0).startsWith(seed == ONE_SITE ? "1 sites" : "2 sites"));
    }

    private List<List<String>> crashAtSteps(long seed, Bug bug) {
        return IntStream.iterate(0, step -> step + STRIDE)
                .mapToObj(step ->
                        seeds.masks(seed, new MemoryStore(), null).planting(bug).playCrashingAt(step))
                .takeWhile(history -> history.contains("  it crashed"))
                .toList();
    }

    @ParameterizedTest
    @EnumSource
    void aPlantedBugIsCaught(MaskBug bug) {
        assertThatThrownBy(() -> crashAtSteps(ONE_SITE, bug))
                .hasMessageFindingMatch("masks: [^\\n]*\\[(" + bug.symptom + ")");
    }
}
