package io.spsync.engine.select;

import io.spsync.core.SyncException;
import io.spsync.core.source.Site;
import io.spsync.core.source.SiteAddress;
import io.spsync.engine.state.MatchedWords;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/**
 * The sites that a group's {@code exclude_sites} leaves out, with their subsites. A word goes on matching what it once
 * matched, wherever that site moves. Safe for many threads.
 */
final class ExcludedSites {
    private final List<String> written;
    private final List<ExclusionWord> words;
    private final MatchedWords matched;
    private final Set<String> named = ConcurrentHashMap.newKeySet();

    ExcludedSites(List<String> written, MatchedWords matched) {
        this.written = written;
        this.words = written.stream().map(ExcludedSites::word).toList();
        this.matched = matched;
    }

    /** For an address that has not been looked up. */
    boolean covers(SiteAddress address) {
        return words.stream().anyMatch(word -> covers(word, SiteUrls.comparable(address.text())));
    }

    /** A word that repeats one of the group's addresses is no typo, even if that site cannot be read. */
    void noteNamed(SiteAddress address) {
        named.add(SiteUrls.comparable(address.text()));
    }

    /** @param urls every address that the site is known to have had */
    boolean covers(String siteId, List<String> urls) {
        boolean covered = false;
        for (ExclusionWord word : words) {
            if (urls.stream().anyMatch(url -> covers(word, url))) {
                remember(word, siteId, urls);
            }
            covered |= Stream.of(MatchedWords.scope(siteId), collectionScope(siteId))
                    .anyMatch(scope -> matched.in(scope).containsKey(word.text()));
        }
        return covered;
    }

    /**
     * Looks up each whole address that has matched no site yet, and fails if none is there: it may be a typo for a site
     * that must stay out.
     *
     * @param known addresses of the group's sites, for a suggestion
     */
    void requireMatches(SourceCache cache, List<String> known) {
        for (String text : written) {
            ExclusionWord word = word(text);
            if (word.isPattern() || matched.anywhere(word.text())) {
                continue;
            }
            SiteAddress address = new SiteAddress.Url(text);
            String problem = "exclude_sites names " + address.shown() + ", which is no site that this sign-in can see,"
                    + " so nothing of that entry is copied.";
            String advice = new ExclusionWord(address.shown()).advice(known);
            Site site;
            try {
                site = cache.site(address);
            } catch (SyncException failure) {
                if (!FollowedSite.isRefusal(failure)) {
                    throw failure;
                } else if (named.contains(word.text())) {
                    continue;
                }
                throw SyncException.config(problem, advice);
            }
            if (site.pastedPath() != null) {
                throw SyncException.config(problem, advice);
            }
            remember(word, site.id(), List.of(site.url()));
        }
    }

    /** A top site stands for its whole collection, whose subsites move with it. */
    private void remember(ExclusionWord word, String siteId, List<String> urls) {
        String scope =
                urls.stream().allMatch(SiteUrls::isTopSite) ? collectionScope(siteId) : MatchedWords.scope(siteId);
        matched.add(scope, Map.of(word.text(), List.of(scope)));
    }

    private static boolean covers(ExclusionWord word, String url) {
        return SiteUrls.fromTop(url).stream().anyMatch(each -> word.matches(each, each, each));
    }

    private static String collectionScope(String siteId) {
        return MatchedWords.scope(siteId.substring(0, siteId.lastIndexOf(',')));
    }

    private static ExclusionWord word(String text) {
        return new ExclusionWord(SiteUrls.comparable(text));
    }
}
