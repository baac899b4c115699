package io.spsync.app.desktop.screens;

import io.spsync.app.config.Config;
import io.spsync.app.desktop.runs.Replications;
import io.spsync.app.desktop.store.SavedReplication;
import io.spsync.app.desktop.web.BackgroundCall;
import io.spsync.app.desktop.web.PageRequest;
import io.spsync.app.desktop.web.Problem;
import io.spsync.app.desktop.web.Response;
import io.spsync.app.desktop.web.Routes;
import io.spsync.core.SyncException;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A slow question to SharePoint, at most one for each replication. No page waits for it, and its answer is shown only
 * for the settings under which it was asked.
 */
public final class BackgroundChecks<T> {
    private static final Duration PATIENCE = Duration.ofMillis(200);

    private final Replications replications;
    private final Map<String, Asked<T>> latest = new ConcurrentHashMap<>();

    private record Asked<T>(String revision, Instant at, BackgroundCall<T> call) {}

    /** @param at when it was asked; null if it has not been */
    public record Answer<T>(
            @Nullable Instant at,
            @Nullable T value,
            @Nullable Problem problem) {
        public boolean isPending() {
            return at != null && value == null && problem == null;
        }
    }

    BackgroundChecks(Replications replications) {
        this.replications = replications;
    }

    void ask(SavedReplication saved, Function<Config, T> question) {
        BackgroundCall<T> call = BackgroundCall.start(() -> question.apply(replications
                .library()
                .config(saved.settings(), replications.vault().read(saved))));
        cancel(latest.put(
                saved.id(),
                new Asked<>(saved.revision(), replications.host().time().now(), call)));
    }

    Answer<T> answer(SavedReplication saved) {
        Asked<T> asked = latest.get(saved.id());
        if (asked == null || !asked.revision().equals(saved.revision())) {
            return new Answer<>(null, null, null);
        }
        try {
            return new Answer<>(asked.at(), asked.call().await(PATIENCE).orElse(null), null);
        } catch (SyncException failure) {
            return new Answer<>(asked.at(), null, Problem.of(failure));
        }
    }

    void forget(SavedReplication saved) {
        cancel(latest.remove(saved.id()));
    }

    /** Adds the routes of a button that asks, and of one that stops the asking. Both lead back to the page. */
    void addTo(Routes routes, String action, String page, BiFunction<Config, PageRequest, T> question) {
        routes.post(action, request -> {
            SavedReplication saved = replications.worker(request.text("id")).saved();
            if (request.has("stop")) {
                forget(saved);
            } else {
                ask(saved, config -> question.apply(config, request));
            }
            return Response.redirect(page + "?id=" + saved.id());
        });
    }

    private void cancel(@Nullable Asked<T> asked) {
        if (asked != null) {
            asked.call().cancel();
        }
    }
}
