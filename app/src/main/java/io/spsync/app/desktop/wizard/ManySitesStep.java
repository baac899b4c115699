package io.spsync.app.desktop.wizard;

import io.spsync.app.config.Config;
import io.spsync.app.desktop.store.Settings;
import io.spsync.app.desktop.store.SiteEntry;
import io.spsync.app.desktop.store.Titles;
import io.spsync.app.desktop.web.BackgroundCall;
import io.spsync.app.desktop.web.PageRequest;
import io.spsync.app.desktop.web.Problem;
import io.spsync.app.desktop.web.Response;
import io.spsync.app.desktop.web.Wording;
import io.spsync.app.runtime.OpenReplication;
import io.spsync.core.SyncException;
import io.spsync.engine.GroupReport;
import io.spsync.engine.KnownSite;
import io.spsync.engine.Replication;
import io.spsync.engine.SiteReport;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Names many sites whose like lists share a table, and shows which sites that comes to. */
public record ManySitesStep(Proposals proposals) implements Step {
    private static final Duration PATIENCE = Duration.ofSeconds(2);
    private static final Duration PATIENCE_TO_TAKE = Duration.ofSeconds(15);

    /** @param preview null until the sites are asked for */
    public record View(
            Frame frame, GroupForm form, @Nullable Preview preview) {}

    /**
     * @param sites null while SharePoint is being asked
     * @param problem why no site could be found
     */
    public record Preview(
            DraftSnapshot draft,
            @Nullable Pager<Match> sites,
            long readable,
            List<String> warnings,
            @Nullable Problem problem) {}

    /** @param trouble empty for a site that can be read */
    public record Match(String title, String url, int lists, String trouble) {}

    private record Asked(SiteEntry sites, Settings signIn) implements Draft.Question<GroupReport> {
        /** The prefix has no bearing on which sites are found. */
        static Asked of(Choices choices) {
            return new Asked(GroupForm.in(choices).entry().with("prefix", "any"), Part.SIGN_IN.get(choices.settings()));
        }
    }

    @Override
    public Response show(Draft draft, Frame frame, PageRequest request) {
        return Response.page(
                "wizard/manySites",
                new View(
                        frame,
                        GroupForm.in(frame.choices()),
                        draft.hasAsked(Asked.of(frame.choices())) ? preview(draft, frame.draft()) : null));
    }

    Response showPreview(Draft draft) {
        return Response.page("wizard/matches", preview(draft, draft.snapshot()));
    }

    @Override
    public Choices read(Choices before, PageRequest form) {
        return GroupForm.in(before).read(form).keptIn(before);
    }

    /** The step Sites tells of what is unfinished here, so the way to it is always open. */
    @Override
    public void checkTaken(Choices choices, PageRequest form) {
        if (!form.text("go").equals(Stage.SITES.page())) {
            checkNonePending(choices);
        }
    }

    @Override
    public Response act(Draft draft, DraftSnapshot now, PageRequest form) {
        if (form.has("way")) {
            draft.update(
                    before -> GroupForm.in(before).withWay(form.text("way")).keptIn(before));
            return Response.redirect(draft.link(Stage.MANY_SITES));
        } else if (form.has("leave-out")) {
            draft.update(before ->
                    GroupForm.in(before).leavingOut(form.text("leave-out")).keptIn(before));
        }
        Choices choices = draft.snapshot().choices();
        GroupForm.in(choices).checkFilled();
        proposals.source(choices, List.of(GroupForm.in(choices).entry()));
        if (form.has("next")) {
            return take(draft, choices);
        }
        draft.forget(Asked.class::isInstance);
        ask(draft, choices);
        return Response.redirect(draft.link(Stage.MANY_SITES) + "#matches");
    }

    /** Opens this page for what was typed, with its sites shown. */
    Response start(Draft draft, GroupForm typed) {
        draft.update(typed::keptIn);
        ask(draft, draft.snapshot().choices());
        return Response.redirect(draft.link(Stage.MANY_SITES));
    }

