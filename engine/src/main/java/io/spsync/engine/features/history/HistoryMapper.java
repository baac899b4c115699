package io.spsync.engine.features.history;

import io.spsync.core.destination.Row;
import io.spsync.core.destination.Table;
import io.spsync.core.source.ColumnKind;
import io.spsync.core.source.SourceColumn;
import io.spsync.core.source.Version;
import io.spsync.engine.rows.ColumnWriter;
import io.spsync.engine.rows.HistoryRows;
import io.spsync.engine.rows.RowBuilder;
import io.spsync.engine.schema.HistoryColumns;
import io.spsync.engine.schema.Layout;
import io.spsync.engine.schema.StandardColumns;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns an item's versions into rows of the history. For one thread. */
public final class HistoryMapper {
    private final Layout layout;
    private final Table history;
    private final RowBuilder builder;
    private final @Nullable ColumnWriter[] writers;
    private final ColumnWriter label;
    private final ColumnWriter validFrom;
    private final ColumnWriter validTo;
    private final ColumnWriter editor;

    public HistoryMapper(Layout layout, Table history, RowBuilder builder) {
        this.layout = layout;
        this.history = history;
        this.builder = builder;
        this.writers = builder.writers(history, layout.fields());
        this.label = builder.writer(history, HistoryColumns.VERSION, ColumnKind.SHORT_TEXT);
        this.validFrom = builder.writer(history, HistoryColumns.VALID_FROM, ColumnKind.DATE_TIME);
        this.validTo = builder.writer(history, HistoryColumns.VALID_TO, ColumnKind.DATE_TIME);
        this.editor = builder.personWriter(history, StandardColumns.EDITOR_ID, layout, StandardColumns.EDITOR_ID);
    }

    /** @param versions oldest first */
    public HistoryRows map(int item, List<Version> versions) {
        builder.startItem(item);
        List<SourceColumn> sources = layout.sources();
        List<Row> rows = new ArrayList<>();
        for (int next = 1; next <= versions.size(); next++) {
            Version version = builder.people().meet(versions.get(next - 1), sources);
            @Nullable Object[] cells = builder.startRow(history, version.number());
            label.writeText(version.label(), cells);
            validFrom.writeSaved(version.saved(), cells);
            validTo.writeTime(next < versions.size() ? versions.get(next).saved() : null, cells);
            editor.writeEditor(version.editor(), cells);
            for (int i = 0; i < writers.length; i++) {
                ColumnWriter writer = writers[i];
                if (writer != null && layout.fields().get(i).child() == null) {
                    writer.write(version.values().get(i), cells);
                }
            }
            if (layout.versioning().approvals()) {
                cells[history.indexOf(HistoryColumns.APPROVED)] = version.approved();
            }
            rows.add(Row.of(cells));
        }
        return new HistoryRows(item, rows, builder.issues());
    }
}
