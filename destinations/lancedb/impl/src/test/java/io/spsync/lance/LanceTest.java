package io.spsync.lance;

import static io.spsync.testkit.store.Samples.ITEMS;
import static io.spsync.testkit.store.Samples.commit;
import static io.spsync.testkit.store.Samples.failure;
import static io.spsync.testkit.store.Samples.item;
import static io.spsync.testkit.store.Samples.items;
import static io.spsync.testkit.store.Samples.openWith;
import static io.spsync.testkit.store.Samples.saveState;
import static io.spsync.testkit.store.Samples.stored;
import static org.assertj.core.api.Assertions.assertThat;

import io.spsync.core.ErrorCode;
import io.spsync.core.destination.Column;
import io.spsync.core.destination.DataType;
import io.spsync.core.destination.Destination;
import io.spsync.core.destination.DestinationSettings;
import io.spsync.core.destination.Row;
import io.spsync.core.destination.StateRecord;
import io.spsync.core.destination.Table;
import io.spsync.core.destination.Write;
import io.spsync.lancedb.LanceDbFactory;
import io.spsync.sandbox.Values;
import io.spsync.testkit.store.Samples;
import io.spsync.testkit.store.StoreFixture;
import io.spsync.testkit.store.UsesStore;
import io.spsync.testkit.sync.FakeTime;
import io.spsync.testkit.sync.Rig;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.lance.Dataset;
import org.lance.schema.SqlExpressions;

class LanceTest implements UsesStore {
    @TempDir
    Path scratch;

    @Override
    public LanceFixture newStore() {
        return new LanceFixture(scratch);
    }

    /** {@code -Dspsync.lanceRuns=8640} makes it a month. */
    @Test
    void runsEveryFiveMinutesPileUpNoFilesOrMemoryAndLeaveLargeFragmentsAlone() throws IOException {
        try (LanceFixture store = newStore()) {
            FakeTime time = new FakeTime();
            Destination destination = store.open(time);
            destination.evolve(ITEMS);
            commit(destination, Write.upsert(ITEMS, items(1, 20_000, "first")));
            long memory = OpenTable.MEMORY.getAllocatedMemory();
            int runs = Integer.getInteger("spsync.lanceRuns", 48);
            for (int run = 0; run < runs; run++) {
                time.sleep(Duration.ofMinutes(5));
                commit(destination, Write.upsert(ITEMS, List.of(item(1 + run % 500 * 37, "run " + run))));
                saveState(destination, "cursor", run, "after run " + run);
                destination.finish(List.of(ITEMS));
            }

            for (String table : List.of("items", StateRecord.TABLE)) {
                assertThat(store.with(table, Dataset::listVersions)).hasSizeBetween(12, 33);
                assertThat(store.with(table, Dataset::getFragments)).hasSizeLessThanOrEqualTo(17);
                assertThat(files(store.path(table)).size()).isLessThan(130);
            }
            int firstFragment =
                    store.with("items", table -> table.getFragments().get(0).getId());
            assertThat(firstFragment).isZero();
            assertThat(stored(store, ITEMS))
                    .hasSize(20_000)
                    .contains(item(1 + (runs - 1) % 500 * 37, "run " + (runs - 1)));
            assertThat(OpenTable.MEMORY.getAllocatedMemory()).isLessThanOrEqualTo(memory + 4096);
        }
    }

    @Test
    void keysAreFoundInLargeFragmentsAndBesideThem(StoreFixture store) {
        Destination destination = openWith(store, ITEMS);
        commit(destination, Write.upsert(ITEMS, items(1, 5000, "a")));
        commit(destination, Write.upsert(ITEMS, items(6001, 11_000, "a")));
        commit(destination, Write.upsert(ITEMS, List.of(item(5000, "b"), item(5500, "b"))));
        commit(
                store.open(),
                Write.patch(
                        ITEMS.select(List.of("title")),
                        items(6001, 10_500, "c").stream()
                                .map(row -> row.prefix(2))
                                .toList()));

        assertThat(destination.read(
                        ITEMS,
                        Stream.of(1L, 5000L, 5001L, 5500L, 6001L, 11_000L)
                                .map(Row::of)
                                .toList()))
                .containsExactlyInAnyOrder(
                        item(1, "a"), item(5000, "b"), item(5500, "b"), item(6001, "c"), item(11_000, "a"));
        assertThat(Samples.scanned(destination, ITEMS)).hasSize(10_001);
    }

