package io.spsync.app.desktop.wizard;

import io.spsync.app.desktop.store.SavedReplication;
import io.spsync.app.desktop.store.SavedReplications;
import io.spsync.app.desktop.web.PageRequest;
import io.spsync.app.desktop.web.Problem;
import io.spsync.app.desktop.web.Response;
import io.spsync.app.grants.AccessRequest;
import io.spsync.core.SyncException;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The page of {@code spsync grants}, for someone who cannot sign in until an admin has acted. */
public record AdminRequest(SavedReplications library) {
    /** @param markdown empty until a site is given */
    public record View(
            Draft draft,
            Method method,
            String sites,
            Kind kind,
            String markdown,
            @Nullable Problem problem) {
        public List<Kind> kinds() {
            return Kind.installed();
        }
    }

    Response show(Draft draft, PageRequest request) {
        Method method = Method.of(request.text("kind"));
        Kind kind = Kind.of(request.has("destination") ? request.text("destination") : draft.destination.kind());
        String sites = request.has("sites")
                ? String.join("\n", request.all("sites"))
                : draft.sites.stream().map(SavedReplication.SiteChoice::address).collect(Collectors.joining("\n"));
        String markdown = "";
        Problem problem = null;
        try {
            markdown = sites.isBlank() ? "" : markdown(draft, method, sites, kind);
        } catch (SyncException failure) {
            problem = Problem.of(failure);
        }
        return request.has("download") && !markdown.isEmpty()
                ? Response.download("grants.md", markdown)
                : Response.page("wizard/adminRequest", new View(draft, method, sites, kind, markdown, problem));
    }

    private String markdown(Draft draft, Method method, String addresses, Kind kind) {
        List<SavedReplication.SiteChoice> sites = addresses
                .lines()
                .map(String::strip)
                .filter(address -> !address.isEmpty())
                .map(address -> draft.sites.stream()
                        .filter(site -> site.address().equals(address))
                        .findFirst()
                        .orElse(new SavedReplication.SiteChoice(address, "", "", "", List.of())))
                .toList();
        SavedReplication.Part signIn = method.form().withGaps(draft.signIn);
        SavedReplication.Part destination = kind.form().withGaps(draft.destination);
        SavedReplication saved = new SavedReplication(
                SavedReplication.FORMAT, draft.name(library), "", signIn, sites, destination, false, "");
        return AccessRequest.page(library.config(saved, Map.of()));
    }
}
