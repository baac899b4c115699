package io.spsync.app.desktop.screens;

import io.spsync.app.desktop.runs.Job;
import io.spsync.app.desktop.runs.ListTakeover;
import io.spsync.app.desktop.runs.ReplicationStatus;
import io.spsync.app.desktop.runs.Replications;
import io.spsync.app.desktop.runs.Takeover;
import io.spsync.app.desktop.runs.Task;
import io.spsync.app.desktop.runs.Worker;
import io.spsync.app.desktop.store.SavedReplication;
import io.spsync.app.desktop.web.PageRequest;
import io.spsync.app.desktop.web.Problem;
import io.spsync.app.desktop.web.Response;
import io.spsync.app.desktop.web.Routes;
import io.spsync.core.ErrorCode;
import io.spsync.core.SyncException;
import io.spsync.engine.AdoptOptions;
import io.spsync.engine.AdoptionPlan;
import io.spsync.engine.Listener;
import java.util.Optional;
import java.util.regex.Pattern;

/** Taking over what another replication has copied, or what was copied from a list that has been replaced. */
public final class TakeoverScreens {
    private static final Pattern OWNER = Pattern.compile(" in the replication '(.+)', and was left untouched");

    private final Replications replications;
    private final BackgroundChecks<AdoptionPlan> successors;

    public record Successors(ReplicationStatus status, BackgroundChecks.Answer<AdoptionPlan> answer) {}

    public TakeoverScreens(Replications replications) {
        this.replications = replications;
        this.successors = new BackgroundChecks<>(replications);
    }

    /** The other replication that a failure names as the owner of a table. */
    public static Optional<String> owner(Problem problem) {
        return OWNER.matcher(problem.problem())
                .results()
                .map(found -> found.group(1))
                .findFirst();
    }

    public static boolean suggestsSuccessor(Problem problem) {
        return problem.remedy().contains("`spsync adopt");
    }

    /** Whether a run stopped because a config file, whose settings differ, was the last to write the copy. */
    public static boolean isOfAnotherFile(Problem problem) {
        return problem.remedy().contains("--confirm-config");
    }

    public void addTo(Routes routes) {
        routes.get(
                "take-over",
                request ->
                        Response.page("replication/takeOver", new Copies(replications).look(request, (open, status) -> {
                                    requireUnused(request.text("from"), status.saved());
                                    return open.stored()
                                            .planNameAdoption(request.text("from"), null)
                                            .orElseThrow();
                                })));
        routes.post("take-over", request -> {
            requireUnused(
                    request.text("from"),
                    replications.worker(request.text("id")).saved());
            return RunScreens.submit(
                    replications,
                    request,
                    Job.of(Task.TAKE_OVER, new Takeover(request.text("from"))),
                    Job.of(Task.RUN));
        });
        routes.post("replace-file", request -> RunScreens.submit(replications, request, Job.of(Task.REPLACING_RUN)));
        routes.get("successors", request -> {
            ReplicationStatus status = replications.worker(request.text("id")).status();
            return Response.page("replication/successors", new Successors(status, successors.answer(status.saved())));
        });
        // Forced, so that the page shows each doubt beside the button, where the command would refuse.
        successors.addTo(
                routes,
                "find-successors",
                "successors",
                (config, request) -> replications
                        .host()
                        .open(config)
                        .read(Listener.NONE, engine -> engine.planAdoption(AdoptOptions.DEFAULT.forced())));
        routes.post("successors", this::handOver);
    }

    private Response handOver(PageRequest request) {
        SavedReplication saved = replications.worker(request.text("id")).saved();
        BackgroundChecks.Answer<AdoptionPlan> answer = successors.answer(saved);
        AdoptionPlan plan = answer.value();
        if (plan == null || !String.valueOf(answer.at()).equals(request.text("found"))) {
            throw new SyncException(
                    ErrorCode.STATE_CONFLICT,
                    "That page was out of date.",
                    "Nothing was changed. Look for the new lists again.");
        }
        successors.forget(saved);
        return RunScreens.submit(
                replications, request, Job.of(Task.TAKE_OVER, new ListTakeover(plan)), Job.of(Task.RUN));
    }

    private void requireUnused(String name, SavedReplication taker) {
        replications.workers().stream()
                .map(Worker::saved)
                .filter(other -> !other.id().equals(taker.id())
                        && other.settings().text("name").equals(name))
                .filter(other -> other.location().isEmpty()
                        || taker.location().isEmpty()
                        || other.location().equals(taker.location()))
                .findFirst()
                .ifPresent(other -> {
                    throw new SyncException(
                            ErrorCode.STATE_CONFLICT,
                            "Your replication '" + other.title() + "' still keeps this copy.",
                            "Remove it first, which leaves the copy as it is. Or give this one another destination.");
                });
    }
}
