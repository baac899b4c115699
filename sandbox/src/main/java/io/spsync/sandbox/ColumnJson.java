package io.spsync.sandbox;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;

/** A column's definition as Graph sends it. */
final class ColumnJson {
    private ColumnJson() {}

    static ObjectNode of(SpList list, Column column) {
        ObjectNode json = common(column.id().toString(), column.name(), column.title())
                .put("description", column.description())
                .put("readOnly", column.isDerived())
                .put("required", column.name().equals("Title") && !list.isLibrary());
        json.setAll(facet(column.spec()));
        String parent = column.parent();
        if (parent != null && json.get("lookup") instanceof ObjectNode lookup) {
            lookup.put("primaryLookupColumnId", list.column(parent).id().toString());
        }
        return json;
    }

    static ObjectNode of(BuiltIn column) {
        String name = column.name();
        ObjectNode json = common(column.id(), name, column.title())
                .put("columnGroup", name.equals("ContentType") ? "_Hidden" : "Custom Columns")
                .put("readOnly", column.readOnly())
                .put("required", name.equals("FileLeafRef"));
        return json.setAll(
                switch (column.facet()) {
                    case NONE -> WireJson.object();
                    case TEXT -> facet(ColumnSpec.text());
                    case RICH_TEXT -> facet(ColumnSpec.richText());
                    case DATE_TIME -> facet(ColumnSpec.dateTime());
                    case PERSON -> facet(ColumnSpec.person());
                    case APP_LOOKUP -> named("lookup", lookup(false, "Title", "AppPrincipals"));
                    case SELF_LOOKUP ->
                        named(
                                "lookup",
                                lookup(false, name.replace("_", ""), "")
                                        .put("primaryLookupColumnId", name.equals("_DisplayName") ? "LabelId" : "ID"));
                });
    }

    /** Adds what only a content type's columns have: the type, and the facets that {@code /columns} withholds. */
    static ObjectNode typed(ObjectNode column, ColumnType type) {
        column.put("@odata.etag", "\"0\"")
                .put("isDeletable", false)
                .put("isReorderable", true)
                .put("isSealed", false)
                .put("propagateChanges", false)
                .put("type", type.wireName);
        if (type == ColumnType.HYPERLINK || type == ColumnType.PICTURE) {
            column.putObject("hyperlinkOrPicture").put("isPicture", type == ColumnType.PICTURE);
        } else if (type == ColumnType.TERM || type == ColumnType.MULTI_TERM) {
            column.putObject("term")
                    .put("allowMultipleValues", type.isMultiple())
                    .put("showFullyQualifiedName", false);
        } else if (type == ColumnType.IMAGE) {
            column.putObject("thumbnail");
        }
        return column;
    }

    private static ObjectNode common(String id, String name, String title) {
        return WireJson.object()
                .put("columnGroup", "Custom Columns")
                .put("description", "")
                .put("displayName", title)
                .put("enforceUniqueValues", false)
                .put("hidden", false)
                .put("id", id)
                .put("indexed", false)
                .put("name", name);
    }

    private static ObjectNode facet(ColumnSpec spec) {
        ColumnType type = spec.type();
        ObjectNode facet = WireJson.object();
        return switch (type) {
            case TEXT ->
                named(
                        "text",
                        facet.put("allowMultipleLines", false)
                                .put("appendChangesToExistingText", false)
                                .put("linesForEditing", 0)
                                .put("maxLength", 255));
            case MULTILINE_TEXT, RICH_TEXT, APPEND_ONLY_TEXT ->
                named(
                        "text",
                        facet.put("allowMultipleLines", true)
                                .put("appendChangesToExistingText", type == ColumnType.APPEND_ONLY_TEXT)
                                .put("linesForEditing", 6)
                                .put("textType", type == ColumnType.RICH_TEXT ? "richText" : "plain"));
            case NUMBER ->
                named(
                        "number",
                        facet.put("decimalPlaces", "automatic")
                                .put("displayAs", "number")
                                .put("maximum", Double.MAX_VALUE)
                                .put("minimum", -Double.MAX_VALUE));
            case PERCENT ->
                named(
                        "number",
                        facet.put("decimalPlaces", "automatic")
                                .put("displayAs", "percentage")
                                .put("maximum", 1)
                                .put("minimum", 0));
            case CURRENCY -> named("currency", facet.put("locale", spec.currencyLocale()));
            case YES_NO -> named("boolean", facet);
            case GEOLOCATION -> named("geolocation", facet);
            case DATE, DATE_TIME ->
                named("dateTime", facet.put("displayAs", "default").put("format", format(type)));
            case CHOICE, MULTI_CHOICE -> {
                spec.choices().forEach(facet.put("allowTextEntry", false).putArray("choices")::add);
                yield named("choice", facet.put("displayAs", type.isMultiple() ? "checkBoxes" : "dropDownMenu"));
            }
            case LOOKUP, MULTI_LOOKUP -> {
                ColumnSpec.Target target = requireNonNull(spec.target());
                yield named(
                        "lookup",
                        lookup(
                                type.isMultiple(),
                                target.column(),
                                target.list().id().toString()));
            }
            case PERSON, MULTI_PERSON ->
                named(
                        "personOrGroup",
                        facet.put("allowMultipleSelection", type.isMultiple())
                                .put("displayAs", "nameWithPresence")
                                .put("chooseFromType", "peopleAndGroups"));
            case CALCULATED -> {
                ColumnSpec.Formula formula = requireNonNull(spec.formula());
                if (formula.result() == ColumnType.DATE || formula.result() == ColumnType.DATE_TIME) {
                    facet.put("format", format(formula.result()));
                }
                yield named(
                        "calculated",
                        facet.put("formula", formula.text()).put("outputType", formula.result().wireName));
            }
            case TERM, MULTI_TERM -> named("defaultValue", facet.put("value", ""));
            case HYPERLINK, PICTURE, IMAGE, LOCATION, UNTYPED -> facet;
        };
    }

    private static String format(ColumnType type) {
        return type == ColumnType.DATE ? "dateOnly" : "dateTime";
    }

    private static ObjectNode lookup(boolean multiple, String shownColumn, String listId) {
        return WireJson.object()
                .put("allowMultipleValues", multiple)
                .put("allowUnlimitedLength", false)
                .put("columnName", shownColumn)
                .put("listId", listId);
    }

    private static ObjectNode named(String name, ObjectNode facet) {
        return WireJson.object().set(name, facet);
    }
}
