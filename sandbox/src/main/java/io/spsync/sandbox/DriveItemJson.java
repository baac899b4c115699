package io.spsync.sandbox;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.UUID;

/** A file or folder as a driveItem. It shares only the GUID in its eTag with the list item. */
final class DriveItemJson {
    static final String PROPERTIES =
            "id name eTag cTag size file folder root deleted webUrl createdBy lastModifiedBy createdDateTime lastModifiedDateTime parentReference fileSystemInfo shared sharepointIds";

    private DriveItemJson() {}

    static String driveId(SpList list) {
        var bytes = ByteBuffer.allocate(48);
        for (UUID part : List.of(list.site().collectionId(), list.site().webId(), list.id())) {
            bytes.putLong(part.getMostSignificantBits()).putLong(part.getLeastSignificantBits());
        }
        return "b!" + Base64.getUrlEncoder().encodeToString(bytes.array());
    }

    static String eTag(Item item) {
        return "\"" + Ids.braced(item.guid()) + "," + item.revision() + "\"";
    }

    /** The download URL carries a secret that a client must never log or store. It leads nowhere. */
    static ObjectNode withDownloadUrl(RouteCall call, SpList list, Item item) {
        ObjectNode json = of(list, item);
        if (item.kind() == ItemKind.FILE) {
            json.put(
                    "@microsoft.graph.downloadUrl",
                    call.root() + "/download.aspx?UniqueId=" + item.guid() + "&tempauth=sandbox-download-secret");
        }
        return json;
    }

    static ObjectNode of(SpList list, Item item) {
        Item.Entry entry = item.entry();
        ObjectNode json = common(
                        list,
                        item.id(),
                        entry.name(),
                        item.created().at(),
                        item.modified().at())
                .put("eTag", eTag(item))
                .put("cTag", "\"c:" + eTag(item).substring(1))
                .put("webUrl", list.files().webUrl(item))
                .put(
                        "size",
                        list.files().withDescendants(item).stream()
                                .mapToLong(each -> each.entry().size())
                                .sum());
        json.putObject("createdBy").set("user", user(item.created().by()));
        json.putObject("lastModifiedBy").set("user", user(item.modified().by()));
        json.putObject("shared").put("scope", "users");
        String below = list.files()
                .folderPath(item)
                .substring(list.site().path().length() + 1 + list.folder().length());
        json.withObjectProperty("parentReference")
                .put("id", id(list, entry.folderId()))
                .put("path", "/drives/" + driveId(list) + "/root:" + below)
                .put("siteId", list.site().collectionId().toString());
        if (item.kind().isFolder()) {
            json.putObject("folder")
                    .put("childCount", list.store.children(item.id()).size());
        } else {
            ObjectNode file = json.putObject("file").put("fileExtension", "." + entry.extension());
            if (entry.hash() != null) {
                file.putObject("hashes").put("quickXorHash", entry.hash());
            }
            file.put("mimeType", "application/octet-stream");
        }
        return json;
    }

    static ObjectNode root(SpList list) {
        ObjectNode json = common(list, FileTree.TOP, "root", list.created(), list.created())
                .put("webUrl", list.url());
        json.putObject("folder")
                .put("childCount", list.store.children(FileTree.TOP).size());
        json.putObject("root");
        return json.put(
                "size",
                list.items().stream().mapToLong(item -> item.entry().size()).sum());
    }

    static ObjectNode deleted(SpList list, int itemId) {
        return WireJson.object()
                .put("id", id(list, itemId))
                .set("deleted", WireJson.object().put("state", "deleted"));
    }

    private static ObjectNode common(SpList list, int itemId, String name, Instant created, Instant modified) {
        ObjectNode times = WireJson.object()
                .put("createdDateTime", created.toString())
                .put("lastModifiedDateTime", modified.toString());
        ObjectNode json =
                times.deepCopy().put("id", id(list, itemId)).put("name", name).put("isAuthoritative", false);
        json.putObject("parentReference").put("driveType", "documentLibrary").put("driveId", driveId(list));
        return json.set("fileSystemInfo", times);
    }

    private static String id(SpList list, int itemId) {
        return "01" + Ids.hex(Ids.guid(list.uniqueId() + " drive item " + itemId));
    }

    private static ObjectNode user(Principal principal) {
        ObjectNode user = WireJson.object();
        principal.email().ifPresent(email -> user.put("email", email));
        if (principal.isPerson()) {
            user.put("id", principal.objectId().toString());
        }
        return user.put("displayName", principal.name());
    }
}
