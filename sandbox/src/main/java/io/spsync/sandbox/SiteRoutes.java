package io.spsync.sandbox;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Map;

/** Answers for a site and its lists. */
final class SiteRoutes {
    private static final String COMMON =
            "id name displayName description webUrl createdDateTime lastModifiedDateTime eTag createdBy lastModifiedBy parentReference sharepointIds";

    private SiteRoutes() {}

    static Reply site(RouteCall call, Site site) {
        SelectOption selection = selection(call.query("$select"));
        if (site.availability() != Site.Availability.ARCHIVED
                || call.tenant().switches.is(Switch.ArchivedSite.BLOCKED)) {
            AccessRules.requireOpen(site);
        }
        ObjectNode body =
                WireJson.object().put("@odata.context", call.context("sites" + selection.suffix() + "/$entity"));
        return Reply.ok(selection.apply(describe(site, selection, body)));
    }

    static SelectOption selection(Query query) {
        return query.select(COMMON + " root siteCollection isPersonalSite");
    }

    static ObjectNode describe(Site site, SelectOption selection, ObjectNode body) {
        body.put("createdDateTime", site.created().plusMillis(3).toString())
                .put("description", "")
                .put("id", site.id())
                .put("lastModifiedDateTime", site.created().toString())
                .put("name", site.path().substring(site.path().lastIndexOf('/') + 1))
                .put("webUrl", site.url())
                .put("displayName", site.title());
        if (!site.isSubsite()) {
            body.putObject("root");
            ObjectNode collection = body.putObject("siteCollection")
                    .put("hostname", site.tenant().host());
            if (site.availability() == Site.Availability.ARCHIVED
                    && selection.names().contains("siteCollection")) {
                collection.putObject("archivalDetails").put("archiveStatus", "fullyArchived");
            }
        }
        return body;
    }

    static Reply lists(RouteCall call, Site site) {
        Query query = call.query("$select", "$expand", "$top", "$skiptoken");
        List<String> columns = query.expand("columns").get("columns");
        SelectOption selection = listSelection(query);
        List<SpList> lists = AccessRules.enumerate(site).stream()
                .filter(list -> !list.template().system || selection.names().contains("system"))
                .toList();
        int from = Math.min(Tokens.position(site.id(), query), lists.size());
        int to = Math.min(from + query.pageSize(call.tenant()), lists.size());
        return Reply.page(
                call.context(site, "lists" + selection.suffix()),
                to < lists.size() ? Tokens.nextLink(call, site.id(), to) : Map.of(),
                lists.subList(from, to).stream()
                        .map(list -> {
                            ObjectNode body = selection.apply(describe(list, WireJson.object()));
                            if (columns != null) {
                                ColumnRoutes.expand(list, columns, body);
                            }
                            return body;
                        })
                        .toList());
    }

    static Reply list(RouteCall call, SpList list) {
        SelectOption selection = listSelection(call.query("$select"));
        ObjectNode body = WireJson.object()
                .put("@odata.context", call.context(list.site(), "lists" + selection.suffix() + "/$entity"));
        return Reply.ok(selection.apply(describe(list, body)));
    }

    static Reply sharedList(RouteCall call, SpList list, String encodedUrl) {
        SelectOption selection = listSelection(call.query("$select"));
        String context = "shares('u%21" + encodedUrl + "')/list" + selection.suffix() + "/$entity";
        ObjectNode body = describe(list, WireJson.object().put("@odata.context", call.context(context)));
        if (selection.names().contains("sharepointIds")) {
            body.putObject("sharepointIds")
                    .put("listId", list.id().toString())
                    .put("siteId", list.site().collectionId().toString())
                    .put("siteUrl", list.site().url())
                    .put("webId", list.site().webId().toString());
        }
        return Reply.ok(selection.apply(body));
    }

    private static SelectOption listSelection(Query query) {
        return query.select(COMMON + " list system");
    }

    /** The eTag and times stand still: the real ones cannot be trusted to move either. */
    private static ObjectNode describe(SpList list, ObjectNode body) {
        String eTag = "\"" + list.id() + ",1\"";
        body.put("@odata.etag", eTag)
                .put("createdDateTime", list.created().toString())
                .put("description", list.description())
                .put("eTag", eTag)
                .put("id", list.id().toString())
                .put("lastModifiedDateTime", list.created().toString())
                .put("name", list.name())
                .put("webUrl", list.url())
                .put("displayName", list.title());
        body.putObject("createdBy").putObject("user").put("displayName", "System Account");
        body.putObject("parentReference").put("siteId", list.site().id());
        body.putObject("list")
                .put("contentTypesEnabled", false)
                .put("hidden", list.isHidden())
                .put("template", list.template().wireName);
        if (list.template().system) {
            body.putObject("system");
        }
        return body;
    }
}
