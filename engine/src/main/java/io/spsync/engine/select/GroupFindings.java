package io.spsync.engine.select;

import io.spsync.core.SyncException;
import io.spsync.core.source.Site;
import io.spsync.core.source.SourceList;
import io.spsync.engine.KnownSite;
import io.spsync.engine.KnownSite.State;
import io.spsync.engine.ListName;
import io.spsync.engine.Replication.SiteRule;
import io.spsync.engine.select.GroupWarnings.Kind;
import io.spsync.engine.state.CheckTimes;
import io.spsync.engine.state.GroupMember;
import io.spsync.engine.state.ListState;
import io.spsync.engine.state.MatchedWords;
import io.spsync.engine.state.SiteOrigin;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Collects what is found of a group's sites, and works out their records. Safe for many threads. */
final class GroupFindings {
    /** @param site null if nothing in this run has shown it */
    private record Found(String siteId, @Nullable Site site, State state) {}

    private final SelectionContext context;
    private final SiteRule rule;
    private final String prefix;
    private final GroupNames names;
    private final TableStems stems;
    private final Set<String> entered = ConcurrentHashMap.newKeySet();
    private final Map<String, Set<String>> foundNames = new ConcurrentHashMap<>();
    private final Map<String, String> parents = new ConcurrentHashMap<>();
    private final Map<String, Found> found = new ConcurrentHashMap<>();
    private final Queue<SiteLists> sites = new ConcurrentLinkedQueue<>();
    private final Queue<ListSelection.Failed> failures = new ConcurrentLinkedQueue<>();
    private final GroupWarnings warnings = new GroupWarnings();

    GroupFindings(SelectionContext context, SiteRule rule, GroupNames names) {
        this.context = context;
        this.rule = rule;
        this.prefix = ConfiguredSite.groupPrefix(rule);
        this.names = names;
        this.stems = new TableStems(prefix, own(context.states()));
    }

    /** Notes what has led to a site. Returns whether it is the first lead to that site. */
    boolean enter(String key, String name, String parent) {
        if (!name.isEmpty()) {
            foundNames
                    .computeIfAbsent(key, unused -> ConcurrentHashMap.newKeySet())
                    .add(name);
        }
        if (!parent.isEmpty()) {
            parents.put(key, parent);
        }
        return entered.add(key);
    }

    boolean has(String key) {
        return entered.contains(key);
    }

    /** Every address that the site has had, the present one last. */
    List<String> urls(String key, @Nullable Site site) {
        GroupMember before = names.remembered().get(key);
        List<String> urls = new ArrayList<>(before == null ? List.of() : before.urls());
        if (site != null) {
            urls.remove(site.url());
            urls.add(site.url());
        }
        return urls;
    }

    void read(Site site) {
        List<ListState> copied = FollowedSite.copiedFrom(site, context.statesOf(site.id()));
        SiteOrigin first = FollowedSite.firstOrigin(site, copied);
        SiteOrigin origin = new SiteOrigin(first.siteId(), first.firstUrl(), "", "", prefix);
        List<SourceList> visible = context.cache().lists(site);
        SiteLists lists = new SiteLists(
                context, rule, new ResolvedSite(site, origin, prefix, own(copied), visible, List.of()), stems);
        sites.add(lists);
        lists.gone().forEach(list -> warn(Kind.LIST_GONE, "'" + list.title() + "' on " + site.url()));
        found.put(
                MatchedWords.scope(site.id()),
                new Found(origin.siteId(), site, lists.isRefused() ? State.REFUSED : State.ACTIVE));
    }

    /** @param state null to keep the last one */
    void unread(String siteId, @Nullable Site listed, @Nullable State state) {
        String key = MatchedWords.scope(siteId);
        GroupMember before = names.remembered().get(key);
        if (state != null && (before != null || (state != State.DELETED && state != State.REMOVED))) {
            // A listing that still shows a site may show an address that it has left.
            boolean moved = before == null || state == State.REMOVED;
            found.put(key, new Found(before == null ? siteId : before.siteId(), moved ? listed : null, state));
        }
    }

    void failSite(String siteId, String url, SyncException failure) {
        entered.add(MatchedWords.scope(siteId));
        // The site may have been asked for by its id, which tells a user nothing.
        SyncException named = new SyncException(
                failure.code(), failure.problem().replace(siteId, url), failure.remedy(), failure.getCause());
        failures.addAll(SelectionContext.failures(rule, url, own(context.statesOf(siteId)), named));
    }

    /** For a failure that stops no list which was copied before. */
    void fail(String url, SyncException failure) {
        failures.add(new ListSelection.Failed(new ListName(url, "", null), failure));
    }

    void warn(Kind kind, String url) {
        warnings.add(kind, url);
    }

    EntrySites result(Predicate<String> inShard) {
        List<GroupMember> members = new ArrayList<>();
        found.forEach((key, site) -> members.add(member(key, site)));
        names.remembered().forEach((key, before) -> {
            if (!found.containsKey(key) && inShard.test(before.siteId())) {
                State left = context.isRetired(before.siteId()) ? State.RETIRED : State.REMOVED;
                members.add(has(key) ? before : before.in(left));
            }
        });
        members.sort(Comparator.comparing(GroupMember::url).thenComparing(GroupMember::siteId));
        List<KnownSite> known = new ArrayList<>();
        List<GroupMember> changed = new ArrayList<>();
        for (GroupMember member : members) {
            long seen = member.state() == State.ACTIVE && found.containsKey(member.key())
                    ? context.time().now().toEpochMilli()
                    : Math.max(member.lastSeen(), context.lastRead(member.siteId()));
            if (!member.equals(names.remembered().get(member.key()))) {
                changed.add(member.seenAt(seen));
            }
            known.add(new KnownSite(
                    member.siteId(), member.url(), member.title(), member.state(), CheckTimes.instant(seen)));
            warnOf(member);
        }
        return new EntrySites(
                rule,
                sites.stream()
                        .sorted(Comparator.comparing(site -> site.site().url()))
                        .toList(),
                failures.stream()
                        .sorted(Comparator.comparing(failed -> failed.name().siteUrl()))
                        .toList(),
                known,
                changed,
                warnings.texts());
    }

    /** A site that has no rows in the copy leaves nothing to go stale. */
    private void warnOf(GroupMember member) {
        boolean copied = !own(context.statesOf(member.siteId())).isEmpty();
        if (member.state() == State.ARCHIVED) {
            warn(Kind.ARCHIVED, member.url());
        } else if (copied && member.state() == State.DELETED) {
            warn(Kind.DELETED, member.url());
        } else if (copied && member.state() == State.REMOVED) {
            warn(Kind.REMOVED, member.url());
        }
    }

    private GroupMember member(String key, Found now) {
        GroupMember before = names.remembered()
                .getOrDefault(key, new GroupMember("", "", List.of(), "", List.of(), "", now.state(), 0));
        return new GroupMember(
                prefix,
                now.siteId(),
                urls(key, now.site()),
                now.site() == null ? before.title() : now.site().title(),
                Stream.concat(names.inUse(before.names()), foundNames.getOrDefault(key, Set.of()).stream())
                        .distinct()
                        .sorted()
                        .toList(),
                parents.getOrDefault(key, before.parent()),
                now.state(),
                before.lastSeen());
    }

    private List<ListState> own(List<ListState> states) {
        return states.stream()
                .filter(state -> SiteOrigin.of(state).group().equals(prefix))
                .toList();
    }
}
