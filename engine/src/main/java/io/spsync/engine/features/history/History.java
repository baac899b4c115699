package io.spsync.engine.features.history;

import static java.util.Objects.requireNonNull;

import io.spsync.core.destination.Column;
import io.spsync.core.destination.Table;
import io.spsync.core.source.Version;
import io.spsync.engine.reporting.Descriptions;
import io.spsync.engine.schema.Erasable;
import io.spsync.engine.schema.HistoryColumns;
import io.spsync.engine.schema.ItemTable;
import io.spsync.engine.schema.Layout;
import io.spsync.engine.schema.StandardColumns;
import io.spsync.engine.schema.TableDraft;
import io.spsync.engine.schema.Versioning;
import io.spsync.engine.state.FeatureTables;
import io.spsync.engine.state.Mapping;
import io.spsync.engine.sync.ItemFeature;
import io.spsync.engine.sync.ListAttempt;
import io.spsync.engine.sync.PendingWork;
import io.spsync.engine.sync.PlannedList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** Keeps a table of each item's versions. The feature {@code Versions} fills it. */
public final class History implements ItemFeature {
    private static final Map<String, String> COMMENTS = Map.of(
            StandardColumns.ITEM_ID, "The item's id.",
            StandardColumns.ORDINAL, "Orders the item's versions: 512 times the major number, plus the minor.",
            HistoryColumns.VERSION, "The version as SharePoint shows it, such as 3.0.",
            HistoryColumns.VALID_FROM, "When the version was saved, in UTC.",
            HistoryColumns.VALID_TO,
                    "When the next retained version was saved or the item deleted, in UTC. Null for the current version.",
            StandardColumns.EDITOR_ID, Descriptions.PERSON + "saved the version.",
            HistoryColumns.APPROVED, "Whether the version passed content approval.");

    @Override
    public void plan(TableDraft draft) {
        if (draft.selected().history()) {
            String name = Objects.requireNonNullElseGet(
                    draft.names().history(), () -> draft.reservedName(HistoryColumns.KEY));
            draft.keepNames(draft.names().withHistory(name));
            List<Column> columns = Stream.of(
                            HistoryColumns.STANDARD.stream(),
                            Layout.singleColumns(draft.fields()),
                            HistoryColumns.approval(Versioning.needsApprovals(draft)))
                    .flatMap(each -> each)
                    .toList();
            draft.declare(HistoryColumns.KEY, ItemTable.child(name, columns));
        }
    }

    @Override
    public List<Erasable> erasable(Mapping mapping) {
        FeatureTables names = mapping.features();
        return Stream.concat(Stream.ofNullable(names.history()), names.formerHistories().stream())
                .<Erasable>map(
                        name -> new Erasable.Repeated(name, HistoryColumns.STANDARD, !name.equals(names.history())))
                .toList();
    }

    @Override
    public void pending(PlannedList list, List<String> reasons, List<String> lost) {
        if (list.selected().history() && !list.state().history().kept()) {
            String table = requireNonNull(list.plan().mapping().features().history());
            reasons.add(
                    "Read each item's versions into " + table + ", at " + Version.UNITS_AN_ITEM + " units an item.");
            lost.removeIf(name -> name.equals(table) || name.startsWith(table + "."));
        }
    }

    @Override
    public void describe(Descriptions descriptions) {
        String name = descriptions.mapping().features().history();
        if (name == null) {
            return;
        }
        descriptions.repeatsColumns(name);
        Layout layout = descriptions.layout();
        Table table = layout.versioning().history();
        if (table == null) {
            descriptions.retire(name, "history is turned off");
            return;
        }
        Map<String, String> columns = new LinkedHashMap<>();
        for (String column : table.columnNames()) {
            String own = COMMENTS.get(column);
            columns.put(column, own == null ? descriptions.comment(column) : descriptions.standard(column, own));
        }
        descriptions.add(layout.whole(table), "One row per retained version of each item.", columns);
        descriptions.pointsAtUsers(table, StandardColumns.EDITOR_ID);
    }

    @Override
    public boolean migrate(ListAttempt attempt, PendingWork pending) {
        boolean switched =
                attempt.state().history().kept() != attempt.selected().history();
        attempt.state().history().keep(attempt.selected().history());
        return switched;
    }

    @Override
    public void erase(ListAttempt attempt) {
        new HistoryEnds(attempt).settle();
    }
}
