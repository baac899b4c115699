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
 * The embedder as the lists of one run share it. They take turns, a request each, so one wait holds them all; and once
 * it has failed they fail at once, rather than each sit through its retries.
 */
public final class SharedEmbedder {
    private final @Nullable Embedder embedder;
    private final ReentrantLock turn = new ReentrantLock(true);
    private final Set<String> wordsFound = ConcurrentHashMap.newKeySet();
    private @Nullable SyncException failure;
    private int dimensions;

    /** @param embedder null for a run that embeds nothing */
    public SharedEmbedder(@Nullable Embedder embedder) {
        this.embedder = embedder;
    }

    /** The words of the config that named no column of any list so far. */
    public List<String> unfound(EmbeddingRule rule) {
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
            // Under its own code, lest it be taken for the destination's and the whole list be tried again.
            failure = new SyncException(ErrorCode.EMBEDDING, met.problem(), met.remedy(), met.getCause());
            throw failure;
        } finally {
            turn.unlock();
        }
    }
}
