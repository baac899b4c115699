package io.spsync.app.desktop.wizard;

import io.spsync.app.config.Config;
import io.spsync.app.desktop.store.ListEntry;
import io.spsync.app.desktop.store.Settings;
import io.spsync.app.desktop.store.SiteEntry;
import io.spsync.app.desktop.store.Titles;
import io.spsync.app.runtime.OpenReplication;
import io.spsync.core.SyncException;
import io.spsync.core.source.Source;
import io.spsync.core.source.SourceColumn;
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
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A site's lists, each with what a first run would make of all its columns.
 *
 * @param unreadSites of an entry of many sites, those that could not be read in full
 */
public record SiteCatalog(List<Entry> entries, List<String> unreadSites) {
    /** @param plans one for each site that has the list */
    public record Entry(String name, List<Discovery.ListPlan> plans) {
        /** That of a site which could be read, if any could. */
        public Discovery.ListPlan plan() {
            return plans.stream()
                    .filter(plan -> plan.failure() == null)
                    .findFirst()
                    .orElse(plans.get(0));
        }

        /** The one that most sites give it. */
        public String title() {
            return PlanLine.usualTitle(plans);
        }

        /** Each column, as each site that has it would copy it. */
        public Collection<List<Discovery.Copied>> columns() {
            return plans.stream()
                    .flatMap(plan -> plan.copied().stream())
                    .collect(Collectors.groupingBy(
                            column -> column.source().name(), LinkedHashMap::new, Collectors.toList()))
                    .values();
        }

        public List<Discovery.Skipped> ownSkipped() {
            Map<String, Discovery.Skipped> byName = new LinkedHashMap<>();
            plans.stream()
                    .flatMap(plan -> plan.skipped().stream())
                    .filter(column -> !column.builtIn())
                    .forEach(column -> byName.putIfAbsent(column.source().name(), column));
            columns().forEach(copied -> byName.remove(copied.get(0).source().name()));
            return List.copyOf(byName.values());
        }

        public String builtInSkipped() {
            return plan().skipped().stream()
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
                    LaterLists.bare(site),
                    Part.SIGN_IN.get(choices.settings()),
                    Part.DESTINATION.kind(choices.settings()));
        }
    }

    static SiteCatalog read(Proposals proposals, DraftSnapshot draft, SiteEntry site) {
        if (site.isGroup()) {
            return GroupCatalog.read(proposals, draft, site);
        }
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
                Offer own = Offer.of(list, visible);
                Offer offer = savedName(site, list)
                        .filter(name -> name.equals(list.id().toString())
                                || visible.stream()
                                                .filter(other -> answersTo(other, name))
                                                .count()
                                        == 1)
                        .map(name -> new Offer(name, list.title()))
                        .orElse(own);
                if (list.ordinary() || offered.containsKey(offer.name())) {
                    offered.put(offer.name(), offer);
                }
            }
            if (offered.isEmpty()) {
                return new SiteCatalog(List.of(), List.of());
            }
            SiteEntry whole = LaterLists.bare(site)
                    .withLists(offered.keySet().stream().map(ListEntry::named).toList());
            Discovery found = replication
                    .engine(
                            proposals.source(draft.choices(), List.of(whole)).replication(),
                            new EmptyDestination(Kind.in(draft.choices().settings())
                                    .factory()
                                    .capabilities()),
                            Listener.NONE)
                    .discover(RunOptions.DEFAULT);
            return new SiteCatalog(entries(site, offered.values(), found), List.of());
        }
    }

    /** The word by which the entry names the list already. A file may have used its title. */
    static Optional<String> savedName(SiteEntry site, SourceList list) {
        return Stream.of(list.id().toString(), list.name(), list.title())
                .flatMap(word -> site.lists().stream().map(ListEntry::name).filter(word::equalsIgnoreCase))
                .findFirst();
    }

    static Discovery.ListPlan failed(ListName name, SyncException failure) {
        return new Discovery.ListPlan(name, List.of(), List.of(), List.of(), List.of(), failure);
    }

    private static boolean answersTo(SourceList list, String word) {
        return word.equalsIgnoreCase(list.name()) || word.equalsIgnoreCase(list.title());
    }

    Titles titles(String address) {
        Map<String, String> titles = new HashMap<>();
        for (Entry entry : entries) {
            if (entry.plan().failure() == null) {
                titles.put(Titles.key(address, entry.name()), entry.title());
            }
            ColumnRow.PEOPLE.forEach(
                    person -> titles.put(Titles.key(address, entry.name(), person.getKey()), person.getValue()));
            for (List<Discovery.Copied> copied : entry.columns()) {
                SourceColumn column = copied.get(0).source();
                titles.put(Titles.key(address, entry.name(), column.name()), column.title());
            }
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
            entries.add(new Entry(list.name(), List.of(plan)));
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
        return failed(new ListName(site.address(), list.title(), null), failure);
    }
}
