package io.spsync.graph;

import io.spsync.core.Cloud;
import io.spsync.core.SyncException;
import io.spsync.core.source.SiteAddress;
import io.spsync.graph.http.UrlPaths;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/**
 * A URL from a browser's address bar, which may go past its site into a list, a folder or a page. It stands for a whole
 * site only where that is certain.
 *
 * @param segments of the decoded path
 * @param shallowest the fewest segments that the site can have
 * @param deepest the most
 * @param plain the same address without a proxy's host, and with no more of the query than says what it points at
 * @param listId the list that the query names
 * @param link what to ask SharePoint about, when only it knows what the URL points at
 */
public record PastedUrl(
        String host,
        List<String> segments,
        int shallowest,
        int deepest,
        String plain,
        @Nullable UUID listId,
        @Nullable String link) {
    static final String REMEDY = "Open the site or list in a browser and copy the address bar.";

    private static final Set<String> COLLECTION_ROOTS = Set.of("sites", "teams", "personal", "portals");

    public static PastedUrl parse(String text) {
        String typed = text.strip();
        String whole = typed.matches("(?s)[^/?#]*://.*") ? typed : "https://" + typed;
        HttpUrl url = HttpUrl.parse(whole);
        if (url == null) {
            throw unusable(text, "is not a web address", REMEDY);
        }
        String host = Cloud.withoutProxy(url.host());
        String afterHost = whole.replaceFirst("^[^/]*//[^/?#]*", "");
        String plain = "https://" + host + afterHost.replaceFirst("(?s)[?#].*", "");
        List<String> segments =
                url.pathSegments().stream().filter(part -> !part.isEmpty()).toList();
        boolean shared = !segments.isEmpty() && segments.get(0).matches(":\\w+:");
        if (shared && segments.size() < 3 && !segments.contains("r")) {
            throw unusable(text, "is a sharing link that is cut short", REMEDY);
        }
        if (shared && !segments.get(1).equals("r")) {
            return of(host, siteOfLink(segments), plain).asking(plain);
        }
        PastedUrl path = of(host, shared ? segments.subList(2, segments.size()) : segments, plain);
        return path.listName().isPresent() ? path : path.narrowedBy(new PageQuery(url), "https://" + host + afterHost);
    }

    /** Without what may hold a sharing token. */
    public static String shown(String text) {
        return new SiteAddress.Url(text).shown();
    }

    public String path(int depth) {
        return segments.stream().limit(depth).map(part -> "/" + part).collect(Collectors.joining());
    }

    /** The id or internal name of the list or library that the URL plainly points into. */
    public Optional<String> listName() {
        if (listId != null) {
            return Optional.of(listId.toString());
        }
        List<String> rest = rest(deepest);
        return rest.size() < 2 || !startsList(rest)
                ? Optional.empty()
                : Optional.of(rest.get(lower(rest.get(0)).equals("lists") ? 1 : 0));
    }

    public String encodedPath(int depth) {
        return segments.stream()
                .limit(depth)
                .map(part -> "/" + UrlPaths.encodeSegment(part))
                .collect(Collectors.joining());
    }

    /** {@link #plain}, for a file. Fails if the address means nothing without a token in its query. */
    public String storable() {
        if (link != null && !link.equals(plain)) {
            throw unusable(plain, "needs its query, which may hold a sharing token and is not to be stored", REMEDY);
        }
        return plain;
    }

    /** Fails for a sharing link into someone's OneDrive that does not spell out its site. */
    public void requireSite() {
        if (link != null && shallowest == 0 && host.contains("-my.")) {
            throw unusable(plain, "is a sharing link, which does not say what site it leads to", REMEDY);
        }
    }

    @Override
    public String toString() {
        return shown(plain);
    }

    /** The whole path, unless it ends at the given site, or at a page that stands for the site or names a list. */
    @Nullable
    String pastSite(String sitePath) {
        List<String> rest = rest((int) sitePath.chars().filter(c -> c == '/').count());
        boolean atSite = rest.isEmpty() || SitePages.standsForSite(rest) || (listId != null && isPage(rest.get(0)));
        return atSite ? null : path(segments.size());
    }

    private static PastedUrl of(String host, List<String> segments, String plain) {
        int shallowest = segments.size() >= 2 && COLLECTION_ROOTS.contains(lower(segments.get(0))) ? 2 : 0;
        int deepest = shallowest;
        while (deepest < segments.size()
                && !isPage(segments.get(deepest))
                && !startsList(segments.subList(deepest, segments.size()))) {
            deepest++;
        }
        return new PastedUrl(host, segments, shallowest, deepest, plain, null, null);
    }

    /** For a path that names no list: a page may name one in its query. */
    private PastedUrl narrowedBy(PageQuery query, String whole) {
        Optional<String> address = query.address(host, encodedPath(deepest));
        if (address.isPresent()) {
            return parse(address.get());
        }
        Optional<UUID> list = query.listId();
        if (list.isPresent()) {
            return new PastedUrl(host, segments, shallowest, deepest, plain + "?List=" + list.get(), list.get(), null);
        }
        List<String> rest = rest(deepest);
        boolean wholeSite = rest.isEmpty() || SitePages.standsForSite(rest);
        boolean systemPage = !rest.isEmpty() && lower(rest.get(0)).equals("_layouts");
        Optional<String> file = query.fileId().filter(id -> systemPage);
        if (file.isPresent()) {
            String bare = plain + "?" + file.get();
            return of(host, segments, bare).asking(bare);
        }
        if (systemPage && (query.namesSomething() || (!wholeSite && query.isPresent()))) {
            return asking(whole);
        }
        if (!wholeSite && (systemPage || (rest.size() > 1 && SitePages.isFolder(rest.get(0))))) {
            throw unusable(
                    plain,
                    "is a page that names no list, and may not mean the whole site",
                    "To copy every list, write https://" + host + encodedPath(deepest)
                            + "; to copy one, open it in a browser and copy the address bar.");
        }
        return this;
    }

    private PastedUrl asking(String about) {
        return new PastedUrl(host, segments, shallowest, deepest, plain, null, about);
    }

    private List<String> rest(int depth) {
        return segments.subList(Math.min(depth, segments.size()), segments.size());
    }

    /** A link reads {@code /:l:/s/sales/TOKEN}, with {@code t} for {@code teams} and {@code g} for a path in full. */
    private static List<String> siteOfLink(List<String> segments) {
        List<String> middle = segments.subList(2, segments.size() - 1);
        return switch (segments.get(1)) {
            case "s" -> Stream.concat(Stream.of("sites"), middle.stream()).toList();
            case "t" -> Stream.concat(Stream.of("teams"), middle.stream()).toList();
            case "g" -> middle;
            default -> List.of();
        };
    }

    /** A subsite may be called Forms, so that name marks a library only when one of its views follows. */
    private static boolean startsList(List<String> rest) {
        return lower(rest.get(0)).equals("lists")
                || (rest.size() == 3
                        && lower(rest.get(1)).equals("forms")
                        && lower(rest.get(2)).endsWith(".aspx")
                        && !lower(rest.get(2)).equals("default.aspx"));
    }

    private static boolean isPage(String segment) {
        return SitePages.isFolder(segment) || lower(segment).endsWith(".aspx");
    }

    private static String lower(String text) {
        return text.toLowerCase(Locale.ROOT);
    }

    static SyncException unusable(String text, String why, String remedy) {
        return SyncException.config("The site's url '" + shown(text) + "' " + why + ".", remedy);
    }
}
