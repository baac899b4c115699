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
    private final Map<String, ListedColumns> columnsBySite = new ConcurrentHashMap<>();
    private volatile boolean withColumns;

    /** @param withColumns whether to ask for the lists' columns in the same request */
    Lists(GraphClient client, boolean withColumns) {
        this.withColumns = withColumns;
        this.client = client;
    }

    /** The columns are not asked for again once a listing has failed with them and succeeded without. */
    List<SourceList> all(Site site) {
        columnsBySite.remove(site.id());
        if (withColumns) {
            Optional<List<SourceList>> lists = GraphFailure.unlessFailing(() -> expanded(site));
            if (lists.isPresent()) {
                return lists.get();
            }
        }
        List<SourceList> lists = plain(site, site.id());
        if (!lists.isEmpty()) {
            withColumns = false;
        }
        return lists;
    }

    /** As the latest listing of its site carried them. */
    Optional<JsonNode> columnsOf(SourceList list) {
        return Optional.ofNullable(columnsBySite.get(list.site().id())).flatMap(columns -> columns.of(list.id()));
    }

    Optional<SourceList> one(Site site, String idOrTitle) {
        String path = "/sites/" + site.id() + "/lists/" + UrlPaths.encodeSegment(idOrTitle);
        return GraphFailure.unless(
                failure -> failure.refused() && failure.kind() != GraphFailure.Kind.DENIED,
                () -> list(site, client.get(path + SELECT)));
    }

    /** The User Information List has a translated title, and lives in the collection's top site only. */
    Optional<String> userListPath(Site site) {
        if (!userListPaths.containsKey(site.collectionId())) {
            plain(site, site.host() + "," + site.collectionId());
        }
        return Optional.ofNullable(userListPaths.get(site.collectionId()));
    }

    private List<SourceList> expanded(Site site) {
        ListedColumns columns = new ListedColumns();
        try {
            List<SourceList> lists = enumerate(site, site.id(), SELECT + "&$expand=columns", columns);
            columnsBySite.put(site.id(), columns);
            return lists;
        } catch (GraphFailure failure) {
            if (failure.kind() != GraphFailure.Kind.DENIED) {
                throw failure;
            }
            // One list may be the cause, which says nothing about other sites.
            return plain(site, site.id());
        }
    }

    private List<SourceList> plain(Site site, String siteId) {
        return GraphFailure.unlessRefused(() -> enumerate(site, siteId, SELECT, new ListedColumns()))
                .orElse(List.of());
    }

    private List<SourceList> enumerate(Site site, String siteId, String query, ListedColumns columns) {
        String path = "/sites/" + siteId + "/lists";
        Map<UUID, SourceList> found = new LinkedHashMap<>();
        client.forEach(path + query, node -> {
            SourceList list = list(site, node);
            found.put(list.id(), list);
            columns.add(list.id(), node, list.ordinary());
        });
        for (SourceList list : found.values()) {
            if (list.template().equals(USER_LIST_TEMPLATE) || list.path().endsWith("/_catalogs/users")) {
                userListPaths.put(site.collectionId(), path + "/" + list.id());
            }
        }
        return List.copyOf(found.values());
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
