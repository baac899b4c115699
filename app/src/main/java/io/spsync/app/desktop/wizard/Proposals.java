package io.spsync.app.desktop.wizard;

import io.spsync.app.config.Config;
import io.spsync.app.desktop.runs.Replications;
import io.spsync.app.desktop.store.ListEntry;
import io.spsync.app.desktop.store.Proposal;
import io.spsync.app.desktop.store.SavedReplication;
import io.spsync.app.desktop.store.SavedReplications;
import io.spsync.app.desktop.store.Settings;
import io.spsync.app.desktop.store.SiteEntry;
import io.spsync.app.desktop.web.BackgroundCall;
import io.spsync.app.runtime.OpenReplication;
import io.spsync.core.destination.DestinationFactory.Option;
import io.spsync.core.source.Source;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The one way from a draft to what is shown on Review, tried, saved and run. */
public record Proposals(Replications replications) {
    private static final Duration THROTTLE = Duration.ofSeconds(3);
    private static final Duration THROTTLE_OF_MANY = Duration.ofMinutes(5);

    /** Lets the config reader judge a sign-in before any site is chosen. It is never contacted. */
    private static final SiteEntry NO_SITE =
            SiteEntry.at("https://example.sharepoint.com").withAllLists();

    /** Leaves out a site with no list ticked, and what the kind of destination cannot do. It may not be valid yet. */
    Proposal of(DraftSnapshot draft) {
        Proposal original = draft.original();
        String id = original == null
                ? library().freeId(draft.title())
                : original.replication().id();
        Choices choices = draft.choices();
        Settings settings = choices.settings().has("name")
                ? choices.settings()
                : choices.settings().with("name", id);
        settings = SiteEntry.put(
                settings,
                choices.sites().stream()
                        .filter(site -> !site.copiesNothing())
                        .map(Proposals::withoutIdleMasks)
                        .toList());
        settings = MaskKey.fitted(fitted(settings, id), draft);
        Map<String, String> secrets = new HashMap<>(choices.secrets());
        secrets.keySet().retainAll(settings.variables());
        return new Proposal(
                SavedReplication.unsaved(
                        id, draft.title(), settings, draft.titles().usedBy(settings)),
                secrets);
    }

    /** For reaching these sites, whatever state the later steps are in. */
    Config source(Choices choices, List<SiteEntry> sites) {
        Settings settings = choices.settings().only("auth", "cloud", "graph_url");
        List<SiteEntry> some = sites.stream()
                .map(site -> site.copiesNothing() ? site.withAllLists() : site)
                .toList();
        return library()
                .config(SiteEntry.put(settings, some.isEmpty() ? List.of(anySite(choices)) : some), choices.secrets());
    }

    /** For reaching the destination, whatever state the sites and the schedule are in. */
    Config destination(DraftSnapshot draft) {
        Proposal proposal = of(draft);
        Settings settings = proposal.replication().settings().without(SavedReplication.SCHEDULE, OptionsStep.RETENTION);
        return library().config(SiteEntry.put(settings, List.of(anySite(draft.choices()))), proposal.secrets());
    }

    /** Has the config reader judge these keys of the top level by themselves. */
    void check(Settings some, Map<String, String> secrets) {
        Settings signIn =
                Settings.NONE.with("auth", Settings.NONE.with("method", "token").with("token", "unused"));
        library().config(SiteEntry.put(signIn.withAll(some), List.of(NO_SITE)), secrets);
    }

    /**
     * Connects to nothing yet. What it opens fails at once where a run would wait, except that hundreds of sites cannot
     * be read without being throttled.
     */
    OpenReplication open(Config config) {
        return replications
                .host()
                .with(new ShortWaits(
                        replications.host().time(), config.replication().hasGroups() ? THROTTLE_OF_MANY : THROTTLE))
                .open(config);
    }

    /** Asks SharePoint something that a page waits for. */
    <T> T ask(Config config, Function<Source, T> question) {
        return BackgroundCall.within("SharePoint", () -> {
            try (OpenReplication replication = open(config)) {
                return question.apply(replication.source());
            }
        });
    }

    SavedReplications library() {
        return replications.library();
    }

    /** A chosen site, if there is one, since its host tells the cloud. */
    private static SiteEntry anySite(Choices choices) {
        return choices.sites().stream()
                .map(site -> site.isGroup()
                        ? site.withAllLists().settings()
                        : site.settings().only("url", "id"))
                .filter(address -> !address.keys().isEmpty())
                .map(SiteEntry::new)
                .findFirst()
                .orElse(NO_SITE);
    }

    private static SiteEntry withoutIdleMasks(SiteEntry site) {
        return site.namesLists()
                ? site.withLists(
                        site.lists().stream().map(ListEntry::withoutIdleMasks).toList())
                : site;
    }

    private Settings fitted(Settings chosen, String id) {
        Kind kind = Kind.in(chosen);
        Settings settings = kind.hasVectors() ? chosen : chosen.without("embedding");
        if (!kind.hasViews()) {
            settings = settings.with(SavedReplication.VIEWS, false);
        }
        if (!kind.factory().capabilities().upkeep().stateApart()) {
            settings = settings.without("state");
        } else if (!settings.has("state")) {
            settings =
                    settings.with("state", SavedReplications.stateFile(library().copies(), freeName(id, ".state.db")));
        }
        Settings destination = settings.section("destination");
        if (kind.extension().isEmpty() || destination.has(Option.CONNECTION)) {
            return settings;
        }
        Path file = library().copies().resolve(freeName(id, kind.extension()) + kind.extension());
        return settings.with("destination", destination.with(Option.CONNECTION, file.toString()));
    }

    /** For a file that neither exists nor is promised to another replication. */
    private String freeName(String id, String extension) {
        Set<String> promised = replications.workers().stream()
                .map(worker -> worker.saved().settings())
                .flatMap(other -> Stream.of(other.section("destination"), other.section("state")))
                .map(store -> store.text(Option.CONNECTION))
                .collect(Collectors.toSet());
        for (int number = 1; ; number++) {
            String name = number == 1 ? id : id + "-" + number;
            Path file = library().copies().resolve(name + extension);
            if (!Files.exists(file) && !promised.contains(file.toString())) {
                return name;
            }
        }
    }
}
