package io.spsync.warehouse;

import io.spsync.core.SyncException;
import io.spsync.core.destination.Row;
import io.spsync.core.destination.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Reads rows. A table that is not there has none. */
record Reads(Warehouse warehouse) {
    List<Row> under(Table table, List<Row> prefixes) {
        List<Row> rows = new ArrayList<>();
        if (!prefixes.isEmpty()) {
            under(table, prefixes, rows::add);
        }
        return rows;
    }

    void under(Table table, List<Row> prefixes, Consumer<Row> visitor) {
        WarehouseDialect dialect = warehouse.dialect();
        int length = prefixes.get(0).size();
        String on = IntStream.range(0, length)
                .mapToObj(i -> RowQuery.column(dialect, table.key().get(i)) + " = "
                        + dialect.fromText(
                                "sp_r." + TextRows.name(i), table.key().get(i).type()))
                .collect(Collectors.joining(" AND "));
        String range = RowQuery.range(dialect, table, prefixes);
        if (length == 1 && isUnbroken(prefixes)) {
            visit(new RowQuery(table, "", range, Map.of()), visitor);
            return;
        }
        try (StagedRows sent = StagedRows.cheapest(warehouse, new TextRows(length, prefixes.stream()))) {
            visit(
                    new RowQuery(table, " JOIN " + sent.relation() + " AS sp_r ON " + on, range, sent.parameters()),
                    visitor);
        }
    }

    List<Row> list(RowQuery selection) {
        List<Row> rows = new ArrayList<>();
        visit(selection, rows::add);
        return rows;
    }

    void visit(RowQuery selection, Consumer<Row> visitor) {
        AtomicBoolean begun = new AtomicBoolean();
        Runnable select = () -> warehouse.select(selection, row -> {
            begun.set(true);
            visitor.accept(row);
        });
        // Once rows have been shown, a missing table is a failure, or half a table would pass for the whole.
        if (!WarehouseFault.unless(select, WarehouseFault.Kind.NO_TABLE, WarehouseFault.Kind.NO_DATASET)
                && begun.get()) {
            throw SyncException.refused(
                    "A table was dropped while " + selection.table().name() + " was being read.",
                    "Run again: the next run will rebuild it.");
        }
    }

    /** Whether the keys are every whole number of a range, which then says it all. */
    private static boolean isUnbroken(List<Row> keys) {
        if (!(keys.get(0).get(0) instanceof Long)) {
            return false;
        }
        LongSummaryStatistics ids =
                keys.stream().mapToLong(key -> key.require(0, Long.class)).summaryStatistics();
        return ids.getMax() - ids.getMin() + 1 == ids.getCount();
    }
}
