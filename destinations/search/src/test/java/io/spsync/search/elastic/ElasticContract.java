package io.spsync.search.elastic;

import static io.spsync.testkit.store.Samples.ITEMS;
import static io.spsync.testkit.store.Samples.commit;
import static io.spsync.testkit.store.Samples.failure;
import static io.spsync.testkit.store.Samples.items;
import static io.spsync.testkit.store.Samples.openWith;
import static io.spsync.testkit.store.Samples.saveState;
import static org.assertj.core.api.Assertions.assertThat;

import io.spsync.core.ErrorCode;
import io.spsync.core.destination.Batch;
import io.spsync.core.destination.Column;
import io.spsync.core.destination.DataType;
import io.spsync.core.destination.Destination;
import io.spsync.core.destination.Embedding;
import io.spsync.core.destination.Row;
import io.spsync.core.destination.StateChange;
import io.spsync.core.destination.StateRecord;
import io.spsync.core.destination.Table;
import io.spsync.core.destination.Write;
import io.spsync.core.embedding.Embedder;
import io.spsync.http.RestJson;
import io.spsync.minilm.MiniLm;
import io.spsync.search.AddedFieldsContract;
import io.spsync.search.SearchFixture;
import io.spsync.testkit.Conformance;
import io.spsync.testkit.store.StoreFixture;
import io.spsync.testkit.sync.SecurityTrimming;
import io.spsync.testkit.sync.SemanticSearch;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The conformance suite, and what users ask of Elasticsearch and OpenSearch. */
interface ElasticContract extends Conformance, AddedFieldsContract, SemanticSearch, SecurityTrimming {
    RealEngine engine();

    @Override
    default StoreFixture newStore() {
        return engine().newStore();
    }

    @Override
    default Embedder newEmbedder() {
        return new MiniLm();
    }

    @Override
    default List<Integer> nearest(StoreFixture store, String table, Embedding question, int count) {
        return engine().nearest(store, table, question, count);
    }

    @Override
    default List<Integer> visibleTo(StoreFixture store, String table, List<String> principals) {
        return engine().permitted(store, table, principals);
    }

    @Test
    default void theManualsQueriesFindNearMatchingAndPermittedItemsThatAreNotDeleted(StoreFixture store) {
        Table table = new Table(
                "projects",
                List.of(
                        Column.required("sp_item_id", DataType.INTEGER),
                        Column.nullable("title", DataType.SHORT_TEXT),
                        Column.nullable("sp_deleted_at", DataType.TIMESTAMP),
                        Column.strings("permitted_groups"),
                        Column.vector("sp_embedding", 2)),
                1);
        commit(
                openWith(store, table),
                Write.upsert(
                        table,
                        List.of(
                                Row.of(1L, "Harbour refit", null, List.of("Sales Team"), Embedding.of(1, 0)),
                                Row.of(2L, "Roof", null, List.of("Sales", "x"), Embedding.of(0.6f, 0.8f)),
                                Row.of(3L, "Harbour wall", Instant.EPOCH, List.of("Sales"), Embedding.of(0, 1)),
                                Row.of(4L, "Unread", null, null, null))));

        assertThat(engine().nearest(store, "projects", Embedding.of(0, 1), 3)).containsExactly(2, 1);
        assertThat(engine().permitted(store, "projects", List.of("Sales"))).containsExactly(2);
        assertThat(RealEngine.hits(store, "projects", "{\"query\":{\"match\":{\"title\":\"harbour\"}}}"))
                .hasSize(2);
        assertThat(RealEngine.hits(store, "projects", "{\"query\":{\"term\":{\"title.keyword\":\"Harbour refit\"}}}"))
                .hasSize(1);
    }

    @Test
    default void anAddedFieldWhoseNameHasDotsOutlivesAWrite(StoreFixture store) {
        SearchFixture search = (SearchFixture) store;
        Destination destination = openWith(store, ITEMS);
        commit(destination, Write.upsert(ITEMS, items(1, 1, "a")));
        search.client().addFields(search.index("items"), 1, RestJson.object().put("ml.topic.name", "ships"));
        commit(destination, Write.upsert(ITEMS, items(1, 1, "b")));
        assertThat(RealEngine.hits(store, "items", "{\"query\":{\"term\":{\"ml.topic.name\":\"ships\"}}}"))
                .extracting(hit -> hit.at("/_source/title").asText())
                .containsExactly("b");
    }

    @Test
    default void stateThatSomeoneDropsWhileItIsInUseIsEmptyAndCanBeSavedAgain(StoreFixture store) {
        Destination destination = store.open();
        saveState(destination, "k", 0, "first");
        assertThat(destination.state("")).hasSize(1);
        store.dropTable(StateRecord.TABLE);
        assertThat(destination.state("")).isEmpty();
        saveState(destination, "k", 0, "second");
        assertThat(destination.state("")).extracting(StateRecord::value).containsExactly("second");
    }

    @Test
    default void aDocumentThatFailsInsideASuccessfulReplyIsNamedAndHoldsTheStateBack(StoreFixture store) {
        Destination destination = openWith(store, ITEMS.select(List.of()));
        RealEngine.http(store).send("PUT", RealEngine.path(store, "items") + "/_mapping", """
                {"properties": {"title": {"type": "long", "meta": {"spsync": "spsync 1 column TEXT VALUE"}}}}""");
        destination.evolve(ITEMS);
        Batch batch = new Batch(
                List.of(Write.upsert(ITEMS, items(7, 7, "confidential"))), List.of(new StateChange("k", 0, "v")));

        assertThat(failure(ErrorCode.DESTINATION_REFUSED, () -> destination.commit(batch)))
                .hasMessageContainingAll("document 7", "title")
                .hasMessageNotContaining("confidential");
        assertThat(destination.state("")).isEmpty();
    }
}
