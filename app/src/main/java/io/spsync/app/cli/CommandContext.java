package io.spsync.app.cli;

import io.spsync.app.config.Config;
import io.spsync.app.config.ConfigReader;
import io.spsync.app.config.DestinationChoice;
import io.spsync.app.notify.Board;
import io.spsync.app.notify.NoticeLog;
import io.spsync.app.notify.Notifier;
import io.spsync.app.notify.Webhook;
import io.spsync.app.output.Terminal;
import io.spsync.core.Credential;
import io.spsync.core.EntraTokens;
import io.spsync.core.SyncException;
import io.spsync.core.Timekeeper;
import io.spsync.core.destination.Destination;
import io.spsync.core.embedding.Embedder;
import io.spsync.core.source.Source;
import io.spsync.engine.Listener;
import io.spsync.engine.Shard;
import io.spsync.engine.features.permissions.PermissionExpiry;
import io.spsync.graph.GraphSettings;
import io.spsync.graph.GraphSource;
import io.spsync.signin.Auth;
import io.spsync.signin.Resource;
import io.spsync.signin.Sessions;
import io.spsync.signin.SignIn;
import io.spsync.signin.UserFolder;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What the commands share: the process's surroundings, and the way from a config to SharePoint. */
record CommandContext(Terminal terminal, Map<String, String> environment, Timekeeper time) {

    /** One that never prompts. */
    CommandContext unattended() {
        return new CommandContext(
                new Terminal(terminal.in(), terminal.out(), terminal.err(), false, false), environment, time);
    }

    Config config(Path file) {
        return ConfigReader.read(file, environment);
    }

    Sessions sessions() {
        return new Sessions(UserFolder.of(environment));
    }

    /** Signs in at once, so that a prompt comes before any progress bar, and a refusal before any file is made. */
    Source source(Config config) {
        return source(config, Shard.WHOLE);
    }

    Source source(Config config, Shard shard) {
        Credential credential = credential(config, Resource.graph(config.cloud()));
        credential.token();
        GraphSettings settings = GraphSettings.of(config.graphUrl()).withTime(time);
        Integer limit = shard.unitsPerMinute(config.maxUnitsPerMinute());
        return new GraphSource(limit == null ? settings : settings.withMaxUnitsPerMinute(limit), credential);
    }

    /** An expired secret must not leave copied permissions standing for good. */
    Source sourceToWrite(Config config, Shard shard, Supplier<Destination> writer, Listener log) {
        try {
            return source(config, shard);
        } catch (SyncException failure) {
            PermissionExpiry.withdrawAfter(failure, config.replication(), writer, time)
                    .forEach(warning -> log.warned(null, warning));
            throw failure;
        }
    }

    /** Null for a config without {@code notify}. */
    @Nullable
    Notifier notifier(Config config, Path file, String scope, Board board, Listener log) {
        String name = config.replication().name();
        return config.webhook()
                .get()
                .map(settings -> new Notifier(
                        board,
                        new Webhook(settings, name),
                        new NoticeLog(name, scope, unattended().writer(config), file, UserFolder.of(environment)),
                        log,
                        time))
                .orElse(null);
    }

    /** Reads the config at once, so that a variable that is not set is reported before anyone is asked to sign in. */
    Supplier<Destination> reader(Config config) {
        DestinationChoice choice = config.destination().get();
        return () -> choice.openToRead(entra(config));
    }

    Supplier<Destination> writer(Config config) {
        DestinationChoice choice = config.destination().get();
        // One token serves every opening, of which `watch` makes one a poll.
        EntraTokens entra = entra(config);
        return () -> choice.openToWrite(entra);
    }

    /** Null for a config that embeds nothing. It sends nothing until it is used. */
    @Nullable
    Embedder embedder(Config config) {
        return config.embedding()
                .get()
                .map(settings -> settings.open(entra(config), Timekeeper.SYSTEM))
                .orElse(null);
    }

    /** A token that the config gives is Graph's, and must go to no other service. */
    EntraTokens entra(Config config) {
        Map<Resource, Credential> credentials = new ConcurrentHashMap<>();
        Function<Resource, Credential> signIn = resource -> credential(config, resource);
        return new EntraTokens() {
            @Override
            public Credential of(Service service) {
                return config.auth().get() instanceof Auth.Token
                        ? NONE.of(service)
                        : credentials.computeIfAbsent(Resource.database(config.cloud(), service), signIn);
            }

            @Override
            public Credential at(String origin) {
                return config.auth().get() instanceof Auth.Token
                        ? NONE.at(origin)
                        : credentials.computeIfAbsent(Resource.of(origin), signIn);
            }
        };
    }

    private Credential credential(Config config, Resource resource) {
        return new SignIn(config.cloud(), sessions())
                .credential(config.auth().get(), resource, terminal.attended() ? new TerminalPrompter(terminal) : null);
    }

    void trace(Throwable failure) {
        if ("1".equals(environment.get("SPSYNC_DEBUG"))) {
            failure.printStackTrace(terminal.err());
            terminal.err().flush();
        }
    }
}
