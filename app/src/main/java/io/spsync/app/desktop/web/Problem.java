package io.spsync.app.desktop.web;

import io.spsync.core.ErrorCode;
import io.spsync.core.SyncException;

/** A failure as a page shows it, and as the history keeps it. */
public record Problem(ErrorCode code, String problem, String remedy) {
    public static Problem of(RuntimeException failure) {
        SyncException known = SyncException.of(failure);
        return new Problem(known.code(), known.problem(), known.remedy());
    }

    public boolean isCancellation() {
        return code == ErrorCode.CANCELLED;
    }

    /** Whether signing in again, or as someone else, could mend it. */
    public boolean isOfSignIn() {
        return code == ErrorCode.SIGN_IN || code == ErrorCode.ACCESS_DENIED;
    }
}
