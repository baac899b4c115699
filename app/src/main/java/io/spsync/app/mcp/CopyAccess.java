package io.spsync.app.mcp;

import io.spsync.app.config.Config;
import io.spsync.app.config.DestinationChoice;
import io.spsync.app.runtime.Host;
import io.spsync.app.runtime.OpenReplication;
import io.spsync.core.ErrorCode;
import io.spsync.core.Secret;
import io.spsync.core.SyncException;
import io.spsync.core.destination.Destination;
import io.spsync.core.destination.DestinationSettings;
import io.spsync.core.destination.Retry;
import io.spsync.core.query.GuardedQueries;
import io.spsync.engine.StoredCopy;
import java.time.Duration;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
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

    /** An open copy. */
    record Open(Config config, Destination destination, StoredCopy stored, AgentCopy shown) {}

    <T> T read(Function<Open, T> work) {
        Config now = config.get();
        try (OpenReplication replication = host.open(now);
                Destination destination = replication.openToRead()) {
            StoredCopy stored = new StoredCopy(now.replication().name(), destination, host.time());
            return work.apply(new Open(now, destination, stored, AgentCopy.of(stored, now.replication(), allowed)));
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
        DestinationChoice choice = now.destination().get();
        try (OpenReplication replication = host.open(now)) {
            return choice.factory()
                    .queries(
                            new DestinationSettings(choice.options(), choice.folder(), true, replication.entra()),
                            account().orElse(null));
        }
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
                .map(queries -> read(
                        open -> queries.grants(accountName(open), open.shown().scope(queries))))
                .orElse(List.of());
    }

    /** Accounts belong to the whole server, so each copy on it gets a name of its own. */
    private static String accountName(Open open) {
        String copy = open.destination().location() + "\0"
                + open.config().replication().name();
        return "spsync_agent_" + HexFormat.of().toHexDigits(copy.hashCode());
    }
}
