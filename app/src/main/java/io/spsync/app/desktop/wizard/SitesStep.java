package io.spsync.app.desktop.wizard;

import io.spsync.app.config.Config;
import io.spsync.app.desktop.store.SiteEntry;
import io.spsync.app.desktop.store.Titles;
import io.spsync.app.desktop.web.PageRequest;
import io.spsync.app.desktop.web.Problem;
import io.spsync.app.desktop.web.Response;
import io.spsync.core.SyncException;
import io.spsync.core.source.ServerPaths;
import io.spsync.core.source.Site;
import io.spsync.core.source.Source;
import io.spsync.core.source.SourceList;
import io.spsync.graph.PastedUrl;
import java.time.ZoneId;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Adds sites, by a pasted address or by search. */
public record SitesStep(Proposals proposals) implements Step {
    private static final int MOST_FOUND = 25;
    private static final String TYPED = "find";

    /** @param found null unless a search was made */
    public record View(Frame frame, String typed, @Nullable List<Site> found) {
        public Pager<SiteEntry> chosen() {
            return Pager.of(
                    "sites",
                    frame.choices().sites(),
                    site -> frame.draft().titles().of(site.address()) + " " + site.address(),
                    frame.choices());
        }

        public boolean hasUnfinished() {
            return GroupForm.in(frame.choices()).isPending(frame.choices());
        }

        public List<String> zones() {
            return ZoneId.getAvailableZoneIds().stream()
                    .filter(zone -> zone.matches("(?!Etc|SystemV)\\w+/.*|UTC"))
                    .sorted()
                    .toList();
        }
    }

    /** @param list the one that the address points into */
    private record Pasted(Site site, Optional<SiteCatalog.Offer> list) {}

    @Override
    public Response show(Draft draft, Frame frame, PageRequest request) {
        String typed = frame.choices().aside().text(TYPED);
        View view = new View(frame, typed, null);
        if (request.has("search") && !typed.isEmpty()) {
            try {
                view = new View(frame, typed, search(frame.choices(), typed));
            } catch (SyncException failure) {
                view = new View(new Frame(frame.draft(), frame.stage(), Problem.of(failure)), typed, null);
            }
        }
        return Response.page("wizard/sites", view);
    }

    @Override
    public Choices read(Choices before, PageRequest form) {
        String typed = form.text(TYPED);
        return before.withAside(aside -> aside.with(TYPED, typed.contains("/") ? PastedUrl.shown(typed) : typed))
                .withSites(before.sites().stream()
                        .map(site -> form.has("zone:" + site.address())
                                ? site.with(
                                                "prefix",
                                                site.isGroup()
                                                        ? site.settings().text("prefix")
                                                        : form.text("prefix:" + site.address()))
                                        .with("time_zone", form.text("zone:" + site.address()))
                                : site)
                        .toList());
    }

    @Override
    public void checkTaken(Choices choices, PageRequest form) {
        if (!form.text(TYPED).isEmpty()) {
            throw SyncException.config("A site is typed, but not added.", "Add it, or clear the box.");
        }
        ManySitesStep.checkNonePending(choices);
    }

    @Override
    public Response act(Draft draft, DraftSnapshot now, PageRequest form) {
        String typed = form.has("add") ? form.text("add") : form.text(TYPED);
        if (form.has("many")) {
            return openMany(draft, now.choices(), form.text("many"));
        } else if (form.has("discard")) {
            draft.update(GroupForm::discard);
        } else if (form.has("remove")) {
            draft.update(choices -> choices.withoutSite(form.text("remove")));
        } else if (typed.matches("[^?#]*/[^?#]*\\*.*") || typed.matches("(?i)https?://.*[\\s,;]https?://.*")) {
            ManySitesStep.checkNonePending(now.choices());
            draft.update(choices -> choices.withAside(aside -> aside.without(TYPED)));
            return new ManySitesStep(proposals).start(draft, GroupForm.startingFrom(typed));
        } else if (SiteEntry.isId(typed) || typed.matches("(?i)https?://.*|\\S+\\.sharepoint\\S+.*")) {
            add(draft, now.choices(), typed);
        } else if (!typed.isEmpty()) {
            return Response.redirect(draft.link(Stage.SITES) + "&search=1");
        }
        if (!form.has("next")) {
            return Response.redirect(draft.link(Stage.SITES));
        }
        Choices chosen = draft.snapshot().choices();
        ManySitesStep.checkNonePending(chosen);
        if (chosen.sites().isEmpty()) {
            throw SyncException.config("No site is chosen.", "Paste the address of a site, or of a list in it.");
        }
        proposals.source(chosen, chosen.sites());
        return draft.advance(Stage.LISTS);
    }

    /** @param address of the entry to change; empty for a new one */
    private Response openMany(Draft draft, Choices now, String address) {
        ManySitesStep.checkNonePending(now);
        SiteEntry site = now.site(address).orElse(null);
        if (site != null) {
            return new ManySitesStep(proposals).start(draft, GroupForm.editing(site));
        }
        draft.update(GroupForm::discard);
        return Response.redirect(draft.link(Stage.MANY_SITES));
    }

    private void add(Draft draft, Choices now, String typed) {
        Config config = proposals.source(now, List.of(SiteEntry.at(typed)));
        Pasted pasted = proposals.ask(config, source -> {
            Site found = source.site(config.replication().sites().get(0).address());
            return new Pasted(found, pastedList(source, found));
        });
        Site site = pasted.site();
        String own = SiteEntry.isId(typed)
                ? site.id()
                : site.url().replace("%", "%25").replace("#", "%23");
        String address = now.sites().stream()
                .map(SiteEntry::address)
                .filter(own::equalsIgnoreCase)
                .findFirst()
                .orElse(own);
        draft.learn(new Titles(Map.of(address, site.title().isEmpty() ? site.host() + site.path() : site.title())));
        pasted.list().ifPresent(list -> draft.learn(list.titles(address)));
        draft.update(before -> {
            Choices cleared = before.withAside(aside -> aside.without(TYPED));
            Choices added = before.site(address).isPresent()
                    ? cleared
                    : cleared.withSites(Stream.concat(before.sites().stream(), Stream.of(SiteEntry.at(address)))
                            .toList());
            return pasted.list()
                    .map(list -> added.withTicked(address, list.name()))
                    .orElse(added);
        });
        draft.forget(question -> question instanceof SiteCatalog.Asked asked
                && asked.site().address().equals(address));
    }

    private static Optional<SiteCatalog.Offer> pastedList(Source source, Site site) {
        if (site.pastedListId() != null) {
            SourceList list = source.list(site, site.pastedListId().toString())
                    .orElseThrow(() -> SyncException.config(
                            "The list that this address names is not one of " + site.url()
                                    + " that this sign-in can see.",
                            "Open the list in your browser, and paste its address here."));
            return Optional.of(SiteCatalog.Offer.of(list, source.lists(site)));
        }
        String path = site.pastedPath();
        if (path == null) {
            return Optional.empty();
        }
        List<SourceList> lists = source.lists(site);
        return lists.stream()
                .filter(list -> ServerPaths.within(path, list.path()))
                .max(Comparator.comparingInt(list -> list.path().length()))
                .map(list -> SiteCatalog.Offer.of(list, lists));
    }

    private List<Site> search(Choices choices, String words) {
        return proposals
                .ask(proposals.source(choices, List.of()), source -> source.searchSites(words))
                .orElseThrow(() -> SyncException.config(
                        "This sign-in may not search for sites.",
                        "Open the site in your browser, and paste its address here."))
                .stream()
                .limit(MOST_FOUND)
                .toList();
    }
}
