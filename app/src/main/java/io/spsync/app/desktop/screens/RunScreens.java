package io.spsync.app.desktop.screens;

import io.spsync.app.desktop.runs.Job;
import io.spsync.app.desktop.runs.Outcome;
import io.spsync.app.desktop.runs.ReplicationStatus;
import io.spsync.app.desktop.runs.Replications;
import io.spsync.app.desktop.runs.Task;
import io.spsync.app.desktop.runs.Worker;
import io.spsync.app.desktop.store.SavedReplication;
import io.spsync.app.desktop.web.PageRequest;
import io.spsync.app.desktop.web.Paged;
import io.spsync.app.desktop.web.Problem;
import io.spsync.app.desktop.web.Response;
import io.spsync.app.desktop.web.Routes;
import io.spsync.app.desktop.web.Times;
import io.spsync.app.desktop.wizard.Kind;
import io.spsync.app.output.Formats;
import io.spsync.core.ErrorCode;
import io.spsync.core.SyncException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Home, a replication's runs, and what can be done from them. */
public record RunScreens(Replications replications) {
    public record Home(List<ReplicationStatus> statuses, List<Problem> unreadable, Instant now) {}

    /** @param shown the outcome that was asked for, or else the latest */
    public record Runs(ReplicationStatus status, @Nullable Outcome shown, Instant now, PageRequest request) {
        public List<Chart> charts() {
            return Stream.concat(
                            Stream.of(
                                    Chart.of("Rows written", status.runs(), Outcome::rowsWritten, Formats::number),
                                    Chart.of("Duration", status.runs(), Outcome::millis, Times::millis)),
                            Chart.daily(status.days(), now).stream())
                    .toList();
        }

        /** The tables of the outcome that is shown. */
        public Paged<TableResult> tables() {
            return Paged.of(shown == null ? List.of() : TableResult.of(shown), TableResult::words, request);
        }

        public boolean hasViews() {
            return Kind.in(status.saved().settings()).hasViews();
        }
    }

    public record Export(ReplicationStatus status, String yaml, String secretsPlace) {}

    public void addTo(Routes routes) {
        routes.get(
                "",
                request -> Response.page(
                        "home",
                        new Home(
                                replications.workers().stream()
                                        .map(Worker::status)
                                        .toList(),
                                replications.unreadable(),
                                now())));
        routes.get("runs", this::runs);
        routes.get(
                "heading",
                request -> Response.page("replication/heading", worker(request).status()));
        routes.get("export", this::export);
        new MaskKeyDownload(replications).addTo(routes);
        routes.get("download", request -> {
            SavedReplication saved = worker(request).saved();
            return Response.download(
                    saved.id() + ".yaml", replications.library().export(saved));
        });
        routes.get(
                "remove",
                request -> Response.page("replication/remove", worker(request).status()));
        routes.post("remove", request -> {
            replications.remove(request.text("id"), request.text("revision"));
            return Response.redirect("./");
        });
        act(routes, "run", (worker, request) -> worker.submit(Job.of(Task.RUN)));
        act(routes, "verify", (worker, request) -> worker.submit(Job.of(Task.VERIFY)));
        act(routes, "repair", (worker, request) -> worker.submit(Job.of(Task.REPAIR)));
        act(routes, "confirm-deletes", this::confirmDeletes);
        act(
                routes,
                "cancel",
                (worker, request) -> worker.cancel(
                        activity -> Long.toString(activity.number()).equals(request.text("run"))));
        act(
                routes,
                "views",
                (worker, request) ->
                        replications.amend(worker.saved().id(), saved -> saved.withViews(request.has("views"))));
        act(routes, "pass-day", (worker, request) -> {
            replications.library().sample().passDay();
            worker.submit(Job.of(Task.RUN));
        });
    }

    private void act(Routes routes, String page, BiConsumer<Worker, PageRequest> action) {
        routes.post(page, request -> {
            Worker worker = worker(request);
            action.accept(worker, request);
            return Response.redirect("runs?id=" + worker.saved().id());
        });
    }

    /** Queues the jobs if the replication is as the page showed it, and leads to the page that follows them. */
    static Response submit(Replications replications, PageRequest request, Job... jobs) {
        replications.submit(request.text("id"), request.text("revision"), jobs);
        return Response.redirect("runs?id=" + request.text("id"));
    }

    /** Only for the list that the button stood beside, and only while the guard still stops it with the counts shown. */
    private void confirmDeletes(Worker worker, PageRequest request) {
        Outcome.OfList list = worker.status().trouble().failed().stream()
                .filter(failed -> failed.consent().equals(request.text("consent")))
                .filter(failed ->
                        failed.problems().stream().anyMatch(problem -> problem.code() == ErrorCode.MASS_DELETE))
                .findFirst()
                .orElseThrow(() -> new SyncException(
                        ErrorCode.STATE_CONFLICT,
                        "A later run has found this list otherwise.",
                        "Nothing was deleted. Look at its runs again."));
        replications
                .unchangedSince(worker.saved().id(), request.text("revision"))
                .submit(new Job(Task.CONFIRMED_RUN, List.of(list.table()), list.site()));
    }

    private Response runs(PageRequest request) {
        ReplicationStatus status = worker(request).status();
        Outcome shown = status.history().stream()
                .filter(outcome -> Long.toString(outcome.number()).equals(request.text("run")))
                .findFirst()
                .or(() -> status.underWay() == null ? status.latest() : Optional.empty())
                .orElse(null);
        return Response.page("replication/runs", new Runs(status, shown, now(), request));
    }

    private Response export(PageRequest request) {
        ReplicationStatus status = worker(request).status();
        SavedReplication saved = status.saved();
        return Response.page(
                "replication/export",
                new Export(
                        status,
                        replications.library().export(saved),
                        replications.vault().place(saved.id())));
    }

    private Worker worker(PageRequest request) {
        return replications.worker(request.text("id"));
    }

    private Instant now() {
        return replications.host().time().now();
    }
}
