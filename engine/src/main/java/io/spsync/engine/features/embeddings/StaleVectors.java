package io.spsync.engine.features.embeddings;

import io.spsync.core.destination.Destination;
import io.spsync.core.destination.Table;
import io.spsync.core.destination.Write;
import io.spsync.engine.schema.ItemTable;
import io.spsync.engine.schema.OwnTables;
import io.spsync.engine.state.EmbeddingState;
import io.spsync.engine.state.ListKey;
import io.spsync.engine.state.Mapping;
import io.spsync.engine.state.StateStore;
import io.spsync.engine.state.Stored;
import java.util.Collection;
import java.util.Collections;
import java.util.List;

/** For work outside a list's run that changes stored texts. */
public final class StaleVectors {
    private StaleVectors() {}

    /**
     * The writes that erase these items' vectors, if any of the columns is embedded. It has the next run embed them
     * again.
     *
     * @param sources the internal names of the columns whose texts are about to change
     */
    public static List<Write> erase(
            Destination destination, ListKey key, Mapping mapping, Collection<String> sources, List<Integer> ids) {
        Stored<EmbeddingState> stored = new StateStore(destination).embeddings(key);
        EmbeddingState state = stored.value();
        if (state.dimensions() == 0 || Collections.disjoint(state.sources(), sources)) {
            return List.of();
        }
        state.owed().addAll();
        stored.save(destination);
        Table vectors = ItemTable.main(mapping.table(), VectorColumns.of(state));
        ItemTable items = new ItemTable(destination, mapping);
        return OwnTables.isWhole(destination, vectors)
                ? List.of(Write.patch(
                        vectors,
                        ids.stream().map(id -> items.row(id, null, null)).toList()))
                : List.of();
    }
}
