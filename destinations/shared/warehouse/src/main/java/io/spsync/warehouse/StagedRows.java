package io.spsync.warehouse;

import java.util.Map;

/**
 * Rows that the warehouse can read, under the names that {@link TextRows} gives their columns.
 *
 * @param relation what stands for them in a FROM clause
 * @param cleanUp never fails
 */
public record StagedRows(String relation, Map<String, String> parameters, Runnable cleanUp) implements AutoCloseable {
    /** Well within what either service takes as a parameter. */
    private static final int MAX_INLINE_BYTES = 200_000;

    /** Within the statement if they are few, which spares an upload. */
    public static StagedRows cheapest(Warehouse warehouse, TextRows rows) {
        if (rows.size() > MAX_INLINE_BYTES) {
            return warehouse.stage(rows);
        }
        WarehouseDialect dialect = warehouse.dialect();
        return new StagedRows(
                "(" + dialect.rowsOf(dialect.parameter("sent"), rows) + ")", Map.of("sent", rows.array()), () -> {});
    }

    @Override
    public void close() {
        cleanUp.run();
    }
}