    static void checkNonePending(Choices choices) {
        if (GroupForm.in(choices).isPending(choices)) {
            throw SyncException.config(
                    "Your choice of many sites is not finished.", "Finish it with Use these sites, or discard it.");
        }
    }

    /** An answer that is slow to come holds nobody up, since the step Lists tells of the same trouble. */
    private Response take(Draft draft, Choices choices) {
        Optional<GroupReport> found;
        try {
            found = ask(draft, choices).await(PATIENCE_TO_TAKE);
        } catch (SyncException failure) {
            draft.forget(Asked.class::isInstance);
            throw failure;
        }
        if (found.filter(report -> report.reports().isEmpty()).isPresent()) {
            throw SyncException.config("None of these sites can be read.", "See what is said of them below.");
        }
        GroupForm form = GroupForm.in(choices);
        draft.update(form::takenInto);
        draft.learn(new Titles(Map.of(form.prefix(), Wording.capitalized(form.prefix()) + " sites")));
        draft.forget(question ->
                question instanceof SiteCatalog.Asked asked && asked.site().isGroup());
        return Response.redirect(draft.link(Stage.SITES));
    }

    private BackgroundCall<GroupReport> ask(Draft draft, Choices choices) {
        Asked asked = Asked.of(choices);
        draft.forget(other -> other instanceof Asked && !other.equals(asked));
        return draft.call(asked, () -> {
            Config config = proposals.source(choices, List.of(asked.sites()));
            try (OpenReplication replication = proposals.open(config)) {
                Replication.SiteRule rule = config.replication().sites().get(0);
                GroupReport report = GroupCatalog.engine(replication, choices).group(rule);
                // A failure of the pattern or the register is of no one site.
                report.reasons().forEach((name, failure) -> {
                    if (!asked.sites().settings().has("urls") && name.siteUrl().equals(rule.shown())) {
                        throw failure;
                    }
                });
                return report;
            }
        });
    }

    private Preview preview(Draft draft, DraftSnapshot now) {
        try {
            return ask(draft, now.choices())
                    .await(PATIENCE)
                    .map(report -> {
                        List<Match> matches = matches(report);
                        return new Preview(
                                now,
                                Pager.of("matches", matches, site -> site.title() + " " + site.url(), now.choices()),
                                matches.stream()
                                        .filter(site -> site.trouble().isEmpty())
                                        .count(),
                                report.warnings(),
                                null);
                    })
                    .orElseGet(() -> new Preview(now, null, 0, List.of(), null));
        } catch (SyncException failure) {
            return new Preview(now, null, 0, List.of(), Problem.of(failure));
        }
    }

    /** Trouble first. */
    private static List<Match> matches(GroupReport report) {
        Map<String, Match> byUrl = new HashMap<>();
        for (SiteReport site : report.reports()) {
            String url = site.site().url();
            byUrl.put(url, new Match(site.site().title(), url, site.lists().size(), ""));
        }
        report.reasons()
                .forEach((name, failure) ->
                        byUrl.put(name.siteUrl(), new Match("", name.siteUrl(), 0, failure.problem())));
        for (KnownSite site : report.sites()) {
            if (site.state() == KnownSite.State.REMOVED) {
                continue;
            }
            Match failed = byUrl.get(site.url());
            if (failed == null || !failed.trouble().isEmpty()) {
                String trouble = failed != null
                        ? failed.trouble()
                        : "It is " + (site.state() == KnownSite.State.ARCHIVED ? "archived." : "not available.");
                byUrl.put(
                        site.url(),
                        new Match(site.title().isEmpty() ? site.url() : site.title(), site.url(), 0, trouble));
            }
        }
        return byUrl.values().stream()
                .sorted(Comparator.comparing((Match site) -> site.trouble().isEmpty())
                        .thenComparing(Match::url))
                .toList();
    }
}
