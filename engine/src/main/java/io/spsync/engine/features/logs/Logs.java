package io.spsync.engine.features.logs;

import static java.util.Objects.requireNonNull;

import io.spsync.core.destination.Table;
import io.spsync.core.source.Item;
import io.spsync.core.source.SourceColumn;
import io.spsync.core.source.Version;
import io.spsync.engine.Discovery;
import io.spsync.engine.reporting.Descriptions;
import io.spsync.engine.reporting.Forecast;
import io.spsync.engine.rows.ItemRows;
import io.spsync.engine.rows.StoredRows;
import io.spsync.engine.schema.Erasable;
import io.spsync.engine.schema.HistoryColumns;
import io.spsync.engine.schema.Layout;
import io.spsync.engine.schema.LogTable;
import io.spsync.engine.schema.StandardColumns;
import io.spsync.engine.schema.TableDraft;
import io.spsync.engine.schema.Versioning;
import io.spsync.engine.select.SelectedList;
import io.spsync.engine.state.MappedColumn;
import io.spsync.engine.state.Mapping;
import io.spsync.engine.sync.ItemFeature;
import io.spsync.engine.sync.PlannedList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Keeps a table of entries for each append-only column. The feature {@code Versions} fills it. */
public final class Logs implements ItemFeature {
    private static final Map<String, String> COMMENTS = Map.of(
            StandardColumns.ITEM_ID, "The item's id.",
            StandardColumns.ORDINAL,
                    "Orders the item's entries, oldest first: the number of the version that added the entry.",
            LogTable.VALUE, "The entry's text.",
            LogTable.USER_ID, Descriptions.PERSON + "added the entry.",
            LogTable.ADDED_AT, "When the entry was added, in UTC.",
            HistoryColumns.APPROVED, "Whether the version that added the entry passed content approval.");

    @Override
    public void plan(TableDraft draft) {
        int field = 0;
        for (int i = 0; i < draft.columns().size(); i++) {
            MappedColumn column = draft.columns().get(i);
            if (column.status() != MappedColumn.Status.COPIED) {
                continue;
            }
            if (draft.fields().get(field).source().role() == SourceColumn.Role.APPEND_ONLY) {
                String position = Integer.toString(i);
                String name = Objects.requireNonNullElseGet(
                        draft.names().logs().get(position), () -> draft.newName(column.stem(), column.version()));
                draft.keepNames(draft.names().withLog(position, name));
                draft.declare(LogTable.key(field), LogTable.table(name, Versioning.needsApprovals(draft)));
            }
            field++;
        }
    }

    @Override
    public List<Erasable> erasable(Mapping mapping) {
        return mapping.features().logs().entrySet().stream()
                .<Erasable>map(log -> new Erasable.Derived(
                        LogTable.table(log.getValue(), false),
                        Map.of(
                                LogTable.USER_ID,
                                StandardColumns.EDITOR_ID,
                                LogTable.ADDED_AT,
                                HistoryColumns.VALID_FROM),
                        mapping.columns().get(Integer.parseInt(log.getKey()))))
                .toList();
    }

    @Override
    public void describe(Descriptions descriptions) {
        Layout layout = descriptions.layout();
        Set<String> retired =
                new LinkedHashSet<>(descriptions.mapping().features().logs().values());
        for (LogTable log : layout.versioning().logs()) {
            Table table = log.table();
            Map<String, String> columns = new LinkedHashMap<>();
            table.columnNames().forEach(name -> columns.put(name, requireNonNull(COMMENTS.get(name))));
            if (layout.masks(StandardColumns.EDITOR_ID)) {
                columns.computeIfPresent(
                        LogTable.USER_ID, (name, words) -> descriptions.standard(StandardColumns.EDITOR_ID, words));
            }
            String title = layout.fields().get(log.field()).source().title();
            descriptions.addOfColumn(
                    layout.whole(table), "One row per entry of the append-only column '" + title + "'.", columns);
            descriptions.extendComment(log.column(), "Holds the newest entry; " + table.name() + " has them all");
            descriptions.pointsAtUsers(table, LogTable.USER_ID);
            retired.remove(table.name());
        }
        retired.forEach(table -> descriptions.retire(table, "its column is gone, left out or no longer append-only"));
    }

    @Override
    public void dryRun(PlannedList list, Forecast forecast) {
        Layout layout = list.layout();
        for (LogTable log : layout.versioning().logs()) {
            Table table = log.table();
            if (!list.storedSchema().exists(table.name())) {
                forecast.changes()
                        .add("Read the entries of " + log.column() + " into " + table.name() + ", at "
                                + Version.UNITS_AN_ITEM + " units for each item that has been edited.");
            }
            SourceColumn source = layout.fields().get(log.field()).source();
            forecast.copied()
                    .replaceAll(copied -> copied.source().equals(source)
                            ? new Discovery.Copied(
                                    source, copied.table(), copied.columns(), table.name(), copied.mask())
                            : copied);
        }
    }

    @Override
    public ItemRows amend(SelectedList selected, Layout layout, Item item, ItemRows rows, StoredRows stored) {
        return new Entries(selected, layout).withStored(item, rows, stored);
    }
}
