package io.spsync.core.source;

import java.util.Set;

/** The built-in columns that need more than copying. */
public final class BuiltIns {
    /** The folder that holds an item. An item that is read with it has an {@link Item#location}. */
    public static final String FOLDER = "FileDirRef";

    /** Content approval's verdict: Approved, Rejected, Pending, Draft or Scheduled. */
    public static final String MODERATION_STATUS = "_ModerationStatus";

    /** The number of an item's current version, such as 3.0. */
    public static final String VERSION = "_UIVersionString";

    public static final String APPROVED = "Approved";

    /** The type label of a hidden column. */
    public static final String HIDDEN = "hidden";

    private static final Set<String> UNREPORTED =
            Set.of("ItemChildCount", "FolderChildCount", "_CommentCount", "_LikeCount", "_DisplayName", "_IsRecord");

    private BuiltIns() {}

    /** Whether SharePoint left the column out of the list's definition. It is offered for every list all the same. */
    public static boolean isHidden(SourceColumn column) {
        return column.role() == SourceColumn.Role.BUILT_IN && column.typeLabel().equals(HIDDEN);
    }

    public static boolean isFolder(SourceColumn column) {
        return column.role() == SourceColumn.Role.BUILT_IN && column.name().equals(FOLDER);
    }

    /** Whether the list has content approval, which makes SharePoint show this column. */
    public static boolean showsModeration(SourceColumn column) {
        return column.name().equals(MODERATION_STATUS) && !isHidden(column);
    }

    /** Whether SharePoint may change its value without an edit of the item, so that no change is reported. */
    public static boolean changesUnreported(SourceColumn column) {
        String name = column.name();
        return column.role() == SourceColumn.Role.BUILT_IN
                && (UNREPORTED.contains(name) || name.startsWith("_Compliance") || name.startsWith("Media"));
    }
}
