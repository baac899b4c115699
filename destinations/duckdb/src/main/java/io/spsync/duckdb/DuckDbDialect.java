package io.spsync.duckdb;

import io.spsync.core.destination.Column;
import io.spsync.core.destination.DataType;
import io.spsync.core.destination.Row;
import io.spsync.core.destination.Table;
import io.spsync.core.destination.View;
import io.spsync.jdbc.CatalogEntry;
import io.spsync.jdbc.CommonSql;
import io.spsync.jdbc.Dialect;
import io.spsync.jdbc.Session;
import io.spsync.sqltext.Sql;
import io.spsync.sqltext.SqlFault;
import io.spsync.sqltext.ViewSql;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Dates and times are read as counts from 1970: the driver's own conversions use the JVM's zone and calendar. */
record DuckDbDialect(String schema) implements Dialect {
    private static final String UPPER = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
    private static final String FOLD = ", '" + UPPER + "', '" + CommonSql.lowerAscii(UPPER) + "')";
    private static final String IN_SCHEMA = " WHERE database_name = ? AND translate(schema_name" + FOLD + " = ?";

    @Override
    public String tableName(String table) {
        return schemaName() + "." + Sql.quote(table);
    }

    @Override
    public String typeName(DataType type) {
        return switch (type) {
            case SHORT_TEXT, TEXT -> "VARCHAR";
            case INTEGER -> "BIGINT";
            case FLOAT -> "DOUBLE";
            case DECIMAL -> "DECIMAL(19,4)";
            case BOOLEAN -> "BOOLEAN";
            case DATE -> "DATE";
            case TIMESTAMP -> "TIMESTAMPTZ";
            case GUID -> "UUID";
        };
    }

    @Override
    public String typeName(Column column) {
        return column.use() == Column.Use.LOCAL_TIME ? "TIMESTAMP" : typeName(column.type());
    }

    @Override
    public void bind(PreparedStatement statement, int index, Object value) throws SQLException {
        statement.setObject(index, value instanceof Instant || value instanceof LocalDate ? value.toString() : value);
    }

    @Override
    public String selected(Column column) {
        String name = "t." + Sql.quote(column);
        if (column.type() == DataType.TIMESTAMP) {
            return "epoch_us(" + name + ")";
        }
        return column.type() == DataType.DATE ? name + " - DATE '1970-01-01'" : name;
    }

    @Override
    public @Nullable Object read(ResultSet result, int index, DataType type) throws SQLException {
        Object value = switch (type) {
            case SHORT_TEXT, TEXT -> result.getString(index);
            case INTEGER -> result.getLong(index);
            case FLOAT -> result.getDouble(index);
            case DECIMAL -> result.getBigDecimal(index);
            case BOOLEAN -> result.getBoolean(index);
            case DATE -> LocalDate.ofEpochDay(result.getLong(index));
            case TIMESTAMP -> Instant.EPOCH.plus(result.getLong(index), ChronoUnit.MICROS);
            case GUID -> result.getObject(index);
        };
        return result.wasNull() ? null : value;
    }

    /** {@code duckdb_columns()} lists every table's columns before it filters, so the name is looked up by itself. */
    @Override
    public Optional<CatalogEntry> find(Session session, String name) throws SQLException {
        if ((schema + name).contains("\"")) {
            // The pragma drops a quote within a name, even an escaped one.
            return CatalogEntry.read(session, catalog(name));
        }
        boolean isView = session.finds(Sql.of(
                "SELECT 1 FROM duckdb_views()" + IN_SCHEMA + " AND translate(view_name" + FOLD + " = ?",
                Instance.CATALOG,
                CommonSql.lowerAscii(schema),
                CommonSql.lowerAscii(name)));
        try {
            return CatalogEntry.read(
                    session,
                    Sql.of(
                            "SELECT " + (isView ? 0 : 1) + ", name, type FROM pragma_table_info(?) ORDER BY cid",
                            tableName(name)));
        } catch (SQLException failure) {
            // A view fails in the same way once its table is dropped.
            return !isView && DuckDbErrors.diagnose(failure).fault() == SqlFault.MISSING_TABLE
                    ? Optional.empty()
                    : CatalogEntry.read(session, catalog(name));
        }
    }

    @Override
    public Sql catalog(String table) {
        return Sql.of(
                "SELECT (table_oid IN (SELECT table_oid FROM duckdb_tables()))::INTEGER, column_name, data_type"
                        + " FROM duckdb_columns()" + IN_SCHEMA + " AND translate(table_name" + FOLD
                        + " = ? ORDER BY column_index",
                Instance.CATALOG,
                CommonSql.lowerAscii(schema),
                CommonSql.lowerAscii(table));
    }

    @Override
    public Optional<Sql> columnsOf(List<String> tables) {
        List<Object> parameters = new ArrayList<>(List.of(Instance.CATALOG, CommonSql.lowerAscii(schema)));
        parameters.addAll(tables);
        return Optional.of(new Sql(
                "SELECT table_name, column_name FROM duckdb_columns()" + IN_SCHEMA
                        + " AND table_oid IN (SELECT table_oid FROM duckdb_tables()) AND table_name IN ("
                        + Sql.repeat("?", tables.size()) + ")",
                parameters));
    }

    @Override
    public List<Sql> beginSchemaChange() {
        return List.of(Sql.of("CREATE SCHEMA IF NOT EXISTS " + schemaName()));
    }

    /** The query names no catalog, since that name is whatever each reader attaches the file as. */
    @Override
    public List<Sql> putView(Session session, View view, boolean exists) {
        return List.of(Sql.of("CREATE OR REPLACE VIEW " + tableName(view.name()) + " AS "
                + ViewSql.select(view, Sql::quote, Sql::quote, new DuckDbCasts(this))));
    }

    /** The page's last key is found first, from the key alone; otherwise DuckDB decodes every later row as well. */
    @Override
    public Sql page(Table table, Row prefix, @Nullable Row afterKey, int limit) {
        Sql after = CommonSql.after(table, prefix, afterKey, column -> "CAST(? AS " + typeName(column.type()) + ")");
        String order = CommonSql.orderByKey(table) + " LIMIT " + limit;
        String first = "t." + Sql.quote(table.columns().get(CommonSql.firstOpenColumn(table, prefix)));
        String last = "SELECT max(k) FROM (SELECT " + first + " AS k FROM " + tableName(table.name()) + " t"
                + after.text() + order + ")";
        List<Object> parameters = new ArrayList<>(after.parameters());
        parameters.addAll(after.parameters());
        return new Sql(
                CommonSql.select(this, table) + (after.text().isEmpty() ? " WHERE " : after.text() + " AND ") + first
                        + " <= (" + last + ")" + order,
                parameters);
    }

    private String schemaName() {
        return Instance.CATALOG + "." + Sql.quote(schema);
    }
}
