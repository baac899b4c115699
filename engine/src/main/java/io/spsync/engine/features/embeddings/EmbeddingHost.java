package io.spsync.engine.features.embeddings;

import io.spsync.core.destination.Write;
import io.spsync.engine.rows.Keys;
import io.spsync.engine.state.LargeItems;
import io.spsync.engine.sync.ListAttempt;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.roaringbitmap.RoaringBitmap;

/** Lets a list's embeddings commit and report as the rest of its run does. */
public record EmbeddingHost(ListAttempt attempt) implements ListEmbeddings.Host {
    public static Optional<ListEmbeddings> prepare(ListAttempt attempt) {
        Optional<ListEmbeddings> embeddings = ListEmbeddings.prepare(
                attempt.destination(),
                attempt.context().provider(),
                new EmbeddingHost(attempt),
                attempt.target(),
                attempt.plan().layout(),
                attempt.storedSchema(),
                attempt.state().owesReread);
        embeddings.ifPresent(list -> attempt.committer().amendWith(list::before));
        return embeddings;
    }

    @Override
    public LargeItems largeItems() {
        return attempt.state().largeItems;
    }

    @Override
    public Instant now() {
        return attempt.context().now();
    }

    @Override
    public void commit(Write patch) {
        attempt.committer().commit(List.of(patch));
        RoaringBitmap ids = new RoaringBitmap();
        patch.rows().forEach(row -> ids.add(Keys.idOf(row)));
        attempt.stats().count(new RoaringBitmap(), ids, new RoaringBitmap());
    }

    @Override
    public void warn(String warning) {
        attempt.stats().warn(warning);
    }
}
