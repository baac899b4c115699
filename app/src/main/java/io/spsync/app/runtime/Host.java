package io.spsync.app.runtime;

import io.spsync.app.config.Config;
import io.spsync.core.Timekeeper;
import io.spsync.engine.Shard;
import io.spsync.signin.Prompter;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the process gives every replication that it opens.
 *
 * @param prompter null when nobody is there to answer a sign-in's prompt
 */
public record Host(
        Map<String, String> environment,
        Timekeeper time,
        Authenticator authenticator,
        @Nullable Prompter prompter) {
    public Host unattended() {
        return new Host(environment, time, authenticator, null);
    }

    public Host with(Timekeeper otherTime) {
        return new Host(environment, otherTime, authenticator, prompter);
    }

    /** Connects to nothing yet. */
    public OpenReplication open(Config config) {
        return open(config, Shard.WHOLE);
    }

    public OpenReplication open(Config config, Shard shard) {
        return new OpenReplication(this, config, shard);
    }
}
