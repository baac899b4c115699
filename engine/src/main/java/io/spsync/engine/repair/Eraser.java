package io.spsync.engine.repair;

import io.spsync.core.destination.DataType;
import io.spsync.core.destination.StateChange;
import io.spsync.core.destination.Table;
import io.spsync.engine.schema.Erasable;
import io.spsync.engine.schema.ItemTable;
import io.spsync.engine.schema.Layout;
import io.spsync.engine.schema.StandardColumns;
import io.spsync.engine.state.MappedColumn;
import io.spsync.engine.state.MappedColumn.Status;
import io.spsync.engine.state.Mapping;
import io.spsync.engine.sync.ListAttempt;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.roaringbitmap.RoaringBitmap;

/** Erases the values that the config now leaves out, wherever they were written. Safe to repeat after a stop. */
public final class Eraser {
    private final ListAttempt attempt;
    private final Mapping mapping;
    /** The columns to blank, and the child tables to empty. */
    private final Set<String> names = new HashSet<>();

    private final StoredColumns stored;

    private Eraser(ListAttempt attempt) {
        this.attempt = attempt;
        this.mapping = attempt.state().mapping();
        this.stored = new StoredColumns(attempt);
        names.addAll(mapping.withheld().erasing());
        mapping.columns().stream()
                .filter(column -> column.status() == Status.ERASING)
                .forEach(column -> names.addAll(column.names()));
    }

    public static void eraseExcluded(ListAttempt attempt) {
        Eraser eraser = new Eraser(attempt);
        if (!eraser.names.isEmpty()) {
            eraser.erase();
        }
    }

    private void erase() {
        List<MappedColumn> affected = mapping.columns().stream()
                .filter(column -> column.names().stream().anyMatch(names::contains))
                .toList();
        stored.repeating().forEach(table -> blank(stored.present(table, column -> names.contains(column.name()))));
        List<MappedColumn> erased =
                mapping.columns().stream().filter(this::isErased).toList();
        stored.blankFormerTables(names, erased);
        stored.derived().forEach(this::eraseDerived);
        affected.stream().filter(column -> column.type().multiple()).forEach(this::eraseChild);
        // A value's issue stands under the first of its columns.
        attempt.issues()
                .deleteWhere(issue -> names.contains(issue.column())
                        || affected.stream()
                                .anyMatch(column -> column.names().get(0).equals(issue.column())));
        boolean heldPeople = names.contains(StandardColumns.AUTHOR_ID)
                || names.contains(StandardColumns.EDITOR_ID)
                || Stream.concat(affected.stream(), erased.stream())
                        .anyMatch(column -> PersonCells.mayHoldPeople(mapping, column));
        List<StateChange> people = heldPeople ? stored.forgetUnusedPeople() : List.of();
        attempt.state()
                .adopt(mapping.with(mapping.withheld().erased())
                        .with(mapping.columns().stream()
                                .map(column -> column.status() == Status.ERASING ? column.with(Status.ERASED) : column)
                                .toList()));
        attempt.state().owed().oweExpunge(true);
        attempt.committer().saveAfter(List.of(), people);
    }

    private void eraseDerived(Erasable.Derived derived) {
        Table table = derived.table();
        List<String> blanked = table.columnNames().stream()
                .filter(column -> names.contains(derived.origins().get(column)))
                .toList();
        boolean whole = derived.owner() != null && isErased(derived.owner());
        if (whole) {
            empty(table);
        } else {
            blank(stored.present(table.select(blanked)));
        }
        attempt.issues()
                .deleteWhere(
                        issue -> table.name().equals(issue.table()) && (whole || blanked.contains(issue.column())));
    }

    /** A column that a forked table left behind has no names to erase, so it goes with its successor. */
    private boolean isErased(MappedColumn column) {
        return column.status() == Status.ERASING
                || (column.names().isEmpty()
                        && mapping.columns().stream()
                                .anyMatch(successor -> successor.status() == Status.ERASING
                                        && successor.sourceName().equals(column.sourceName())));
    }

    private void eraseChild(MappedColumn column) {
        Table child = Layout.childOf(column);
        if (column.status() != Status.ERASING) {
            // A lookup keeps its ids.
            blank(stored.present(
                    child.select(List.of(child.columnNames().get(child.columns().size() - 1)))));
        } else {
            empty(child);
        }
    }

    private void empty(Table child) {
        if (attempt.storedSchema().exists(child.name())) {
            new RowPurger(attempt).deleteChildren(child.select(List.of()), new RoaringBitmap());
        }
    }

    private void blank(Table erased) {
        if (erased.nonKey().isEmpty()) {
            return;
        }
        if (attempt.state().largeItems().any()
                && erased.columns().stream().anyMatch(column -> column.type() == DataType.TEXT)) {
            // A page of such rows may not fit in memory.
            stored.blankUnread(erased);
            return;
        }
        attempt.items().rewrite(erased, row -> ItemTable.withKeyOf(row, erased), attempt.patching(erased));
    }
}
