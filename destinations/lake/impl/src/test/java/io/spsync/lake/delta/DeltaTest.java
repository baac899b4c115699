package io.spsync.lake.delta;

import static io.spsync.testkit.store.Samples.ITEMS;
import static io.spsync.testkit.store.Samples.commit;
import static io.spsync.testkit.store.Samples.failure;
import static io.spsync.testkit.store.Samples.items;
import static io.spsync.testkit.store.Samples.openWith;
import static io.spsync.testkit.store.Samples.scanned;
import static org.assertj.core.api.Assertions.assertThat;

import io.delta.kernel.types.IntegerType;
import io.delta.kernel.types.StringType;
import io.spsync.core.ErrorCode;
import io.spsync.core.destination.Destination;
import io.spsync.core.destination.Write;
import io.spsync.lake.storage.Storage;
import io.spsync.lake.storage.TestStorage;
import io.spsync.lake.table.PythonReader;
import io.spsync.lake.table.RangedFixture;
import io.spsync.testkit.store.StoredRow;
import io.spsync.testkit.sync.Rig;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class DeltaTest {
    @AutoClose
    private final RangedFixture store = DeltaUser.fixture(TestStorage.local());

    private final Storage storage = store.place().storage();
    private final DeltaUser user = new DeltaUser(storage);

    @Test
    void aColumnThatAUserAddedKeepsItsValues() {
        Destination destination = openWith(store, ITEMS);
        commit(destination, Write.upsert(ITEMS, items(1, 1, "a")));
        user.changeSchema("items", schema -> schema.add("note", StringType.STRING));
        store.setCell("items", StoredRow.of("id", 1L), "note", "mine");

        commit(destination, Write.upsert(ITEMS, items(1, 2, "b")));

        assertThat(store.rows("items"))
                .extracting(row -> row.text("title") + " " + row.text("note"))
                .containsExactly("b mine", "b null");
        assertThat(destination.describe("items").orElseThrow().columns()).contains("note");
    }

    @Test
    void deltalakeReadsWhatWeWriteAndWeMendWhatItEdits() {
        PythonReader python = new PythonReader("deltalake");
        String folder = store.place().folder().toString();
        try (Rig rig = new Rig(store)) {
            PythonReader.replicateWithChanges(rig);
            python.run(List.of("edit", folder, "sales_orders"));
            assertThat(rig.repair().lists().stream()
                            .mapToLong(list -> list.repaired())
                            .sum())
                    .isEqualTo(2);

            assertThat(storage.find("sp_sync_runs/_delta_log/_last_checkpoint")).isPresent();
            python.assertReadsAll(store, folder);
        }
    }

    @Test
    void anOldFileThatWasReplacedTodayStaysThroughSeveralCheckpoints() throws IOException {
        Destination destination = openWith(store, ITEMS);
        commit(destination, Write.upsert(ITEMS, items(1, 1, "old")));
        String old = store.version("items").files().get(0).path();
        for (Storage.Entry file : storage.list("items/")) {
            Path path = store.place().folder().resolve(file.path());
            Files.setLastModifiedTime(path, FileTime.from(Instant.now().minus(Duration.ofDays(30))));
        }
        for (int run = 0; run < 30; run++) {
            commit(destination, Write.upsert(ITEMS, items(1, 1, "run " + run)));
        }

        assertThat(storage.find(old)).isPresent();
    }

    @Test
    void aCheckpointThatFailsHalfWayIsNotPublished() {
        Destination destination = openWith(store, ITEMS);
        for (int run = 1; run <= 9; run++) {
            commit(destination, Write.upsert(ITEMS, items(1, run, "a")));
        }
        String first = "items/_delta_log/00000000000000000000.json";
        byte[] content = storage.read(first).orElseThrow().bytes();
        storage.delete(first);
        commit(destination, Write.upsert(ITEMS, items(1, 10, "a")));
        storage.write(first, content);

        assertThat(storage.list("items/_delta_log/"))
                .noneMatch(file -> file.path().contains("checkpoint"));
        commit(destination, Write.upsert(ITEMS, items(1, 11, "a")));
        assertThat(storage.find("items/_delta_log/_last_checkpoint")).isPresent();
        assertThat(scanned(store.open(), ITEMS)).isEqualTo(items(1, 11, "a"));
    }

    @Test
    void theLogIsNumberedInAsciiInAnyLocale() {
        Locale before = Locale.getDefault(Locale.Category.FORMAT);
        Locale.setDefault(Locale.Category.FORMAT, Locale.forLanguageTag("ar-SA-u-nu-arab"));
        try {
            Destination destination = openWith(store, ITEMS);
            for (int run = 1; run <= 11; run++) {
                commit(destination, Write.upsert(ITEMS, items(1, run, "a")));
            }
            assertThat(scanned(store.open(), ITEMS)).isEqualTo(items(1, 11, "a"));
        } finally {
            Locale.setDefault(Locale.Category.FORMAT, before);
        }
        assertThat(storage.find("items/_delta_log/00000000000000000010.checkpoint.parquet"))
                .isPresent();
    }

    @Test
    void aColumnThatARewriteWouldLoseIsRefused() {
        Destination destination = openWith(store, ITEMS);
        user.changeSchema("items", schema -> schema.add("score", IntegerType.INTEGER));

        assertWriteIsRefused(destination, "its column score has the type integer");
    }

    @Test
    void aFeatureThatKernelDoesNotKnowIsRefused() {
        Destination destination = openWith(store, ITEMS);
        user.append("items", """
                {"protocol":{"minReaderVersion":1,"minWriterVersion":7,"writerFeatures":["fromTheFuture"]}}""");

        assertWriteIsRefused(destination, "fromTheFuture");
    }

    @Test
    void rowsUnderADeletionVectorAreNotBroughtBack() {
        Destination destination = openWith(store, ITEMS);
        user.append("items", """
                {"protocol":{"minReaderVersion":3,"minWriterVersion":7,"readerFeatures":["deletionVectors"],\
                "writerFeatures":["deletionVectors"]}}
                {"add":{"path":"theirs.parquet","partitionValues":{},"size":9,"modificationTime":1,"dataChange":true,\
                "deletionVector":{"storageType":"p","pathOrInlineDv":"file:/v.bin","offset":1,"sizeInBytes":9,\
                "cardinality":1}}}""");

        assertWriteIsRefused(destination, "deletion vectors");
    }

    private static void assertWriteIsRefused(Destination destination, String why) {
        assertThat(failure(
                        ErrorCode.DESTINATION_REFUSED,
                        () -> commit(destination, Write.upsert(ITEMS, items(1, 1, "a")))))
                .hasMessageContainingAll("items", why);
    }
}
