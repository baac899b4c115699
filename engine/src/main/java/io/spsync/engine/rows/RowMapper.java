package io.spsync.engine.rows;

import io.spsync.core.destination.Row;
import io.spsync.core.destination.Table;
import io.spsync.core.source.ColumnKind;
import io.spsync.core.source.Item;
import io.spsync.core.source.SourceList;
import io.spsync.core.source.Value;
import io.spsync.engine.schema.Layout;
import io.spsync.engine.schema.StandardColumns;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns items into rows. For one thread. */
public final class RowMapper {
    private final SourceList list;
    private final Layout layout;
    private final Table main;
    private final RowBuilder builder;

    /** By the layout's fields; null for a field that has no columns yet. */
    private final @Nullable ColumnWriter[] writers;

    private final int listId;
    private final int siteId;
    private final int syncedAt;
    private final ColumnWriter etag;
    private final ColumnWriter created;
    private final ColumnWriter modified;
    private final ColumnWriter author;
    private final ColumnWriter editor;
    private final ColumnWriter contentType;
    private final @Nullable FileColumns files;

    private final @Nullable LocalTimes local;

    private record LocalTimes(ZoneId zone, ColumnWriter created, ColumnWriter modified) {
        void write(Item item, @Nullable Object[] cells) {
            created.writeLocal(item.created(), zone, cells);
            modified.writeLocal(item.modified(), zone, cells);
        }
    }

    private record FileColumns(
            ColumnWriter name, ColumnWriter url, ColumnWriter size, ColumnWriter hash, ColumnWriter folder) {
        void write(Item.Location location, Item.@Nullable File file, @Nullable Object[] cells) {
            if (file != null) {
                name.writeText(location.name(), cells);
                url.writeText(file.url(), cells);
                size.writeSize(file.size(), cells);
                hash.writeText(file.hash(), cells);
            }
            folder.writeText(location.folderPath(), cells);
        }
    }

    public RowMapper(SourceList list, Layout layout, RowBuilder builder) {
        this.list = list;
        this.layout = layout;
        this.main = layout.main();
        this.builder = builder;
        this.writers = builder.writers(main, layout.fields());
        this.listId = main.indexOf(StandardColumns.LIST_ID);
        this.siteId = main.indexOf(StandardColumns.SITE_ID);
        this.syncedAt = main.indexOf(StandardColumns.SYNCED_AT);
        this.etag = builder.writer(main, StandardColumns.ETAG, ColumnKind.SHORT_TEXT);
        this.created = builder.writer(main, StandardColumns.CREATED, ColumnKind.DATE_TIME);
        this.modified = builder.writer(main, StandardColumns.MODIFIED, ColumnKind.DATE_TIME);
        this.author = builder.personWriter(main, StandardColumns.AUTHOR_ID, layout, StandardColumns.AUTHOR_ID);
        this.editor = builder.personWriter(main, StandardColumns.EDITOR_ID, layout, StandardColumns.EDITOR_ID);
        this.contentType = builder.writer(main, StandardColumns.CONTENT_TYPE, ColumnKind.SHORT_TEXT);
        ZoneId zone = layout.localZone();
        this.local = zone == null
                ? null
                : new LocalTimes(
                        zone,
                        builder.writer(main, StandardColumns.CREATED_LOCAL, ColumnKind.DATE_TIME),
                        builder.writer(main, StandardColumns.MODIFIED_LOCAL, ColumnKind.DATE_TIME));
        this.files = !list.library()
                ? null
                : new FileColumns(
                        builder.writer(main, StandardColumns.FILE_NAME, ColumnKind.TEXT),
                        builder.writer(main, StandardColumns.FILE_URL, ColumnKind.TEXT),
                        builder.writer(main, StandardColumns.FILE_SIZE, ColumnKind.NUMBER),
                        builder.writer(main, StandardColumns.FILE_HASH, ColumnKind.SHORT_TEXT),
                        builder.writer(main, StandardColumns.FOLDER_PATH, ColumnKind.TEXT));
    }

    /** For those who make other rows from the same list's values. */
    public RowBuilder builder() {
        return builder;
    }

    public ItemRows map(Item item, Instant now) {
        builder.startItem(item.id());
        @Nullable Object[] cells = builder.startRow(main, 0);
        writeStandard(item, now, cells);
        List<List<Row>> children = new ArrayList<>(layout.children().size());
        for (int i = 0; i < writers.length; i++) {
            ColumnWriter writer = writers[i];
            Table child = layout.fields().get(i).child();
            if (writer != null && child != null) {
                children.add(childRows(child, writer, item.values().get(i)));
            } else if (writer != null) {
                writer.write(item.values().get(i), cells);
            }
        }
        return new ItemRows(item.id(), Row.of(cells), children, builder.issues());
    }

    private void writeStandard(Item item, Instant now, @Nullable Object[] cells) {
        cells[listId] = list.id();
        cells[siteId] = list.site().collectionId();
        cells[syncedAt] = now;
        etag.writeText(item.etag(), cells);
        created.writeTime(item.created(), cells);
        modified.writeTime(item.modified(), cells);
        if (local != null) {
            local.write(item, cells);
        }
        author.write(item.author(), cells);
        editor.write(item.editor(), cells);
        contentType.writeText(item.contentType(), cells);
        Item.Location location = item.location();
        if (files != null && location != null) {
            files.write(location, item.file(), cells);
        }
    }

    private List<Row> childRows(Table child, ColumnWriter writer, @Nullable Value value) {
        if (!(value instanceof Value.Many many)) {
            return List.of();
        }
        List<Row> rows = new ArrayList<>(many.elements().size());
        for (Value element : many.elements()) {
            @Nullable Object[] cells = builder.startRow(child, rows.size());
            writer.write(element, cells);
            rows.add(Row.of(cells));
        }
        builder.resumeMainRow();
        return rows;
    }
}
