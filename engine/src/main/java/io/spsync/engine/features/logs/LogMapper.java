package io.spsync.engine.features.logs;

import io.spsync.core.destination.Row;
import io.spsync.core.destination.Table;
import io.spsync.core.source.ColumnKind;
import io.spsync.core.source.Value;
import io.spsync.core.source.Version;
import io.spsync.engine.rows.ColumnWriter;
import io.spsync.engine.rows.HistoryRows;
import io.spsync.engine.rows.RowBuilder;
import io.spsync.engine.schema.HistoryColumns;
import io.spsync.engine.schema.Layout;
import io.spsync.engine.schema.LogTable;
import io.spsync.engine.schema.StandardColumns;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns an item's versions into the entries of one append-only column. For one thread. */
public final class LogMapper {
    private final Layout layout;
    private final Table table;
    private final int field;
    private final RowBuilder builder;
    private final ColumnWriter value;
    private final ColumnWriter user;
    private final ColumnWriter addedAt;

    public LogMapper(Layout layout, LogTable log, RowBuilder builder) {
        this.layout = layout;
        this.table = log.table();
        this.field = log.field();
        this.builder = builder;
        this.value = builder.writer(table, LogTable.VALUE, layout.fields().get(field));
        this.user = builder.personWriter(table, LogTable.USER_ID, layout, StandardColumns.EDITOR_ID);
        this.addedAt = builder.writer(table, LogTable.ADDED_AT, ColumnKind.DATE_TIME);
    }

    /** @param versions oldest first */
    public HistoryRows map(int item, List<Version> versions) {
        builder.startItem(item);
        List<Row> rows = new ArrayList<>();
        for (Version version : versions) {
            if (version.values().get(field) != null) {
                rows.add(row(version));
            }
        }
        return new HistoryRows(item, rows, builder.issues());
    }

    /** The value of the list's own column. Every reader of the item sees that, so it never comes from a hidden draft. */
    @Nullable
    Object newest(int item, List<Version> versions) {
        Value newest = null;
        for (Version version : versions) {
            boolean published = version.minor() == 0
                    && (version.approved() || !layout.versioning().moderated());
            Value entry = version.values().get(field);
            if (entry != null && (published || !layout.versioning().hidesDrafts())) {
                newest = entry;
            }
        }
        // Any issue is dropped here, as the entry's row in the log has it.
        builder.startItem(item);
        @Nullable Object[] cells = builder.startRow(table, 0);
        value.write(newest, cells);
        return cells[table.indexOf(LogTable.VALUE)];
    }

    private Row row(Version version) {
        @Nullable Object[] cells = builder.startRow(table, version.number());
        if (!layout.omits(HistoryColumns.VALID_FROM)) {
            addedAt.writeSaved(version.saved(), cells);
        }
        value.write(version.values().get(field), cells);
        if (!layout.omits(StandardColumns.EDITOR_ID)) {
            user.writeEditor(builder.people().meetEditor(version), cells);
        }
        if (layout.versioning().approvals()) {
            cells[table.indexOf(HistoryColumns.APPROVED)] = version.approved();
        }
        return Row.of(cells);
    }
}
