package io.spsync.bigquery;

import io.spsync.core.SyncException;
import io.spsync.core.Timekeeper;
import io.spsync.core.destination.Column;
import io.spsync.core.destination.DestinationSettings;
import io.spsync.core.destination.Row;
import io.spsync.core.destination.StateRecord;
import io.spsync.core.destination.StoredTable;
import io.spsync.core.destination.Table;
import io.spsync.core.destination.TableRole;
import io.spsync.warehouse.Polling;
import io.spsync.warehouse.RowQuery;
import io.spsync.warehouse.StagedRows;
import io.spsync.warehouse.Statement;
import io.spsync.warehouse.TextRows;
import io.spsync.warehouse.TextValues;
import io.spsync.warehouse.Warehouse;
import io.spsync.warehouse.WarehouseDialect;
import io.spsync.warehouse.WarehouseFault;
import io.spsync.warehouse.WarehouseState;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;

/** One dataset. */
final class BigQuery implements Warehouse {
    private final BigQueryApi api;
    private final WarehouseDialect dialect;
    private final BigQueryTables tables;
    private final Jobs jobs;
    /** Statements that update the state's table cancel one another, so ours go one at a time. */
    private final ReentrantLock stateMutex = new ReentrantLock();

    private BigQuery(BigQueryApi api, Timekeeper time) {
        this.api = api;
        this.dialect =
                new BigQueryDialect(api.address().project(), api.address().dataset());
        this.tables = new BigQueryTables(api, time);
        this.jobs = new Jobs(api, time);
    }

    static Warehouse open(DestinationSettings settings) {
        return new BigQuery(new BigQueryApi(BigQueryAddress.of(settings), settings), settings.time());
    }

    @Override
    public WarehouseDialect dialect() {
        return dialect;
    }

    @Override
    public String location() {
        return "BigQuery dataset " + api.address().project() + "."
                + api.address().dataset();
    }

    @Override
    public Optional<Entry> find(String name) {
        return tables.get(name)
                .map(table -> new Entry(
                        BigQueryTables.columnsOf(table),
                        Optional.ofNullable(table.at("/view/query").textValue())));
    }

    @Override
    public Optional<StoredTable> describe(String name) {
        return tables.get(name)
                .map(table -> new StoredTable(
                        BigQueryTables.columnsOf(table),
                        table.path("type").asText().equals("TABLE")
                                && table.path("numRows").asText().equals("0")
                                && !table.has("streamingBuffer")
                                && !tables.showsRows(name)));
    }

    @Override
    public void create(Table table) {
        tables.create(table);
    }

    /** With its first row, or the first two runs could both insert theirs. */
    @Override
    public void createStateTable() {
        Statement create = new Statement(
                "CREATE TABLE IF NOT EXISTS " + dialect.table(StateRecord.TABLE)
                        + " AS SELECT @turn AS state_key, CAST(1 AS INT64) AS revision, '' AS state_value",
                Map.of("turn", WarehouseState.LOCK_ROW));
        tables.inDataset(() -> WarehouseFault.unless(() -> jobs.run(create), WarehouseFault.Kind.ALREADY_THERE));
    }

    @Override
    public void addColumns(String table, List<Column> columns) {
        tables.addColumns(table, columns);
    }

    @Override
    public void renameColumn(String table, String from, String to) {
        jobs.run(new Statement(
                "ALTER TABLE " + dialect.table(table) + " RENAME COLUMN " + dialect.quote(from) + " TO "
                        + dialect.quote(to),
                Map.of()));
    }

    @Override
    public void renameTable(String from, String to) {
        jobs.run(new Statement("ALTER TABLE " + dialect.table(from) + " RENAME TO " + dialect.quote(to), Map.of()));
    }

    @Override
    public void drop(String name, boolean view) {
        tables.delete(name);
    }

    @Override
    public void putView(String name, String query, boolean exists) {
        tables.putView(name, query, exists);
    }

    /** Under a new name each time, as the daily quota of loads follows a table's name. */
    @Override
    public StagedRows stage(TextRows rows) {
        String name = "sp_stage_" + UUID.randomUUID().toString().replace("-", "");
        StagedRows sent = new StagedRows(dialect.table(name), Map.of(), () -> Polling.tidy(() -> tables.delete(name)));
        tables.createStage(name, rows.names());
        try {
            jobs.load(name, rows.lines());
        } catch (SyncException failure) {
            sent.close();
            throw failure;
        }
        return sent;
    }

    @Override
    public StagedRows send(TextRows rows) {
        return StagedRows.cheapest(this, rows);
    }

    @Override
    public void merge(Table table, Statement statement) {
        if (table.name().equals(StateRecord.TABLE)) {
            runAlone(statement);
        } else if (table.role() == TableRole.USERS) {
            if (tables.get(StateRecord.TABLE).isEmpty()) {
                createStateTable();
            }
            runAlone(lockingState(statement));
        } else {
            jobs.run(statement);
        }
    }

    @Override
    public void select(RowQuery selection, Consumer<Row> visitor) {
        jobs.query(
                selection.whole(dialect),
                page -> page.path("rows")
                        .forEach(row -> visitor.accept(TextValues.row(
                                selection.table(), i -> row.path("f").path(i).path("v")))));
    }

    @Override
    public void close() {
        api.close();
    }

    /** No key is enforced, and two MERGEs that only insert do not see each other. Transactions that update one table do. */
    private Statement lockingState(Statement merge) {
        Map<String, String> parameters = new HashMap<>(merge.parameters());
        parameters.put("turn", WarehouseState.LOCK_ROW);
        return new Statement(
                "BEGIN TRANSACTION; UPDATE " + dialect.table(StateRecord.TABLE)
                        + " SET revision = revision + 1 WHERE state_key = @turn; " + merge.sql()
                        + "; COMMIT TRANSACTION;",
                parameters);
    }

    private void runAlone(Statement statement) {
        stateMutex.lock();
        try {
            jobs.run(statement);
        } finally {
            stateMutex.unlock();
        }
    }
}
