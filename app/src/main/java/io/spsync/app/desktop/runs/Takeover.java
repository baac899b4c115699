package io.spsync.app.desktop.runs;

import io.spsync.app.config.Config;
import io.spsync.app.runtime.Host;
import io.spsync.app.runtime.OpenCopy;

/** Gives the replication all that was copied under another name. It asks nothing of SharePoint. */
public record Takeover(String formerName) implements JobAction {
    @Override
    public void perform(Host host, Config config, Activity activity) {
        try (OpenCopy copy = host.open(config).writeCopy()) {
            copy.stored().adoptName(formerName);
        }
        activity.noted(null, "All that was copied as '" + formerName + "' now belongs to this replication.");
    }
}
