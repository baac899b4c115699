package io.spsync.app.desktop.wizard;

import io.spsync.app.desktop.runs.Replications;
import io.spsync.app.desktop.store.Proposal;
import io.spsync.app.desktop.web.PageRequest;
import io.spsync.app.desktop.web.Problem;
import io.spsync.app.desktop.web.Response;
import io.spsync.app.desktop.web.Routes;
import io.spsync.core.ErrorCode;
import io.spsync.core.SyncException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;

/**
 * Keeps the drafts, and leads each request to its step.
 *
 * <p>Every way out of a step posts its form, and the page also posts it at each change, so no choice is lost. Every post
 * is answered with a redirect.
 */
public final class Wizard {
    private static final int MOST_DRAFTS = 20;

    private final Replications replications;
    private final Proposals proposals;
    private final Deque<Draft> drafts = new ArrayDeque<>();

    public Wizard(Replications replications) {
        this.replications = replications;
        this.proposals = new Proposals(replications);
    }

    public void addTo(Routes routes) {
        SignInStep signIn = new SignInStep(proposals);
        ManySitesStep manySites = new ManySitesStep(proposals);
        ListsStep lists = new ListsStep(proposals);
        DestinationStep destination = new DestinationStep(proposals);
        ReviewStep review = new ReviewStep(proposals);
        add(routes, Stage.REQUEST, new RequestStep(proposals.library()));
        add(routes, Stage.SIGN_IN, signIn);
        add(routes, Stage.SITES, new SitesStep(proposals));
        add(routes, Stage.MANY_SITES, manySites);
        add(routes, Stage.OPTIONS, new OptionsStep(proposals));
        add(routes, Stage.LISTS, lists);
        add(routes, Stage.DESTINATION, destination);
        add(routes, Stage.REVIEW, review);
        routes.post("new", request -> Response.redirect(keep(new Draft()).link(Stage.SIGN_IN)));
        routes.post("sample", request -> {
            Draft draft = keep(new Draft());
            signIn.pick(draft, Method.SAMPLE);
            return draft.advance(Stage.SITES);
        });
        new OpenFileScreen(replications.host().environment(), choices -> {
                    Draft draft = keep(new Draft());
                    draft.update(before -> choices);
                    return draft.advance(Stage.REVIEW);
                })
                .addTo(routes);
        routes.post("edit", this::edit);
        routes.get(SignInStep.WAITING, withDraft(Stage.SIGN_IN, (draft, request) -> signIn.await(draft)));
        routes.get("matching-sites", withDraft(Stage.MANY_SITES, (draft, request) -> manySites.showPreview(draft)));
        routes.get("site-lists", withDraft(Stage.LISTS, lists::showSite));
        routes.post(
                "test-connection",
                withDraft(Stage.DESTINATION, (draft, form) -> destination.test(draft.snapshot(), form)));
        routes.get("proposal", withDraft(Stage.REVIEW, (draft, request) -> review.showProposal(draft)));
        routes.get("plan", withDraft(Stage.REVIEW, (draft, request) -> review.showPlan(draft)));
    }

    private Response edit(PageRequest request) {
        Proposal saved =
                replications.withSecrets(replications.worker(request.text("id")).saved());
        Draft draft = keep(Draft.of(saved));
        Stage incomplete =
                Incomplete.in(draft.snapshot().choices()).map(Incomplete::stage).orElse(Stage.REVIEW);
        return Response.redirect(draft.link(
                request.has("sign-in") ? Stage.SIGN_IN : request.has("move") ? Stage.DESTINATION : incomplete));
    }

    private void add(Routes routes, Stage stage, Step step) {
        routes.get(
                stage.page(),
                withDraft(
                        stage,
                        (draft, request) -> step.show(
                                draft, new Frame(draft.snapshot(), stage, draft.takeProblem(stage)), request)));
        routes.post(stage.page(), withDraft(stage, (draft, form) -> submit(draft, stage, step, form)));
    }

    private static Response submit(Draft draft, Stage stage, Step step, PageRequest form) {
        DraftSnapshot now = draft.updateIfCurrent(
                        form.text("seen"), before -> Pager.read(step.read(before, form), form))
                .orElse(null);
        if (now == null) {
            Response again = draft.returnTo(stage, Draft.OUTDATED);
            return form.has(Form.UNFINISHED) ? Response.text("text/plain", "") : again;
        } else if (form.has(Form.UNFINISHED)) {
            return Response.text("text/plain", Long.toString(now.version()));
        }
        Optional<String> turned = Pager.turned(form);
        if (turned.isPresent()) {
            return Response.redirect(draft.link(stage) + "#" + turned.get());
        }
        try {
            Stage target = Stage.at(form.text("go")).orElse(null);
            if (target == null) {
                return step.act(draft, now, form);
            } else if (target.compareTo(stage) > 0) {
                step.checkTaken(now.choices(), form);
            }
            return Response.redirect(draft.link(target));
        } catch (SyncException failure) {
            return draft.returnTo(stage, Problem.of(failure));
        }
    }

    private Function<PageRequest, Response> withDraft(Stage stage, BiFunction<Draft, PageRequest, Response> handler) {
        return request -> {
            Draft draft = find(request.text("draft"));
            DraftSnapshot now = draft.snapshot();
            Proposal original = now.original();
            if (original != null) {
                replications.unchangedSince(
                        original.replication().id(), original.replication().revision());
            }
            return now.hasReached(stage) ? handler.apply(draft, request) : Response.redirect(draft.link(now.reached()));
        };
    }

    private synchronized Draft keep(Draft draft) {
        drafts.addFirst(draft);
        if (drafts.size() > MOST_DRAFTS) {
            Draft oldest = drafts.removeLast();
            oldest.replaceLogin(null);
            oldest.forget(question -> true);
        }
        return draft;
    }

    /** The one that is used moves to the front, so that it is the last to be dropped. */
    private synchronized Draft find(String key) {
        Draft draft = drafts.stream()
                .filter(each -> each.key().equals(key))
                .findFirst()
                .orElseThrow(() -> new SyncException(
                        ErrorCode.NOT_FOUND, "This draft is no longer kept.", "Start again from your replications."));
        drafts.remove(draft);
        return keep(draft);
    }
}
