package io.spsync.jdbc;

import io.spsync.core.destination.Column;
import io.spsync.core.destination.DataType;
import io.spsync.core.destination.Destination;
import io.spsync.core.destination.Row;
import io.spsync.core.destination.StateChange;
import io.spsync.core.destination.StateRecord;
import io.spsync.core.destination.Table;
import io.spsync.core.destination.View;
import io.spsync.sqltext.Sql;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * An engine's SQL and its form of each value. The writer asks only for whole statements; those with a default come
 * from {@link CommonSql}, and an engine that spells one differently gives its own.
 */
public interface Dialect {
    /** Quoted, with its schema. */
    String tableName(String table);

    String typeName(DataType type);

    /** For an engine whose type depends on the column's use too. */
    default String typeName(Column column) {
        return typeName(column.type());
    }

    void bind(PreparedStatement statement, int index, Object value) throws SQLException;

    /** Returns how many rows changed. */
    default int execute(PreparedStatement statement) throws SQLException {
        statement.execute();
        return statement.getUpdateCount();
    }

    /** Reads what {@link #selected} selects. */
    @Nullable
    Object read(ResultSet result, int index, DataType type) throws SQLException;

    /** For an engine that holds vectors or collections to give. */
    default @Nullable Object read(ResultSet result, int index, Column column) throws SQLException {
        return read(result, index, column.type());
    }

    /**
     * Selects a row per column of whatever has the name: 1 if it is a table, the column's name, its type's name. A
     * thing without columns gives one row with nulls for the last two.
     */
    Sql catalog(String table);

    /** For an engine that has a cheaper way than {@link #catalog} for most names. */
    default Optional<CatalogEntry> find(Session session, String name) throws SQLException {
        return CatalogEntry.read(session, catalog(name));
    }

    /** Selects the table's name and the column's, for each column of those of the names that are tables. */
    default Optional<Sql> columnsOf(List<String> tables) {
        return Optional.empty();
    }

    /** The expression that selects a column of the table aliased {@code t}. */
    default String selected(Column column) {
        return "t." + Sql.quote(column);
    }

    /** Run first in every transaction. */
    default List<Sql> beginWrite() {
        return List.of();
    }

    /** Run next in a transaction that changes tables: makes other such transactions wait. */
    default List<Sql> beginSchemaChange() {
        return List.of();
    }

    /** Run last in it, where what {@link #beginSchemaChange} took outlives a transaction. A failure ends the connection. */
    default List<Sql> endSchemaChange() {
        return List.of();
    }

    /** See {@link Destination#checkFits}. */
    default void checkFits(Table table) {}

    default Sql createTable(Table table) {
        return Sql.of(CommonSql.createTable(this, table, this::typeName));
    }

    /** Fails where {@link #alterTable} would remove something that a user made, and the engine would not object. */
    default void checkAlter(Session session, Table wanted, Map<String, String> stored) throws SQLException {}

    /** Adds and widens columns. The map gives each stored column's type name. */
    default List<Sql> alterTable(Table wanted, Map<String, String> stored) {
        return CommonSql.addColumnsIgnoringCase(this, wanted, stored.keySet());
    }

    default Sql renameColumn(String table, String from, String to) {
        return Sql.of("ALTER TABLE " + tableName(table) + " RENAME COLUMN " + Sql.quote(from) + " TO " + Sql.quote(to));
    }

    default Sql renameTable(String from, String to) {
        return Sql.of("ALTER TABLE " + tableName(from) + " RENAME TO " + Sql.quote(to));
    }

    default Sql dropTable(String table) {
        return Sql.of("DROP TABLE IF EXISTS " + tableName(table));
    }

    /** Creates the view or changes it in place. {@link ViewSql} words its query. */
    List<Sql> putView(Session session, View view, boolean exists) throws SQLException;

    /** For an engine whose {@link #catalog} gives no columns for a view. */
    default Set<String> viewColumns(Session session, String view) {
        return Set.of();
    }

    /** The view exists. */
    default Sql dropView(String view) {
        return Sql.of("DROP VIEW " + tableName(view));
    }

    /** Present where the capabilities declare comments. */
    default Optional<Commenter> commenter() {
        return Optional.empty();
    }

    default Sql anyRow(String table) {
        return Sql.of("SELECT 1 FROM " + tableName(table) + " LIMIT 1");
    }

    /** Finds a row under the key prefix, which may be empty, whose next key column lies in the closed range. */
    default Sql anyRowBetween(Table table, Row prefix, long first, long last) {
        Sql range = CommonSql.between(table, prefix, first, last);
        return new Sql(
                "SELECT 1 FROM " + tableName(table.name()) + " t WHERE " + range.text() + " LIMIT 1",
                range.parameters());
    }

    /** The next rows under the key prefix, which may be empty, in key order. */
    default Sql page(Table table, Row prefix, @Nullable Row afterKey, int limit) {
        return CommonSql.page(this, table, prefix, afterKey, limit);
    }

    /** Selects {@link StateRecord#SHAPE}. */
    default Sql stateRecords(String keyPrefix) {
        return CommonSql.stateRecords(this, keyPrefix);
    }

    /** Changes one row, or none when the record is not at the expected revision. */
    default Sql changeState(StateChange change) {
        return CommonSql.changeState(this, change);
    }
}
