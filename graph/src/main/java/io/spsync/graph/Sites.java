package io.spsync.graph;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.spsync.core.source.ServerPaths;
import io.spsync.core.source.Site;
import io.spsync.core.source.SiteAddress;
import io.spsync.graph.http.GraphClient;
import io.spsync.graph.http.GraphFailure;
import io.spsync.graph.http.GraphJson;
import io.spsync.graph.http.UrlPaths;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Collectors;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/** Finds the site that an address names. */
record Sites(GraphClient client) {
    Site resolve(SiteAddress address) {
        if (address instanceof SiteAddress.Id) {
            return byId(List.of(address.text().split(",")));
        }
        PastedUrl url = PastedUrl.parse(address.text());
        if (url.link() != null) {
            return byLink(url.link());
        }
        Site site = byPath(url);
        // List ids repeat across sites, so one counts only on the very site that the URL names.
        return url.listId() == null || site.pastedPath() != null ? site : site.pointingAt(url.listId());
    }

    /** An id starts with the tenant's host, which a rename changes. The collection's GUID alone finds the new one. */
    private Site byId(List<String> parts) {
        try {
            return withId(parts);
        } catch (GraphFailure failure) {
            if (parts.size() != 3 || !(failure.refused() || failure.kind() == GraphFailure.Kind.BAD_LINK)) {
                throw failure;
            }
            String host = GraphFailure.unlessRefused(() -> withId(parts.subList(1, 2)))
                    .map(Site::host)
                    .filter(found -> !found.equalsIgnoreCase(parts.get(0).strip()))
                    .orElseThrow(() -> failure);
            return withId(List.of(host, parts.get(1), parts.get(2)));
        }
    }

    private Site withId(List<String> parts) {
        String id =
                parts.stream().map(part -> UrlPaths.encodeSegment(part.strip())).collect(Collectors.joining(","));
        return site(client.get("/sites/" + id), path -> null);
    }

    /** Graph's own words are left out of the refusal, since they may quote the link. */
    private Site byLink(String link) {
        String share = Base64.getUrlEncoder().withoutPadding().encodeToString(link.getBytes(StandardCharsets.UTF_8));
        JsonNode ids = GraphFailure.unlessRefused(
                        () -> client.get("/shares/u!" + share + "/list?$select=sharepointIds"))
                .map(list -> list.path("sharepointIds"))
                .orElse(MissingNode.getInstance());
        UUID list = GraphJson.guid(ids.path("listId").asText());
        HttpUrl siteUrl = HttpUrl.parse(ids.path("siteUrl").asText());
        if (list == null || siteUrl == null) {
            throw PastedUrl.unusable(
                    link,
                    "is a sharing link or a page for which SharePoint names no list to this sign-in",
                    PastedUrl.REMEDY);
        }
        return withId(List.of(
                        siteUrl.host(),
                        ids.path("siteId").asText(),
                        ids.path("webId").asText()))
                .pointingAt(list);
    }

    private Site byPath(PastedUrl url) {
        // Where a subsite ends and a library begins does not show in a URL, so try the longest path first.
        for (int depth = url.deepest(); depth > url.shallowest(); depth--) {
            int tried = depth;
            Optional<Site> found = GraphFailure.unlessRefused(() -> at(url, tried));
            if (found.isPresent()) {
                return found.get();
            }
        }
        if (url.shallowest() > 0) {
            return at(url, url.shallowest());
        }
        return GraphFailure.unless(failure -> failure.kind() == GraphFailure.Kind.NOT_FOUND, () -> at(url, 0))
                .orElseGet(() -> accept(url, client.get("/sites/root")));
    }

    List<Site> search(String words) {
        JsonNode page = client.get("/sites?search=" + UrlPaths.encodeSegment(words));
        return page.path("value")
                .valueStream()
                .map(found -> site(found, path -> null))
                .toList();
    }

    private Site at(PastedUrl url, int depth) {
        return accept(url, client.get("/sites/" + url.host() + (depth == 0 ? "" : ":" + url.encodedPath(depth))));
    }

    private static Site accept(PastedUrl url, JsonNode reply) {
        Site site = site(reply, url::pastSite);
        if (!site.host().equalsIgnoreCase(url.host())
                || !ServerPaths.within(url.path(url.segments().size()), site.path())
                || !ServerPaths.within(site.path(), url.path(url.shallowest()))) {
            throw new GraphFailure(GraphFailure.Kind.NOT_FOUND, "Graph answered with another site, " + site.url());
        }
        return site;
    }

    static Site site(JsonNode reply, Function<String, @Nullable String> pastedPath) {
        String id = reply.path("id").asText().toLowerCase(Locale.ROOT);
        String[] parts = id.split(",");
        UUID collection = parts.length == 3 ? GraphJson.guid(parts[1]) : null;
        if (collection == null) {
            throw new GraphFailure(GraphFailure.Kind.BAD_REQUEST, "the reply is not a site");
        }
        String path = UrlPaths.of(reply.path("webUrl").asText());
        return new Site(
                id,
                collection,
                parts[0],
                path,
                reply.path("displayName").asText(reply.path("name").asText("")),
                pastedPath.apply(path),
                null);
    }
}
