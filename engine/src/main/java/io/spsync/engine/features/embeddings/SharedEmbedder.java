package io.spsync.engine.features.embeddings;

import static java.util.Objects.requireNonNull;

import io.spsync.core.ErrorCode;
import io.spsync.core.SyncException;
import io.spsync.core.embedding.Embedder;
import io.spsync.engine.EmbeddingRule;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The embedder that the lists of one run share. It sends one request at a time, so a throttling delay holds every list.
 * Once it has failed, later requests fail at once instead of each going through the retries.
 */
final class SharedEmbedder {
    private final @Nullable Embedder embedder;
    private final ReentrantLock turn = new ReentrantLock(true);
    private final Set<String> wordsFound = ConcurrentHashMap.newKeySet();
    private @Nullable SyncException failure;
    private int dimensions;

    /** @param embedder null for a run that embeds nothing */
    SharedEmbedder(@Nullable Embedder embedder) {
        this.embedder = embedder;
    }

    /** The words of the config that named no column of any list so far. */
    List<String> unfound(EmbeddingRule rule) {
        return rule.columns().stream()
                .filter(word -> !wordsFound.contains(word))
                .toList();
    }

    void found(Collection<String> words) {
        wordsFound.addAll(words);
    }

    int dimensions() {
        return inTurn(model -> {
            dimensions = dimensions == 0 ? model.dimensions() : dimensions;
            return dimensions;
        });
    }

    List<Embedder.Embedded> embed(List<String> texts) {
        return inTurn(model -> model.embed(texts));
    }

    private <T> T inTurn(Function<Embedder, T> work) {
        try {
            turn.lockInterruptibly();
        } catch (InterruptedException stopped) {
            Thread.currentThread().interrupt();
            throw SyncException.cancelled();
        }
        try {
            if (failure != null) {
                throw failure;
            }
            return work.apply(requireNonNull(embedder));
        } catch (SyncException met) {
            if (met.code() == ErrorCode.CANCELLED) {
                throw met;
            }
            // It gets its own code. As a transient failure of the destination, it would have the whole list retried.
            failure = new SyncException(ErrorCode.EMBEDDING, met.problem(), met.remedy(), met.getCause());
            throw failure;
        } finally {
            turn.unlock();
        }
    }
}
