package io.spsync.engine.run;

import io.spsync.core.embedding.Embedder;
import io.spsync.engine.features.embeddings.Embeddings;
import io.spsync.engine.features.history.History;
import io.spsync.engine.features.logs.Logs;
import io.spsync.engine.features.permissions.Permissions;
import io.spsync.engine.features.versions.Versions;
import io.spsync.engine.sync.ItemFeature;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The per-item features. The engine calls them in this order. */
public final class Features {
    private Features() {}

    /** New instances, for one run. */
    public static List<ItemFeature> all(@Nullable Embedder embedder) {
        return List.of(
                // First, so that access is revoked before any new value is written.
                new Permissions(),
                // Before the history, whose comments repeat what the logs say about the list's columns.
                new Logs(),
                new History(),
                // After the permissions, since a version's rows take their readers from the item's.
                new Versions(),
                // Last, since it embeds the stored text, which a log's newest entry is part of.
                new Embeddings(embedder));
    }
}
