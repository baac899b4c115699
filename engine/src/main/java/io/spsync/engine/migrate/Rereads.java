package io.spsync.engine.migrate;

import io.spsync.core.destination.Capabilities;
import io.spsync.core.destination.Destination;
import io.spsync.engine.rows.StoredValueFitter;
import io.spsync.engine.schema.ItemTable;
import io.spsync.engine.schema.OwnTables;
import io.spsync.engine.state.ListState;
import java.time.Instant;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Finds what the first run on the target must read again, because the two kinds do not store the same. */
record Rereads(Destination source, Destination target, MigrationPlan plan, TargetState state) {

    /** Returns a sentence for each table. */
    Set<String> owe(Map<TableMove, TableCopier.Comparison> compared, Instant now) {
        Set<String> notes = new LinkedHashSet<>();
        compared.forEach((move, result) -> result.converter().changedLists().forEach(list -> {
            state.oweReread(
                    list,
                    list.mapping()
                            .features()
                            .ofVersions()
                            .contains(move.source().name()));
            notes.add("The next run reads the items of " + list.mapping().table()
                    + " again, to record the values that had to change.");
        }));
        Capabilities.ValueRules from = source.capabilities().values();
        Capabilities.ValueRules to = target.capabilities().values();
        for (ListState list : from.equals(to) ? List.<ListState>of() : plan.lists) {
            Set<String> limited = limitedTables(list, from, to);
            if (!limited.isEmpty()) {
                state.oweReread(list, !limited.equals(Set.of(list.mapping().table())));
                notes.add("The next run reads the items of " + list.mapping().table()
                        + " again, as the source's limits have changed some of their values.");
            }
        }
        for (ListState list : plan.gainsGroups() ? state.lists() : List.<ListState>of()) {
            if (list.mapping().features().permissions() != null) {
                list.permissions().oweAll(now);
                notes.add(
                        "The next run reads the permissions again. Until then permitted_groups is empty, and admits nobody.");
            }
        }
        return notes;
    }

    private Set<String> limitedTables(ListState list, Capabilities.ValueRules from, Capabilities.ValueRules to) {
        Set<String> tables = new HashSet<>();
        int keySize = OwnTables.ISSUES.keySize();
        if (list.contents().hasIssues()) {
            new ItemTable(source, list.mapping())
                    .scanIssues(list.mapping().issueTables(), List.of("raw_value", "reason"), issue -> {
                        if (StoredValueFitter.dependsOnRules(
                                String.valueOf(issue.get(keySize)), String.valueOf(issue.get(keySize + 1)), from, to)) {
                            tables.add(ItemTable.issueKeyOf(issue).table());
                        }
                    });
        }
        return tables;
    }
}
