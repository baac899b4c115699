package io.spsync.dataverse;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.spsync.core.SyncException;
import io.spsync.core.destination.Capabilities;
import io.spsync.core.destination.Column;
import io.spsync.core.destination.DataType;
import io.spsync.core.destination.StateRecord;
import io.spsync.core.destination.Table;
import io.spsync.http.RestJson;
import java.util.List;

/** The definitions that make tables, columns and keys, with labels in one language. */
record Attributes(Names names, int language) {
    static final String STRING = "String";
    static final String BOOLEAN = "Boolean";

    /** Two such columns, as the issues have, fit the 900 bytes of a key. */
    private static final int KEY_TEXT_LENGTH = 200;

    private static final int GUID_LENGTH = 36;

    /** SQL Server's 8,060, less room for the service's own columns. */
    private static final int ROW_BYTES = 7400;

    /** A Float column would keep only five places, and a BigInt cannot be in a key. */
    static String kindOf(DataType type, boolean inKey) {
        return switch (type) {
            case SHORT_TEXT, GUID -> STRING;
            case TEXT -> inKey ? STRING : "Memo";
            case INTEGER -> inKey ? "Integer" : "BigInt";
            case FLOAT, DECIMAL -> "Decimal";
            case BOOLEAN -> BOOLEAN;
            case DATE, TIMESTAMP -> "DateTime";
        };
    }

    static void checkFits(Table table) {
        int bytes = table.columns().stream()
                .mapToInt(column -> bytesInRow(column.type()))
                .sum();
        if (bytes > ROW_BYTES) {
            throw SyncException.refused(
                    "A full row of " + table.name() + " would take " + bytes
                            + " bytes, over Dataverse's limit of about " + ROW_BYTES + ".",
                    "Leave some columns out with exclude_columns.");
        }
        List<String> all = table.columnNames();
        for (Column column : table.columns()) {
            if (column.type() == DataType.BOOLEAN && all.contains(column.name() + "name")) {
                throw SyncException.refused(
                        "Dataverse keeps the name " + column.name() + "name for the label of the Yes/No column "
                                + column.name() + ", so " + table.name() + " cannot have both.",
                        "Give one of them another name with rename_columns.");
            }
        }
    }

    /** Text can leave the row, all but a pointer. */
    private static int bytesInRow(DataType type) {
        return switch (type) {
            case SHORT_TEXT, TEXT, GUID -> 26;
            case FLOAT, DECIMAL -> 17;
            case INTEGER, DATE, TIMESTAMP -> 8;
            case BOOLEAN -> 1;
        };
    }

    /** The organization owns the rows, so that no owner's reach can hide one from a run. */
    ObjectNode table(Table table) {
        ObjectNode entity = named("EntityMetadata", names.table(table.name()), table.name())
                .put("OwnershipType", "OrganizationOwned")
                .put("IsActivity", false)
                .put("HasActivities", false)
                .put("HasNotes", false);
        entity.set("DisplayCollectionName", label(table.name()));
        entity.set("Description", label("Kept by SPSync, which overwrites edits."));
        ArrayNode attributes = entity.putArray("Attributes");
        attributes.add(column(table, Column.nullable(Names.PRIMARY_NAME, DataType.SHORT_TEXT))
                .put("IsPrimaryName", true));
        table.columns().forEach(column -> attributes.add(column(table, column)));
        return entity;
    }

    ObjectNode column(Table table, Column column) {
        // The state's keys are longer than an alternate key may be, and it has none.
        boolean inKey = table.key().contains(column) && !table.name().equals(StateRecord.TABLE);
        String kind = kindOf(column.type(), inKey);
        ObjectNode attribute =
                named(kind + "AttributeMetadata", names.column(table.name(), column.name()), column.name());
        attribute.put("AttributeType", kind).set("AttributeTypeName", valued(kind + "Type"));
        attribute.set("RequiredLevel", valued("None"));
        Capabilities.Narrow limits = DataverseFactory.LIMITS;
        return switch (column.type()) {
            case SHORT_TEXT -> line(attribute, inKey ? KEY_TEXT_LENGTH : DataType.SHORT_TEXT_LENGTH);
            case GUID -> line(attribute, GUID_LENGTH);
            case TEXT ->
                inKey
                        ? line(attribute, KEY_TEXT_LENGTH)
                        : attribute.put("Format", "TextArea").put("MaxLength", limits.textLength());
            case INTEGER ->
                inKey
                        ? attribute
                                .put("Format", "None")
                                .put("MinValue", Integer.MIN_VALUE)
                                .put("MaxValue", Integer.MAX_VALUE)
                        : attribute;
            case FLOAT, DECIMAL ->
                attribute
                        .put(
                                "Precision",
                                column.type() == DataType.FLOAT ? limits.floatPlaces() : DataType.DECIMAL_SCALE)
                        .put("MinValue", -limits.largestNumber())
                        .put("MaxValue", limits.largestNumber());
            case BOOLEAN -> attribute.set("OptionSet", yesAndNo());
            case DATE -> attribute.put("Format", "DateOnly").set("DateTimeBehavior", valued("DateOnly"));
            case TIMESTAMP ->
                attribute
                        .put("Format", "DateAndTime")
                        .set(
                                "DateTimeBehavior",
                                valued(column.use() == Column.Use.LOCAL_TIME ? "TimeZoneIndependent" : "UserLocal"));
        };
    }

    ObjectNode key(Table table) {
        ObjectNode key = named("EntityKeyMetadata", names.table(table.name()) + "_key", table.name() + " key");
        names.key(table).forEach(key.putArray("KeyAttributes")::add);
        return key;
    }

    private static ObjectNode line(ObjectNode attribute, int length) {
        return attribute.put("MaxLength", length).set("FormatName", valued("Text"));
    }

    private ObjectNode yesAndNo() {
        ObjectNode options = RestJson.object().put("OptionSetType", BOOLEAN);
        options.putObject("TrueOption").put("Value", 1).set("Label", label("Yes"));
        options.putObject("FalseOption").put("Value", 0).set("Label", label("No"));
        return options;
    }

    private ObjectNode named(String type, String schemaName, String displayName) {
        return typed(type).put("SchemaName", schemaName).set("DisplayName", label(displayName));
    }

    private ObjectNode label(String text) {
        ObjectNode label = typed("Label");
        label.putArray("LocalizedLabels")
                .add(typed("LocalizedLabel").put("Label", text).put("LanguageCode", language));
        return label;
    }

    private static ObjectNode typed(String type) {
        return RestJson.object().put("@odata.type", WebApi.NAMESPACE + type);
    }

    private static ObjectNode valued(String value) {
        return RestJson.object().put("Value", value);
    }
}
