package io.spsync.engine.run;

import io.spsync.core.ErrorCode;
import io.spsync.core.Nearest;
import io.spsync.core.SyncException;
import io.spsync.core.Timekeeper;
import io.spsync.core.destination.Destination;
import io.spsync.core.source.ServerPaths;
import io.spsync.core.source.Site;
import io.spsync.core.source.SiteAddress;
import io.spsync.engine.Catalog;
import io.spsync.engine.CatalogList;
import io.spsync.engine.KnownSite;
import io.spsync.engine.KnownSite.State;
import io.spsync.engine.ListName;
import io.spsync.engine.catalog.CatalogWriter;
import io.spsync.engine.catalog.UnreadEntry;
import io.spsync.engine.events.EventLog;
import io.spsync.engine.select.SiteUrls;
import io.spsync.engine.state.GroupMember;
import io.spsync.engine.state.ListKey;
import io.spsync.engine.state.ListState;
import io.spsync.engine.state.MatchedWords;
import io.spsync.engine.state.SiteRecords;
import io.spsync.engine.state.SourceIds;
import io.spsync.engine.state.StateStore;
import io.spsync.engine.sync.Retries;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Takes a site and its subsites out of the copy, or lets them back in. It needs only the copy, and is safe to repeat. */
public final class SiteRetirement {
    private record Candidate(String id, String url, boolean active) {}

    private final Destination destination;
    private final String replication;
    private final Timekeeper time;
    private final SiteRecords records;
    private final EventLog events;
    private final List<Candidate> sites;
    private final List<ListState> lists;

    /** @param site its address in the copy, or its id */
    public SiteRetirement(Destination destination, String replication, Timekeeper time, String site) {
        this.destination = destination;
        this.replication = replication;
        this.time = time;
        this.events = new EventLog(destination, replication, time, null);
        this.records = new SiteRecords(destination, replication);
        List<ListState> states = new StateStore(destination).lists(replication);
        List<Candidate> all = candidates(states);
        Candidate top = find(all, site);
        this.sites = all.stream()
                .filter(each -> Site.collectionOf(each.id()).equals(Site.collectionOf(top.id()))
                        && ServerPaths.within(each.url(), top.url()))
                .toList();
        this.lists = states.stream()
                .filter(state -> isRetiring(state.identity().siteId()))
                .toList();
    }

    public List<ListName> lists() {
        return lists.stream().map(ListState::listName).toList();
    }

    /** Returns how many items were live. */
    public long retire(boolean hardDeletes) {
        sites.forEach(site -> Retries.run(time, () -> records.retire(site.id(), site.url())));
        long items = lists.stream()
                .mapToLong(state -> Retries.of(time, () -> list(state).retire(hardDeletes)))
                .sum();
        updateCatalog();
        return items;
    }

    /** The sites' records go last, so that no run takes up a list which still counts as retired. */
    public void reinstate() {
        lists.forEach(state -> Retries.run(time, list(state)::reinstate));
        sites.forEach(site -> Retries.run(time, () -> records.reinstate(site.id())));
    }

    /** If this fails, the next run does the same. */
    private void updateCatalog() {
        CatalogWriter writer = CatalogWriter.open(destination, replication, time, false);
        for (Catalog.Site stored : writer.storedSites()) {
            KnownSite site = stored.site();
            if (isRetiring(site.id())) {
                writer.put(new Catalog.Site(
                        stored.key(),
                        new KnownSite(site.id(), site.url(), site.title(), State.RETIRED, site.lastSeen()),
                        stored.zone()));
            }
        }
        writer.attempt(() -> {
            SourceIds sources = SourceIds.preview(destination, List.of());
            UnreadEntry entry = new UnreadEntry(destination, replication, writer);
            for (ListState list : lists) {
                ListKey key = ListKey.of(replication, list);
                sources.find(key)
                        .ifPresent(id -> entry.store(
                                id, new StateStore(destination).list(key).value(), CatalogList.State.INACTIVE));
            }
        });
        writer.finish();
    }

    private ListRetirement list(ListState state) {
        return new ListRetirement(destination, replication, time, events, state);
    }

    private List<Candidate> candidates(List<ListState> states) {
        Map<String, Candidate> byKey = new LinkedHashMap<>();
        for (ListState state : states) {
            String id = state.identity().siteId();
            byKey.put(MatchedWords.scope(id), new Candidate(id, state.identity().siteUrl(), true));
        }
        for (GroupMember member : records.members()) {
            byKey.put(member.key(), new Candidate(member.siteId(), member.url(), member.state() == State.ACTIVE));
        }
        return List.copyOf(byKey.values());
    }

    /** Where a new site has taken the address of one that is gone, the address means the old one. */
    private Candidate find(List<Candidate> all, String site) {
        String url = SiteUrls.comparable(site);
        List<Candidate> matches = all.stream()
                .filter(each -> each.url().equalsIgnoreCase(url) || each.id().equalsIgnoreCase(site.strip()))
                .toList();
        List<Candidate> inactive =
                matches.stream().filter(each -> !each.active()).toList();
        if (matches.size() == 1 || inactive.size() == 1) {
            return (inactive.isEmpty() ? matches : inactive).get(0);
        }
        String shown = new SiteAddress.Url(site).shown();
        if (matches.isEmpty()) {
            throw new SyncException(
                    ErrorCode.CONFIG,
                    "The replication '" + replication + "' has no site " + shown + " in " + destination.location()
                            + ".",
                    Nearest.of(url, all.stream().map(Candidate::url).toList())
                            .map(meant -> "Did you mean " + meant + "?")
                            .orElse("Check the config's name and destination."));
        }
        throw new SyncException(
                ErrorCode.CONFIG,
                "More than one site was copied from " + shown + ".",
                "Name it by its id: " + matches.stream().map(Candidate::id).collect(Collectors.joining(" or ")) + ".");
    }

    private boolean isRetiring(String siteId) {
        return sites.stream().anyMatch(site -> MatchedWords.scope(site.id()).equals(MatchedWords.scope(siteId)));
    }
}
