package io.spsync.bigquery;

import static org.assertj.core.api.Assertions.assertThat;

import io.spsync.core.destination.StateRecord;
import io.spsync.sandbox.SpList;
import io.spsync.sandbox.Values;
import io.spsync.testkit.store.StoredRow;
import io.spsync.testkit.sync.Rig;
import io.spsync.testkit.warehouse.WarehouseFixture;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class LostLeaseTest {
    private final FakeBigQuery fake = new FakeBigQuery();

    @AutoClose
    private final WarehouseFixture store = TestBigQuery.on(fake);

    @AutoClose
    private final Rig rig = new Rig(store).oneThread();

    @Test
    void aListWhoseLeaseWasTakenDuringAWriteIsReadAgainInFull() {
        SpList notes = rig.site().addList("Notes");
        notes.add(Values.title("right"));
        rig.run();
        store.setCell("sales_notes", StoredRow.of("sp_item_id", 1L), "title", "a stale write");
        notes.add(Values.title("new"));
        String state = store.client().table(StateRecord.TABLE);
        fake.injectedFaults.precede(
                asked -> asked.text().contains("MERGE INTO " + store.client().table("sales_notes")),
                () -> store.client()
                        .sql("UPDATE " + state + " SET revision = revision + 2, state_value = 'free'"
                                + " WHERE state_value LIKE '% holds it until %'"));

        rig.run();
        rig.run();

        assertThat(rig.row("sales_notes", 1).text("title")).isEqualTo("right");
    }
}
