package io.spsync.sandbox;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Answers for a list's columns, directly and through its content types. */
final class ColumnRoutes {
    private static final String COLUMN =
            "id name displayName description columnGroup hidden readOnly required indexed enforceUniqueValues defaultValue type "
                    + "text number currency boolean dateTime choice lookup personOrGroup calculated geolocation term hyperlinkOrPicture thumbnail contentApprovalStatus";

    private static final int EXPANSION_LIMIT = 20;

    private ColumnRoutes() {}

    static Reply columns(RouteCall call, SpList list) {
        SelectOption selection = call.query("$select", "$top").select(COLUMN);

        return Reply.page(
                call.context(list, "columns" + selection.suffix()),
                Map.of(),
                all(list).stream().map(selection::apply).toList());
    }

    /** Adds the columns to a list of a listing.  */
    static void expand(SpList list, List<String> nested, ObjectNode body) {
        Switch.ListedColumns setting = list.site().tenant().setting(Switch.ListedColumns.class);
        if (setting == Switch.ListedColumns.REFUSED) {
            throw GraphError.invalid("The query option '$expand' is not supported here");
        } else if (setting != Switch.ListedColumns.IGNORED) {
            try {
                AccessRules.admit(list);
            } catch (GraphError refusal) {
                if (setting == Switch.ListedColumns.ALL_OR_NOTHING) {
                    throw refusal;
                }
                return;
            }
            SelectOption selection = SelectOption.of(
                    setting == Switch.ListedColumns.NAMES_ONLY ? List.of("id", "name", "displayName") : nested, COLUMN);
            body.putArray("columns")
                    .addAll(all(list).stream()
                            .limit(setting == Switch.ListedColumns.CUT_SHORT ? EXPANSION_LIMIT : Long.MAX_VALUE)
                            .map(selection::apply)
                            .toList());
        }
    }

    private static List<ObjectNode> all(SpList list) {
        var columns = new ArrayList<ObjectNode>();
        list.columns().forEach(column -> columns.add(ColumnJson.of(list, column)));
        BuiltIn.of(list).forEach(column -> columns.add(ColumnJson.of(column)));
        return columns;
    }

    static Reply contentTypes(RouteCall call, SpList list) {
        Query query = call.query("$select", "$expand", "$top");
        SelectOption selection =
                query.select("id name description group hidden parentId readOnly sealed isBuiltIn columns");
        List<String> nested = query.expand("columns").get("columns");
        if (list.switches.is(Switch.ContentTypes.FORBIDDEN)) {
            throw GraphError.denied();
        }
        var types = new ArrayList<ObjectNode>();
        for (ItemKind kind : list.isLibrary()
                ? List.of(ItemKind.FILE, ItemKind.FOLDER, ItemKind.DOCUMENT_SET)
                : List.of(ItemKind.ITEM, ItemKind.FOLDER)) {
            String id = contentTypeId(list, kind);
            ObjectNode type = selection.apply(WireJson.object()
                    .put("@odata.etag", "\"0\"")
                    .put("id", id)
                    .put("isBuiltIn", false)
                    .put("description", "")
                    .put("group", list.isLibrary() ? "Document Content Types" : "List Content Types")
                    .put("hidden", false)
                    .put("name", kind.contentTypeName())
                    .put("parentId", kind.parentId)
                    .put("readOnly", false)
                    .put("sealed", false));
            if (nested != null) {
                type.put("columns@odata.context", call.context(list, "contentTypes('" + id + "')/columns"));
                type.putArray("columns")
                        .addAll(typedColumns(list, kind).stream()
                                .map(SelectOption.of(nested, COLUMN)::apply)
                                .toList());
            }
            types.add(type);
        }
        return Reply.page(
                call.context(list, nested == null ? "contentTypes" : "contentTypes(columns())"), Map.of(), types);
    }

    static String contentTypeId(SpList list, ItemKind kind) {
        return kind.parentId + "00" + Ids.hex(list.uniqueId());
    }

    private static List<ObjectNode> typedColumns(SpList list, ItemKind kind) {
        var columns = new ArrayList<ObjectNode>();
        BuiltIn.of(list).stream()
                .filter(column ->
                        column.name().equals("ContentType") || column.name().equals("FileLeafRef"))
                .forEach(column -> columns.add(ColumnJson.typed(ColumnJson.of(column), ColumnType.UNTYPED)));
        list.columns().stream()
                .filter(column -> kind != ItemKind.FOLDER || column.name().equals("Title"))
                .forEach(column -> columns.add(ColumnJson.typed(ColumnJson.of(list, column), column.type())));
        return columns;
    }
}
