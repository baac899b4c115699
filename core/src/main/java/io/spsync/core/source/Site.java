package io.spsync.core.source;

import java.util.Locale;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A site or subsite.
 *
 * @param id the three-part id, in lower case; only the whole of it is unique
 * @param path server-relative and decoded; empty for a tenant's root site
 * @param pastedPath the decoded path that was pasted, when it went past the site and may name a list
 * @param pastedListId the list that was pasted, when the address named one otherwise than by its path
 */
public record Site(
        String id,
        UUID collectionId,
        String host,
        String path,
        String title,
        @Nullable String pastedPath,
        @Nullable UUID pastedListId) {
    public Site pointingAt(UUID listId) {
        return new Site(id, collectionId, host, path, title, null, listId);
    }

    /** The collection's GUID in a site's id, in lower case. */
    public static String collectionOf(String siteId) {
        return siteId.replaceFirst("^[^,]*,([^,]*).*", "$1").strip().toLowerCase(Locale.ROOT);
    }

    /** Whether two ids are of one site. The host does not count, since a tenant can be renamed. */
    public static boolean isSame(String siteId, String other) {
        return siteId.substring(siteId.indexOf(',') + 1).equals(other.substring(other.indexOf(',') + 1));
    }

    public String url() {
        return "https://" + host + path;
    }
}
