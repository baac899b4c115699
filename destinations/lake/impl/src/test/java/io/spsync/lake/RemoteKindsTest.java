package io.spsync.lake;

import static org.assertj.core.api.Assertions.assertThat;

import io.spsync.lake.adls.AdlsUser;
import io.spsync.lake.delta.DeltaUser;
import io.spsync.lake.iceberg.IcebergUser;
import io.spsync.lake.storage.TestStorage;
import io.spsync.lake.table.RangedFixture;
import io.spsync.sandbox.ColumnSpec;
import io.spsync.sandbox.SpList;
import io.spsync.sandbox.Values;
import io.spsync.testkit.store.StoredRow;
import io.spsync.testkit.sync.Rig;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Each kind from end to end on each server that it can use. The conformance suite runs in a folder. */
class RemoteKindsTest {
    private static final String TABLE = "sales_projects";

    @Test
    void adlsOnAzurite() {
        try (RangedFixture store = AdlsUser.fixture(TestStorage.azurite())) {
            replicateWithChanges(store);
            assertChanged(store.rowsOf(
                    TABLE + "/" + TABLE + ".parquet",
                    store.version(TABLE).shape().table()));
        }
    }

    @Test
    void deltaOnAzurite() {
        check(DeltaUser.fixture(TestStorage.azurite()));
    }

    @Test
    void deltaOnSeaweedFs() {
        check(DeltaUser.fixture(TestStorage.seaweedFs()));
    }

    @Test
    void icebergOnAzurite() {
        check(IcebergUser.fixture(TestStorage.azurite()));
    }

    @Test
    void icebergOnSeaweedFs() {
        check(IcebergUser.fixture(TestStorage.seaweedFs()));
    }

    private static void check(RangedFixture store) {
        try (store) {
            replicateWithChanges(store);
            assertChanged(store.rows(TABLE));
        }
    }

    private static void replicateWithChanges(RangedFixture store) {
        try (Rig rig = new Rig(store)) {
            SpList list = rig.site().addList("Projects").generate(3, id -> Values.title("Item " + id));
            rig.run();
            list.addColumn("Remark", ColumnSpec.text());
            list.edit(2, Values.title("Edited").text("Remark", "new"));
            list.delete(3);
            rig.run();
            rig.assertVerifies();
        }
    }

    private static void assertChanged(List<StoredRow> rows) {
        assertThat(rows).extracting(row -> row.text("title")).containsExactly("Item 1", "Edited", "Item 3");
        assertThat(rows).extracting(row -> row.text("remark")).containsExactly(null, "new", null);
        assertThat(rows).extracting(row -> row.get("sp_deleted_at") != null).containsExactly(false, false, true);
    }
}
