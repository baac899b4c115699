package io.spsync.jdbc;

import io.spsync.core.SyncException;
import io.spsync.core.query.QueryLimits;
import io.spsync.core.query.QueryResult;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Ends a guarded query at its time limit, whether or not the engine answers. */
public final class QueryDeadline {
    private QueryDeadline() {}

    /**
     * Does the work on a thread of its own. The work closes what it opens.
     *
     * @param stop makes the work end soon
     */
    public static QueryResult within(QueryLimits limits, Callable<QueryResult> work, Runnable stop) {
        FutureTask<QueryResult> task = new FutureTask<>(work);
        Thread thread = new Thread(task, "spsync-query");
        thread.setDaemon(true);
        thread.start();
        try {
            return task.get(limits.time().toMillis(), TimeUnit.MILLISECONDS);
        } catch (TimeoutException late) {
            stop.run();
            throw limits.timedOut();
        } catch (InterruptedException e) {
            stop.run();
            Thread.currentThread().interrupt();
            throw SyncException.cancelled();
        } catch (ExecutionException failed) {
            if (failed.getCause() instanceof OutOfMemoryError) {
                throw QueryLimits.tooLarge();
            }
            throw failed.getCause() instanceof RuntimeException known
                    ? known
                    : new IllegalStateException(failed.getCause());
        }
    }
}
