package io.spsync.lake.iceberg;

import io.spsync.lake.table.TableVersion;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.iceberg.Schema;
import org.apache.iceberg.TableOperations;

/** Where tables are found by name: Iceberg's catalog, cut down to what a destination needs. */
interface IcebergTables extends AutoCloseable {
    /** The caller's own to commit through, at the table's latest version. */
    Optional<TableOperations> find(String table);

    /** What {@code load} gives, or else whatever stands in the way of making the table. */
    Optional<TableVersion> orOccupant(String table, Supplier<Optional<? extends TableVersion>> load);

    /** Unless a rival has just done so. */
    void create(String table, Schema schema, Map<String, String> properties);

    void drop(String table);

    /** Runs a commit, and explains the failures that are the catalog's. */
    default <T> T calling(Supplier<T> work) {
        return work.get();
    }

    @Override
    default void close() {}
}
