package io.spsync.sandbox;

import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Answers for a list's items: pages, one item, and changes. */
final class ItemRoutes {
    private ItemRoutes() {}

    static Reply page(RouteCall call, SpList list) {
        Query query = call.query("$select", "$expand", "$top", "$skiptoken");
        var rows = new ItemJsonWriter(call, list, query, ItemEndpoint.PAGE);
        int size = query.pageSize(call.tenant());
        int after = Tokens.position(list.graphPath(), query);
        List<Item> items = AccessRules.hidesItems(list) ? List.of() : AccessRules.visibleAfter(list, after, size + 1);
        Map<String, String> link = items.size() > size
                ? Tokens.nextLink(call, list.graphPath(), items.get(size - 1).id())
                : Map.of();
        return Reply.page(rows.context(), link, out -> {
            for (Item item : items.subList(0, Math.min(size, items.size()))) {
                rows.write(out, item);
            }
        });
    }

    static Reply item(RouteCall call, SpList list, Item item) {
        var rows = new ItemJsonWriter(call, list, call.query("$select", "$expand"), ItemEndpoint.SINGLE);
        return Reply.ok(out -> rows.write(out, item)).withHeader("ETag", "\"" + item.eTag() + "\"");
    }

    static Reply delta(RouteCall call, SpList list) {
        Query query = call.query("$select", "$expand", "$top", "token");
        if (list.switches.is(Switch.Delta.FORBIDDEN)) {
            throw GraphError.denied();
        } else if (list.switches.is(Switch.Delta.UNSUPPORTED)) {
            throw GraphError.invalid("Delta is not supported on this list");
        }
        var rows = new ItemJsonWriter(call, list, query, ItemEndpoint.DELTA);
        DeltaPage page = DeltaPage.read(list, list.graphPath() + "/delta", query);
        boolean bare =
                query.get("token").equals(Optional.of("latest")) && list.switches.is(Switch.LatestLink.DROPS_QUERY);
        String link = bare
                ? call.root() + call.request().rawPath() + "?token=" + page.token()
                : call.link("token", page.token());
        return Reply.page(call.context("Collection(microsoft.graph.listItem)"), Map.of(page.linkName(), link), out -> {
            if (page.incremental()
                    && !page.rows().isEmpty()
                    && list.isLibrary()
                    && list.switches.is(Switch.DeltaRootRow.SENT)) {
                rows.writeRootFolder(out);
            }
            for (DeltaPage.Row row : page.rows()) {
                Item item = row.item();
                if (item == null) {
                    rows.writeDeleted(out, row.id(), row.kind());
                } else {
                    rows.write(out, item);
                }
            }
        });
    }
}
