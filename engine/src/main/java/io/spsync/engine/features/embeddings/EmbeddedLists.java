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
import java.util.stream.Collectors;

/** Finds a replication's lists that have embeddings, from the state alone. */
public final class EmbeddedLists {
    private EmbeddedLists() {}

    public static List<StoredVectors> of(
            Destination destination,
            String replication,
            List<ListState> states,
            Function<ListState, Optional<CatalogList>> entries) {
        Map<String, EmbeddingState> byKey = new StateStore(destination)
                .all(new ListKey("").embeddings(), StateFormat.EMBEDDINGS).stream()
                        .collect(Collectors.toMap(Stored::key, Stored::value));
        List<StoredVectors> found = new ArrayList<>();
        for (ListState list : states) {
            EmbeddingState state = byKey.get(ListKey.of(replication, list).embeddings());
            if (state != null && state.dimensions() > 0 && !state.sources().isEmpty()) {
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
