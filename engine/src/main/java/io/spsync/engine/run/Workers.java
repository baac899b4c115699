package io.spsync.engine.run;

import io.spsync.core.SyncException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Works on things side by side, so that one's failure never stops the others. */
public final class Workers {
    private static final Duration STOP_WAIT = Duration.ofSeconds(4);

    private Workers() {}

    /** Results are in the order of the inputs. An interrupt stops the work, and is left set for the caller. */
    public static <T, R> List<R> map(
            int threads, List<T> inputs, Function<T, R> work, BiFunction<T, SyncException, R> onFailure) {
        Function<T, R> guarded = input -> {
            try {
                SyncException.throwIfInterrupted();
                return work.apply(input);
            } catch (RuntimeException failure) {
                return onFailure.apply(input, explain(failure));
            }
        };
        if (threads <= 1 || inputs.isEmpty() || Thread.currentThread().isInterrupted()) {
            return inputs.stream().map(guarded).toList();
        }
        // Even one input gets a thread: a blocked socket ignores interrupts, and the caller must not wait for it.
        ExecutorService pool = Executors.newFixedThreadPool(Math.min(threads, inputs.size()), task -> {
            Thread thread = new Thread(task, "spsync-worker");
            thread.setDaemon(true);
            return thread;
        });
        List<CompletableFuture<R>> futures = inputs.stream()
                .map(input -> CompletableFuture.supplyAsync(() -> guarded.apply(input), pool))
                .toList();
        await(pool);
        return IntStream.range(0, inputs.size())
                .mapToObj(i -> futures.get(i).isDone()
                        ? result(futures.get(i))
                        : onFailure.apply(inputs.get(i), SyncException.cancelled()))
                .toList();
    }

    /** For work without a result. Returns what stands for each failure, in the order of the inputs. */
    static <T, F> List<F> failures(int threads, List<T> inputs, Consumer<T> work, BiFunction<T, SyncException, F> of) {
        Function<T, Optional<F>> attempt = input -> {
            work.accept(input);
            return Optional.empty();
        };
        return map(threads, inputs, attempt, of.andThen(Optional::of)).stream()
                .flatMap(Optional::stream)
                .toList();
    }

    /** Whatever an interrupted library throws, the cause is the interrupt. */
    static SyncException explain(RuntimeException failure) {
        return Thread.currentThread().isInterrupted() ? SyncException.cancelled() : SyncException.of(failure);
    }

    private static void await(ExecutorService pool) {
        pool.shutdown();
        try {
            pool.awaitTermination(Long.MAX_VALUE, TimeUnit.NANOSECONDS);
        } catch (InterruptedException stop) {
            pool.shutdownNow();
            try {
                pool.awaitTermination(STOP_WAIT.toMillis(), TimeUnit.MILLISECONDS);
            } catch (InterruptedException impatient) {
                // A second interrupt ends the wait.
            }
            Thread.currentThread().interrupt();
        }
    }

    private static <R> R result(CompletableFuture<R> done) {
        try {
            return done.join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof Error error ? error : new AssertionError(e);
        }
    }
}
