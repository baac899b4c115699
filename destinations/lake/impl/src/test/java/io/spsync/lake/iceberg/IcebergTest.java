package io.spsync.lake.iceberg;

import static io.spsync.testkit.store.Samples.ITEMS;
import static io.spsync.testkit.store.Samples.commit;
import static io.spsync.testkit.store.Samples.failure;
import static io.spsync.testkit.store.Samples.item;
import static io.spsync.testkit.store.Samples.items;
import static io.spsync.testkit.store.Samples.openWith;
import static io.spsync.testkit.store.Samples.scanned;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.spsync.core.ErrorCode;
import io.spsync.core.destination.Destination;
import io.spsync.core.destination.Write;
import io.spsync.lake.storage.Storage;
import io.spsync.lake.storage.TestStorage;
import io.spsync.lake.table.PythonReader;
import io.spsync.lake.table.RangedFixture;
import io.spsync.testkit.store.StoredRow;
import io.spsync.testkit.sync.Rig;
import org.apache.iceberg.FileMetadata;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class IcebergTest {
    @AutoClose
    private final RangedFixture store = IcebergUser.fixture(TestStorage.local());

    private final Storage storage = store.place().storage();
    private final IcebergUser user = new IcebergUser(storage);

    @Test
    void aColumnThatAUserAddedKeepsItsValues() {
        Destination destination = openWith(store, ITEMS);
        commit(destination, Write.upsert(ITEMS, items(1, 1, "a")));
        user.table("items")
                .updateSchema()
                .addColumn("note", Types.StringType.get())
                .commit();
        store.setCell("items", StoredRow.of("id", 1L), "note", "mine");

        commit(destination, Write.upsert(ITEMS, items(1, 2, "b")));

        assertThat(store.rows("items"))
                .extracting(row -> row.text("title") + " " + row.text("note"))
                .containsExactly("b mine", "b null");
        assertThat(destination.describe("items").orElseThrow().columns()).contains("note");
    }

    @Test
    void pyicebergReadsEachTableByItsFolder() {
        PythonReader python = new PythonReader("pyiceberg");
        try (Rig rig = new Rig(store)) {
            PythonReader.replicateWithChanges(rig);
            python.assertReadsAll(store, store.place().folder().toString());
        }
    }

    @Test
    void aColumnThatWasDroppedAndAddedAgainStartsAsNull() {
        Destination destination = openWith(store, ITEMS);
        commit(destination, Write.upsert(ITEMS, items(1, 1, "old")));
        user.dropColumn("items", "title");
        destination.evolve(ITEMS);

        assertThat(scanned(destination, ITEMS)).containsExactly(item(1, null));
    }

    @Test
    void aHintThatAKillLeftBehindIsMendedByTheNextWriter() {
        commit(openWith(store, ITEMS), Write.upsert(ITEMS, items(1, 1, "a")));
        String hint = "items/metadata/version-hint.text";
        storage.write(hint, "1".getBytes(UTF_8));

        assertThat(scanned(store.openReadOnly(), ITEMS)).hasSize(1);
        store.open().describe("items");
        assertThat(storage.read(hint).orElseThrow().bytes()).asString(UTF_8).isEqualTo("2");
    }

    @Test
    void rowsUnderADeleteFileAreNotBroughtBack() {
        Destination destination = openWith(store, ITEMS);
        commit(destination, Write.upsert(ITEMS, items(1, 2, "a")));
        user.table("items")
                .newRowDelta()
                .addDeletes(FileMetadata.deleteFileBuilder(PartitionSpec.unpartitioned())
                        .ofEqualityDeletes(1)
                        .withPath(storage.uri() + "/items/data/deletes.parquet")
                        .withFileSizeInBytes(9)
                        .withRecordCount(1)
                        .build())
                .commit();

        assertThat(failure(ErrorCode.DESTINATION_REFUSED, () -> scanned(destination, ITEMS)))
                .hasMessageContaining("delete files");
    }

    @Test
    void aCopiedTableNeverTouchesTheOriginal() {
        commit(openWith(store, ITEMS), Write.upsert(ITEMS, items(1, 1, "a")));
        try (RangedFixture copy = IcebergUser.fixture(TestStorage.local())) {
            storage.list("items/")
                    .forEach(file -> copy.place()
                            .storage()
                            .write(
                                    file.path(),
                                    storage.read(file.path()).orElseThrow().bytes()));

            assertThat(failure(
                            ErrorCode.DESTINATION_REFUSED,
                            () -> commit(copy.open(), Write.upsert(ITEMS, items(1, 1, "b")))))
                    .hasMessageContaining("whole addresses");
        }
    }
}
