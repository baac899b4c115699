package io.spsync.clickhouse;

import static io.spsync.testkit.store.Samples.ITEMS;
import static io.spsync.testkit.store.Samples.commit;
import static io.spsync.testkit.store.Samples.failure;
import static io.spsync.testkit.store.Samples.items;
import static io.spsync.testkit.store.Samples.openWith;
import static io.spsync.testkit.store.Samples.saveState;
import static org.assertj.core.api.Assertions.assertThat;

import io.spsync.core.ErrorCode;
import io.spsync.core.destination.Column;
import io.spsync.core.destination.DataType;
import io.spsync.core.destination.Destination;
import io.spsync.core.destination.DestinationSettings;
import io.spsync.core.destination.StateRecord;
import io.spsync.core.destination.Table;
import io.spsync.core.destination.View;
import io.spsync.core.destination.Write;
import io.spsync.testkit.Conformance;
import io.spsync.testkit.store.Samples;
import io.spsync.testkit.store.StoredRow;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ClickHouseConformanceTest implements Conformance {
    @Override
    public ClickHouseFixture newStore() {
        return new ClickHouseFixture();
    }

    @Test
    void aColumnThatAUserAddedKeepsItsValues() {
        try (ClickHouseFixture store = newStore()) {
            Destination destination = openWith(store, ITEMS);
            commit(destination, Write.upsert(ITEMS, items(1, 1, "a")));
            store.send("ALTER TABLE " + store.name("items") + " ADD COLUMN note Nullable(String)");
            store.setCell("items", StoredRow.of("id", 1L), "note", "mine");

            commit(destination, Write.upsert(ITEMS, items(1, 2, "b")));

            assertThat(store.rows("items"))
                    .extracting(row -> row.text("title") + " " + row.text("note"))
                    .containsExactly("b mine", "b null");
            assertThat(destination.describe("items").orElseThrow().columns()).contains("note");

            store.send("ALTER TABLE " + store.name("items") + " ADD COLUMN rank Int32 DEFAULT 7");
            failure(ErrorCode.DESTINATION_REFUSED, () -> commit(destination, Write.upsert(ITEMS, items(1, 1, "c"))));
        }
    }

    @Test
    void aPlainSelectShowsNoOldVersionInAViewAtAnyTimeNorInAFinishedTable() {
        try (ClickHouseFixture store = newStore()) {
            Destination destination = openWith(store, ITEMS);
            destination.views().orElseThrow().put(new View("v_items", ITEMS, "title", List.of()));
            store.send("SYSTEM STOP MERGES " + store.name("items"));
            commit(destination, Write.upsert(ITEMS, items(1, 2, null)), Write.upsert(ITEMS, items(2, 2, "gone")));

            assertThat(store.query("SELECT id FROM " + store.name("items"))).hasSize(3);
            assertThat(store.query("SELECT id FROM " + store.name("v_items")))
                    .extracting(row -> row.id("id"))
                    .containsExactly(1L);

            store.send("SYSTEM START MERGES " + store.name("items"));
            destination.finish(List.of(ITEMS));
            assertThat(store.query("SELECT id FROM " + store.name("items"))).hasSize(2);
        }
    }

    @Test
    void anErasedValueLeavesATableThatIsTooLargeToMergeAfterEachRun() {
        try (ClickHouseFixture store = newStore()) {
            Destination destination = openWith(store, ITEMS);
            store.send("INSERT INTO " + store.name("items")
                    + " (id, title) SELECT number + 1, if(number = 0, 'confidential', NULL) FROM numbers(2000001)");
            commit(destination, Write.upsert(ITEMS, items(1, 1, null)));
            destination.finish(List.of(ITEMS));
            destination.expunge(List.of("items", "absent"));
            assertThat(store.query("SELECT id FROM " + store.name("items") + " WHERE title IS NOT NULL"))
                    .isEmpty();
        }
    }

    @Test
    void aRowMayReturnToAnEarlierValueInATableThatDeduplicatesAsCloudDoes() {
        try (ClickHouseFixture store = newStore()) {
            Destination destination = openWith(store, ITEMS);
            store.send(
                    "ALTER TABLE " + store.name("items") + " MODIFY SETTING non_replicated_deduplication_window = 100");

            List.of("a", "b", "a").forEach(title -> commit(destination, Write.upsert(ITEMS, items(1, 1, title))));

            assertThat(Samples.stored(store, ITEMS)).isEqualTo(items(1, 1, "a"));
        }
    }

    @Test
    void aStateRecordThatAUserDeletedCanBeMadeAgain() {
        try (ClickHouseFixture store = newStore()) {
            Destination destination = store.open();
            saveState(destination, "k", 0, "first");
            store.emptyTable(StateRecord.TABLE);

            saveState(destination, "k", 0, "again");

            assertThat(destination.state("")).containsExactly(new StateRecord("k", 1, "again"));
        }
    }

    @Test
    void aRetypedColumnIsRefusedAndAComputedOneIsLeftAlone() {
        try (ClickHouseFixture store = newStore()) {
            Destination destination = openWith(store, ITEMS);
            store.send("ALTER TABLE " + store.name("items") + " ADD COLUMN twice Int32 MATERIALIZED id * 2");
            Table clashing =
                    new Table("items", List.of(ITEMS.columns().get(0), Column.nullable("twice", DataType.TEXT)), 1);
            assertThat(failure(ErrorCode.DESTINATION_REFUSED, () -> destination.evolve(clashing)))
                    .hasMessageContainingAll("column twice", "Rename");
            commit(destination, Write.upsert(ITEMS, items(1, 1, "1")));
            store.send("ALTER TABLE " + store.name("items") + " MODIFY COLUMN title Nullable(Int32)");

            assertThat(failure(
                            ErrorCode.DESTINATION_REFUSED,
                            () -> commit(destination, Write.upsert(ITEMS, items(1, 1, "confidential")))))
                    .hasMessageContaining("types")
                    .hasMessageNotContaining("confidential");
        }
    }

    @Test
    void aWrongPasswordIsARefusedSignIn() {
        newStore().close();
        String wrong = ClickHouseFixture.CONNECTION.replaceFirst("//(.*@)?", "//default:hunter2@");
        DestinationSettings settings = new DestinationSettings(Map.of("connection", wrong), Path.of(""), true);

        assertThat(failure(ErrorCode.DESTINATION_REFUSED, () -> new ClickHouseFactory().open(settings)))
                .hasMessageContaining("sign-in")
                .hasMessageNotContaining("hunter2");
    }
}
