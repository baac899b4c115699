package io.spsync.engine.schema;

import io.spsync.core.destination.Column;
import io.spsync.core.destination.DataType;
import io.spsync.core.source.ColumnKind;
import io.spsync.engine.naming.Namer;
import io.spsync.engine.state.MappedColumn;
import java.util.List;

/**
 * One of the columns that a SharePoint value becomes: its suffix in the list's table, and its name in a child table.
 *
 * @param meaning which part of the value it holds; empty for the whole
 */
public record ColumnPart(String suffix, String childName, DataType type, Column.Use use, String meaning) {
    static final String LOOKUP_ID = "lookup_id";
    private static final String VALUE = "value";

    private static final ColumnPart LOCAL_TIME = new ColumnPart(
            "_local", "local_time", DataType.TIMESTAMP, Column.Use.LOCAL_TIME, "the time in the site's zone");
    public static final ColumnPart PLAIN_TEXT =
            new ColumnPart("_text", "plain_text", DataType.TEXT, Column.Use.VALUE, "the text without its HTML");

    /** The column's parts, with the one that it has for reports. */
    public static List<ColumnPart> of(MappedColumn column) {
        ColumnKind kind = column.type().kind();
        return column.hasReportColumn() ? List.of(of(kind).get(0), forReports(kind)) : of(kind);
    }

    public static ColumnPart forReports(ColumnKind kind) {
        return kind == ColumnKind.DATE_TIME ? LOCAL_TIME : PLAIN_TEXT;
    }

    public static List<ColumnPart> of(ColumnKind kind) {
        return switch (kind) {
            case SHORT_TEXT -> whole(DataType.SHORT_TEXT);
            case TEXT, JSON -> whole(DataType.TEXT);
            case NUMBER -> whole(DataType.FLOAT);
            case CURRENCY -> whole(DataType.DECIMAL);
            case BOOLEAN -> whole(DataType.BOOLEAN);
            case DATE -> whole(DataType.DATE);
            case DATE_TIME -> whole(DataType.TIMESTAMP);
            case LOOKUP ->
                List.of(
                        new ColumnPart("_id", LOOKUP_ID, DataType.INTEGER, Column.Use.ID, "the target item's id"),
                        new ColumnPart(
                                "_value", "lookup_value", DataType.TEXT, Column.Use.LABEL, "the target item's text"));
            case PERSON -> List.of(named("user_id", DataType.GUID, "an id in sp_users"));
            case LINK ->
                List.of(
                        named("url", DataType.TEXT, "the address"),
                        named("description", DataType.TEXT, "the link's text"));
            case LOCATION ->
                List.of(
                        named("json", DataType.TEXT, "the whole location as JSON"),
                        named("lat", DataType.FLOAT, "the latitude"),
                        named("lng", DataType.FLOAT, "the longitude"));
            case TERM ->
                List.of(
                        new ColumnPart("_label", "label", DataType.TEXT, Column.Use.LABEL, "the term's label"),
                        named("term_id", DataType.GUID, "the term's id"));
            case UNTYPED -> List.of();
        };
    }

    /** The name that this part of the column was given, for a column whose names the mapping no longer has. */
    public String nameIn(MappedColumn column, Namer namer) {
        return namer.column(column.stem(), ColumnNames.fork(column.version()) + suffix);
    }

    private static List<ColumnPart> whole(DataType type) {
        return List.of(new ColumnPart("", VALUE, type, Column.Use.VALUE, ""));
    }

    private static ColumnPart named(String name, DataType type, String meaning) {
        return new ColumnPart("_" + name, name, type, Column.Use.VALUE, meaning);
    }
}
