package io.spsync.sandbox;

import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What the built-in and hidden fields hold. Graph sends all of these as strings. */
final class BuiltInValues {
    interface Reader {
        /** Null where Graph leaves the key out. */
        @Nullable
        String read(Item item);
    }

    private BuiltInValues() {}

    static Reader text(SpList list, String key) {
        UserDirectory directory = list.site().directory();
        return switch (key) {
            case "ContentType" -> item -> item.kind().contentTypeName();
            case "Created" -> item -> item.created().at().toString();
            case "Modified" -> item -> item.modified().at().toString();
            case "Author" -> item -> item.created().by().name();
            case "Editor" -> item -> item.modified().by().name();
            case "AuthorLookupId" ->
                item -> Integer.toString(directory.lookupId(item.created().by()));
            case "EditorLookupId" ->
                item -> Integer.toString(directory.lookupId(item.modified().by()));
            case "AppAuthorLookupId" -> item -> appId(item.created());
            case "AppEditorLookupId" -> item -> appId(item.modified());
            case "_UIVersionString" -> item -> list.publishing().stage(item).label();
            case "Edit" -> item -> list.isLibrary() ? "0" : "";
            case "LinkTitle", "LinkTitleNoMenu" -> item -> unlessEmpty(item.text("Title"));
            case "FileLeafRef", "LinkFilename", "LinkFilenameNoMenu" -> FileTree::leafName;
            case "DocIcon" ->
                item -> item.kind() == ItemKind.FILE ? unlessEmpty(item.entry().extension()) : null;
            case "FileSizeDisplay", "File_x0020_Size" ->
                item -> item.kind() == ItemKind.FILE
                        ? Long.toString(item.entry().size())
                        : null;
            case "ItemChildCount" ->
                item -> childCount(list, item, child -> !child.kind().isFolder());
            case "FolderChildCount" ->
                item -> childCount(list, item, child -> child.kind().isFolder());
            case "ParentVersionStringLookupId", "ParentLeafNameLookupId" -> item -> Integer.toString(item.id());
            case "GUID" -> item -> item.guid().toString();
            case BuiltIn.MODERATION ->
                item -> item.text(key).isEmpty()
                        ? Integer.toString(list.publishing().stage(item).status())
                        : item.text(key);
            case "FileRef" -> list.files()::path;
            case "FileDirRef" -> list.files()::folderPath;
            case "FSObjType" -> item -> item.kind().isFolder() ? "1" : "0";
            case "_ExtendedDescription" -> item -> unlessEmpty(item.text(key));
            case "_ComplianceTag", "_CheckinComment" -> item -> item.text(key);
            case "_ComplianceFlags",
                    "_ComplianceTagWrittenTime",
                    "_ComplianceTagUserId",
                    "_CommentCount",
                    "_LikeCount",
                    "_DisplayName" -> item -> "";
            default -> item -> null;
        };
    }

    private static @Nullable String appId(Item.Stamp stamp) {
        return stamp.by().kind() == Principal.Kind.APP ? "6" : null;
    }

    private static @Nullable String unlessEmpty(String text) {
        return text.isEmpty() ? null : text;
    }

    private static String childCount(SpList list, Item item, Predicate<Item> counted) {
        return item.kind().isFolder()
                ? Long.toString(
                        list.store.children(item.id()).stream().filter(counted).count())
                : "0";
    }
}
