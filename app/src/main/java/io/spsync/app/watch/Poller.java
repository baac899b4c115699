package io.spsync.app.watch;

import io.spsync.app.config.Config;
import io.spsync.app.runtime.Host;
import io.spsync.app.runtime.OpenCopy;
import io.spsync.app.runtime.OpenReplication;
import io.spsync.core.Due;
import io.spsync.core.ErrorCode;
import io.spsync.core.SyncException;
import io.spsync.core.source.Source;
import io.spsync.core.source.Usage;
import io.spsync.engine.Listener;
import io.spsync.engine.Memory;
import io.spsync.engine.PollLimits;
import io.spsync.engine.RunOptions;
import io.spsync.engine.RunReport;
import io.spsync.engine.StoredCopy;
import java.time.Duration;
import java.time.Instant;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Makes one poll after another. The sign-in lasts, and with it the pace that SharePoint has asked for. The destination
 * is open only during a poll, so that no idle connection goes bad and no file stays locked.
 */
public final class Poller implements AutoCloseable {
    private static final Duration SIGN_IN_PAUSE = Duration.ofMinutes(1);

    private final Config config;
    private final RunOptions options;
    private final Host host;
    private final Listener listener;

    private @Nullable OpenReplication signedIn;
    private @Nullable SyncException refusal;
    private Instant nextSignIn = Instant.MIN;
    private Memory memory;

    /**
     * How a poll ended.
     *
     * @param report null when it failed as a whole
     */
    record Poll(@Nullable RunReport report, @Nullable SyncException failure, Usage usage) {
        Stream<SyncException> failures() {
            return report == null
                    ? Stream.ofNullable(failure)
                    : report.lists().stream().flatMap(list -> Stream.ofNullable(list.failure()));
        }
    }

    public Poller(Host host, Config config, RunOptions options, Listener listener) {
        this.config = config;
        this.options = options;
        this.host = host;
        this.listener = listener;

        this.memory = new Memory(config.watching().recheck());
    }

    boolean hasBusyLists() {
        return memory.hasBusyLists();
    }

    /** @param then is shown the copy after a poll that ran, while it is still open */
    Poll poll(PollLimits limits, BiConsumer<RunReport, StoredCopy> then) {
        OpenReplication replication;
        try {
            replication = signIn();
        } catch (RuntimeException e) {
            refusal = SyncException.of(e);
            return new Poll(null, refusal, new Usage(0, 0, Duration.ZERO));
        }
        Source source = replication.source();
        Usage before = source.usage();
        Poll poll;
        try (OpenCopy copy = replication.writeCopy()) {
            RunReport report = replication.engine(copy.destination(), listener).poll(options, memory, limits);
            then.accept(report, copy.stored());
            poll = new Poll(report, null, report.usage());
        } catch (RuntimeException e) {
            poll = new Poll(null, SyncException.of(e), source.usage().since(before));
        }
        refusal = poll.failures()
                .filter(failure -> failure.code() == ErrorCode.SIGN_IN)
                .findFirst()
                .orElse(null);
        return poll;
    }

    @Override
    public void close() {
        if (signedIn != null) {
            signedIn.close();
            signedIn = null;
        }
    }

    /** After a refusal it signs in from scratch, which picks up a new session or a renewed certificate. */
    private OpenReplication signIn() {
        Instant now = host.time().now();
        boolean paused = !Due.at(nextSignIn, SIGN_IN_PAUSE, now);
        if (signedIn != null && (refusal == null || paused)) {
            return signedIn;
        }
        if (refusal != null && paused) {
            throw refusal;
        }
        close();
        nextSignIn = now.plus(SIGN_IN_PAUSE);
        memory = new Memory(config.watching().recheck());
        OpenReplication fresh = host.open(config, options.shard());
        try {
            fresh.signInToWrite(listener);
        } catch (RuntimeException failure) {
            fresh.close();
            throw failure;
        }
        signedIn = fresh;
        return fresh;
    }
}
