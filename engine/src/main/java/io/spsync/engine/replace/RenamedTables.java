package io.spsync.engine.replace;

import io.spsync.core.destination.Destination;
import io.spsync.core.destination.StoredTable;
import io.spsync.engine.state.NameChanges;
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
