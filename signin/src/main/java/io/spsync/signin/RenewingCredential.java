package io.spsync.signin;

import io.spsync.core.Credential;
import io.spsync.core.Due;
import io.spsync.core.ErrorCode;
import io.spsync.core.Secret;
import io.spsync.core.SyncException;
import io.spsync.core.Timekeeper;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Shares one token among many threads, and replaces it shortly before it expires. */
final class RenewingCredential implements Credential {
    private static final Duration EARLY = Duration.ofMinutes(5);

    /** After an attempt, so that a dozen workers do not each repeat it, or each prompt. */
    private static final Duration PAUSE = Duration.ofSeconds(30);

    private final TokenSource source;
    private final Timekeeper time;
    private TokenSource.@Nullable Issued held;
    private @Nullable SyncException lastFailure;
    private Instant heldSince = Instant.MIN;
    private Instant nextAttempt = Instant.MIN;

    RenewingCredential(TokenSource source, Timekeeper time) {
        this.source = source;
        this.time = time;
    }

    @Override
    public synchronized Secret token() {
        return current().token();
    }

    @Override
    public synchronized Secret renew(Secret rejected) {
        boolean alreadyReplaced = held != null && !held.token().equals(rejected);
        return alreadyReplaced ? token() : acquire(true).token();
    }

    @Override
    public synchronized String identity() {
        return (held == null ? current() : held).identity();
    }

    private TokenSource.Issued current() {
        TokenSource.Issued before = held;
        Instant now = time.now();
        if (before == null || !now.isBefore(before.expires()) || Due.isFuture(heldSince, now)) {
            return acquire(before != null);
        }
        if (now.isBefore(before.expires().minus(EARLY)) || !Due.at(nextAttempt, PAUSE, now)) {
            return before;
        }
        try {
            return acquire(true);
        } catch (SyncException failure) {
            // The old token may outlast a short outage of the sign-in service.
            if (failure.code() == ErrorCode.CANCELLED || !time.now().isBefore(before.expires())) {
                throw failure;
            }
            return before;
        }
    }

    private TokenSource.Issued acquire(boolean fresh) {
        if (lastFailure != null && !Due.at(nextAttempt, PAUSE, time.now())) {
            throw lastFailure;
        }
        try {
            TokenSource.Issued issued = source.acquire(fresh);
            if (held != null && !held.identity().equals(issued.identity())) {
                throw new SyncException(
                        ErrorCode.SIGN_IN,
                        "Another account was signed in while this run was working, and it may see other rows.",
                        "Run again.");
            }
            held = issued;
            heldSince = time.now();
            lastFailure = null;
            return issued;
        } catch (SyncException failure) {
            lastFailure = failure.code() == ErrorCode.CANCELLED ? null : failure;
            throw failure;
        } finally {
            nextAttempt = time.now().plus(PAUSE);
        }
    }
}
