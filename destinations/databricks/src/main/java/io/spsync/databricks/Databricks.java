package io.spsync.databricks;

import com.fasterxml.jackson.databind.JsonNode;
import io.spsync.core.SyncException;
import io.spsync.core.Timekeeper;
import io.spsync.core.destination.Column;
import io.spsync.core.destination.DestinationSettings;
import io.spsync.core.destination.Row;
import io.spsync.core.destination.StateRecord;
import io.spsync.core.destination.StoredTable;
import io.spsync.core.destination.Table;
import io.spsync.core.destination.TableRole;
import io.spsync.http.RestCall;
import io.spsync.warehouse.RowQuery;
import io.spsync.warehouse.StagedRows;
import io.spsync.warehouse.Statement;
import io.spsync.warehouse.TextRows;
import io.spsync.warehouse.TextValues;
import io.spsync.warehouse.Warehouse;
import io.spsync.warehouse.WarehouseDialect;
import io.spsync.warehouse.WarehouseFault;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** One schema of Unity Catalog. */
final class Databricks implements Warehouse {
    private static final int PAGE_ROWS = 100_000;
    /**
     * No key is enforced, and with deletion vectors Databricks looks for conflicts row by row, which may let two MERGEs
     * both insert a key. Without them, the later one fails and is run again.
     */
    private static final String ONE_WRITER_AT_A_TIME =
            " TBLPROPERTIES ('delta.isolationLevel' = 'Serializable', 'delta.enableDeletionVectors' = 'false')";

    private final DatabricksAddress address;
    private final DatabricksDialect dialect;
    private final Workspace workspace;
    private final Statements statements;
    private final Volume volume;

    private Databricks(DatabricksAddress address, Timekeeper time) {
        this.address = address;
        this.dialect = new DatabricksDialect(address.catalog(), address.schema());
        this.workspace = new Workspace(address, time);
        this.statements = new Statements(workspace, address.warehouse(), time);
        this.volume = new Volume(workspace, address, time);
    }

    static Warehouse open(DestinationSettings settings) {
        return new Databricks(DatabricksAddress.of(settings), settings.time());
    }

    @Override
    public WarehouseDialect dialect() {
        return dialect;
    }

    @Override
    public String location() {
        return "Databricks schema " + address.catalog() + "." + address.schema() + " at " + address.origin();
    }

    @Override
    public Optional<Entry> find(String name) {
        String fullName = String.join(".", address.catalog(), address.schema(), name);
        return workspace
                .find(RestCall.of("GET", "/api/2.1/unity-catalog/tables/%s", fullName))
                .map(table -> new Entry(
                        table.path("columns")
                                .valueStream()
                                .map(column -> column.path("name").asText())
                                .collect(Collectors.toSet()),
                        table.path("table_type").asText().equals("VIEW")
                                ? Optional.of(table.path("view_definition").asText())
                                : Optional.empty()));
    }

    @Override
    public Optional<StoredTable> describe(String name) {
        Statement anyRow = Statement.of("SELECT 1 FROM " + dialect.table(name) + " LIMIT 1");
        return find(name)
                .map(entry -> new StoredTable(
                        entry.columns(),
                        entry.viewQuery().isEmpty()
                                && statements.query(anyRow).rows().isEmpty()));
    }

    @Override
    public void create(Table table) {
        create(table, table.role() == TableRole.USERS);
    }

    @Override
    public void createStateTable() {
        create(StateRecord.SHAPE, true);
    }

    @Override
    public void addColumns(String table, List<Column> columns) {
        String added = columns.stream().map(this::declared).collect(Collectors.joining(", "));
        WarehouseFault.unless(
                () -> run("ALTER TABLE " + dialect.table(table) + " ADD COLUMNS (" + added + ")"),
                WarehouseFault.Kind.ALREADY_THERE);
    }

    /** Delta renames a column only in a table that maps its columns by name. */
    @Override
    public void renameColumn(String table, String from, String to) {
        String alter = "ALTER TABLE " + dialect.table(table);
        run(alter + " SET TBLPROPERTIES ('delta.columnMapping.mode' = 'name')");
        run(alter + " RENAME COLUMN " + dialect.quote(from) + " TO " + dialect.quote(to));
    }

    @Override
    public void renameTable(String from, String to) {
        run("ALTER TABLE " + dialect.table(from) + " RENAME TO " + dialect.table(to));
    }

    @Override
    public void drop(String name, boolean view) {
        run("DROP " + (view ? "VIEW" : "TABLE") + " IF EXISTS " + dialect.table(name));
    }

    @Override
    public void putView(String name, String query, boolean exists) {
        run((exists ? "ALTER VIEW " : "CREATE VIEW ") + dialect.table(name) + " AS " + query);
    }

    @Override
    public StagedRows stage(TextRows rows) {
        return volume.upload(rows);
    }

    @Override
    public StagedRows send(TextRows rows) {
        return stage(rows);
    }

    @Override
    public void merge(Table table, Statement statement) {
        statements.run(statement);
    }

    @Override
    public void select(RowQuery selection, Consumer<Row> visitor) {
        Row last = null;
        int limit = PAGE_ROWS;
        while (true) {
            Statements.Result page = statements.query(selection.page(dialect, last, limit));
            // Nothing promises that a cut result holds the first rows, and one that was skipped would pass for deleted.
            if (page.cut()) {
                if (limit == 1) {
                    throw SyncException.refused(
                            "A row of " + selection.table().name()
                                    + " is larger than the 16 MiB that SPSync reads from Databricks at once.",
                            "Leave the list's largest columns out, or shorten that item.");
                }
                limit = Math.max(
                        1, page.rows().isEmpty() ? limit / 8 : page.rows().size() / 2);
                continue;
            }
            for (JsonNode cells : page.rows()) {
                last = TextValues.row(selection.table(), cells::path);
                visitor.accept(last);
            }
            if (page.rows().size() < limit) {
                return;
            }
            limit = Math.min(PAGE_ROWS, limit + limit / 4 + 1);
        }
    }

    @Override
    public void close() {
        workspace.close();
    }

    /** The schema is created only when it proves missing, since the right to create one is often withheld. */
    private void create(Table table, boolean shared) {
        String columns = table.columns().stream()
                .map(column -> declared(column) + (column.constraint() == Column.Constraint.NONE ? "" : " NOT NULL"))
                .collect(Collectors.joining(", "));
        String sql = "CREATE TABLE IF NOT EXISTS " + dialect.table(table.name()) + " (" + columns + ") USING DELTA"
                + (shared ? ONE_WRITER_AT_A_TIME : "");
        Runnable create = () -> WarehouseFault.unless(() -> run(sql), WarehouseFault.Kind.ALREADY_THERE);
        if (!WarehouseFault.unless(create, WarehouseFault.Kind.NO_DATASET)) {
            WarehouseFault.unless(
                    () -> run("CREATE SCHEMA IF NOT EXISTS " + dialect.schemaName()),
                    WarehouseFault.Kind.ALREADY_THERE);
            create.run();
        }
    }

    private String declared(Column column) {
        return dialect.quote(column.name()) + " " + dialect.typeName(column.type());
    }

    private void run(String sql) {
        statements.run(Statement.of(sql));
    }
}
