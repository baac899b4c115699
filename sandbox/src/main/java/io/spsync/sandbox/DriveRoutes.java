package io.spsync.sandbox;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;

/** Answers for a library seen as a drive. */
final class DriveRoutes {
    private DriveRoutes() {}

    static Reply drive(RouteCall call, SpList list) {
        SelectOption selection = call.query("$select")
                .select("id name description webUrl driveType createdDateTime lastModifiedDateTime");
        requireDrive(list);
        return Reply.ok(selection.apply(WireJson.object()
                .put("@odata.context", call.context("drives" + selection.suffix() + "/$entity"))
                .put("createdDateTime", list.created().toString())
                .put("description", list.description())
                .put("id", DriveItemJson.driveId(list))
                .put("lastModifiedDateTime", list.created().toString())
                .put("name", list.title())
                .put("webUrl", list.url())
                .put("driveType", "documentLibrary")));
    }

    static Reply item(RouteCall call, SpList list, Item item) {
        SelectOption selection = call.query("$select").select(DriveItemJson.PROPERTIES);
        requireDriveItems(list);
        ObjectNode body = WireJson.object()
                .put("@odata.context", call.context(list, "items('" + item.id() + "')/driveItem/$entity"));
        return Reply.ok(selection.apply(body.setAll(DriveItemJson.withDownloadUrl(call, list, item))));
    }

    static Reply delta(RouteCall call, String driveId) {
        Query query = call.query("$select", "$top", "token");
        SelectOption selection = query.select(DriveItemJson.PROPERTIES);
        SpList list = call.tenant().sites().stream()
                .flatMap(site -> site.allLists().stream())
                .filter(each -> DriveItemJson.driveId(each).equals(driveId))
                .findFirst()
                .orElseThrow(() -> GraphError.notFound("drive"));
        AccessRules.admit(list);
        requireDrive(list);
        DeltaPage page = DeltaPage.read(list, driveId, query);
        ObjectNode body = WireJson.object()
                .put("@odata.context", call.context("Collection(driveItem)"))
                .put(page.linkName(), call.link("token", page.token()).replace("$", "%24"))
                .put("@microsoft.graph.hasMoreData", !page.last())
                .put("@microsoft.graph.syncStatus", "FullData");
        ArrayNode rows = body.putArray("value");
        if (query.get("token").isEmpty() || (page.incremental() && !page.rows().isEmpty())) {
            rows.add(selection.apply(typed().setAll(DriveItemJson.root(list))));
        }
        for (DeltaPage.Row row : page.rows()) {
            Item item = row.item();
            rows.add(
                    item == null
                            ? typed().<ObjectNode>setAll(DriveItemJson.deleted(list, row.id()))
                            : selection.apply(typed().setAll(DriveItemJson.of(list, item))));
        }
        return Reply.ok(body);
    }

    private static ObjectNode typed() {
        return WireJson.object().put("@odata.type", "#microsoft.graph.driveItem");
    }

    private static void requireDrive(SpList list) {
        if (list.template() != Template.LIBRARY) {
            throw GraphError.notFound("drive");
        } else if (list.switches.is(Switch.Drive.FORBIDDEN)) {
            throw GraphError.denied();
        }
    }

    static void requireDriveItems(SpList list) {
        if (list.template() != Template.LIBRARY || list.switches.is(Switch.DriveItem.REFUSED)) {
            throw GraphError.invalid(list.title() + " cannot be accessed as a drive item");
        }
    }
}
