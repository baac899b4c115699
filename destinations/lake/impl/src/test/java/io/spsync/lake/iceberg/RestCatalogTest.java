package io.spsync.lake.iceberg;

import static io.spsync.testkit.store.Samples.ITEMS;
import static io.spsync.testkit.store.Samples.commit;
import static io.spsync.testkit.store.Samples.failure;
import static io.spsync.testkit.store.Samples.items;
import static io.spsync.testkit.store.Samples.openWith;
import static io.spsync.testkit.store.Samples.stored;
import static org.assertj.core.api.Assertions.assertThat;

import io.spsync.core.ErrorCode;
import io.spsync.core.SyncException;
import io.spsync.core.Timekeeper;
import io.spsync.core.destination.Destination;
import io.spsync.core.destination.Write;
import io.spsync.lake.storage.TestStorage;
import io.spsync.lake.table.PythonReader;
import io.spsync.lake.table.RangedFixture;
import io.spsync.lakekinds.IcebergFactory;
import io.spsync.sandbox.Values;
import io.spsync.testkit.store.SchemaContract;
import io.spsync.testkit.store.SharingContract;
import io.spsync.testkit.sync.Rig;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** The parts of the conformance suite in which a catalog takes part, and what is its own. */
class RestCatalogTest implements SchemaContract, SharingContract {
    private final TestStorage place = TestStorage.local();

    @AutoClose
    private final TestCatalog catalog = new TestCatalog(place.storage());

    @Override
    public RangedFixture newStore() {
        return IcebergUser.fixture(
                place.with("catalog_uri", catalog.url())
                        .with("catalog_credential", TestCatalog.CREDENTIAL)
                        .with("catalog_scope", "PRINCIPAL_ROLE:ALL"),
                catalog);
    }

    @Test
    void pyicebergReadsThroughTheCatalogAndWeMendWhatItEdits() {
        try (RangedFixture store = newStore();
                Rig rig = new Rig(store)) {
            PythonReader python = new PythonReader("pyiceberg");
            rig.site().addList("Projects").generate(5, id -> Values.title("Item " + id));
            rig.run();
            python.run(List.of("edit", catalog.url(), "sales_projects"));
            assertThat(rig.repair().lists().get(0).repaired()).isEqualTo(1);

            python.assertReadsAll(store, catalog.url());
        }
    }

    @Test
    void aCommitWhoseReplyIsLostKeepsItsFilesAndCanBeRepeated() {
        try (RangedFixture store = newStore()) {
            Destination destination = openWith(store, ITEMS);
            Write write = Write.upsert(ITEMS, items(1, 2, "a"));
            catalog.repliesToLose.set(1);

            failure(ErrorCode.DESTINATION_UNAVAILABLE, () -> commit(destination, write));
            assertThat(stored(store, ITEMS)).isEqualTo(write.rows());
            commit(destination, write);
            assertThat(stored(store, ITEMS)).isEqualTo(write.rows());
        }
    }

    @Test
    void aTableThatTheCatalogDroppedIsMadeAgainAndOurDropTakesItsFiles() {
        try (RangedFixture store = newStore()) {
            Destination destination = openWith(store, ITEMS);
            commit(destination, Write.upsert(ITEMS, items(1, 2, "a")));
            catalog.forget("items");
            int left = place.storage().list("items").size();

            destination.evolve(ITEMS);
            commit(destination, Write.upsert(ITEMS, items(3, 3, "b")));
            assertThat(stored(store, ITEMS)).isEqualTo(items(3, 3, "b"));
            destination.drop("items");
            assertThat(place.storage().list("items")).hasSize(left);
        }
    }

    @Test
    void aRefusalNamesTheSettingAndQuotesNoSecret() {
        try (place;
                TestStorage other = TestStorage.local()) {
            place.with("catalog_uri", catalog.url()).with("catalog_token", "s3cret");
            other.with("catalog_uri", catalog.url()).with("catalog_credential", "spsync:s3cret");

            for (TestStorage refused : List.of(place, other)) {
                assertThat(opening(refused, ErrorCode.DESTINATION_REFUSED))
                        .hasMessageContaining("catalog_credential")
                        .hasMessageNotContaining("s3cret")
                        .hasNoCause();
            }
        }
    }

    @Test
    void settingsThatCannotBeRightAreRefusedUnsent() {
        try (place) {
            assertThat(opening(place.with("catalog_token", "s3cret"), ErrorCode.CONFIG))
                    .hasMessageContaining("catalog_uri is not");
            for (String uri : List.of(catalog.url().replace("//", "//me:s3cret@"), "no address", "catalog")) {
                assertThat(opening(place.with("catalog_uri", uri), ErrorCode.CONFIG))
                        .hasMessageContaining("catalog_uri")
                        .hasMessageNotContaining("s3cret");
            }
            // Only the settings are read here, so nothing could reach this address.
            place.with("catalog_uri", "http://catalog.invalid");
            assertThat(failure(ErrorCode.CONFIG, () -> CatalogSettings.of(place.settings(false, Timekeeper.SYSTEM))))
                    .hasMessageContaining("Plain http");
        }
    }

    private static SyncException opening(TestStorage place, ErrorCode expected) {
        return failure(expected, () -> place.open(new IcebergFactory(), false, Timekeeper.SYSTEM));
    }
}
