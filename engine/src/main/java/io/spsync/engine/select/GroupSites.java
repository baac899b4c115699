package io.spsync.engine.select;

import static java.util.Objects.requireNonNull;

import io.spsync.core.ErrorCode;
import io.spsync.core.SyncException;
import io.spsync.core.source.ListedSite;
import io.spsync.core.source.ServerPaths;
import io.spsync.core.source.Site;
import io.spsync.core.source.SiteAddress;
import io.spsync.core.source.SiteGroup;
import io.spsync.engine.KnownSite.State;
import io.spsync.engine.Replication.SiteRule;
import io.spsync.engine.select.GroupWarnings.Kind;
import io.spsync.engine.state.GroupMember;
import io.spsync.engine.state.MatchedWords;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the sites of one group. The caller follows the {@link #firstLeads} and all that they give, then the {@link
 * #remainingLeads} likewise. Leads may be followed from many threads.
 */
public final class GroupSites {
    /** The title of the site that SharePoint leaves at the old address of one that has moved. */
    private static final String REDIRECT_SITE = "RedirectSite";

    private final SelectionContext context;
    private final SourceCache cache;
    private final SiteRule rule;
    private final SiteGroup group;
    private final Predicate<String> inShard;
    private final GroupNames names;
    private final ExcludedSites excluded;
    private final GroupFindings findings;

    /** @param inShard tests a site's id */
    public GroupSites(SelectionContext context, SiteRule rule, Predicate<String> inShard) {
        this.context = context;
        this.cache = context.cache();
        this.rule = rule;
        this.group = requireNonNull(rule.group());
        this.inShard = inShard;
        this.names = new GroupNames(
                group,
                context.members().stream()
                        .filter(member -> member.group().equals(ConfiguredSite.groupPrefix(rule)))
                        .toList());
        this.excluded = new ExcludedSites(group.excludeSites(), context.siteWords());
        this.findings = new GroupFindings(context, rule, names);
    }

    /** Throws if nothing of the group may be copied. If its sites cannot be listed, the remembered ones go on. */
    public List<SiteLead> firstLeads() {
        List<SiteLead> leads = new ArrayList<>();
        try {
            leads.addAll(group.listsTenant() ? listed() : names.leadsOf(addresses()));
        } catch (SyncException failure) {
            findings.fail(rule.shown(), failure);
        }
        // Before a word is looked up, so that a site which is locked or gone counts as its match.
        List<String> known = new ArrayList<>();
        for (GroupMember member : names.remembered().values()) {
            excluded.covers(member.siteId(), member.urls());
            known.add(member.url());
        }
        for (SiteLead lead : leads) {
            if (lead instanceof SiteLead.Listed listed) {
                excluded.covers(listed.site().id(), List.of(listed.site().url()));
                known.add(listed.site().url());
            } else if (lead instanceof SiteLead.Address address) {
                excluded.noteNamed(address.address());
            }
        }
        excluded.requireMatches(cache, known);
        return leads;
    }

    /** The members that no listing has shown in this run. */
    public List<SiteLead> remainingLeads() {
        return names.remembered().values().stream()
                .filter(member -> !findings.has(member.key()) && names.keeps(member))
                .<SiteLead>map(member -> new SiteLead.Remembered(member, ""))
                .toList();
    }

    /** Returns the leads that it gives in turn. */
    public List<SiteLead> follow(SiteLead lead) {
        if (lead instanceof SiteLead.Address address) {
            return lookUp(address);
        } else if (lead instanceof SiteLead.Listed listed) {
            return visit(listed.site().id(), listed.site(), "", listed.parent());
        } else if (lead instanceof SiteLead.Remembered known) {
            return visit(known.member().siteId(), null, known.name(), "");
        }
        Site site = ((SiteLead.Ancestor) lead).site();
        return inShard.test(site.id()) && !excluded.covers(site.id(), List.of(site.url()))
                ? subsites(site, false)
                : List.of();
    }

    /** For a lead that could not be followed. */
    public void fail(SiteLead lead, SyncException failure) {
        if (lead instanceof SiteLead.Address address) {
            findings.fail(address.address().shown(), failure);
        } else if (lead instanceof SiteLead.Listed listed) {
            findings.failSite(listed.site().id(), listed.site().url(), failure);
        } else if (lead instanceof SiteLead.Remembered known) {
            findings.failSite(known.member().siteId(), known.member().url(), failure);
        } else {
            findings.fail(((SiteLead.Ancestor) lead).site().url(), failure);
        }
    }

    public EntrySites result() {
        return findings.result(inShard);
    }

    /** A listing may or may not show subsites, so only top sites are taken from it. */
    private List<SiteLead> listed() {
        List<SiteLead> leads = cache.allSites(context.replication()).stream()
                .map(ListedSite::site)
                .filter(site -> !site.title().equals(REDIRECT_SITE))
                .flatMap(site -> names.leadTo(site).stream())
                .toList();
        if (leads.isEmpty() && names.remembered().values().stream().noneMatch(names::keeps)) {
            throw new SyncException(
                    ErrorCode.NOT_FOUND,
                    "No site that this sign-in can see matches " + String.join(" or ", group.match()) + ".",
                    "Check the pattern against a site's address in a browser.");
        }
        return leads;
    }

    /** Whether any of the replication's patterns has a use for the listed site. */
    static Predicate<Site> wantedBy(List<SiteRule> rules) {
        List<GroupNames> groups = rules.stream()
                .flatMap(each -> Stream.ofNullable(each.group()))
                .filter(SiteGroup::listsTenant)
                .map(each -> new GroupNames(each, List.of()))
                .toList();
        return site -> SiteUrls.isTopSite(site.url())
                && groups.stream().anyMatch(each -> each.leadTo(site).isPresent());
    }

    private List<SiteAddress> addresses() {
        if (group.register() == null) {
            return group.urls();
        }
        return cache.register(group.register()).stream()
                .<SiteAddress>map(SiteAddress.Url::new)
                .toList();
    }

    private List<SiteLead> lookUp(SiteLead.Address lead) {
        SiteAddress address = lead.address();
        boolean registered = group.register() != null;
        if (address instanceof SiteAddress.Id ? !inShard.test(address.text()) : excluded.covers(address)) {
            return List.of();
        }
        if (registered && !names.mayAllow(address.text())) {
            findings.warn(Kind.OUT_OF_BOUNDS, address.shown());
            return List.of();
        }
        Site site;
        try {
            site = siteAt(address);
        } catch (SyncException failure) {
            if (failure.code() != ErrorCode.NOT_FOUND && failure.code() != ErrorCode.CONFIG) {
                throw failure;
            } else if (names.hasLed(lead)) {
                return List.of();
            } else if (!registered) {
                throw failure;
            }
            findings.warn(Kind.NO_SITE, address.shown());
            return List.of();
        }
        if (!names.allows(site.url())) {
            findings.warn(Kind.OUT_OF_BOUNDS, address.shown());
            return List.of();
        }
        return visit(site.id(), site, lead.name(), "");
    }

    /**
     * An address that goes past its site may name a subsite that is gone, or one list, and must not bring in more than
     * was meant.
     */
    private Site siteAt(SiteAddress address) {
        Site site = cache.site(address);
        String path = site.pastedPath();
        if (path == null && site.pastedListId() == null) {
            return site;
        }
        Site whole = new Site(site.id(), site.collectionId(), site.host(), site.path(), site.title(), null, null);
        if (rule.lists().isEmpty()
                || (path != null
                        && cache.lists(whole).stream().noneMatch(list -> ServerPaths.within(path, list.path())))) {
            throw new SyncException(
                    ErrorCode.NOT_FOUND,
                    address.shown() + " is not the address of a site that this sign-in can see.",
                    "Write the site's own address, such as " + site.url() + ", and name its lists under lists.");
        }
        return whole;
    }

    private List<SiteLead> visit(String siteId, @Nullable Site listed, String name, String parent) {
        String key = MatchedWords.scope(siteId);
        if (!inShard.test(siteId)
                || excluded.covers(siteId, findings.urls(key, listed))
                || !findings.enter(key, name, parent)) {
            return List.of();
        }
        if (context.isRetired(siteId)) {
            findings.unread(siteId, listed, State.RETIRED);
            return List.of();
        }
        SiteProbe probe = SiteProbe.of(cache, siteId, listed);
        Site site = probe.site();
        if (site == null) {
            if (probe.failure() != null) {
                List<String> urls = findings.urls(key, listed);
                findings.failSite(siteId, urls.get(urls.size() - 1), probe.failure());
            }
            findings.unread(siteId, listed, probe.state());
            return probe.state() == State.DELETED ? names.address(name).stream().toList() : List.of();
        }
        if (excluded.covers(siteId, findings.urls(key, site))) {
            findings.unread(siteId, site, State.REMOVED);
            return List.of();
        }
        findings.read(site);
        return group.subsites() || names.reachesUnder(site.url()) ? subsites(site, group.subsites()) : List.of();
    }

    private List<SiteLead> subsites(Site site, boolean all) {
        try {
            return cache.subsites(site).stream()
                    .flatMap(subsite -> all
                            ? Stream.of(new SiteLead.Listed(subsite, MatchedWords.scope(site.id())))
                            : names.leadTo(subsite).stream())
                    .toList();
        } catch (SyncException failure) {
            findings.fail(site.url(), failure);
            return List.of();
        }
    }
}
