package io.spsync.sandbox;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Streams items in the envelope of one endpoint. What is the same for every row is worked out once. */
final class ItemJsonWriter {
    private static final String PROPERTIES =
            "id eTag createdDateTime lastModifiedDateTime webUrl createdBy lastModifiedBy parentReference contentType fields driveItem name description sharepointIds deleted";

    private final RouteCall call;
    private final SpList list;
    private final ItemEndpoint endpoint;
    private final SelectOption selection;
    private final @Nullable FieldsWriter fields;
    private final @Nullable SelectOption driveItem;
    private final String itemsContext;
    private final String siteId;
    private final String listUrl;
    private final List<String> contentTypeIds;

    ItemJsonWriter(RouteCall call, SpList list, Query query, ItemEndpoint endpoint) {
        this.call = call;
        this.list = list;
        this.endpoint = endpoint;
        selection = query.select(PROPERTIES);
        Map<String, List<String>> expanded = query.expand("fields", "driveItem");
        if (endpoint == ItemEndpoint.SINGLE && expanded.isEmpty() && selection.includes("fields")) {
            expanded = Map.of("fields", List.of());
        }
        List<String> fieldNames = expanded.get("fields");
        fields = fieldNames == null ? null : new FieldsWriter(list, fieldNames, endpoint);
        driveItem = driveItemSelection(list, endpoint, expanded.get("driveItem"));
        itemsContext = call.context(list, "items");
        siteId = endpoint == ItemEndpoint.DELTA
                ? list.site().collectionId().toString()
                : list.site().id();
        listUrl = list.url();
        contentTypeIds = Arrays.stream(ItemKind.values())
                .map(kind -> ColumnRoutes.contentTypeId(list, kind))
                .toList();
    }

    private static @Nullable SelectOption driveItemSelection(
            SpList list, ItemEndpoint endpoint, @Nullable List<String> asked) {
        boolean delta = endpoint == ItemEndpoint.DELTA;
        if (asked == null || (delta && list.switches.is(Switch.DeltaDriveItem.IGNORED))) {
            return null;
        } else if (delta && list.switches.is(Switch.DeltaDriveItem.REFUSED)) {
            throw GraphError.invalid("driveItem cannot be expanded on delta");
        }
        DriveRoutes.requireDriveItems(list);
        return SelectOption.of(asked, DriveItemJson.PROPERTIES);
    }

    String context() {
        return itemsContext + (fields == null ? selection.suffix() : "(fields())");
    }

    void write(JsonGenerator out, Item item) throws IOException {
        String eTag = eTag(item);
        out.writeStartObject();
        if (endpoint == ItemEndpoint.SINGLE) {
            out.writeStringField("@odata.context", context() + "/$entity");
        }
        out.writeStringField("@odata.etag", eTag);
        if (endpoint == ItemEndpoint.DELTA) {
            writeDeltaEnvelope(out, item, eTag);
        } else {
            writeItemsEnvelope(out, item, eTag);
        }
        if (selection.includes("contentType")) {
            writeContentType(out, item.kind());
        }
        if (driveItem != null) {
            out.writeFieldName("driveItem");
            out.writeTree(driveItem.apply(DriveItemJson.withDownloadUrl(call, list, item)));
        }
        if (fields != null && !losesFields(item)) {
            if (endpoint != ItemEndpoint.DELTA) {
                out.writeStringField("fields@odata.context", itemsContext + "('" + item.id() + "')/fields/$entity");
            }
            out.writeFieldName("fields");
            fields.write(out, item, eTag);
        }
        out.writeEndObject();
    }

    private String eTag(Item item) {
        if (endpoint != ItemEndpoint.DELTA) {
            return "\"" + item.eTag() + "\"";
        }
        return list.isLibrary() ? DriveItemJson.eTag(item) : item.eTag();
    }

    private boolean losesFields(Item item) {
        return endpoint == ItemEndpoint.DELTA
                && switch (list.switches.get(Switch.DeltaFields.class)) {
                    case SENT -> false;
                    case OMITTED -> true;
                    case OMITTED_FOR_EVEN_IDS -> item.id() % 2 == 0;
                };
    }

