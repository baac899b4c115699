package io.spsync.app.desktop.wizard;

import io.spsync.app.desktop.store.SavedReplications;
import io.spsync.app.desktop.store.Settings;
import io.spsync.app.desktop.store.SiteEntry;
import io.spsync.app.desktop.web.PageRequest;
import io.spsync.app.desktop.web.Problem;
import io.spsync.app.desktop.web.Response;
import io.spsync.app.grants.AccessRequest;
import io.spsync.core.SyncException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The request for access, for someone who cannot sign in until an admin has acted. */
public record RequestStep(SavedReplications library) implements Step {
    private static final String ADDRESSES = "request addresses";
    private static final String KIND = "request destination";

    /** @param markdown empty until a site is given */
    public record View(
            Frame frame,
            String addresses,
            Kind kind,
            List<SiteEntry> sites,
            String markdown,
            @Nullable Problem problem) {}

    @Override
    public Response show(Draft draft, Frame frame, PageRequest request) {
        Choices choices = frame.choices();
        String addresses = String.join("\n", addresses(choices));
        View view;
        try {
            List<SiteEntry> sites = RequestedSites.of(addresses(choices), choices.sites());
            view = new View(
                    frame, addresses, kind(choices), sites, sites.isEmpty() ? "" : markdown(frame.draft()), null);
        } catch (SyncException failure) {
            view = new View(frame, addresses, kind(choices), List.of(), "", Problem.of(failure));
        }
        return Response.page("wizard/request", view);
    }

    @Override
    public Choices read(Choices before, PageRequest form) {
        List<String> addresses = RequestedSites.split(String.join("\n", form.all("sites")));
        return before.withAside(aside -> aside.with(ADDRESSES, addresses).with(KIND, form.text("destination")));
    }

    @Override
    public Response act(Draft draft, DraftSnapshot now, PageRequest form) {
        return form.has("download")
                ? Response.download("grants.md", markdown(now))
                : Response.redirect(draft.link(Stage.REQUEST));
    }

    private static List<String> addresses(Choices choices) {
        return choices.aside().has(ADDRESSES)
                ? choices.aside().texts(ADDRESSES)
                : choices.sites().stream().map(SiteEntry::address).toList();
    }

    private static Kind kind(Choices choices) {
        return Kind.find(choices.aside().text(KIND)).orElseGet(() -> Kind.in(choices.settings()));
    }

    private String markdown(DraftSnapshot draft) {
        Choices choices = draft.choices();
        Kind kind = kind(choices);
        Settings settings = choices.settings()
                .only("auth", "cloud", "graph_url", "deletes", "defaults")
                .with("name", library.freeId(draft.title()))
                .withAll(choices.settings().only("name"))
                .with("destination", Settings.NONE.with("kind", kind.name()));
        settings = kind.form().withGaps(Method.in(settings).form().withGaps(settings));
        return AccessRequest.page(library.config(
                SiteEntry.put(settings, RequestedSites.of(addresses(choices), choices.sites())), Map.of()));
    }
}
