package io.spsync.engine.run;

import io.spsync.core.Nearest;
import io.spsync.core.SyncException;
import io.spsync.core.source.ServerPaths;
import io.spsync.core.source.Site;
import io.spsync.core.source.SiteAddress;
import io.spsync.engine.CatalogList;
import io.spsync.engine.Event;
import io.spsync.engine.KnownSite.State;
import io.spsync.engine.ListName;
import io.spsync.engine.catalog.CatalogWriter;
import io.spsync.engine.catalog.UnreadEntry;
import io.spsync.engine.select.SiteUrls;
import io.spsync.engine.state.GroupMember;
import io.spsync.engine.state.ListKey;
import io.spsync.engine.state.ListState;
import io.spsync.engine.state.MatchedWords;
import io.spsync.engine.state.SiteRecords;
import io.spsync.engine.state.SourceIds;
import io.spsync.engine.sync.CopyContext;
import io.spsync.engine.sync.Retries;
import io.spsync.engine.sync.StoredList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Takes a site and its subsites out of the copy, or lets them back in. It needs only the copy, and is safe to repeat. */
public final class SiteRetirement {
    private record Candidate(String id, String url, boolean active) {}

    private final CopyContext copy;
    private final SiteRecords records;
    private final List<Candidate> sites;
    private final List<ListState> lists;

    /** @param site its address in the copy, or its id */
    public SiteRetirement(CopyContext copy, String site) {
        this.copy = copy;
        this.records = new SiteRecords(copy.destination(), copy.replication());
        List<ListState> states = copy.lists();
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
        sites.forEach(site -> Retries.run(copy.time(), () -> records.retire(site.id(), site.url())));
        AtomicLong items = new AtomicLong();
        forEachList(list -> items.addAndGet(retire(list, hardDeletes)));
        updateCatalog();
        return items.get();
    }

    /** The sites' records go last, so that no run takes up a list which still counts as retired. */
    public void reinstate() {
        forEachList(list -> {
            if (list.state().isRetired()) {
                list.state().reinstate();
                list.state().events().add(list.event(Event.Kind.REINSTATE, "The site is no longer retired."));
                list.save();
            }
            list.flushEvents();
        });
        sites.forEach(site -> Retries.run(copy.time(), () -> records.reinstate(site.id())));
    }

    /** Deletes every item of the list, as if SharePoint had reported each. */
    private static long retire(StoredList list, boolean hardDeletes) {
        if (!list.state().isRetired()) {
            String detail =
                    "The site is retired, and the list's rows are " + (hardDeletes ? "removed." : "marked deleted.");
            list.state().events().add(list.event(Event.Kind.RETIRE, detail));
        }
        // First, so that a run which chose the list before this moment does not bring the rows back.
        list.state().retire();
        ItemDeletion deletion = new ItemDeletion(list, hardDeletes);
        deletion.begin();
        list.flushEvents();
        return deletion.deleteAll();
    }

    /** If this fails, the next run does the same. */
    private void updateCatalog() {
        CatalogWriter writer = CatalogWriter.open(copy, false);
        writer.markSites(site -> isRetiring(site.id()), State.RETIRED);
        writer.attempt(() -> {
            SourceIds sources = SourceIds.preview(copy.destination(), List.of());
            UnreadEntry entry = new UnreadEntry(writer);
            for (ListState list : lists) {
                ListKey key = copy.key(list);
                sources.find(key)
                        .ifPresent(id -> entry.store(id, copy.store().list(key).value(), CatalogList.State.INACTIVE));
            }
        });
        writer.finish();
    }

    private void forEachList(Consumer<StoredList> work) {
        for (ListState state : lists) {
            String subject = "list '" + state.identity().title() + "' on "
                    + state.identity().siteUrl();
            Retries.run(
                    copy.time(),
                    () -> copy.locked(copy.key(state), subject, list -> {
                        if (!list.state().isNew()) {
                            work.accept(list);
                        }
                    }));
        }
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
            throw SyncException.config(
                    "The replication '" + copy.replication() + "' has no site " + shown + " in "
                            + copy.destination().location() + ".",
                    Nearest.of(url, all.stream().map(Candidate::url).toList())
                            .map(meant -> "Did you mean " + meant + "?")
                            .orElse("Check the config's name and destination."));
        }
        throw SyncException.config(
                "More than one site was copied from " + shown + ".",
                "Name it by its id: " + matches.stream().map(Candidate::id).collect(Collectors.joining(" or ")) + ".");
    }

    private boolean isRetiring(String siteId) {
        return sites.stream().anyMatch(site -> Site.isSame(site.id(), siteId));
    }
}