    @Test
    void anIdleRunWritesNoFile() throws IOException {
        try (LanceFixture store = newStore();
                Rig rig = new Rig(store)) {
            rig.site().addList("Projects").add(Values.title("Bridge"));
            rig.run();
            rig.run();
            List<Path> before = files(store.folder());
            rig.run();
            assertThat(files(store.folder())).isEqualTo(before);
        }
    }

    @Test
    void aUsersOwnColumnKeepsItsValues(StoreFixture fixture) {
        LanceFixture store = (LanceFixture) fixture;
        Destination destination = openWith(store, ITEMS);
        commit(destination, Write.upsert(ITEMS, items(1, 2, "a")));
        store.with("items", table -> {
            table.addColumns(
                    new SqlExpressions.Builder()
                            .withExpression("rank", "CAST(hours * 0 + 7 AS INT)")
                            .build(),
                    Optional.empty());
            return table;
        });
        commit(destination, Write.upsert(ITEMS, items(2, 3, "b")), Write.upsert(ITEMS, items(4, 4, "b")));
        assertThat(store.rows("items")).extracting(row -> row.get("rank")).containsExactly(7, 7, null, null);

        Table clashing = new Table("items", List.of(ITEMS.columns().get(0), Column.nullable("rank", DataType.TEXT)), 1);
        assertThat(failure(ErrorCode.DESTINATION_REFUSED, () -> destination.evolve(clashing)))
                .hasMessageContainingAll("column rank", "Rename");
        assertThat(store.rows("items")).extracting(row -> row.get("rank")).containsExactly(7, 7, null, null);
    }

    @Test
    void aTableWhoseMakingWasCutShortIsMadeAgain() throws IOException {
        try (LanceFixture store = newStore()) {
            Files.createDirectories(store.path("items").resolve("_versions"));
            assertThat(store.open().describe("items")).isEmpty();
            commit(openWith(store, ITEMS), Write.upsert(ITEMS, items(1, 1, "a")));
            assertThat(stored(store, ITEMS)).containsExactly(item(1, "a"));
        }
    }

    @Test
    void aDamagedTableIsARefusalWithARemedy() throws IOException {
        try (LanceFixture store = newStore()) {
            Destination destination = openWith(store, ITEMS);
            for (Path manifest : files(store.path("items").resolve("_versions"))) {
                Files.writeString(manifest, "not a manifest at all");
            }
            assertThat(failure(ErrorCode.DESTINATION_REFUSED, () -> destination.describe("items")))
                    .hasMessageContainingAll("read items", "run again");
        }
    }

    @Test
    void whereLanceHasNoNativeLibraryItSaysSoAndWhatToDo() {
        LanceDbFactory factory = new LanceDbFactory("Windows 11 on amd64", LanceStores::new);
        assertThat(failure(ErrorCode.CONFIG, () -> factory.open(new DestinationSettings(Map.of(), scratch, false))))
                .hasMessageContainingAll("Windows 11", "native code", "WSL");
        assertThat(scratch).isEmptyDirectory();
    }

    @Test
    void aUrlOrAFileIsNoFolder() throws IOException {
        Files.createFile(scratch.resolve("file"));
        LanceDbFactory factory = new LanceDbFactory("Linux on amd64", LanceStores::new);
        for (String connection : List.of("s3://key:hush@bucket/db", "db://mine", "file", " ")) {
            DestinationSettings settings = new DestinationSettings(Map.of("connection", connection), scratch, false);
            assertThat(failure(ErrorCode.CONFIG, () -> factory.open(settings)))
                    .hasMessageContaining("Give a folder's path")
                    .hasMessageNotContaining("hush");
        }
    }

    private static List<Path> files(Path folder) throws IOException {
        try (Stream<Path> all = Files.walk(folder)) {
            return all.filter(Files::isRegularFile).sorted().toList();
        }
    }
}
