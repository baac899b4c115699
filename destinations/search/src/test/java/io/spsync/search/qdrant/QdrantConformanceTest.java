package io.spsync.search.qdrant;

import static io.spsync.testkit.store.Samples.ITEMS;
import static io.spsync.testkit.store.Samples.commit;
import static io.spsync.testkit.store.Samples.failure;
import static io.spsync.testkit.store.Samples.items;
import static io.spsync.testkit.store.Samples.openWith;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.spsync.core.ErrorCode;
import io.spsync.core.destination.Batch;
import io.spsync.core.destination.Column;
import io.spsync.core.destination.DataType;
import io.spsync.core.destination.Destination;
import io.spsync.core.destination.Row;
import io.spsync.core.destination.StateChange;
import io.spsync.core.destination.Table;
import io.spsync.core.destination.Write;
import io.spsync.http.RestJson;
import io.spsync.search.AddedFieldsContract;
import io.spsync.search.SearchFactory;
import io.spsync.search.SearchFixture;
import io.spsync.testkit.Conformance;
import io.spsync.testkit.http.Answer;
import io.spsync.testkit.http.InjectedFaults;
import io.spsync.testkit.http.Strict;
import io.spsync.testkit.store.StoreFixture;
import io.spsync.testkit.sync.FakeTime;
import io.spsync.testkit.sync.IdsAsText;
import io.spsync.testkit.sync.SecurityTrimming;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

class QdrantConformanceTest implements Conformance, AddedFieldsContract, IdsAsText, SecurityTrimming {
    @Override
    public SearchFixture newStore() {
        return new SearchFixture(new SearchFactory.Qdrant(), QdrantClient.chosen());
    }

    /** A collection names only the fields that have a payload index. */
    @Override
    public void declare(SearchFixture store, String table, String field) {
        ((QdrantClient) store.client())
                .http()
                .send(
                        "PUT",
                        "/collections/" + store.index(table) + "/index?wait=true",
                        Strict.object().put("field_name", field).put("field_schema", "keyword"));
    }

    @Test
    void aNewColumnIsRefusedWhereAnyPointHasAFieldOfItsName() {
        try (SearchFixture store = newStore()) {
            Destination destination = openWith(store, ITEMS);
            commit(destination, Write.upsert(ITEMS, items(1, 300, "a")));
            store.client().addFields(store.index("items"), 300, Strict.object().put("note", "mine"));
            Table wider =
                    new Table("items", List.of(ITEMS.columns().get(0), Column.nullable("note", DataType.TEXT)), 1);

            assertThat(failure(ErrorCode.DESTINATION_REFUSED, () -> destination.evolve(wider)))
                    .hasMessageContainingAll("column note", "Rename");
            assertThat(store.columns("items")).isEqualTo(ITEMS.columnNames());
        }
    }

    @Override
    public List<Integer> visibleTo(StoreFixture store, String table, List<String> principals) {
        SearchFixture fixture = (SearchFixture) store;
        JsonNode any = RestJson.MAPPER.valueToTree(principals);
        return ((QdrantClient) fixture.client())
                        .http()
                        .send("POST", "/collections/" + fixture.index(table) + "/points/scroll", """
                {"limit": 100, "filter": {"must": [{"key": "permitted_groups", "match": {"any": %s}}]}}""".formatted(any))
                        .findValues("sp_item_id")
                        .stream()
                        .map(JsonNode::asInt)
                        .toList();
    }

    @Test
    void theManualsFilterHasItsIndexesAndPointsHaveTheItemIds() {
        Table table = new Table(
                "projects",
                List.of(
                        Column.required("sp_item_id", DataType.INTEGER),
                        Column.nullable("sp_deleted_at", DataType.TIMESTAMP),
                        Column.strings("permitted_groups")),
                1);
        try (SearchFixture store = newStore()) {
            List<String> sales = List.of("x", "Sales");
            commit(
                    openWith(store, table),
                    Write.upsert(
                            table,
                            List.of(
                                    Row.of(7L, null, sales),
                                    Row.of(8L, Instant.EPOCH, sales),
                                    Row.of(9L, null, null))));
            JsonNode found = ((QdrantClient) store.client())
                    .http()
                    .send("POST", "/collections/" + store.index("projects") + "/points/scroll", """
                    {"filter": {"must": [{"is_empty": {"key": "sp_deleted_at"}},
                                         {"key": "permitted_groups", "match": {"any": ["Sales"]}}]}}""");
            assertThat(found.findValuesAsText("id")).containsExactly("7");
        }
    }

    @Test
    void aWriteThatIsOnlyQueuedHoldsTheStateBack() {
        InjectedFaults injectedFaults = new InjectedFaults();
        try (SearchFixture store = new SearchFixture(new SearchFactory.Qdrant(), QdrantClient.faked(injectedFaults))) {
            Destination destination = openWith(store, ITEMS);
            injectedFaults.answer(
                    asked -> asked.method().equals("PUT"),
                    Answer.of(200, "{\"result\":{\"status\":\"wait_timeout\"}}"));
            Batch batch =
                    new Batch(List.of(Write.upsert(ITEMS, items(1, 1, "a"))), List.of(new StateChange("k", 0, "v")));
            failure(ErrorCode.DESTINATION_UNAVAILABLE, () -> destination.commit(batch));
            assertThat(destination.state("")).isEmpty();
        }
    }

    @Test
    void aNodeThatHasNotYetHeardOfAChangeIsWaitedFor() {
        InjectedFaults injectedFaults = new InjectedFaults();
        Answer behind = Answer.of(200, "{\"result\":{\"config\":{\"metadata\":{\"spsync:id\":\"\"}}}}");
        try (SearchFixture store = new SearchFixture(new SearchFactory.Qdrant(), QdrantClient.faked(injectedFaults))) {
            Destination destination = store.open(new FakeTime());
            destination.evolve(ITEMS.select(List.of()));
            for (String change : List.of("PATCH", "DELETE")) {
                injectedFaults.precede(
                        asked -> asked.method().equals(change),
                        () -> injectedFaults.answer(asked -> asked.method().equals("GET"), behind));
            }
            destination.evolve(ITEMS);
            destination.drop(ITEMS.name());
            assertThat(injectedFaults.allHappened()).isTrue();
            assertThat(destination.describe(ITEMS.name())).isEmpty();
        }
    }

    @Test
    void aReleaseThatWouldIgnoreConditionsIsRefused() {
        InjectedFaults injectedFaults = new InjectedFaults();
        try (SearchFixture store = new SearchFixture(new SearchFactory.Qdrant(), QdrantClient.faked(injectedFaults))) {
            injectedFaults.answer(asked -> asked.path().equals("/"), Answer.of(200, "{\"version\":\"1.9.7\"}"));
            assertThat(failure(ErrorCode.DESTINATION_REFUSED, store::open)).hasMessageContainingAll("1.18", "1.9.7");
        }
    }
}
