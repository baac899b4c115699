package io.spsync.graph;

import io.spsync.core.source.BuiltIns;
import io.spsync.core.source.NumberStyle;
import io.spsync.core.source.SourceColumn;
import java.nio.charset.StandardCharsets;
import java.util.Collection;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;

/** Built-in columns that Graph gives values of, although {@code /columns} may not list them. */
final class HiddenColumns {
    private static final List<SourceColumn> EVERYWHERE = List.of(
            column(BuiltIns.FOLDER, "Path", "56605df6-8fa1-47e4-a04c-5b384d59609f"),
            column(BuiltIns.MODERATION_STATUS, "Approval Status", "fdc3b2ed-5bf2-4835-a4bc-b885f3396a61"),
            column("_ModerationComments", "Approver Comments", "34ad21eb-75bd-4544-8c73-0e08330291fe"),
            column("FSObjType", "Item Type", "30bb605f-5bae-48fe-b4e3-1f81d9772af9"),
            column("GUID", "GUID", "ae069f25-3ac2-4256-b9c3-15dbc15da0e0"),
            column("UniqueId", "Unique Id", "4b7403de-8d94-43e8-9f0f-137a3e298126"),
            column("_ApprovalStatus"));
    private static final List<SourceColumn> IN_LIBRARIES = List.of(column("MediaServiceImageTags"));

    private HiddenColumns() {}

    static List<SourceColumn> besides(Collection<SourceColumn> listed, boolean library) {
        return Stream.concat(EVERYWHERE.stream(), library ? IN_LIBRARIES.stream() : Stream.empty())
                .filter(hidden -> listed.stream()
                        .noneMatch(column ->
                                column.id().equals(hidden.id()) || column.name().equalsIgnoreCase(hidden.name())))
                .toList();
    }

    /** For a column whose id Microsoft has not published. */
    private static SourceColumn column(String name) {
        UUID id = UUID.nameUUIDFromBytes(name.getBytes(StandardCharsets.UTF_8));
        return column(name, name, id.toString());
    }

    /** Its title is its name, so that a config's word for a visible column never matches it. */
    private static SourceColumn column(String name, String description, String id) {
        return new SourceColumn(
                UUID.fromString(id),
                name,
                name,
                description,
                KnownColumns.builtInType(name),
                BuiltIns.HIDDEN,
                SourceColumn.Role.BUILT_IN,
                false,
                null,
                null,
                List.of(),
                NumberStyle.PLAIN);
    }
}
