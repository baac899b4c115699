package io.spsync.engine.sync;

import io.spsync.core.destination.Write;
import io.spsync.engine.embedding.ListEmbeddings;
import io.spsync.engine.rows.Keys;
import io.spsync.engine.state.LargeItems;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.roaringbitmap.RoaringBitmap;

/** Lets a list's embeddings commit and report as the rest of its run does. */
record EmbeddingHost(Job job) implements ListEmbeddings.Host {
    static Optional<ListEmbeddings> prepare(Job job) {
        Optional<ListEmbeddings> embeddings = ListEmbeddings.prepare(
                job.destination(),
                job.place().provider(),
                new EmbeddingHost(job),
                job.target(),
                job.plan().layout(),
                job.survey(),
                job.state().owesReread);
        embeddings.ifPresent(list -> job.ledger().amendWith(list::before));
        return embeddings;
    }

    @Override
    public LargeItems largeItems() {
        return job.state().largeItems;
    }

    @Override
    public Instant now() {
        return job.place().now();
    }

    @Override
    public void commit(Write patch) {
        job.ledger().commit(List.of(patch));
        RoaringBitmap ids = new RoaringBitmap();
        patch.rows().forEach(row -> ids.add(Keys.idOf(row)));
        job.tally().count(new RoaringBitmap(), ids, new RoaringBitmap());
    }

    @Override
    public void warn(String warning) {
        job.tally().warn(warning);
    }
}
