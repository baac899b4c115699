package io.spsync.graph;

import com.fasterxml.jackson.databind.JsonNode;
import io.spsync.core.ErrorCode;
import io.spsync.core.SyncException;
import io.spsync.core.source.ListedSite;
import io.spsync.core.source.Site;
import io.spsync.graph.http.GraphClient;
import io.spsync.graph.http.GraphFailure;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** Lists a tenant's sites, and a site's subsites. */
record SiteListing(GraphClient client) {
    /** The archive status comes only when {@code siteCollection} is selected. */
    private static final String SELECT = "$select=id,name,displayName,webUrl,siteCollection";

    /** Only an app may ask for all sites. A person has search, which can miss some. */
    List<ListedSite> all(Predicate<Site> wanted) {
        return GraphFailure.unlessRefused(() -> read("/sites/getAllSites?" + SELECT, wanted))
                .or(() -> GraphFailure.unlessRefused(() -> read("/sites?search=*&" + SELECT, wanted)))
                .orElseThrow(() -> new SyncException(
                        ErrorCode.ACCESS_DENIED,
                        "This sign-in may not list the tenant's sites, which match needs.",
                        "Ask an admin to grant Sites.Read.All. Under Sites.Selected, name the sites with urls or"
                                + " from_list."));
    }

    List<Site> subsites(Site site) {
        List<Site> found = new ArrayList<>();
        client.forEach("/sites/" + site.id() + "/sites", node -> found.add(Sites.site(node, path -> null)));
        return found;
    }

    /** False too where Graph does not say. */
    boolean isArchived(String siteId) {
        String collection = siteId.replaceFirst(",[^,]*$", "");
        return GraphFailure.unless(
                        failure -> failure.refused() || failure.kind() == GraphFailure.Kind.SITE_LOCKED,
                        () -> isArchived(client.get("/sites/" + collection + "?$select=id,siteCollection")))
                .orElse(false);
    }

    private List<ListedSite> read(String path, Predicate<Site> wanted) {
        Map<String, ListedSite> found = new LinkedHashMap<>();
        client.forEach(path, node -> {
            // Internal containers are listed too, and not all have a site's id.
            if (node.path("id").asText().split(",").length == 3) {
                Site site = Sites.site(node, pasted -> null);
                if (wanted.test(site)) {
                    found.put(site.id(), new ListedSite(site, isArchived(node)));
                }
            }
        });
        return List.copyOf(found.values());
    }

    private static boolean isArchived(JsonNode site) {
        return site.path("siteCollection").path("archivalDetails").hasNonNull("archiveStatus");
    }
}
