package io.spsync.app.desktop.web;

import io.spsync.core.SyncException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;

/** A call to SharePoint or a destination, on a thread of its own, so that a page need not wait for its end. */
public final class BackgroundCall<T> {
    private static final Duration LONGEST = Duration.ofSeconds(30);

    private final FutureTask<T> task;

    private BackgroundCall(Supplier<T> work) {
        task = new FutureTask<>(work::get);
    }

    public static <T> BackgroundCall<T> start(Supplier<T> work) {
        BackgroundCall<T> call = new BackgroundCall<>(work);
        Thread thread = new Thread(call.task, "spsync-call");
        thread.setDaemon(true);
        thread.start();
        return call;
    }

    /**
     * For a page that has nothing to show without the result. It gives up after half a minute.
     *
     * @param subject who is asked, at the start of a sentence
     */
    public static <T> T within(String subject, Supplier<T> work) {
        BackgroundCall<T> call = start(work);
        try {
            return call.await(LONGEST)
                    .orElseThrow(() -> SyncException.unavailable(
                            subject + " did not answer within " + LONGEST.toSeconds() + " seconds.",
                            "Check the network, and try again."));
        } finally {
            call.cancel();
        }
    }

    /** Empty if it is still going after that time. Throws what the work threw. */
    public Optional<T> await(Duration most) {
        try {
            return Optional.of(task.get(most.toMillis(), TimeUnit.MILLISECONDS));
        } catch (TimeoutException | CancellationException unfinished) {
            return Optional.empty();
        } catch (ExecutionException failed) {
            throw SyncException.of(
                    failed.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(failed));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw SyncException.cancelled();
        }
    }

    public void cancel() {
        task.cancel(true);
    }
}
