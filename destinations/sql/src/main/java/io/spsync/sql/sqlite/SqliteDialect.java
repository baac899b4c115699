package io.spsync.sql.sqlite;

import io.spsync.core.destination.Column;
import io.spsync.core.destination.DataType;
import io.spsync.core.destination.Table;
import io.spsync.core.destination.View;
import io.spsync.jdbc.CatalogEntry;
import io.spsync.jdbc.CommonSql;
import io.spsync.jdbc.Dialect;
import io.spsync.jdbc.Session;
import io.spsync.sqltext.Casts;
import io.spsync.sqltext.Sql;
import io.spsync.sqltext.ViewSql;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

final class SqliteDialect implements Dialect {
    @Override
    public String tableName(String table) {
        return Sql.quote(table);
    }

    /** The word TEXT in a type's name gives it text affinity; the rest tells people and tools what the text is. */
    @Override
    public String typeName(DataType type) {
        return switch (type) {
            case SHORT_TEXT, TEXT -> "TEXT";
            case INTEGER -> "INTEGER";
            case FLOAT -> "REAL";
            case DECIMAL -> "NUMERIC";
            case BOOLEAN -> "BOOLEAN";
            case DATE -> "DATE_TEXT";
            case TIMESTAMP -> "TIMESTAMP_TEXT";
            case GUID -> "GUID_TEXT";
        };
    }

    @Override
    public void bind(PreparedStatement statement, int index, Object value) throws SQLException {
        statement.setObject(index, SqliteValues.toStored(value));
    }

    @Override
    public @Nullable Object read(ResultSet result, int index, DataType type) throws SQLException {
        Object stored = result.getObject(index);
        return stored == null ? null : SqliteValues.fromStored(stored, type);
    }

    @Override
    public @Nullable Object read(ResultSet result, int index, Column column) throws SQLException {
        Object stored = column.use() == Column.Use.LOCAL_TIME ? result.getObject(index) : null;
        return stored == null ? read(result, index, column.type()) : SqliteValues.fromLocalTime(stored);
    }

    /** A view's columns are left out, since asking for those of a broken view is an error. */
    @Override
    public Sql catalog(String table) {
        return Sql.of(
                "SELECT s.type = 'table', c.name, c.type FROM sqlite_schema s"
                        + " LEFT JOIN pragma_table_info(CASE s.type WHEN 'table' THEN s.name END) c"
                        + " WHERE s.name = ? COLLATE NOCASE AND s.type <> 'trigger' ORDER BY c.cid",
                table);
    }

    @Override
    public Optional<Sql> columnsOf(List<String> tables) {
        return Optional.of(new Sql(
                "SELECT s.name, c.name FROM sqlite_schema s JOIN pragma_table_info(s.name) c"
                        + " WHERE s.type = 'table' AND s.name IN (" + Sql.repeat("?", tables.size()) + ")",
                List.copyOf(tables)));
    }

    /** Either way the rows live in the key's own tree: a lone INTEGER key is the rowid. */
    @Override
    public Sql createTable(Table table) {
        boolean rowid = table.keySize() == 1 && table.columns().get(0).type() == DataType.INTEGER;
        return Sql.of(CommonSql.createTable(this, table, column -> typeName(column.type()))
                + (rowid ? "" : " WITHOUT ROWID"));
    }

    /** SQLite cannot replace a view. It has no grants, and the views built on one find it again by name. */
    @Override
    public List<Sql> putView(Session session, View view, boolean exists) throws SQLException {
        Casts casts = new SqliteCasts(
                this,
                CatalogEntry.find(session, view.table().name())
                        .map(CatalogEntry::columns)
                        .orElse(Map.of()));
        Sql create = Sql.of("CREATE VIEW " + tableName(view.name()) + " AS "
                + ViewSql.select(view, this::tableName, Sql::quote, casts));
        return exists ? List.of(dropView(view.name()), create) : List.of(create);
    }

    @Override
    public Set<String> viewColumns(Session session, String view) {
        try {
            return Set.copyOf(
                    session.list(Sql.of("SELECT name FROM pragma_table_info(?)", view), row -> row.getString(1)));
        } catch (SQLException broken) {
            return Set.of();
        }
    }
}
