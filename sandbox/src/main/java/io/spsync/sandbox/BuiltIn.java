package io.spsync.sandbox;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A column that every list or every library has. Their ids are the same in all tenants. Title is in the schema. */
record BuiltIn(String name, String scope, Facet facet, String id, String title) {
    enum Facet {
        NONE,
        TEXT,
        RICH_TEXT,
        DATE_TIME,
        PERSON,
        APP_LOOKUP,
        SELF_LOOKUP
    }

    /** Hidden until a list adds it as a column, as content approval does. */
    static final String MODERATION = "_ModerationStatus";

    /** Absent from {@code /columns}, and from {@code fields} unless selected by name. */
    static final List<String> HIDDEN =
            List.of("FileRef", "FileDirRef", "FSObjType", "File_x0020_Size", "FileLeafRef", "GUID", MODERATION);

    /** Those that a test sets as text among an item's values. */
    static final Map<String, Column> SETTABLE = Stream.of(
                    "_ExtendedDescription", "_ComplianceTag", "_CheckinComment", MODERATION)
            .collect(Collectors.toMap(
                    name -> name, name -> new Column(Ids.guid(name), name, name, "", ColumnSpec.text(), null)));

    private static final Set<String> WRITABLE =
            Set.of("ContentType", "Attachments", "FileLeafRef", "_ExtendedDescription");

    private static final List<BuiltIn> ALL = """
            ID                         both     NONE         1d22ea11-1e32-424e-89ab-9fedbadb6ce1 ID
            ContentType                both     NONE         c042a256-787d-4a6f-8a8a-cf6ab767f12d Content Type
            Created                    both     DATE_TIME    8c06beca-0777-48f7-91c7-6da68bc07b69 Created
            Author                     both     PERSON       1df5e554-ec7e-46a6-901d-d85a3881cb18 Created By
            Modified                   both     DATE_TIME    28cf69c5-fa48-462a-b5cd-27b6f9d2bd5f Modified
            Editor                     both     PERSON       d31655d1-1d5b-4511-95a1-7a09e9b75bf2 Modified By
            _CopySource                library  TEXT         6b4e226d-3d88-4a36-808d-a129bf52bccf Copy Source
            CheckoutUser               library  PERSON       3881510a-4e4a-4ee8-b102-8ee8e2d0dd4b Checked Out To
            FileLeafRef                library  NONE         8553196d-ec8d-4564-9861-3dbe931050c8 Name
            _CheckinComment            library  SELF_LOOKUP  58014f77-5463-437b-ab67-eec79532da67 Check In Comment
            LinkFilenameNoMenu         library  NONE         9d30f126-ba48-446b-b8f9-83745f322ebe Name
            LinkFilename               library  NONE         5cc6dc79-3710-4374-b433-61cb4a686c12 Name
            DocIcon                    both     NONE         081c6e4c-5c14-4f20-b23e-1a71ceb6a67c Type
            FileSizeDisplay            library  NONE         78a07ba4-bda8-4357-9e0f-580d64487583 File Size
            ItemChildCount             both     SELF_LOOKUP  b824e17e-a1b3-426e-aecf-f0184d900485 Item Child Count
            FolderChildCount           both     SELF_LOOKUP  960ff01f-2b6d-4f1b-9c3f-e19ad8927341 Folder Child Count
            _ComplianceFlags           both     SELF_LOOKUP  ccc1037f-f65e-434a-868e-8c98af31fe29 Label setting
            _ComplianceTag             both     SELF_LOOKUP  d4b6480a-4bed-4094-9a52-30181ea38f1d Retention label
            _ComplianceTagWrittenTime  both     SELF_LOOKUP  92be610e-ddbb-49f4-b3b1-5c2bc768df8f Retention label Applied
            _ComplianceTagUserId       both     SELF_LOOKUP  418d7676-2d6f-42cf-a16a-e43d2971252a Label applied by
            _IsRecord                  both     NONE         8382d247-72a9-44b1-9794-7b177edc89f3 Item is a Record
            _CommentCount              library  SELF_LOOKUP  d307dff3-340f-44a2-9f4b-fbfe1ba07459 Comment count
            _LikeCount                 library  SELF_LOOKUP  db8d9d6d-dc9a-4fbd-85f3-4a753bfdc58c Like count
            _DisplayName               library  SELF_LOOKUP  1a53ab5a-11f9-4b92-a377-8cfaaf6ba7be Sensitivity
            _ColorTag                  both     TEXT         76d13cd2-1bae-45a5-8b74-545b87b65037 Color Tag
            AppAuthor                  both     APP_LOOKUP   6bfaba20-36bf-44b5-a1b2-eb6346d49716 App Created By
            AppEditor                  both     APP_LOOKUP   e08400f3-c779-4ed2-a18c-ab7f34caa318 App Modified By
            Edit                       both     NONE         503f1caa-358e-4918-9094-4a2cdc4bc034 Edit
            _UIVersionString           both     TEXT         dce8262a-3ae9-45aa-aab4-83bd75fb738a Version
            ParentVersionString        library  SELF_LOOKUP  bc1a8efb-0f4c-49f8-a38f-7fe22af3d3e0 Source Version (Converted Document)
            ParentLeafName             library  SELF_LOOKUP  774eab3a-855f-4a34-99da-69dc21043bec Source Name (Converted Document)
            ComplianceAssetId          both     TEXT         3a6b296c-3f50-445c-a13f-9c679ea9dda3 Compliance Asset Id
            _ExtendedDescription       library  RICH_TEXT    cb19284a-cde7-4570-a980-1dab8bd74470 Description
            Attachments                list     NONE         67df98f4-9dec-48ff-a553-29bece9c5bf4 Attachments
            LinkTitleNoMenu            list     NONE         bc91a437-52e7-49e1-8c4e-4698904b2b6d Title
            LinkTitle                  list     NONE         82642ec8-ef9b-478f-acf9-31f7d45fbc31 Title
            """.lines()
            .map(line -> line.split(" +", 5))
            .map(cells -> new BuiltIn(cells[0], cells[1], Facet.valueOf(cells[2]), cells[3], cells[4]))
            .toList();

    static List<BuiltIn> of(SpList list) {
        String other = list.isLibrary() ? "list" : "library";
        return ALL.stream().filter(column -> !column.scope.equals(other)).toList();
    }

    static boolean isReserved(String name) {
        return (HIDDEN.contains(name) && !name.equals(MODERATION))
                || ALL.stream().anyMatch(column -> column.name.equalsIgnoreCase(name));
    }

    boolean readOnly() {
        return !WRITABLE.contains(name);
    }

    boolean isLookupLike() {
        return facet == Facet.PERSON || facet == Facet.APP_LOOKUP;
    }
}
