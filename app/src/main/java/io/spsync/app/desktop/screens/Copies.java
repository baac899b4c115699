package io.spsync.app.desktop.screens;

import io.spsync.app.config.Config;
import io.spsync.app.desktop.runs.ReplicationStatus;
import io.spsync.app.desktop.runs.Replications;
import io.spsync.app.desktop.store.Proposal;
import io.spsync.app.desktop.store.SavedReplication;
import io.spsync.app.desktop.store.Vault;
import io.spsync.app.desktop.web.BackgroundCall;
import io.spsync.app.desktop.web.PageRequest;
import io.spsync.app.desktop.web.Problem;
import io.spsync.app.runtime.OpenCopy;
import io.spsync.core.SyncException;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The one way from a page to a replication's copy. It offers no way to SharePoint, and needs no sign-in for it. */
public record Copies(Replications replications) {

    /** What a page found in the copy, or else why it could not look. */
    public record Seen<T>(
            ReplicationStatus status,
            @Nullable T found,
            @Nullable Problem problem) {
        static <T> Seen<T> of(ReplicationStatus status, Supplier<T> look) {
            try {
                return new Seen<>(status, look.get(), null);
            } catch (SyncException failure) {
                return new Seen<>(status, null, Problem.of(failure));
            }
        }
    }

    /** Gives up if the destination takes too long. */
    public <T> T read(SavedReplication saved, Function<OpenCopy, T> work) {
        Config config = config(saved);
        return BackgroundCall.within("The destination", () -> open(config, work));
    }

    /** Of the replication that the request names. */
    <T> Seen<T> look(PageRequest request, BiFunction<OpenCopy, ReplicationStatus, T> work) {
        ReplicationStatus status = replications.worker(request.text("id")).status();
        return Seen.of(status, () -> read(status.saved(), open -> work.apply(open, status)));
    }

    /** For as long as the work takes. */
    <T> T open(Config config, Function<OpenCopy, T> work) {
        try (OpenCopy copy = replications.host().open(config).readCopy()) {
            return work.apply(copy);
        }
    }

    /** It may lack every secret but the destination's. */
    Config config(SavedReplication saved) {
        Proposal own = replications.withSecrets(saved);
        if (!own.secrets().keySet().containsAll(saved.settings().variables("destination"))) {
            throw Vault.lost();
        }
        return replications.library().config(own);
    }
}
