package io.spsync.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import io.spsync.testkit.store.StoreFixture;
import io.spsync.testkit.store.TestSqlite;
import java.nio.file.Path;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SqliteSimulationTest {
    @Test
    void onceFaultsStopOneRunMakesTheCopyEqualToTheModel(@TempDir Path folder) {
        try (Seeds seeds = new Seeds()) {
            for (long seed : LongStream.rangeClosed(1, Seeds.IN_EVERY_BUILD)
                    .filter(Seeds::isForSqlite)
                    .toArray()) {
                try (StoreFixture store = TestSqlite.at(folder.resolve(seed + ".db"))) {
                    assertThat(seeds.story(seed, store).play().steps()).isPositive();
                }
            }
        }
    }
}
