package io.spsync.warehouse;

import io.spsync.core.destination.Column;
import io.spsync.core.destination.Row;
import io.spsync.core.destination.StoredTable;
import io.spsync.core.destination.Table;
import io.spsync.core.destination.TableRole;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/** One dataset or schema of a service. What the service refuses is thrown as {@link WarehouseFault#failure}. */
public interface Warehouse extends AutoCloseable {
    /** @param viewQuery present for a view */
    record Entry(Set<String> columns, Optional<String> viewQuery) {}

    WarehouseDialect dialect();

    String location();

    /** From the catalog, which costs no statement. */
    Optional<Entry> find(String name);

    Optional<StoredTable> describe(String name);

    /** Makes the dataset too. A table that a rival has just made is no failure. */
    void create(Table table);

    /** The same for the state's table, whose writers must conflict; see {@link WarehouseState#LOCK_ROW}. */
    void createStateTable();

    /** As nullable. It may pass over them all when a rival has just altered the table. */
    void addColumns(String table, List<Column> columns);

    void renameColumn(String table, String from, String to);

    void renameTable(String from, String to);

    void drop(String name, boolean view);

    /** Changes a view that exists in place, so that its grants stay. */
    void putView(String name, String query, boolean exists);

    /** Uploads the rows. */
    StagedRows stage(TextRows rows);

    /** Sends the rows of a write. */
    StagedRows send(TextRows rows);

    /** Runs a MERGE into the table. In {@link TableRole#USERS}, two at once must not both insert a key. */
    void merge(Table table, Statement statement);

    void select(RowQuery selection, Consumer<Row> visitor);

    @Override
    void close();
}
