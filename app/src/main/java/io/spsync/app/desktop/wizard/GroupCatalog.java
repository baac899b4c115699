package io.spsync.app.desktop.wizard;

import io.spsync.app.config.Config;
import io.spsync.app.desktop.store.SiteEntry;
import io.spsync.app.desktop.store.Titles;
import io.spsync.app.runtime.OpenReplication;
import io.spsync.core.SyncException;
import io.spsync.core.source.SourceList;
import io.spsync.engine.Discovery;
import io.spsync.engine.EmptyDestination;
import io.spsync.engine.Engine;
import io.spsync.engine.ListName;
import io.spsync.engine.Listener;
import io.spsync.engine.RunOptions;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/** Reads the lists of many sites into one line for each combined table. */
final class GroupCatalog {
    private GroupCatalog() {}

    /** It plans for an empty copy, in SQLite's way where the chosen kind cannot combine lists. */
    static Engine engine(OpenReplication replication, Choices choices) {
        Kind chosen = Kind.in(choices.settings());
        Kind kind = chosen.factory().capabilities().upkeep().combinesLists() ? chosen : Kind.in(Choices.NEW.settings());
        return replication.engine(new EmptyDestination(kind.factory().capabilities()), Listener.NONE);
    }

    /** Every site's columns are read, so that one which only a single site has can be left out too. */
    static SiteCatalog read(Proposals proposals, DraftSnapshot draft, SiteEntry site) {
        Config config = proposals.source(draft.choices(), List.of(LaterLists.bare(site)));
        try (OpenReplication replication = proposals.open(config)) {
            Engine engine = engine(replication, draft.choices());
            Map<String, SourceList> lists = new HashMap<>();
            engine.group(config.replication().sites().get(0)).reports().stream()
                    .flatMap(report -> report.lists().stream())
                    .forEach(list -> lists.put(Titles.key(list.site().url(), list.title()), list));
            Map<String, List<Discovery.ListPlan>> byName = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
            List<Discovery.ListPlan> unread = new ArrayList<>();
            for (Discovery.ListPlan plan : engine.discover(RunOptions.DEFAULT).lists()) {
                SourceList list =
                        lists.get(Titles.key(plan.list().siteUrl(), plan.list().title()));
                if (list != null) {
                    byName.computeIfAbsent(
                                    SiteCatalog.savedName(site, list).orElse(list.name()), name -> new ArrayList<>())
                            .add(plan);
                }
                if (plan.failure() != null) {
                    unread.add(plan);
                }
            }
            if (byName.isEmpty() && !unread.isEmpty()) {
                throw Objects.requireNonNull(unread.get(0).failure());
            }
            site.lists()
                    .forEach(list -> byName.computeIfAbsent(list.name(), name -> List.of(absent(draft, site, name))));
            return new SiteCatalog(
                    byName.entrySet().stream()
                            .map(line -> new SiteCatalog.Entry(line.getKey(), line.getValue()))
                            .sorted(Comparator.comparing((SiteCatalog.Entry entry) ->
                                            -entry.plans().size())
                                    .thenComparing(SiteCatalog.Entry::title, String.CASE_INSENSITIVE_ORDER))
                            .toList(),
                    unread.stream()
                            .map(plan -> plan.list().siteUrl())
                            .distinct()
                            .toList());
        }
    }

    private static Discovery.ListPlan absent(DraftSnapshot draft, SiteEntry site, String name) {
        return SiteCatalog.failed(
                new ListName(site.address(), draft.titles().of(site.address(), name), null),
                SyncException.config(
                        "None of these sites shows such a list.", "Untick it, unless it is a hidden one."));
    }
}
