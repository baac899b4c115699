package io.spsync.graph;

import com.fasterxml.jackson.databind.JsonNode;
import io.spsync.core.source.BuiltIns;
import io.spsync.core.source.ColumnKind;
import io.spsync.core.source.ColumnType;
import io.spsync.core.source.SourceColumn.Role;
import io.spsync.graph.http.GraphJson;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Tells SharePoint's own columns from a user's. A name counts only where every list reserves it, or together with a
 * definition that a user's column does not have.
 */
final class KnownColumns {
    private static final Set<String> RESERVED =
            Set.of("ID", "ContentType", "Created", "Modified", "Author", "Editor", "FileLeafRef");
    private static final Set<String> COVERED =
            Set.of("FileSizeDisplay", "LinkTitle", "LinkTitleNoMenu", "LinkFilename", "LinkFilenameNoMenu");
    private static final Set<String> READ_ONLY = Set.of(
            "AppAuthor",
            "AppEditor",
            "CheckoutUser",
            "ComplianceAssetId",
            "DocIcon",
            "Edit",
            "FolderChildCount",
            "ItemChildCount",
            "MediaLengthInSeconds",
            "ParentLeafName",
            "ParentVersionString",
            "SharedWithDetails",
            "SharedWithUsers",
            "_ApprovalStatus",
            "_CheckinComment",
            "_ColorTag",
            "_CommentCount",
            "_CopySource",
            "_DisplayName",
            "_IsRecord",
            "_LikeCount",
            "_UIVersionString");

    private static final String ATTACHMENTS_ID = "67df98f4-9dec-48ff-a553-29bece9c5bf4";
    /** Named Target_x0020_Audiences in a list, and Audience in a library of pages. */
    private static final String AUDIENCE_ID = "61cbb965-1e04-4273-b658-eedaa662f48d";

    private static final Map<String, ColumnType> WITHOUT_FACET = Map.of(
            "AverageRating", ColumnType.single(ColumnKind.NUMBER),
            "RatingCount", ColumnType.single(ColumnKind.NUMBER),
            "LikesCount", ColumnType.single(ColumnKind.NUMBER),
            "fAllDayEvent", ColumnType.single(ColumnKind.BOOLEAN),
            "fRecurrence", ColumnType.single(ColumnKind.BOOLEAN),
            "TaskOutcome", ColumnType.single(ColumnKind.SHORT_TEXT),
            "BannerUrl", ColumnType.single(ColumnKind.LINK),
            "TaxKeyword", new ColumnType(ColumnKind.TERM, true));

    private KnownColumns() {}

    static Optional<Role> builtIn(JsonNode column) {
        String name = column.path("name").asText();
        if (RESERVED.contains(name) || (COVERED.contains(name) && isMaintained(column))) {
            return Optional.of(Role.COVERED);
        }
        boolean named = READ_ONLY.contains(name) || name.startsWith("_Compliance") || name.startsWith("MediaService");
        return (named && isMaintained(column)) || isWritableBuiltIn(name, column)
                ? Optional.of(Role.BUILT_IN)
                : Optional.empty();
    }

    /** The type of a built-in column that declares none, or only a lookup into no list. */
    static ColumnType builtInType(String name) {
        return switch (name) {
            case "Attachments" -> ColumnType.single(ColumnKind.BOOLEAN);
            case "ItemChildCount", "FolderChildCount", "_CommentCount", "_LikeCount", "AppAuthor", "AppEditor" ->
                ColumnType.single(ColumnKind.NUMBER);
            case "MediaServiceImageTags" -> new ColumnType(ColumnKind.TERM, true);
            default -> ColumnType.single(ColumnKind.SHORT_TEXT);
        };
    }

    static Optional<ColumnType> type(String name) {
        return Optional.ofNullable(WITHOUT_FACET.get(name));
    }

    /** Whether SharePoint fills it. A user's formulas and projected lookups are read-only too. */
    private static boolean isMaintained(JsonNode column) {
        return column.path("readOnly").asBoolean()
                && !column.hasNonNull("calculated")
                && GraphJson.guid(column.path("lookup").path("listId").asText()) == null;
    }

    private static boolean isWritableBuiltIn(String name, JsonNode column) {
        String id = column.path("id").asText().toLowerCase(Locale.ROOT);
        return id.equals(ATTACHMENTS_ID)
                || id.equals(AUDIENCE_ID)
                || switch (name) {
                    case BuiltIns.MODERATION_STATUS -> true;
                    case "TaxCatchAll", "TaxCatchAllLabel" ->
                        column.path("lookup").path("columnName").asText().startsWith("CatchAllData");
                    case "_ModernAudienceTargetUserField" -> column.hasNonNull("personOrGroup");
                    case "_ModernAudienceAadObjectIds" -> column.hasNonNull("lookup");
                    case "_ApprovalStatus", "MediaServiceImageTags" ->
                        Facets.of(column).isEmpty();
                    default -> false;
                };
    }
}
