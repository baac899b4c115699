package io.spsync.sandbox;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;

/** A list's files and folders. They are items: edit, delete and restore them through the list. */
public final class FileTree {
    /** The folder id of the list's top level. */
    public static final int TOP = 0;

    private static final Set<String> OFFICE_EXTENSIONS = Set.of("docx", "xlsx", "pptx");

    private final SpList list;
    private final Tenant tenant;

    FileTree(SpList list) {
        this.list = list;
        tenant = list.site().tenant();
    }

    public int addFolder(int folderId, String name) {
        return add(ItemKind.FOLDER, new Item.Entry(folderId, name, 0, null), Values.of());
    }

    public int addDocumentSet(int folderId, String name, Values values) {
        return add(ItemKind.DOCUMENT_SET, new Item.Entry(folderId, name, 0, null), values);
    }

    public int addFile(int folderId, String name, long size) {
        return addFile(folderId, name, size, Values.of());
    }

    public int addFile(int folderId, String name, long size, Values values) {
        if (!list.isLibrary()) {
            throw new IllegalStateException(list.name() + " is no library, so it holds no files");
        }
        return add(ItemKind.FILE, new Item.Entry(folderId, name, size, hash(name + size)), values);
    }

    private int add(ItemKind kind, Item.Entry entry, Values values) {
        return tenant.locked(() -> list.add(kind, checked(entry), values));
    }

    /** New content: a new size and hash. */
    public void upload(int fileId, long size) {
        change(
                fileId,
                item -> new Item.Entry(item.entry().folderId(), item.entry().name(), size, hash(item.eTag())));
    }

    /** Delta reports a renamed folder, but not its descendants. */
    public void rename(int itemId, String name) {
        change(
                itemId,
                item -> checked(new Item.Entry(
                        item.entry().folderId(),
                        name,
                        item.entry().size(),
                        item.entry().hash())));
    }

    /** Delta reports a moved folder, but not its descendants. */
    public void move(int itemId, int folderId) {
        change(itemId, item -> {
            if (withDescendants(item).stream().anyMatch(each -> each.id() == folderId)) {
                throw new IllegalArgumentException("A folder cannot move into itself");
            }
            return checked(new Item.Entry(
                    folderId,
                    item.entry().name(),
                    item.entry().size(),
                    item.entry().hash()));
        });
    }

    private void change(int itemId, Function<Item, Item.Entry> newEntry) {
        tenant.atomically(() -> {
            Item item = list.item(itemId);
            list.store.put(item.withEntry(newEntry.apply(item)));
            list.edit(itemId, Values.of());
        });
    }

    private Item.Entry checked(Item.Entry entry) {
        if (!hasRoomFor(entry)) {
            throw new IllegalArgumentException(
                    "Folder " + entry.folderId() + " is missing or already holds '" + entry.name() + "'");
        }
        return entry;
    }

    boolean hasRoomFor(Item.Entry entry) {
        boolean folderLives = entry.folderId() == TOP
                || list.find(entry.folderId())
                        .filter(item -> item.kind().isFolder())
                        .isPresent();
        return folderLives
                && (entry.name().isEmpty()
                        || list.store.children(entry.folderId()).stream()
                                .noneMatch(item -> item.entry().name().equalsIgnoreCase(entry.name())));
    }

    /** The item first; a folder always before what it holds. */
    public List<Item> withDescendants(Item item) {
        var all = new ArrayList<>(List.of(item));
        if (item.kind().isFolder()) {
            tenant.atomically(
                    () -> list.store.children(item.id()).forEach(child -> all.addAll(withDescendants(child))));
        }
        return all;
    }

    /** The server-relative, decoded path of the folder that holds the item. */
    public String folderPath(Item item) {
        int folderId = item.entry().folderId();
        return folderId == TOP ? list.site().path() + "/" + list.folder() : path(list.item(folderId));
    }

    /** Server-relative and decoded. */
    public String path(Item item) {
        return folderPath(item) + "/" + leafName(item);
    }

    /** The plain, percent-encoded URL. */
    public String url(Item item) {
        return "https://" + tenant.host() + Urls.encodePath(path(item));
    }

    /** What Graph sends as {@code webUrl}: for an Office file, a viewer link that does not show the folder. */
    public String webUrl(Item item) {
        if (item.kind() != ItemKind.FILE
                || !OFFICE_EXTENSIONS.contains(item.entry().extension())) {
            return url(item);
        }
        return list.site().url() + "/_layouts/15/Doc.aspx?sourcedoc=" + Urls.encodePath(Ids.braced(item.guid()))
                + "&file=" + Urls.encodePath(item.entry().name()) + "&action=default&mobileredirect=true";
    }

    static String leafName(Item item) {
        return item.entry().name().isEmpty()
                ? item.id() + "_.000"
                : item.entry().name();
    }

    /** Twenty bytes in base64, like a quickXorHash. */
    private static String hash(String content) {
        UUID digest = Ids.guid(content);
        var bytes = ByteBuffer.allocate(20)
                .putLong(digest.getMostSignificantBits())
                .putLong(digest.getLeastSignificantBits());
        return Base64.getEncoder()
                .encodeToString(bytes.putInt(digest.hashCode()).array());
    }
}
