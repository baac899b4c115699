package io.spsync.app.runtime;

import io.spsync.app.config.Config;
import io.spsync.app.config.DestinationChoice;
import io.spsync.app.health.HealthBoard;
import io.spsync.app.notify.NoticeLog;
import io.spsync.app.notify.Notifier;
import io.spsync.app.notify.Webhook;
import io.spsync.app.notify.WebhookSettings;
import io.spsync.core.Credential;
import io.spsync.core.EntraTokens;
import io.spsync.core.SyncException;
import io.spsync.core.Timekeeper;
import io.spsync.core.destination.Destination;
import io.spsync.core.destination.DestinationSettings;
import io.spsync.core.embedding.Embedder;
import io.spsync.core.source.Source;
import io.spsync.engine.Engine;
import io.spsync.engine.Listener;
import io.spsync.engine.Replication;
import io.spsync.engine.RunOptions;
import io.spsync.engine.RunReport;
import io.spsync.engine.Shard;
import io.spsync.engine.StoredCopy;
import io.spsync.engine.Tuning;
import io.spsync.graph.GraphSettings;
import io.spsync.graph.GraphSource;
import io.spsync.graph.GraphTap;
import io.spsync.signin.Auth;
import io.spsync.signin.Resource;
import io.spsync.signin.UserFolder;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The one way from a config to SharePoint, the destination, the embedder, the webhook and an {@link Engine}. Each is
 * reached when it is first needed, so a command needs no secret for a part that it does not use.
 *
 * <p>It owns the source and the embedder until it is closed. The caller closes each destination that it asks for.
 */
public final class OpenReplication implements AutoCloseable {
    private final Host host;
    private final Config config;
    private final Shard shard;
    private final Map<Resource, Credential> credentials = new ConcurrentHashMap<>();
    private volatile @Nullable Source source;
    private @Nullable Embedder embedder;

    OpenReplication(Host host, Config config, Shard shard) {
        this.host = host;
        this.config = config;
        this.shard = shard;
    }

    /** Does one piece of work that writes nothing, and closes. */
    public <T> T read(Listener listener, Function<Engine, T> work) {
        try (this) {
            destination();
            source();
            try (Destination destination = openToRead()) {
                return work.apply(engine(destination, listener));
            }
        }
    }

    /** Does one piece of work that writes, and closes. */
    public <T> T write(Listener listener, Function<Engine, T> work) {
        try (this) {
            signInToWrite(listener);
            try (Destination destination = openToWrite()) {
                return work.apply(engine(destination, listener));
            }
        }
    }

    /** Makes one run, tells the config's webhook how it went if there is one, and closes. */
    public RunReport run(RunOptions options, Path configFile, Listener log) {
        HealthBoard board = new HealthBoard(config.schedule(), config.watching().staleAfter(), host.time());
        Notifier notifier = notifier(configFile, board, log);
        return notifier == null
                ? write(log, engine -> engine.run(options))
                : notifier.around(
                        () -> write(notifier.listener(), engine -> engine.run(options)), !options.isNarrowed());
    }

    /** The first call signs in, so that a prompt comes before any progress bar, and a refusal before any file is made. */
    public Source source() {
        return source == null ? connect(null) : source;
    }

    /** In place of the first call of {@link #source}, for a caller that must see every request. */
    public GraphSource tap(GraphTap tap) {
        return connect(tap);
    }

    private GraphSource connect(@Nullable GraphTap tap) {
        Credential credential = credential(Resource.graph(config.cloud()));
        credential.token();
        GraphSettings settings = GraphSettings.of(config.graphUrl()).withTime(host.time());
        Integer limit = shard.unitsPerMinute(config.maxUnitsPerMinute());
        GraphSource connected =
                new GraphSource(limit == null ? settings : settings.withMaxUnitsPerMinute(limit), credential, tap);
        source = connected;
        return connected;
    }

