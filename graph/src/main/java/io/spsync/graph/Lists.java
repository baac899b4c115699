package io.spsync.graph;

import com.fasterxml.jackson.databind.JsonNode;
import io.spsync.core.source.ServerPaths;
import io.spsync.core.source.Site;
import io.spsync.core.source.SourceList;
import io.spsync.graph.http.GraphClient;
import io.spsync.graph.http.GraphFailure;
import io.spsync.graph.http.GraphJson;
import io.spsync.graph.http.UrlPaths;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;

/** Finds a site's lists. */
final class Lists {
    /** System lists come only when {@code system} is selected. */
    private static final String SELECT = "?$select=id,name,displayName,description,webUrl,list,system";

    private static final String USER_LIST_TEMPLATE = "userInformation";
    private static final String HOME_CACHE_LIST = "SharePointHomeCacheList";

    private final GraphClient client;
    private final Map<UUID, String> userListPaths = new ConcurrentHashMap<>();

    Lists(GraphClient client) {
        this.client = client;
    }

    List<SourceList> all(Site site) {
        return enumerate(site, site.id());
    }

    Optional<SourceList> one(Site site, String idOrTitle) {
        try {
            String path = "/sites/" + site.id() + "/lists/" + UrlPaths.encodeSegment(idOrTitle);
            return Optional.of(list(site, client.get(path + SELECT)));
        } catch (GraphFailure failure) {
            if (failure.refused() && failure.kind() != GraphFailure.Kind.DENIED) {
                return Optional.empty();
            }
            throw failure;
        }
    }

    /** The User Information List has a translated title, and lives in the collection's top site only. */
    Optional<String> userListPath(Site site) {
        if (!userListPaths.containsKey(site.collectionId())) {
            enumerate(site, site.host() + "," + site.collectionId());
        }
        return Optional.ofNullable(userListPaths.get(site.collectionId()));
    }

    private List<SourceList> enumerate(Site site, String siteId) {
        String path = "/sites/" + siteId + "/lists";
        List<SourceList> lists = GraphFailure.unlessRefused(() -> {
                    Map<UUID, SourceList> found = new LinkedHashMap<>();
                    client.forEach(path + SELECT, node -> {
                        SourceList list = list(site, node);
                        found.put(list.id(), list);
                    });
                    return List.copyOf(found.values());
                })
                .orElse(List.of());
        for (SourceList list : lists) {
            if (list.template().equals(USER_LIST_TEMPLATE) || list.path().endsWith("/_catalogs/users")) {
                userListPaths.put(site.collectionId(), path + "/" + list.id());
            }
        }
        return lists;
    }

    private static SourceList list(Site site, JsonNode node) {
        UUID id = GraphJson.guid(node.path("id").asText());
        if (id == null) {
            throw new GraphFailure(GraphFailure.Kind.BROKEN, "a list has no id");
        }
        String path = UrlPaths.of(node.path("webUrl").asText());
        String name = node.path("name").asText(path.substring(path.lastIndexOf('/') + 1));
        String template = node.path("list").path("template").asText("");
        return new SourceList(
                site,
                id,
                name,
                node.path("displayName").asText(name),
                node.path("description").asText(""),
                path,
                template,
                isLibrary(template, ServerPaths.within(path, site.path() + "/Lists")),
                !node.path("list").path("hidden").asBoolean()
                        && !node.hasNonNull("system")
                        && !name.equals(HOME_CACHE_LIST));
    }

    /** Templates are an open set, and some come as a number: those are told apart by where they live. */
    private static boolean isLibrary(String template, boolean underLists) {
        return template.endsWith("Library")
                || template.endsWith("Catalog")
                || template.equals("xmlForm")
                || (template.matches("\\d+") && !underLists);
    }
}
