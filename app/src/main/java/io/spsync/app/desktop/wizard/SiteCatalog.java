package io.spsync.app.desktop.wizard;

import io.spsync.app.config.Config;
import io.spsync.app.desktop.store.ListEntry;
import io.spsync.app.desktop.store.Settings;
import io.spsync.app.desktop.store.SiteEntry;
import io.spsync.app.desktop.store.Titles;
import io.spsync.app.runtime.OpenReplication;
import io.spsync.core.SyncException;
import io.spsync.core.source.Source;
import io.spsync.core.source.SourceList;
import io.spsync.engine.Discovery;
import io.spsync.engine.EmptyDestination;
import io.spsync.engine.ListName;
import io.spsync.engine.Listener;
import io.spsync.engine.RunOptions;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A site's lists, each with what a first run would make of all its columns. */
public record SiteCatalog(List<Entry> entries) {
    public record Entry(String name, Discovery.ListPlan plan) {
        public String title() {
            return plan.list().title();
        }

        public List<Discovery.Skipped> ownSkipped() {
            return plan.skipped().stream().filter(column -> !column.builtIn()).toList();
        }

        public String builtInSkipped() {
            return plan.skipped().stream()
                    .filter(Discovery.Skipped::builtIn)
                    .map(column -> column.source().name())
                    .collect(Collectors.joining(", "));
        }
    }

    /** A list, and the word that a config names it by. */
    record Offer(String name, String title) {
        /** By internal name, which reads well in an export, unless two lists of the site share it. */
        static Offer of(SourceList list, List<SourceList> siblings) {
            boolean unique = siblings.stream()
                            .filter(other -> other.name().equalsIgnoreCase(list.name()))
                            .count()
                    == 1;
            return new Offer(unique ? list.name() : list.id().toString(), list.title());
        }

        Titles titles(String address) {
            return new Titles(Map.of(Titles.key(address, name), title));
        }
    }

    /** @param site without its lists */
    record Asked(SiteEntry site, Settings signIn, String kind) implements Draft.Question<SiteCatalog> {
        static Asked of(Choices choices, SiteEntry site) {
            return new Asked(
                    site.withAllLists(),
                    Part.SIGN_IN.get(choices.settings()),
                    Part.DESTINATION.kind(choices.settings()));
        }
    }

    static SiteCatalog read(Proposals proposals, Snapshot draft, SiteEntry site) {
        Config config = proposals.source(draft.choices(), List.of(site));
        try (OpenReplication replication = proposals.open(config)) {
            Source source = replication.source();
            List<SourceList> visible =
                    source.lists(source.site(config.replication().sites().get(0).address()));
            Map<String, Offer> offered = new LinkedHashMap<>();
            // A list that is ticked stays on offer, under the name that it was saved by, even if it is hidden or gone.
            for (ListEntry list : site.lists()) {
                offered.put(list.name(), new Offer(list.name(), draft.titles().of(site.address(), list.name())));
            }
            for (SourceList list : visible) {
                String id = list.id().toString();
                Offer offer = offered.containsKey(id) ? new Offer(id, list.title()) : Offer.of(list, visible);
                if (list.ordinary() || offered.containsKey(offer.name())) {
                    offered.put(offer.name(), offer);
                }
            }
            if (offered.isEmpty()) {
                return new SiteCatalog(List.of());
            }
            SiteEntry whole = site.withLists(
                    offered.keySet().stream().map(ListEntry::named).toList());
            Discovery found = replication
                    .engine(
                            proposals.source(draft.choices(), List.of(whole)).replication(),
                            new EmptyDestination(Kind.in(draft.choices().settings())
                                    .factory()
                                    .capabilities()),
                            Listener.NONE)
                    .discover(RunOptions.DEFAULT);
            return new SiteCatalog(entries(site, offered.values(), found));
        }
    }

    Titles titles(String address) {
        Map<String, String> titles = new HashMap<>();
        for (Entry entry : entries) {
            if (entry.plan().failure() == null) {
                titles.put(Titles.key(address, entry.name()), entry.title());
            }
            entry.plan()
                    .copied()
                    .forEach(column -> titles.put(
                            Titles.key(address, entry.name(), column.source().name()),
                            column.source().title()));
        }
        return new Titles(titles);
    }

    private static List<Entry> entries(SiteEntry site, Collection<Offer> offers, Discovery found) {
        List<Discovery.ListPlan> left = new ArrayList<>(found.lists());
        List<Entry> entries = new ArrayList<>();
        for (Offer list : offers) {
            Discovery.ListPlan plan = left.stream()
                    .filter(each -> List.of(list.title(), list.name())
                            .contains(each.list().title()))
                    .findFirst()
                    .orElseGet(() -> unplanned(site, list, found));
            left.remove(plan);
            entries.add(new Entry(list.name(), plan));
        }
        entries.sort(Comparator.comparing(Entry::title, String.CASE_INSENSITIVE_ORDER));
        return entries;
    }

    private static Discovery.ListPlan unplanned(SiteEntry site, Offer list, Discovery found) {
        SyncException failure = found.lists().stream()
                .flatMap(plan -> Stream.ofNullable(plan.failure()))
                .findFirst()
                .orElseGet(() ->
                        SyncException.config("Its columns could not be shown.", "It can be copied all the same."));
        ListName name = new ListName(site.address(), list.title(), null);
        return new Discovery.ListPlan(name, List.of(), List.of(), List.of(), List.of(), failure);
    }
}
