package io.spsync.app.desktop.runs;

import io.spsync.app.config.Config;
import io.spsync.app.runtime.Host;

/** The work of a task that neither copies nor compares. It tells the activity what it did. */
public interface JobAction {
    void perform(Host host, Config config, Activity activity);
}
