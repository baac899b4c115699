package io.spsync.app.desktop.runs;

import io.spsync.app.config.Config;
import io.spsync.app.runtime.Host;
import io.spsync.app.runtime.OpenReplication;
import io.spsync.core.destination.Destination;
import io.spsync.engine.StoredCopy;

/** Gives the replication all that was copied under another name. It asks nothing of SharePoint. */
public record Takeover(String formerName) implements Chore {
    @Override
    public void perform(Host host, Config config, Activity activity) {
        try (OpenReplication open = host.open(config);
                Destination destination = open.openToWrite()) {
            new StoredCopy(config.replication().name(), destination, host.time()).adoptName(formerName);
        }
        activity.noted(null, "All that was copied as '" + formerName + "' now belongs to this replication.");
    }
}
