package io.spsync.app.doctor;

import static java.util.Objects.requireNonNull;

import io.spsync.app.config.Config;
import io.spsync.app.runtime.Host;
import io.spsync.app.runtime.OpenReplication;
import io.spsync.core.SyncException;
import io.spsync.core.destination.Destination;
import io.spsync.core.net.Network;
import io.spsync.core.source.Source;
import io.spsync.embedding.EmbeddingSettings;
import io.spsync.engine.Discovery;
import io.spsync.engine.EmbeddingRule;
import io.spsync.engine.EmptyDestination;
import io.spsync.engine.Engine;
import io.spsync.engine.Listener;
import io.spsync.engine.Replication;
import io.spsync.engine.RunOptions;
import java.util.List;
import java.util.function.Consumer;

/**
 * Checks a config against SharePoint and its destination. One side's failure does not hide the other's.
 *
 * @param file the config's path as typed, for the commands that remedies name
 */
public record Doctor(Config config, String file, Consumer<Finding> report) {
    public Doctor {
        file = file.matches("[\\w./:-]+") ? file : "\"" + file + "\"";
    }

    public void examine(Host host) {
        try (OpenReplication replication = host.open(config)) {
            check(() -> examineSharePoint(replication));
            check(() -> new DestinationChecks(config, replication, report).run());
            check(() -> config.embedding().get().ifPresent(settings -> examineEmbedding(settings, replication)));
        }
        check(() -> NetworkChecks.run(Network.current(), report));
    }

    private void check(Runnable part) {
        try {
            part.run();
        } catch (SyncException failure) {
            report.accept(Finding.failed(failure, List.of()));
        }
    }

    private void examineEmbedding(EmbeddingSettings settings, OpenReplication replication) {
        int dimensions = requireNonNull(replication.embedder()).dimensions();
        EmbeddingRule.requireRoomFor(dimensions, config.destinationKind().get().capabilities());
        report.accept(Finding.ok("Embedded a word with " + settings.model() + ": " + dimensions + " dimensions."));
    }

    private void examineSharePoint(OpenReplication replication) {
        Source source = replication.source();
        report.accept(Finding.ok("Signed in."));
        try (Destination stored = storedOrEmpty(replication)) {
            Engine engine = replication.engine(stored, Listener.NONE);
            Discovery plans = engine.discover(RunOptions.DEFAULT);
            if (config.replication().sites().stream()
                    .noneMatch(rule -> rule.group() != null && rule.group().listsTenant())) {
                checkSearch(source);
            }
            for (Replication.SiteRule rule : config.replication().sites()) {
                if (rule.group() == null) {
                    new SiteChecks(config, file, rule, source, report).run(engine, plans);
                } else {
                    new GroupChecks(config, file, rule, source, report).run(engine, plans);
                }
            }
        }
    }

    /** Without a pattern no run searches, and an app that may has been given more than it needs. */
    private void checkSearch(Source source) {
        boolean allowed;
        try {
            allowed = source.searchSites("*").isPresent();
        } catch (SyncException refused) {
            allowed = false;
        }
        if (!allowed) {
            report.accept(Finding.ok("Searching for sites is closed to this sign-in, and no run needs it."));
        } else if (config.identity().get().isPerson()) {
            report.accept(Finding.ok("Searched for sites."));
        } else {
            report.accept(Finding.advice(
                    "This sign-in may search all sites, so it can read more than this config needs.",
                    "For a narrower grant: spsync grants " + file));
        }
    }

    /** The destination's own checks tell of its failure. */
    private Destination storedOrEmpty(OpenReplication replication) {
        Destination stored = new EmptyDestination(config.destinationKind().get().capabilities());
        try {
            stored = replication.openToRead();
            replication.copyIn(stored).stored().checkFormat();
            return stored;
        } catch (SyncException unreachable) {
            stored.close();
            return new EmptyDestination(stored.capabilities());
        }
    }
}
