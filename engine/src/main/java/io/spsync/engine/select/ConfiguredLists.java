package io.spsync.engine.select;

import static java.util.Objects.requireNonNull;

import io.spsync.core.destination.Destination;
import io.spsync.core.source.Site;
import io.spsync.core.source.SiteAddress;
import io.spsync.core.source.SiteGroup;
import io.spsync.engine.ListSettings;
import io.spsync.engine.Replication;
import io.spsync.engine.Replication.ListRule;
import io.spsync.engine.Replication.SiteRule;
import io.spsync.engine.state.ListIdentity;
import io.spsync.engine.state.ListState;
import io.spsync.engine.state.MatchedWords;
import io.spsync.engine.state.SiteOrigin;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the config's settings for a list that was copied, without asking SharePoint. */
public final class ConfiguredLists {
    /** What may follow a site's address in one that was pasted from a browser. */
    private static final Pattern PAGE_OF_SITE = Pattern.compile("|/(sitepages|lists|_layouts|[^/]+/forms)(/.*)?");

    private final Replication replication;
    private final MatchedWords listWords;
    private final MatchedWords siteWords;

    public ConfiguredLists(Replication replication, Destination destination) {
        this.replication = replication;
        this.listWords = MatchedWords.ofLists(destination, replication.name());
        this.siteWords = MatchedWords.ofSites(destination, replication.name());
    }

    /**
     * Empty if the config no longer asks for the list.
     *
     * @param unchanged whether the list's last run had this very config, which then leads to its site wherever that has moved
     */
    public Optional<ListSettings> settings(ListState list, boolean unchanged) {
        return entries(list)
                .filter(rule -> !excludes(rule, list))
                .filter(rule -> unchanged || rule.group() == null || hasSite(requireNonNull(rule.group()), list))
                .flatMap(rule -> rule.lists().isEmpty() ? Stream.of(ListSettings.NONE) : named(rule, list))
                .map(own -> own.over(replication.defaults()))
                .findFirst();
    }

    /** Whether {@code exclude_lists} leaves the list out, which is more than not asking for it. */
    public boolean isExcluded(ListState list) {
        return entries(list).anyMatch(rule -> excludes(rule, list));
    }

    /** The words of {@code exclude_lists} for the list's site that no run has matched yet. */
    public Stream<ExclusionWord> unmatchedListWords(ListState list) {
        return entries(list)
                .flatMap(rule -> rule.excludeLists().stream())
                .filter(word -> !listWords.anywhere(word))
                .map(ExclusionWord::new);
    }

    private Stream<SiteRule> entries(ListState list) {
        SiteOrigin origin = SiteOrigin.of(list);
        return replication.sites().stream()
                .filter(rule -> rule.group() == null
                        ? !origin.inGroup()
                                && !new ConfiguredSite(rule)
                                        .remembered(List.of(list))
                                        .isEmpty()
                        : ConfiguredSite.groupPrefix(rule).equals(origin.group()));
    }

    /** The word that chose the list comes first, since another list may have taken its title. */
    private static Stream<ListSettings> named(SiteRule rule, ListState list) {
        return rule.lists().stream()
                .filter(named -> list.answersTo(named.name()))
                .sorted(Comparator.comparing(
                        named -> !named.name().equalsIgnoreCase(list.identity().selector())))
                .map(ListRule::settings);
    }

    private boolean excludes(SiteRule rule, ListState list) {
        ListIdentity id = list.identity();
        Map<String, List<String>> matched = listWords.in(MatchedWords.scope(id.siteId()));
        return rule.excludeLists().stream()
                .anyMatch(word -> list.answersTo(word)
                        || new ExclusionWord(word).matches(id.name(), id.title(), id.listId())
                        || matched.getOrDefault(MatchedWords.normal(word), List.of())
                                .contains(id.listId()));
    }

    private boolean hasSite(SiteGroup group, ListState list) {
        String siteId = list.identity().siteId();
        List<String> urls =
                List.of(list.identity().siteUrl(), SiteOrigin.of(list).firstUrl());
        return !new ExcludedSites(group.excludeSites(), siteWords).covers(siteId, urls)
                && (group.urls().stream().anyMatch(address -> hasId(address, siteId, group.subsites()))
                        || urls.stream()
                                .map(SiteUrls::comparable)
                                .flatMap(url -> group.subsites() ? SiteUrls.fromTop(url).stream() : Stream.of(url))
                                .anyMatch(url -> names(group, url)));
    }

    private static boolean hasId(SiteAddress address, String siteId, boolean subsites) {
        String text = address.text().replace(" ", "").toLowerCase(Locale.ROOT);
        return address instanceof SiteAddress.Id
                && (subsites ? text.contains(Site.collectionOf(siteId)) : Site.isSame(text, siteId));
    }

    private static boolean names(SiteGroup group, String url) {
        return group.match().stream().anyMatch(pattern -> new SitePattern(pattern).matches(url))
                || group.urls().stream()
                        .map(address -> SiteUrls.comparable(address.text()))
                        .anyMatch(address -> address.startsWith(url)
                                && PAGE_OF_SITE
                                        .matcher(address.substring(url.length()))
                                        .matches());
    }
}
