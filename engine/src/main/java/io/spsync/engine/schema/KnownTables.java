package io.spsync.engine.schema;

import io.spsync.core.SyncException;
import io.spsync.core.destination.Destination;
import io.spsync.core.destination.Row;
import io.spsync.core.destination.StoredTable;
import io.spsync.core.destination.Table;
import io.spsync.engine.state.Mapping;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The columns of many lists' tables, asked for once as a run starts. They serve only to confirm that a table is as its
 * plan wants it. Any other table is described afresh, under its list's lock.
 */
public record KnownTables(Destination destination, Map<String, Set<String>> columns) {
    /** Combined tables are left out, since the run's other lists may alter them. */
    public static KnownTables of(Destination destination, List<Mapping> mappings) {
        List<String> tables = mappings.stream()
                .filter(mapping ->
                        mapping.membership() == null && !mapping.columns().isEmpty())
                .flatMap(mapping -> mapping.tables().stream())
                .toList();
        try {
            return new KnownTables(destination, tables.size() < 2 ? Map.of() : destination.columnsOf(tables));
        } catch (SyncException unanswered) {
            // Each list meets the failure itself, and retries or reports it.
            return new KnownTables(destination, Map.of());
        }
    }

    /** Those of the plan's tables that had all their columns and have rows now. Its mapping must be the run's first. */
    public Map<String, StoredTable> confirm(Plan plan) {
        Map<String, StoredTable> confirmed = new HashMap<>();
        for (Table table : plan.layout().tables()) {
            Set<String> stored = columns.get(table.name());
            if (stored != null && stored.containsAll(table.columnNames()) && destination.hasRows(table, Row.of())) {
                confirmed.put(table.name(), new StoredTable(stored, false));
            }
        }
        return confirmed;
    }
}
