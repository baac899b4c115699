package io.spsync.minilm;

import io.spsync.core.destination.Embedding;
import io.spsync.core.embedding.Embedder;
import io.spsync.testkit.store.JdbcFixture;
import io.spsync.testkit.store.StoreFixture;
import io.spsync.testkit.store.TestPostgres;
import io.spsync.testkit.sync.SemanticSearch;
import java.util.List;

class PgVectorSearchTest implements SemanticSearch {
    @Override
    public StoreFixture newStore() {
        return TestPostgres.newVectorStore();
    }

    @Override
    public Embedder newEmbedder() {
        return new MiniLm();
    }

    @Override
    public List<Integer> nearest(StoreFixture store, String table, Embedding question, int count) {
        return ((JdbcFixture) store)
                        .query("SELECT sp_item_id FROM " + table
                                + " WHERE sp_embedding IS NOT NULL ORDER BY sp_embedding <=> '" + question + "' LIMIT "
                                + count)
                        .stream()
                        .map(Integer::valueOf)
                        .toList();
    }
}
