package io.spsync.engine.replace;

import static io.spsync.engine.schema.OwnTables.ISSUES;

import io.spsync.core.destination.Batch;
import io.spsync.core.destination.Destination;
import io.spsync.core.destination.Row;
import io.spsync.core.destination.StoredTable;
import io.spsync.core.destination.Write;
import io.spsync.engine.schema.ItemTable;
import io.spsync.engine.schema.OwnTables;
import io.spsync.engine.state.NameChanges;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * Gives the new names in the destination's tables. What has its new name already, or is not there, is passed over.
 *
 * @param repeating the list's table and its history
 */
record RenamedTables(Destination destination, NameChanges changes, List<String> repeating) {
    void rename() {
        repeating.forEach(table -> changes.columns().forEach((from, to) -> column(table, from, to)));
        changes.children().forEach(this::table);
    }

    void undo() {
        repeating.forEach(table -> changes.columns().forEach((from, to) -> column(table, to, from)));
        changes.children().forEach((from, to) -> table(to, from));
    }

    /** An issue stands under the name of its column or child table. */
    void moveIssues() {
        if (!OwnTables.isWhole(destination, ISSUES)) {
            return;
        }
        List<Row> batch = new ArrayList<>();
        for (String table : repeating) {
            destination.scan(ISSUES, Row.of(table), issue -> {
                String column = ItemTable.issueKeyOf(issue).column();
                if (!changes.of(column).equals(column)
                        && batch.add(issue)
                        && batch.size() >= destination.capabilities().commits().maxItems()) {
                    move(batch);
                }
            });
        }
        move(batch);
    }

    private void move(List<Row> issues) {
        if (!issues.isEmpty()) {
            List<Row> moved = issues.stream()
                    .map(issue -> ItemTable.issueUnder(
                            issue, changes.of(ItemTable.issueKeyOf(issue).column())))
                    .toList();
            List<Row> keys =
                    issues.stream().map(issue -> issue.prefix(ISSUES.keySize())).toList();
            destination.commit(new Batch(List.of(Write.upsert(ISSUES, moved), Write.delete(ISSUES, keys)), List.of()));
            issues.clear();
        }
    }

    private void column(String table, String from, String to) {
        Set<String> stored =
                destination.describe(table).map(StoredTable::columns).orElse(Set.of());
        if (stored.contains(from) && !stored.contains(to)) {
            destination.renames().orElseThrow().column(table, from, to);
        }
    }

    private void table(String from, String to) {
        if (destination.describe(from).isPresent() && destination.describe(to).isEmpty()) {
            destination.renames().orElseThrow().table(from, to);
        }
    }
}
