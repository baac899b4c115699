package io.spsync.testkit.store;

import io.spsync.core.Timekeeper;
import io.spsync.core.destination.Destination;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One fresh, empty store: how a destination joins the conformance suite. All but the {@code open} methods go
 * through the store's own client, as a user would. A {@code where} picks the rows that have all of its values.
 */
public interface StoreFixture extends AutoCloseable {
    /** The key of a table's own comment among its columns'. */
    String TABLE_ITSELF = "";

    /** Another destination on the same data. */
    Destination open();

    /** The same, living in the given time. A store whose locks are leases must override it. */
    default Destination open(Timekeeper time) {
        return open();
    }

    Destination openReadOnly();

    /** Views are left out, though {@link #columns} and {@link #rows} read them. */
    Set<String> tables();

    List<String> columns(String table);

    /** In key order. */
    List<StoredRow> rows(String table);

    /** Makes many reads on one connection, where connecting is costly. No connection outlives the call. */
    default void batchReads(Runnable reads) {
        reads.run();
    }

    /** By column, and under {@link #TABLE_ITSELF}. A kind that declares comments gives them. */
    default Map<String, String> comments(String table) {
        throw new AssertionError("This fixture reads no comments");
    }

    void dropTable(String table);

    void dropColumn(String table, String column);

    void emptyTable(String table);

    void setCell(String table, StoredRow where, String column, @Nullable Object value);

    void deleteRow(String table, StoredRow where);

    void insertRow(String table, StoredRow row);

    /** Someone else's table, with the columns {@code id} and {@code note} and the one row {@code 1, 'mine'}. */
    void createForeignTable(String table);

    /** Closes every destination that it opened, and removes the data. */
    @Override
    void close();
}
