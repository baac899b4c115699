package io.spsync.engine.state;

import org.jspecify.annotations.Nullable;

/**
 * Which list a state belongs to, and what the config calls it.
 *
 * @param listUrl the list's address that the stored rows were made under; empty if none was recorded
 * @param selector the config's word for the list, which keeps meaning this list after a rename
 * @param tableStem the table's name as the config would derive it, before escapes, clashes and cuts
 * @param origin null in format 1
 */
public record ListIdentity(
        String siteId,
        String siteUrl,
        String listId,
        String name,
        String title,
        String listUrl,
        String selector,
        String tableStem,
        @Nullable SiteOrigin origin) {
    static final ListIdentity NONE = new ListIdentity("", "", "", "", "", "", "", "", null);

    public ListIdentity movedTo(String newSiteUrl, String newListUrl) {
        return new ListIdentity(siteId, newSiteUrl, listId, name, title, newListUrl, selector, tableStem, origin);
    }

    /** Names its records of {@link MatchedWords}. */
    public String scope() {
        return MatchedWords.scope(siteId, listId);
    }
}
