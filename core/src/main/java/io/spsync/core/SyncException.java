package io.spsync.core;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A failure that a user can act on. Its texts are shown as they are, so they never hold a secret. */
public final class SyncException extends RuntimeException {
    private final ErrorCode code;
    private final String problem;
    private final String remedy;

    public SyncException(ErrorCode code, String problem, String remedy) {
        this(code, problem, remedy, null);
    }

    public SyncException(ErrorCode code, String problem, String remedy, @Nullable Throwable cause) {
        super(problem + " " + remedy, cause);
        this.code = code;
        this.problem = problem;
        this.remedy = remedy;
    }

    /** For a setting that cannot be right. */
    public static SyncException config(String problem, String remedy) {
        return new SyncException(ErrorCode.CONFIG, problem, remedy);
    }

    public static SyncException config(String problem, String remedy, Throwable cause) {
        return new SyncException(ErrorCode.CONFIG, problem, remedy, cause);
    }

    /** A destination's permanent failure, which fails the list. */
    public static SyncException refused(String problem, String remedy) {
        return new SyncException(ErrorCode.DESTINATION_REFUSED, problem, remedy);
    }

    /** A destination's transient failure, which the engine retries. */
    public static SyncException unavailable(String problem, String remedy) {
        return new SyncException(ErrorCode.DESTINATION_UNAVAILABLE, problem, remedy);
    }

    public static SyncException cancelled() {
        return new SyncException(
                ErrorCode.CANCELLED, "The run was stopped.", "Run again to go on from where it stopped.");
    }

    public static void throwIfInterrupted() {
        if (Thread.currentThread().isInterrupted()) {
            throw cancelled();
        }
    }

    /** For a table or column that has gone from a store since the run made sure of it. */
    public static SyncException missing(String thing, String store) {
        return new SyncException(
                ErrorCode.DESTINATION_REFUSED, thing + " is missing from " + store + ".", "Run again to rebuild it.");
    }

    /** The failure as it is or, when nobody foresaw it, as a fault of ours. */
    public static SyncException of(RuntimeException failure) {
        if (failure instanceof SyncException known) {
            return known;
        }
        // The message of an unforeseen failure could hold anything, a secret included.
        StackTraceElement[] trace = failure.getStackTrace();
        return new SyncException(
                ErrorCode.INTERNAL,
                "SPSync hit a fault of its own: " + failure.getClass().getName()
                        + (trace.length == 0 ? "" : " at " + trace[0]) + ".",
                "What was committed is safe. Run again, and report this message if it comes back.",
                failure);
    }

    public ErrorCode code() {
        return code;
    }

    /** For a catch block that handles only some failures. */
    public void rethrowUnless(ErrorCode... handled) {
        if (!List.of(handled).contains(code)) {
            throw this;
        }
    }

    /** The thing and the cause, as whole sentences. */
    public String problem() {
        return problem;
    }

    public String remedy() {
        return remedy;
    }
}
