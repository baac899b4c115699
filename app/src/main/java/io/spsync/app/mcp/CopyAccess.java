package io.spsync.app.mcp;

import io.spsync.app.config.Config;
import io.spsync.app.runtime.Host;
import io.spsync.app.runtime.OpenCopy;
import io.spsync.core.ErrorCode;
import io.spsync.core.Secret;
import io.spsync.core.SyncException;
import io.spsync.core.destination.Retry;
import io.spsync.core.query.GuardedQueries;
import java.time.Duration;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Supplier;

/**
 * Reads the config and the copy anew for each call. So a new exclusion holds at once, no answer is stale, and nothing
 * stays open that a run could have to wait for.
 */
public record CopyAccess(Supplier<Config> config, Host host, List<String> allowed) {
    /** The environment variable with the restricted account's connection string. */
    public static final String ACCOUNT = "SPSYNC_QUERY_CONNECTION";

    private static final Duration PAUSE = Duration.ofMillis(500);
    private static final int TRIES = 40;

    <T> T read(BiFunction<OpenCopy, AgentCopy, T> work) {
        try (OpenCopy copy = host.open(config.get()).readCopy()) {
            return work.apply(copy, AgentCopy.of(copy.stored(), copy.replication(), allowed));
        }
    }

    /** Repeats the work for a while if a run has the file to itself. */
    <T> T patiently(Supplier<T> work) {
        return Retry.onFailure(SyncException.class, work::get, (failure, attempt) -> {
            if (failure.code() != ErrorCode.LOCKED) {
                return false;
            }
            if (attempt == TRIES) {
                throw new SyncException(
                        ErrorCode.LOCKED,
                        "A run or another program is writing the copy.",
                        "Try again when it has ended.");
            }
            host.time().sleep(PAUSE);
            return true;
        });
    }

    /** Empty for a kind that has no guarded queries. */
    public Optional<GuardedQueries> queries() {
        Config now = config.get();
        return now.destinationKind()
                .get()
                .queries(host.open(now).settings(), account().orElse(null));
    }

    Optional<Secret> account() {
        return Optional.ofNullable(host.environment().get(ACCOUNT))
                .filter(text -> !text.isBlank())
                .map(Secret::new);
    }

    /** The statements that make the restricted account. There are none for a kind that needs no such account. */
    public List<String> grants() {
        return queries()
                .filter(GuardedQueries::needsAccount)
                .map(queries -> read((open, shown) -> queries.grants(accountName(open), shown.scope(queries))))
                .orElse(List.of());
    }

    /** Accounts belong to the whole server, so each copy on it gets a name of its own. */
    private static String accountName(OpenCopy open) {
        String copy = open.destination().location() + "\0" + open.replication().name();
        return "spsync_agent_" + HexFormat.of().toHexDigits(copy.hashCode());
    }
}
