package io.spsync.simulation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.spsync.testkit.store.MemoryStore;
import io.spsync.testkit.store.StoreFixture;
import io.spsync.testkit.store.TestSqlite;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class PrivacySimulationTest {
    @AutoClose
    private final Seeds seeds = new Seeds();

    private static LongStream played() {
        return LongStream.rangeClosed(1, Seeds.IN_EVERY_BUILD).filter(Seeds::hasPrivacy);
    }

    private PrivacySimulation inMemory(long seed) {
        return seeds.privacy(seed, new MemoryStore(), null);
    }

    @Test
    void purgedRowsAndErasedPeopleAreGoneOnceARunHasEnded() {
        String told = played().filter(seed -> !Seeds.isForSqlite(seed))
                .mapToObj(seed -> String.join("\n", inMemory(seed).play()))
                .collect(Collectors.joining("\n"));
        assertThat(told)
                .contains("Purged ", "the erasure crashed", "the run crashed", "becomes", "RESET", "off by -400");
    }

    @Test
    void theirBytesHaveLeftTheFileToo(@TempDir Path folder) throws IOException {
        List<String> told = new ArrayList<>();
        for (long seed : played().filter(Seeds::isForSqlite).toArray()) {
            Path own = Files.createDirectory(folder.resolve("seed" + seed));
            try (StoreFixture store = TestSqlite.at(own.resolve("copy.db"))) {
                told.addAll(seeds.privacy(seed, store, own).play());
            }
        }
        assertThat(String.join("\n", told)).contains("Purged ", "ERASE");
    }

    @ParameterizedTest
    @EnumSource
    void aPlantedBugIsCaught(PrivacyBug bug) {
        Pattern symptom = Pattern.compile(bug.symptom);
        assertThat(played().filter(seed -> !Seeds.isForSqlite(seed))
                        .mapToObj(seed -> catchThrowableOfType(
                                AssertionError.class, inMemory(seed).planting(bug)::play))
                        .anyMatch(failure -> failure != null
                                && failure.getCause() instanceof AssertionError finding
                                && symptom.matcher(finding.getMessage()).find()))
                .isTrue();
    }
}
