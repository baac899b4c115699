package io.spsync.search.weaviate;

import static io.spsync.testkit.store.Samples.ITEMS;
import static io.spsync.testkit.store.Samples.commit;
import static io.spsync.testkit.store.Samples.failure;
import static io.spsync.testkit.store.Samples.items;
import static io.spsync.testkit.store.Samples.keys;
import static io.spsync.testkit.store.Samples.openWith;
import static io.spsync.testkit.store.Samples.saveState;
import static io.spsync.testkit.store.Samples.stored;
import static org.assertj.core.api.Assertions.assertThat;

import io.spsync.core.ErrorCode;
import io.spsync.core.destination.Column;
import io.spsync.core.destination.DataType;
import io.spsync.core.destination.Destination;
import io.spsync.core.destination.Embedding;
import io.spsync.core.destination.Row;
import io.spsync.core.destination.StateRecord;
import io.spsync.core.destination.Table;
import io.spsync.core.destination.Write;
import io.spsync.search.AddedFieldsContract;
import io.spsync.search.SearchFactory;
import io.spsync.search.SearchFixture;
import io.spsync.testkit.Conformance;
import io.spsync.testkit.http.Answer;
import io.spsync.testkit.http.InjectedFaults;
import io.spsync.testkit.store.StoreFixture;
import io.spsync.testkit.sync.FakeTime;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class WeaviateConformanceTest implements Conformance, AddedFieldsContract {
    @Override
    public SearchFixture newStore() {
        return new SearchFixture(new SearchFactory.Weaviate(), WeaviateClient.chosen());
    }

    @Test
    void aColumnWithAReservedEndingIsStored(StoreFixture store) {
        Table table =
                new Table("ovens", List.of(ITEMS.columns().get(0), Column.nullable("max_temp", DataType.FLOAT)), 1);
        Destination destination = openWith(store, table);
        commit(destination, Write.upsert(table, List.of(Row.of(1L, 220.0))));
        assertThat(destination.read(table, keys(1, 1))).containsExactly(Row.of(1L, 220.0));
    }

    @Test
    void anObjectThatFailsInsideASuccessfulReplyIsSentAgainOrNamed() {
        InjectedFaults injectedFaults = new InjectedFaults();
        String failed = "[{\"result\":{\"status\":\"FAILED\",\"errors\":{\"error\":[{\"message\":\"%s\"}]}}}]";
        try (SearchFixture store = faked(injectedFaults)) {
            Destination destination = store.open(new FakeTime());
            destination.evolve(ITEMS);
            injectedFaults.answer(
                    asked -> asked.method().equals("POST"),
                    Answer.of(200, failed.replace("%s", "context deadline exceeded")));
            commit(destination, Write.upsert(ITEMS, items(1, 1, "a")));
            injectedFaults.answer(
                    asked -> asked.method().equals("POST"),
                    Answer.of(200, failed.replace("%s", "invalid date, but the given value is 'confidential'")));
            assertThat(failure(
                            ErrorCode.DESTINATION_REFUSED,
                            () -> commit(destination, Write.upsert(ITEMS, items(2, 2, "b")))))
                    .hasMessageContainingAll(new UUID(0, 2).toString(), "invalid date")
                    .hasMessageNotContaining("confidential");
            assertThat(stored(store, ITEMS)).isEqualTo(items(1, 1, "a"));
        }
    }

    @Test
    void aVectorThatAListingLeavesOutSurvivesAnEditToAnotherColumn() {
        Table table = new Table(
                "projects",
                List.of(
                        ITEMS.columns().get(0),
                        Column.nullable("title", DataType.SHORT_TEXT),
                        Column.nullable("sp_embedding_hash", DataType.SHORT_TEXT),
                        Column.vector("sp_embedding", 2)),
                1);
        try (SearchFixture store =
                new SearchFixture(new SearchFactory.Weaviate(), WeaviateClient.faked(new FakeWeaviate(true)::answer))) {
            Destination destination = openWith(store, table);
            commit(destination, Write.upsert(table, List.of(Row.of(1L, "old", "h", Embedding.of(0, 1)))));
            commit(destination, Write.patch(table.select(List.of("title")), List.of(Row.of(1L, "new"))));
            assertThat(destination.read(table, keys(1, 1))).containsExactly(Row.of(1L, "new", "h", Embedding.of(0, 1)));
        }
    }

    @Test
    void aClaimThatWasLeftBehindHoldsOthersUpOnlyForItsTerm() {
        InjectedFaults injectedFaults = new InjectedFaults();
        FakeTime time = new FakeTime();
        try (SearchFixture store = faked(injectedFaults)) {
            injectedFaults.answer(asked -> asked.method().equals("DELETE"), Answer.of(403, "{}"));
            saveState(store.open(time), "k", 0, "first");
            Destination next = store.open(time);
            failure(ErrorCode.DESTINATION_UNAVAILABLE, () -> saveState(next, "k", 1, "second"));
            time.sleep(WeaviateStateLocks.TERM);
            saveState(next, "k", 1, "second");
            assertThat(stored(store, StateRecord.SHAPE)).containsExactly(Row.of("k", 2L, "second"));
        }
    }

    @Test
    void aPlansLimitIsNamedAtOnceAndItsOnlyVectorIndexIsTaken() {
        InjectedFaults injectedFaults = new InjectedFaults();
        Table table = new Table("projects", List.of(ITEMS.columns().get(0), Column.vector("sp_embedding", 2)), 1);
        try (SearchFixture store = faked(injectedFaults)) {
            Destination destination = store.open(new FakeTime());
            injectedFaults.answer(
                    asked -> asked.method().equals("POST"),
                    Answer.of(429, "{\"errorCode\":\"USAGE_LIMIT_EXCEEDED\",\"limit\":\"collections\",\"value\":1}"));
            assertThat(failure(ErrorCode.DESTINATION_REFUSED, () -> destination.evolve(table))
                            .remedy())
                    .contains("plan's limit");

            injectedFaults.answer(
                    asked -> asked.text().contains("hnsw"),
                    Answer.of(422, "{\"error\":[{\"message\":\"Allowed values: hfresh\"}]}"));
            injectedFaults.precede(asked -> asked.text().contains("hfresh"), () -> {});
            destination.evolve(table);
            assertThat(injectedFaults.allHappened()).isTrue();
        }
    }

    private static SearchFixture faked(InjectedFaults injectedFaults) {
        return new SearchFixture(new SearchFactory.Weaviate(), WeaviateClient.faked(injectedFaults));
    }
}
