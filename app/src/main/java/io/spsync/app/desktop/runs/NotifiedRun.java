package io.spsync.app.desktop.runs;

import io.spsync.app.config.Config;
import io.spsync.app.health.HealthBoard;
import io.spsync.app.notify.Notifier;
import io.spsync.app.runtime.Host;
import io.spsync.app.runtime.OpenReplication;
import io.spsync.engine.Listener;
import io.spsync.engine.RunOptions;
import io.spsync.engine.RunReport;
import io.spsync.signin.UserFolder;
import java.nio.file.Path;

/** A run that tells the replication's webhook how it went, if there is one. */
final class NotifiedRun {
    private NotifiedRun() {}

    static RunReport of(Host host, Config config, OpenReplication replication, RunOptions options, Listener log) {
        HealthBoard board = new HealthBoard(config.schedule(), config.watching().staleAfter(), host.time());
        // No such file exists. Its path only tells this record of what was sent from those of config files.
        Path owner = UserFolder.of(host.environment()).resolve("app");
        Notifier notifier = replication.notifier(owner, board, log);
        if (notifier == null) {
            return replication.write(log, engine -> engine.run(options));
        }
        return notifier.around(
                () -> replication.write(notifier.listener(), engine -> engine.run(options)), !options.isNarrowed());
    }
}
