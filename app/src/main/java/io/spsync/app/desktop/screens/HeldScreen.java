package io.spsync.app.desktop.screens;

import io.spsync.app.desktop.runs.Job;
import io.spsync.app.desktop.runs.Replications;
import io.spsync.app.desktop.runs.Task;
import io.spsync.app.desktop.store.SavedReplication;
import io.spsync.app.desktop.web.PageRequest;
import io.spsync.app.desktop.web.Response;
import io.spsync.app.desktop.web.Routes;
import io.spsync.core.ErrorCode;
import io.spsync.core.SyncException;
import io.spsync.engine.Held;
import io.spsync.engine.StoredCopy;
import java.util.List;

/** The part of the page Runs in which held columns and lists wait for a yes or no. */
public record HeldScreen(Replications replications) {
    public void addTo(Routes routes) {
        routes.get(
                "held",
                request -> Response.page(
                        "replication/held",
                        new Copies(replications)
                                .look(request, (open, status) -> waiting(open.stored(), status.saved()))));
        routes.post("held", this::answer);
    }

    private Response answer(PageRequest request) {
        String id = request.text("id");
        String revision = request.text("revision");
        SavedReplication saved = replications.unchangedSince(id, revision).saved();
        Waiting question = new Copies(replications)
                .read(saved, open -> waiting(open.stored(), saved)).stream()
                        .filter(each -> each.isAnswerable() && each.key().equals(request.text("question")))
                        .findFirst()
                        .orElseThrow(() -> new SyncException(
                                ErrorCode.STATE_CONFLICT,
                                "A later run has found this otherwise.",
                                "Nothing was saved. Look at its runs again."));
        replications.amend(id, now -> {
            replications.unchangedSince(id, revision);
            return now.with(question.answered(now.settings(), request.has("copy")));
        });
        replications.worker(id).submit(Job.of(Task.RUN));
        return Response.redirect("runs?id=" + id);
    }

    private static List<Waiting> waiting(StoredCopy copy, SavedReplication saved) {
        List<Held> held = copy.held();
        return held.isEmpty() ? List.of() : Waiting.all(held, copy.catalog(), saved.settings());
    }
}
