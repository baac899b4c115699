package io.spsync.engine.migrate;

import io.spsync.core.destination.Capabilities;
import io.spsync.core.destination.Column;
import io.spsync.core.destination.Row;
import io.spsync.core.destination.Table;
import io.spsync.engine.MigrationReport;
import io.spsync.engine.rows.StoredValueFitter;
import io.spsync.engine.state.ListState;
import java.time.Instant;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Turns one table's rows into those that the target gets, and counts whatever it has to change. */
final class RowConverter {
    /** The columns of SPSync's own tables that hold a name. */
    private static final Set<String> NAMES =
            Set.of("table_name", "column_name", "view_name", "target_table", "target_column");

    private record Cause(@Nullable String column, String reason) {}

    private final TableMove move;
    private final TargetNames renames;
    private final StoredValueFitter fitter;
    private final Map<Cause, Long> causes = new LinkedHashMap<>();
    private final Set<Integer> changedSources = new HashSet<>();

    RowConverter(TableMove move, TargetNames renames, Capabilities.ValueRules rules) {
        this.move = move;
        this.renames = renames;
        this.fitter = new StoredValueFitter(rules);
    }

    /** Null for a row that the target does not get. */
    @Nullable
    Row convert(Row row) {
        Table table = move.source();
        if (!move.belongs().test(row)) {
            return null;
        } else if (move.isDeleted().test(row)) {
            return leftOut("of deleted items, which the target does not keep");
        } else if (!row.prefix(table.keySize()).isWellFormed()) {
            return leftOut("left out, as the key is not in the form that SPSync writes");
        }
        boolean holdsNames = table.role().isBookkeeping();
        @Nullable Object[] cells = new Object[row.size()];
        for (int i = 0; i < cells.length; i++) {
            Column column = table.columns().get(i);
            Object value = row.get(i);
            Object kept = value == null ? null : fitter.fit(column, value);
            if (kept == null && column.constraint() != Column.Constraint.NONE) {
                return leftOut("left out, as " + column.name() + " would be null");
            } else if (!Objects.equals(kept, value)) {
                count(column.name(), fitter.reason() + (kept == null ? ", so stored as null" : ""));
                // A run cuts a time without an issue, so reading the item again would add nothing.
                if (!(kept instanceof Instant)) {
                    changedSources.add(move.sourceOf(row));
                }
            }
            cells[i] = holdsNames && kept instanceof String name && NAMES.contains(column.name())
                    ? renames.of(name)
                    : kept;
        }
        return Row.of(cells);
    }

    List<MigrationReport.Loss> losses() {
        return causes.entrySet().stream()
                .map(cause -> new MigrationReport.Loss(
                        move.source().name(),
                        cause.getKey().column(),
                        cause.getValue(),
                        cause.getKey().reason()))
                .toList();
    }

    /** The lists that had a value changed. */
    List<ListState> changedLists() {
        return move.lists().stream()
                .filter(list -> changedSources.contains(list.mapping().sourceId()))
                .toList();
    }

    private @Nullable Row leftOut(String reason) {
        count(null, reason);
        return null;
    }

    private void count(@Nullable String column, String reason) {
        causes.merge(new Cause(column, reason), 1L, Long::sum);
    }
}
