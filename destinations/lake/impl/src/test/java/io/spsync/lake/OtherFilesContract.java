package io.spsync.lake;

import static org.assertj.core.api.Assertions.assertThat;

import io.spsync.lake.storage.Storage;
import io.spsync.lake.storage.TestStorage;
import io.spsync.sandbox.SpList;
import io.spsync.sandbox.Values;
import io.spsync.testkit.store.StoreFixture;
import io.spsync.testkit.sync.Rig;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Files that people keep in a table's folder. */
public interface OtherFilesContract {
    StoreFixture newStore(TestStorage place);

    @Test
    default void resetDeletesOnlyItsOwnFilesAndTheListIsCopiedAgainBesideTheOthers() {
        TestStorage place = TestStorage.local();
        try (StoreFixture store = newStore(place);
                Rig rig = new Rig(store)) {
            Storage storage = place.storage();
            SpList projects = rig.site().addList("Projects");
            projects.add(Values.title("Apollo"));
            rig.run();
            List<String> mine = Stream.of(
                            "notes.txt",
                            "export.parquet",
                            "data/export.parquet",
                            "metadata/schema.avro",
                            "_delta_log/notes.txt")
                    .map(name -> "sales_projects/" + name)
                    .toList();
            mine.forEach(path -> storage.write(path, new byte[1]));

            for (int round = 0; round < 2; round++) {
                rig.reset("Projects");
                assertThat(storage.list("sales_projects/"))
                        .map(Storage.Entry::path)
                        .containsExactlyInAnyOrderElementsOf(mine);

                projects.add(Values.title("Gemini"));
                rig.run();
                rig.assertVerifies();
            }
            assertThat(mine).allMatch(path -> storage.find(path).isPresent());
        }
    }
}
