package io.spsync.app.runtime;

import io.spsync.app.config.Config;
import io.spsync.core.destination.Destination;
import io.spsync.core.destination.DestinationFactory;
import io.spsync.core.destination.DestinationSettings;
import io.spsync.engine.CopyModel;
import io.spsync.engine.Replication;
import io.spsync.engine.StoredCopy;

/**
 * A replication's copy, for work that asks nothing of SharePoint. Closing it closes the destination.
 *
 * @param settings read-only ones
 */
public record OpenCopy(Config config, Destination destination, StoredCopy stored, DestinationSettings settings)
        implements AutoCloseable {
    public Replication replication() {
        return config.replication();
    }

    public DestinationFactory kind() {
        return config.destinationKind().get();
    }

    /** What may be shown of the copy under the config as it is now. */
    public CopyModel model() {
        return stored.model(replication());
    }

    @Override
    public void close() {
        destination.close();
    }
}