    private void writeItemsEnvelope(JsonGenerator out, Item item, String eTag) throws IOException {
        property(out, "createdDateTime", item.created().at().toString());
        property(out, "eTag", eTag);
        property(out, "id", Integer.toString(item.id()));
        property(out, "lastModifiedDateTime", item.modified().at().toString());
        property(out, "webUrl", webUrl(item));
        identity(out, "createdBy", item.created().by(), null);
        identity(out, "lastModifiedBy", item.modified().by(), item.modified().by());
        if (selection.includes("parentReference")) {
            out.writeObjectFieldStart("parentReference");
            out.writeStringField(
                    "id", Ids.child(list.uniqueId(), item.entry().folderId()).toString());
            out.writeStringField("siteId", siteId);
            out.writeEndObject();
        }
    }

    private void writeDeltaEnvelope(JsonGenerator out, Item item, String eTag) throws IOException {
        property(out, "eTag", eTag);
        property(out, "lastModifiedDateTime", item.modified().at().toString());
        property(out, "createdDateTime", item.created().at().toString());
        property(out, "id", Integer.toString(item.id()));
        property(out, "webUrl", webUrl(item));
        identity(out, "createdBy", item.created().by(), item.modified().by());
        if (selection.includes("parentReference")) {
            out.writeObjectFieldStart("parentReference");
            String sitePath = list.site().path();
            if (!sitePath.isEmpty() && list.switches.is(Switch.DeltaParentPath.SENT)) {
                out.writeStringField("id", Integer.toString(item.entry().folderId()));
                out.writeStringField("path", list.files().folderPath(item).substring(sitePath.length() + 1));
            }
            out.writeStringField("siteId", siteId);
            out.writeEndObject();
        }
    }

    private String webUrl(Item item) {
        return item.entry().equals(Item.Entry.NONE)
                ? listUrl + "/" + FileTree.leafName(item)
                : list.files().webUrl(item);
    }

    private void property(JsonGenerator out, String name, String value) throws IOException {
        if (selection.includes(name)) {
            out.writeStringField(name, value);
        }
    }

    /** The two endpoints name the app that last wrote the item in different identities. */
    private void identity(JsonGenerator out, String name, Principal user, @Nullable Principal writer)
            throws IOException {
        if (!selection.includes(name)) {
            return;
        }
        out.writeObjectFieldStart(name);
        if (writer != null && writer.kind() == Principal.Kind.APP) {
            out.writeObjectFieldStart("application");
            out.writeStringField("id", writer.objectId().toString());
            out.writeStringField("displayName", "Microsoft Graph");
            out.writeEndObject();
        }
        writeUser(out, user);
        out.writeEndObject();
    }

    static void writeUser(JsonGenerator out, Principal user) throws IOException {
        out.writeObjectFieldStart("user");
        out.writeStringField("displayName", user.name());
        if (user.email().isPresent()) {
            out.writeStringField("email", user.email().get());
        }
        if (user.isPerson()) {
            out.writeStringField("id", user.objectId().toString());
        }
        out.writeEndObject();
    }

    @SuppressWarnings("EnumOrdinal") // The ids were listed in the enum's order.
    private void writeContentType(JsonGenerator out, ItemKind kind) throws IOException {
        out.writeObjectFieldStart("contentType");
        out.writeStringField("id", contentTypeIds.get(kind.ordinal()));
        out.writeStringField("name", kind.contentTypeName());
        out.writeEndObject();
    }

    void writeDeleted(JsonGenerator out, int id, ItemKind kind) throws IOException {
        ObjectNode row = WireJson.object().put("id", Integer.toString(id));
        out.writeTree(
                switch (list.switches.get(Switch.Deletes.class)) {
                    case DOCUMENTED -> {
                        row.putObject("parentReference").put("siteId", siteId);
                        row.putObject("contentType")
                                .put("id", ColumnRoutes.contentTypeId(list, kind))
                                .put("name", kind.contentTypeName());
                        yield row.<ObjectNode>set("deleted", WireJson.object().put("state", "deleted"));
                    }
                    case BARE -> row.<ObjectNode>set("deleted", WireJson.object());
                    case REMOVED ->
                        row.<ObjectNode>set("@removed", WireJson.object().put("reason", "deleted"));
                });
    }

    void writeRootFolder(JsonGenerator out) throws IOException {
        out.writeStartObject();
        out.writeStringField("id", Ids.child(list.uniqueId(), FileTree.TOP).toString());
        out.writeStringField("webUrl", listUrl);
        writeContentType(out, ItemKind.FOLDER);
        out.writeEndObject();
    }
}
