package io.spsync.app.desktop.screens;

import io.spsync.app.config.Config;
import io.spsync.app.desktop.runs.ReplicationStatus;
import io.spsync.app.desktop.runs.Replications;
import io.spsync.app.desktop.store.SavedReplication;
import io.spsync.app.desktop.web.Response;
import io.spsync.app.desktop.web.Routes;
import io.spsync.app.desktop.web.Wording;
import io.spsync.app.doctor.Doctor;
import io.spsync.app.doctor.Finding;
import io.spsync.app.recording.Recorder;
import io.spsync.engine.Listener;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** "Something is wrong": the checks of {@code doctor}, and a recording to send. */
public final class HelpScreens {
    private final Replications replications;
    private final BackgroundChecks<List<Finding>> checks;
    private final BackgroundChecks<Recorder.Result> recordings;

    public record Help(
            ReplicationStatus status,
            BackgroundChecks.Answer<List<Finding>> checks,
            BackgroundChecks.Answer<Recorder.Result> recording) {}

    public HelpScreens(Replications replications) {
        this.replications = replications;
        this.checks = new BackgroundChecks<>(replications);
        this.recordings = new BackgroundChecks<>(replications);
    }

    public void addTo(Routes routes) {
        routes.get("help", request -> {
            ReplicationStatus status = replications.worker(request.text("id")).status();
            return Response.page(
                    "replication/help",
                    new Help(status, checks.answer(status.saved()), recordings.answer(status.saved())));
        });
        checks.addTo(routes, "check", "help", (config, request) -> examine(config));
        recordings.addTo(
                routes,
                "record",
                "help",
                (config, request) -> new Recorder(replications.host(), config, Listener.NONE).record());
        routes.get("recording", request -> {
            SavedReplication saved = replications.worker(request.text("id")).saved();
            Recorder.Result made = recordings.answer(saved).value();
            // Its name must not give away the replication's.
            return made == null
                    ? Response.redirect("help?id=" + saved.id())
                    : Response.download("recording.json", made.text());
        });
    }

    /** The worst first. */
    private List<Finding> examine(Config config) {
        List<Finding> findings = new ArrayList<>();
        new Doctor(config, Wording.NO_FILE, findings::add).examine(replications.host());
        return findings.stream()
                .sorted(Comparator.comparing(Finding::level).reversed())
                .toList();
    }
}
