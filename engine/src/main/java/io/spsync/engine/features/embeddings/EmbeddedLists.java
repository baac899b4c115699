package io.spsync.engine.features.embeddings;

import io.spsync.core.destination.Destination;
import io.spsync.engine.CatalogList;
import io.spsync.engine.StoredVectors;
import io.spsync.engine.reporting.ItemLinks;
import io.spsync.engine.state.EmbeddingState;
import io.spsync.engine.state.ListKey;
import io.spsync.engine.state.ListState;
import io.spsync.engine.state.StateFormat;
import io.spsync.engine.state.StateStore;
import io.spsync.engine.state.Stored;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Finds a replication's lists that have embeddings, from the state alone. */
public final class EmbeddedLists {
    private EmbeddedLists() {}

    public static List<StoredVectors> of(
            Destination destination,
            String replication,
            List<ListState> states,
            Function<ListState, Optional<CatalogList>> entries) {
        Map<String, Stored<EmbeddingState>> byKey =
                new StateStore(destination).byKey(ListKey.EMBEDDINGS, StateFormat.EMBEDDINGS);
        List<StoredVectors> found = new ArrayList<>();
        for (ListState list : states) {
            Stored<EmbeddingState> stored =
                    byKey.get(ListKey.of(replication, list).embeddings());
            EmbeddingState state = stored == null ? new EmbeddingState() : stored.value();
            if (state.dimensions() > 0 && !state.sources().isEmpty()) {
                entries.apply(list)
                        .ifPresent(entry -> found.add(new StoredVectors(
                                entry,
                                ItemLinks.prefix(entry.siteUrl(), entry.listId().toString()),
                                VectorColumns.of(state).get(0),
                                state.model(),
                                state.sources(),
                                state.owed().isEmpty())));
            }
        }
        return found;
    }
}