    /** A failed sign-in withdraws the overdue permissions, or an expired secret would leave them standing for good. */
    public void signInToWrite(Listener log) {
        destination();
        embedder();
        try {
            source();
        } catch (SyncException failure) {
            StoredCopy.withdrawPermissionsAfter(failure, config.replication(), this::openToWrite, host.time())
                    .forEach(warning -> log.warned(null, warning));
            throw failure;
        }
    }

    /** How much of SharePoint's quota it has used so far, on work that failed too. */
    public long unitsSpent() {
        Source connected = source;
        return connected == null ? 0 : connected.usage().units();
    }

    public Destination openToRead() {
        return destination().open(true, entra());
    }

    /** Fails if a run would lack something, such as an extension or an add-on. It changes nothing. */
    public void checkPrerequisites() {
        embedder();
        destination().factory().checkPrerequisites(settings());
    }

    public Destination openToWrite() {
        return destination().open(false, entra());
    }

    public OpenCopy readCopy() {
        return copyIn(openToRead());
    }

    public OpenCopy writeCopy() {
        return copyIn(openToWrite());
    }

    public OpenCopy copyIn(Destination destination) {
        return new OpenCopy(
                config, destination, new StoredCopy(config.replication().name(), destination, host.time()), settings());
    }

    /** Read-only ones. */
    public DestinationSettings settings() {
        return destination().settings(true, entra());
    }

    /** Null for a config that embeds nothing. It sends nothing until it is used. */
    public @Nullable Embedder embedder() {
        if (embedder == null) {
            embedder = config.embedding()
                    .get()
                    .map(settings -> settings.open(entra(), Timekeeper.SYSTEM))
                    .orElse(null);
        }
        return embedder;
    }

    /** Call {@link #signInToWrite} first if the engine is to write. */
    public Engine engine(Destination destination, Listener listener) {
        return engine(config.replication(), destination, listener);
    }

    /** For another choice of lists under the same sign-in. */
    public Engine engine(Replication replication, Destination destination, Listener listener) {
        return new Engine(replication, source(), destination, listener, Tuning.DEFAULT.with(host.time()), embedder)
                .withMaskKey(config.maskKey());
    }

    /** Null for a config without {@code notify}. It never prompts, and may be used after this is closed. */
    public @Nullable Notifier notifier(Path configFile, HealthBoard board, Listener log) {
        WebhookSettings webhook = config.webhook().get().orElse(null);
        if (webhook == null) {
            return null;
        }
        destination();
        String name = config.replication().name();
        // Each shard keeps its own record of what the webhook was told, or it would take the others' lists for gone.
        String scope = shard.count() == 1 ? "" : "shard " + shard.index() + " of " + shard.count();
        NoticeLog sent = new NoticeLog(
                name,
                scope,
                host.unattended().open(config)::openToWrite,
                configFile,
                UserFolder.of(host.environment()));
        return new Notifier(board, new Webhook(webhook, name), sent, log, host.time());
    }

    /** Tokens for services other than Graph. A token that the config gives is Graph's, and must go to none of them. */
    private EntraTokens entra() {
        return new EntraTokens() {
            @Override
            public Credential of(Service service) {
                return config.auth().get() instanceof Auth.Token
                        ? NONE.of(service)
                        : shared(Resource.database(config.cloud(), service));
            }

            @Override
            public Credential at(String origin) {
                return config.auth().get() instanceof Auth.Token ? NONE.at(origin) : shared(Resource.of(origin));
            }
        };
    }

    @Override
    public void close() {
        try {
            if (source != null) {
                source.close();
            }
        } finally {
            if (embedder != null) {
                embedder.close();
            }
        }
    }

    /** Fails on a variable that is not set. Callers ask early, so that it is reported before anyone must sign in. */
    private DestinationChoice destination() {
        return config.destination().get();
    }

    /** One token serves every opening of the destination, of which {@code watch} makes one a poll. */
    private Credential shared(Resource resource) {
        return credentials.computeIfAbsent(resource, this::credential);
    }

    private Credential credential(Resource resource) {
        return host.authenticator().credential(config, resource, host.prompter());
    }
}
