package io.spsync.engine.select;

import io.spsync.core.Cloud;
import io.spsync.core.source.ServerPaths;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Compares sites' addresses without asking SharePoint. */
public final class SiteUrls {
    /** The paths under which site collections lie. */
    static final Set<String> MANAGED_PATHS = Set.of("sites", "teams", "personal", "portals");

    private static final String SCHEME = "https://";

    private SiteUrls() {}

    /** The same for each spelling of an address. The query counts only where it says what a page is about. */
    public static String comparable(String text) {
        String lower = text.strip().toLowerCase(Locale.ROOT).replaceFirst("^https?://", "");
        String host = lower.replaceFirst("(?s)[/?#].*", "");
        String rest = lower.substring(host.length());
        String path = rest.replaceFirst("(?s)/*([?#].*)?$", "");
        return SCHEME
                + Cloud.withoutProxy(host)
                + ServerPaths.decode(path.contains("/_layouts/") ? rest : path)
                        .toLowerCase(Locale.ROOT)
                        .replaceFirst("^/:\\w+:/r/", "/");
    }

    /** The host, and then the segments of the path, in lower case. */
    static List<String> parts(String url) {
        return List.of(url.toLowerCase(Locale.ROOT).substring(SCHEME.length()).split("/", -1));
    }

    /** How many of the parts make the address of the site collection. */
    static int collectionDepth(List<String> parts) {
        return parts.size() >= 3 && MANAGED_PATHS.contains(parts.get(1)) ? 3 : 1;
    }

    static boolean isTopSite(String url) {
        List<String> parts = parts(url);
        return parts.size() == collectionDepth(parts);
    }

    /** The address of the collection's top site, and each longer one down to the given address. */
    static List<String> fromTop(String url) {
        List<String> parts = parts(url);
        List<String> urls = new ArrayList<>();
        for (int depth = collectionDepth(parts); depth <= parts.size(); depth++) {
            urls.add(SCHEME + String.join("/", parts.subList(0, depth)));
        }
        return urls;
    }
}
