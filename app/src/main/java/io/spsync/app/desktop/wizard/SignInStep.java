package io.spsync.app.desktop.wizard;

import io.spsync.app.config.Config;
import io.spsync.app.desktop.store.SampleTenant;
import io.spsync.app.desktop.store.SavedReplication;
import io.spsync.app.desktop.store.SiteEntry;
import io.spsync.app.desktop.web.PageRequest;
import io.spsync.app.desktop.web.Problem;
import io.spsync.app.desktop.web.Response;
import io.spsync.core.ErrorCode;
import io.spsync.core.SyncException;
import io.spsync.core.source.Source;
import io.spsync.signin.Auth;
import java.nio.file.Path;
import java.util.List;

/** Chooses how to sign in, and tries it. */
public record SignInStep(Proposals proposals) implements Step {
    static final String WAITING = "signing-in";

    public record View(Frame frame, Method method, List<Field.Filled> fields) {}

    public record Waiting(Frame frame, Login login) {}

    @Override
    public Response show(Draft draft, Frame frame, PageRequest request) {
        Method method = Method.in(frame.choices().settings());
        return Response.page(
                "wizard/signIn", new View(frame, method, method.form().filled(frame.choices())));
    }

    @Override
    public Choices read(Choices before, PageRequest form) {
        return Method.in(before.settings())
                .form()
                .read(before, form, Path.of("").toAbsolutePath());
    }

    @Override
    public void checkTaken(Choices choices, PageRequest form) {
        Method.in(choices.settings()).form().checkTyped(form);
    }

    @Override
    public Response act(Draft draft, DraftSnapshot now, PageRequest form) {
        if (form.has("method")) {
            pick(draft, Method.of(form.text("method")));
            return Response.redirect(draft.link(Stage.SIGN_IN));
        }
        checkTaken(now.choices(), form);
        Form fields = Method.in(now.choices().settings()).form();
        fields.checkFilled(now.choices());
        draft.forget(question -> true);
        Config config = proposals.source(now.choices(), List.of());
        if (config.auth().get() instanceof Auth.User user) {
            Login login = new Login(
                    prompter -> proposals.replications().host().authenticator().login(config.cloud(), user, prompter));
            draft.replaceLogin(login);
            login.start();
            return Response.redirect(draft.link(WAITING));
        }
        draft.prove(fields, now.choices(), () -> proposals.ask(config, SignInStep::probe));
        return draft.advance(Stage.SITES);
    }

    void pick(Draft draft, Method method) {
        SampleTenant sample = proposals.library().sample();
        List<SiteEntry> firstSites = method == Method.SAMPLE ? sample.sites() : List.of();
        if (method == Method.SAMPLE) {
            draft.learn(sample.titles());
        }
        draft.update(before -> {
            String[] shared = method.form().fields().stream()
                    .filter(field -> field.type() == Field.Type.TEXT)
                    .map(Field::key)
                    .toArray(String[]::new);
            Choices after = Part.SIGN_IN.switchTo(
                    before, method.kind(), Part.SIGN_IN.get(before.settings()).only(shared));
            if (SavedReplication.isSample(before.settings()) == (method == Method.SAMPLE)) {
                return after;
            }
            // The sample and a real tenant have no site in common, so each one's wait while the other is picked.
            List<SiteEntry> waiting = SiteEntry.in(before.aside());
            return after.withSites(waiting.isEmpty() ? firstSites : waiting)
                    .withAside(aside -> SiteEntry.put(aside, before.sites()));
        });
    }

    Response await(Draft draft) {
        Login login = draft.login();
        if (login == null) {
            return Response.redirect(draft.link(Stage.SIGN_IN));
        } else if (!login.done()) {
            return Response.page(
                    "wizard/waiting", new Waiting(new Frame(draft.snapshot(), Stage.SIGN_IN, null), login));
        }
        draft.replaceLogin(null);
        Problem problem = login.problem();
        return problem == null ? draft.advance(Stage.SITES) : draft.returnTo(Stage.SIGN_IN, problem);
    }

    /** Only Graph can tell whether it takes a token. A grant that allows no search is no failure. */
    private static boolean probe(Source source) {
        try {
            return source.searchSites("spsync").isPresent();
        } catch (SyncException failure) {
            if (Problem.of(failure).isOfSignIn() || failure.code() == ErrorCode.SOURCE_UNAVAILABLE) {
                throw failure;
            }
            return false;
        }
    }
}
