package io.spsync.sqlserver;

import io.spsync.core.destination.Column;
import io.spsync.core.destination.DataType;
import io.spsync.core.destination.Row;
import io.spsync.core.destination.StateChange;
import io.spsync.core.destination.Table;
import io.spsync.core.destination.View;
import io.spsync.jdbc.Commenter;
import io.spsync.jdbc.CommonSql;
import io.spsync.jdbc.Dialect;
import io.spsync.jdbc.Session;
import io.spsync.sqltext.Diagnosis;
import io.spsync.sqltext.Sql;
import io.spsync.sqltext.SqlFault;
import io.spsync.sqltext.ViewSql;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Names stand in double quotes, which {@link SqlServerConnector} turns on. Each call sends one statement. */
record SqlServerDialect(String schema) implements Dialect {
    /** The catalog gives lengths in bytes. */
    private static final String SHORT_TEXT_IN_CATALOG = "nvarchar(510)";

    @Override
    public String tableName(String table) {
        return Sql.quote(schema) + "." + Sql.quote(table);
    }

    @Override
    public String typeName(DataType type) {
        return SqlServerTypes.name(type);
    }

    @Override
    public void bind(PreparedStatement statement, int index, Object value) throws SQLException {
        statement.setObject(index, SqlServerTypes.sent(value));
    }

    /**
     * A trigger's counts and rows come before the statement's own count. An error that follows one of them has rolled
     * the transaction back, and the driver drops it in silence unless every result is asked for.
     */
    @Override
    public int execute(PreparedStatement statement) throws SQLException {
        int last = -1;
        for (boolean rows = statement.execute();
                rows || statement.getUpdateCount() != -1;
                rows = statement.getMoreResults()) {
            if (!rows) {
                last = statement.getUpdateCount();
            }
        }
        return last;
    }

    @Override
    public @Nullable Object read(ResultSet result, int index, DataType type) throws SQLException {
        return SqlServerTypes.read(result, index, type);
    }

    @Override
    public Sql catalog(String table) {
        return Sql.of(
                "SELECT CASE WHEN o.type = 'U' THEN 1 ELSE 0 END, c.name,"
                        + " CONCAT(TYPE_NAME(c.system_type_id), '(', c.max_length, ')')"
                        + " FROM sys.objects o LEFT JOIN sys.columns c ON c.object_id = o.object_id"
                        + " WHERE o.schema_id = SCHEMA_ID(?) AND o.name = ? ORDER BY c.column_id",
                schema,
                table);
    }

    @Override
    public void checkFits(Table table) {
        int bytes = SqlServerTypes.fullRowBytes(table);
        if (bytes > SqlServerTypes.ROW_BYTES) {
            throw new Diagnosis(
                            SqlFault.TOO_WIDE,
                            "a filled row would take " + bytes + " bytes, and the limit is " + SqlServerTypes.ROW_BYTES
                                    + ", about 300 text columns")
                    .toException("create or extend " + table.name(), "SQL Server");
        }
    }

    @Override
    public Sql createTable(Table table) {
        return Sql.of(CommonSql.createTable(
                this,
                table,
                column -> SqlServerTypes.name(
                        column, table.key().contains(column) || column.constraint() == Column.Constraint.UNIQUE)));
    }

    @Override
    public List<Sql> alterTable(Table wanted, Map<String, String> stored) {
        String alter = "ALTER TABLE " + tableName(wanted.name());
        List<Sql> statements = new ArrayList<>();
        List<Column> missing = new ArrayList<>();
        for (Column column : wanted.columns()) {
            if (!stored.containsKey(column.name())) {
                missing.add(column);
            } else if (column.type() == DataType.TEXT && SHORT_TEXT_IN_CATALOG.equals(stored.get(column.name()))) {
                statements.add(Sql.of(alter + " ALTER COLUMN " + nullable(column)));
            }
        }
        if (!missing.isEmpty()) {
            statements.add(Sql.of(alter + " ADD " + Sql.join(missing, ", ", this::nullable)));
        }
        return statements;
    }

    @Override
    public Sql anyRow(String table) {
        return Sql.of("SELECT TOP (1) 1 FROM " + tableName(table));
    }

    @Override
    public Sql anyRowBetween(Table table, Row prefix, long first, long last) {
        Sql range = CommonSql.between(table, prefix, first, last);
        return new Sql(anyRow(table.name()).text() + " t WHERE " + range.text(), range.parameters());
    }

    /** The server both orders and compares, so its own order of GUIDs, last bytes first, does no harm. */
    @Override
    public Sql page(Table table, Row prefix, @Nullable Row afterKey, int limit) {
        return CommonSql.standardPage(this, table, prefix, afterKey, limit, column -> "?");
    }

    @Override
    public Sql changeState(StateChange change) {
        return CommonSql.standardChangeState(this, change);
    }

    @Override
    public Sql renameColumn(String table, String from, String to) {
        return Sql.of("EXEC sys.sp_rename ?, ?, 'COLUMN'", tableName(table) + "." + Sql.quote(from), to);
    }

    @Override
    public Sql renameTable(String from, String to) {
        return Sql.of("EXEC sys.sp_rename ?, ?", tableName(from), to);
    }

    /** Altering a view keeps its grants. */
    @Override
    public List<Sql> putView(Session session, View view, boolean exists) {
        return List.of(Sql.of((exists ? "ALTER" : "CREATE") + " VIEW " + tableName(view.name()) + " AS "
                + ViewSql.select(view, this::tableName, Sql::quote, new SqlServerCasts())));
    }

    @Override
    public Optional<Commenter> commenter() {
        return Optional.of(new SqlServerCommenter(schema));
    }

    private String nullable(Column column) {
        return Sql.quote(column) + " " + typeName(column.type()) + " NULL";
    }
}
