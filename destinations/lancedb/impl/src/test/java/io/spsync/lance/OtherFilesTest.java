package io.spsync.lance;

import static io.spsync.testkit.store.Samples.ITEMS;
import static io.spsync.testkit.store.Samples.commit;
import static io.spsync.testkit.store.Samples.items;
import static io.spsync.testkit.store.Samples.keys;
import static io.spsync.testkit.store.Samples.openWith;
import static org.assertj.core.api.Assertions.assertThat;

import io.spsync.core.destination.Destination;
import io.spsync.core.destination.Write;
import io.spsync.sandbox.Values;
import io.spsync.testkit.sync.FakeEmbedder;
import io.spsync.testkit.sync.Rig;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Files that people keep in a table's folder. */
class OtherFilesTest {
    @TempDir
    Path scratch;

    @Test
    void resetDeletesOnlyItsOwnFilesAndTheListIsCopiedAgainBesideTheOthers() throws IOException {
        try (LanceFixture store = new LanceFixture(scratch);
                Rig rig = new Rig(store)) {
            rig.site()
                    .addList("Projects")
                    .generate(LanceMaintenance.MIN_VECTORS_TO_INDEX, id -> Values.title("Project " + id));
            rig.configure(config -> config.embedding("fake", "Title"))
                    .embedWith(new FakeEmbedder())
                    .run();
            Path table = store.path("sales_projects");
            assertThat(table.resolve("_indices")).isNotEmptyDirectory();
            List<Path> mine = Stream.of("notes.txt", "data/export.lance", "_versions/notes.txt", "old/data/a.csv")
                    .map(table::resolve)
                    .toList();
            for (Path file : mine) {
                Files.createDirectories(file.getParent());
                Files.writeString(file, "mine");
            }

            rig.reset("Projects");
            try (Stream<Path> left = Files.walk(table)) {
                assertThat(left.filter(Files::isRegularFile)).containsExactlyInAnyOrderElementsOf(mine);
            }

            rig.run();
            rig.assertVerifies();
            assertThat(mine).allSatisfy(file -> assertThat(file).hasContent("mine"));
        }
    }

    @Test
    void aFolderWithNoOtherFilesGoesWhole() {
        try (LanceFixture store = new LanceFixture(scratch)) {
            Destination destination = openWith(store, ITEMS);
            commit(destination, Write.upsert(ITEMS, items(1, 10, "a")));
            commit(destination, Write.delete(ITEMS, keys(2, 3)));

            destination.drop(ITEMS.name());

            assertThat(store.path(ITEMS.name())).doesNotExist();
        }
    }
}
