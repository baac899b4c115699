package io.spsync.app.config;

import io.spsync.app.notify.WebhookSettings;
import io.spsync.app.schedule.Schedule;
import io.spsync.core.Cloud;
import io.spsync.core.Secret;
import io.spsync.core.destination.DestinationFactory;
import io.spsync.embedding.EmbeddingSettings;
import io.spsync.engine.Replication;
import io.spsync.signin.Auth;
import java.net.URI;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A replication as its file describes it.
 *
 * <p>The suppliers fail when their part names an environment variable that is not set, so that a command which does
 * not sign in, or does not write, needs no secret for it. Every other fault is found when the file is read.
 *
 * @param graphUrl ends in {@code /v1.0}
 */
public record Config(
        Replication replication,
        Supplier<Auth> auth,
        Supplier<Identity> identity,
        Cloud cloud,
        URI graphUrl,
        Supplier<DestinationFactory> destinationKind,
        Supplier<DestinationChoice> destination,
        Supplier<Optional<EmbeddingSettings>> embedding,
        Supplier<Optional<WebhookSettings>> webhook,
        Supplier<Optional<Secret>> maskKey,
        WatchSettings watching,
        @Nullable Schedule schedule,
        @Nullable Integer maxUnitsPerMinute) {}
