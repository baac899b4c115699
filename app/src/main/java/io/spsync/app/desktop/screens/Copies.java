package io.spsync.app.desktop.screens;

import io.spsync.app.config.Config;
import io.spsync.app.desktop.runs.Replications;
import io.spsync.app.desktop.store.Proposal;
import io.spsync.app.desktop.store.SavedReplication;
import io.spsync.app.desktop.store.Vault;
import io.spsync.app.desktop.web.BackgroundCall;
import io.spsync.app.runtime.Host;
import io.spsync.app.runtime.OpenReplication;
import io.spsync.core.destination.Destination;
import io.spsync.core.destination.DestinationFactory;
import io.spsync.engine.StoredCopy;
import java.util.function.Function;

/** The one way from a page to a replication's copy. It offers no way to SharePoint, and needs no sign-in for it. */
public record Copies(Replications replications) {
    /** A copy that is open to read. */
    public record Open(StoredCopy copy, Destination destination, DestinationFactory kind) {}

    /** Gives up if the destination takes too long. */
    public <T> T read(SavedReplication saved, Function<Open, T> work) {
        Proposal own = replications.withSecrets(saved);
        if (!own.secrets().keySet().containsAll(saved.settings().variables("destination"))) {
            throw Vault.lost();
        }
        Config config = replications.library().config(own);
        Host host = replications.host();
        return BackgroundCall.within("The destination", () -> {
            try (OpenReplication replication = host.open(config);
                    Destination destination = replication.openToRead()) {
                StoredCopy copy = new StoredCopy(config.replication().name(), destination, host.time());
                return work.apply(
                        new Open(copy, destination, config.destinationKind().get()));
            }
        });
    }
}
