package io.spsync.app.desktop.wizard;

import io.spsync.app.config.Config;
import io.spsync.app.desktop.store.SavedReplication;
import io.spsync.app.desktop.store.Settings;
import io.spsync.app.desktop.web.BackgroundCall;
import io.spsync.app.desktop.web.PageRequest;
import io.spsync.app.desktop.web.Problem;
import io.spsync.app.desktop.web.Response;
import io.spsync.app.runtime.OpenReplication;
import io.spsync.core.SyncException;
import io.spsync.core.destination.Destination;
import io.spsync.engine.StoredCopy;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Chooses where the copy goes, and tries the connection without writing. */
public record DestinationStep(Proposals proposals) implements Step {
    public record View(
            Frame frame, Kind kind, List<Field.Filled> fields, Vectors vectors, List<Field.Filled> vectorFields) {
        public Map<String, List<Kind>> groups() {
            return Kind.installed().stream()
                    .collect(Collectors.groupingBy(Kind::group, LinkedHashMap::new, Collectors.toList()));
        }

        public boolean views() {
            return frame.choices().settings().flag(SavedReplication.VIEWS);
        }
    }

    public record Trial(String location, @Nullable Problem problem) {}

    @Override
    public Response show(Draft draft, Frame frame, PageRequest request) {
        Choices choices = frame.choices();
        Kind kind = Kind.in(choices.settings());
        Vectors vectors = Vectors.in(choices.settings());
        return Response.page(
                "wizard/destination",
                new View(
                        frame,
                        kind,
                        kind.form().filled(choices),
                        vectors,
                        vectors.form().filled(choices)));
    }

    @Override
    public Choices read(Choices before, PageRequest form) {
        Choices after = before;
        for (Form each : forms(before)) {
            after = each.read(after, form, proposals.library().copies());
        }
        boolean switched = Kind.in(before.settings()).hasViews()
                && form.has("views") != before.settings().flag(SavedReplication.VIEWS);
        return switched ? after.with(settings -> settings.with(SavedReplication.VIEWS, form.has("views"))) : after;
    }

    @Override
    public void checkTaken(Choices choices, PageRequest form) {
        forms(choices).forEach(each -> each.checkTyped(form));
    }

    @Override
    public Response act(Draft draft, DraftSnapshot now, PageRequest form) {
        if (form.has("kind")) {
            Kind.find(form.text("kind"))
                    .ifPresent(kind ->
                            draft.update(before -> Part.DESTINATION.switchTo(before, kind.name(), Settings.NONE)));
            return Response.redirect(draft.link(Stage.DESTINATION));
        } else if (form.has("vectors")) {
            draft.update(Vectors.of(form.text("vectors"))::pick);
            return Response.redirect(draft.link(Stage.DESTINATION));
        }
        draft.prove(Kind.in(now.choices().settings()).form(), now.choices(), () -> connect(now, form));
        return draft.advance(Stage.REVIEW);
    }

    /** It is given no way to change the draft. */
    Response test(DraftSnapshot now, PageRequest form) {
        try {
            return Response.page("wizard/trial", new Trial(connect(now.with(read(now.choices(), form)), form), null));
        } catch (SyncException failure) {
            return Response.page("wizard/trial", new Trial("", Problem.of(failure)));
        }
    }

    static List<Form> forms(Choices choices) {
        Kind kind = Kind.in(choices.settings());
        return kind.hasVectors()
                ? List.of(kind.form(), Vectors.in(choices.settings()).form())
                : List.of(kind.form());
    }

    private String connect(DraftSnapshot draft, PageRequest form) {
        checkTaken(draft.choices(), form);
        forms(draft.choices()).forEach(each -> each.checkFilled(draft.choices()));
        Kind kind = Kind.in(draft.choices().settings());
        if (!kind.factory().capabilities().upkeep().combinesLists()
                && draft.choices().sites().stream().anyMatch(site -> site.isGroup() && !site.copiesNothing())) {
            throw SyncException.config(
                    kind.label() + " cannot hold the lists of many sites in one table.",
                    "Choose a database, a warehouse or a lake, or add the sites one by one.");
        }
        Config config = proposals.destination(draft);
        return BackgroundCall.within("The destination", () -> {
            try (OpenReplication replication = proposals.open(config);
                    Destination destination = replication.openToRead()) {
                // Some clients connect only when they are first asked something.
                destination.describe(StoredCopy.issuesTable().name());
                replication.checkPrerequisites();
                return destination.location();
            }
        });
    }
}
