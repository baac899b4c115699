package io.spsync.engine.schema;

import io.spsync.core.destination.Column;
import io.spsync.core.destination.ColumnRole;
import io.spsync.core.destination.DataType;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The columns that every list's table starts with. */
public final class StandardColumns {
    public static final String ITEM_ID = ColumnRole.ITEM_ID_COLUMN;
    public static final String ORDINAL = "ordinal";
    public static final String LIST_ID = "sp_list_id";
    public static final String SITE_ID = "sp_site_id";
    public static final String ETAG = "sp_etag";
    public static final String CREATED = "sp_created";
    public static final String CONTENT_TYPE = "sp_content_type";
    public static final String FILE_SIZE = "file_size";
    public static final String MODIFIED = "sp_modified";
    public static final String CREATED_LOCAL = "sp_created_local";
    public static final String MODIFIED_LOCAL = "sp_modified_local";
    public static final String AUTHOR_ID = "sp_author_id";
    public static final String EDITOR_ID = "sp_editor_id";
    public static final String DELETED_AT = ColumnRole.DELETED_AT_COLUMN;
    public static final String SYNCED_AT = "sp_synced_at";
    public static final String FILE_NAME = "file_name";
    public static final String FILE_HASH = "file_hash";
    public static final String FILE_URL = "file_url";
    public static final String FOLDER_PATH = "file_folder_path";

    private static final List<Column> LIST = List.of(
            Column.required(LIST_ID, DataType.GUID),
            Column.required(SITE_ID, DataType.GUID),
            Column.nullable(ETAG, DataType.SHORT_TEXT).as(Column.Use.ID),
            Column.nullable(CREATED, DataType.TIMESTAMP),
            Column.nullable(MODIFIED, DataType.TIMESTAMP),
            Column.nullable(AUTHOR_ID, DataType.GUID),
            Column.nullable(EDITOR_ID, DataType.GUID),
            Column.nullable(CONTENT_TYPE, DataType.SHORT_TEXT),
            Column.nullable(DELETED_AT, DataType.TIMESTAMP),
            Column.required(SYNCED_AT, DataType.TIMESTAMP));
    private static final List<Column> FILE = List.of(
            Column.nullable(FILE_NAME, DataType.TEXT).as(Column.Use.LABEL),
            Column.nullable(FILE_URL, DataType.TEXT),
            Column.nullable(FILE_SIZE, DataType.INTEGER),
            Column.nullable(FILE_HASH, DataType.SHORT_TEXT).as(Column.Use.ID),
            Column.nullable(FOLDER_PATH, DataType.TEXT).as(Column.Use.LABEL));

    /** Those of {@code local_times}. */
    public static final List<Column> LOCAL = List.of(
            Column.nullable(CREATED_LOCAL, DataType.TIMESTAMP).as(Column.Use.LOCAL_TIME),
            Column.nullable(MODIFIED_LOCAL, DataType.TIMESTAMP).as(Column.Use.LOCAL_TIME));

    private StandardColumns() {}

    /** The columns that stay null, given which of SharePoint's own are excluded, by internal name. */
    static List<String> omitted(Predicate<String> excluded, boolean library, boolean local) {
        return Stream.of(
                        Map.entry("Author", AUTHOR_ID),
                        Map.entry("Editor", EDITOR_ID),
                        Map.entry("Created", CREATED),
                        Map.entry("Modified", MODIFIED),
                        Map.entry("Created", CREATED_LOCAL),
                        Map.entry("Modified", MODIFIED_LOCAL),
                        Map.entry("Modified", HistoryColumns.VALID_FROM),
                        Map.entry("Modified", HistoryColumns.VALID_TO),
                        Map.entry("ContentType", CONTENT_TYPE),
                        Map.entry("FileSizeDisplay", FILE_SIZE))
                .filter(column -> excluded.test(column.getKey()))
                .map(Map.Entry::getValue)
                .filter(column -> library || !column.equals(FILE_SIZE))
                .filter(column -> local || !(column.equals(CREATED_LOCAL) || column.equals(MODIFIED_LOCAL)))
                .toList();
    }

    /** Every one that a table may have. */
    public static List<Column> all() {
        return of(true, true);
    }

    public static List<Column> of(boolean library) {
        return of(library, false);
    }

    public static List<Column> of(boolean library, boolean local) {
        return Stream.of(ItemTable.KEY, LIST, library ? FILE : List.<Column>of(), local ? LOCAL : List.<Column>of())
                .flatMap(List::stream)
                .toList();
    }
}
