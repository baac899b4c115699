package io.spsync.oracle;

import io.spsync.core.SyncException;
import io.spsync.core.destination.Column;
import io.spsync.core.destination.DataType;
import io.spsync.core.destination.LockNumber;
import io.spsync.core.destination.Row;
import io.spsync.core.destination.StateChange;
import io.spsync.core.destination.StateRecord;
import io.spsync.core.destination.Table;
import io.spsync.core.destination.View;
import io.spsync.jdbc.Commenter;
import io.spsync.jdbc.CommonSql;
import io.spsync.jdbc.Dialect;
import io.spsync.jdbc.Session;
import io.spsync.sqltext.Sql;
import io.spsync.sqltext.ViewSql;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Names are stored in upper case, so that reports need no quotes, and given back in the engine's lower case. */
record OracleDialect(String schema, OracleValues values) implements Dialect {
    static String quote(String name) {
        return Sql.quote(stored(name));
    }

    static String stored(String name) {
        return name.toUpperCase(Locale.ROOT);
    }

    @Override
    public String tableName(String table) {
        return Sql.quote(schema) + "." + quote(table);
    }

    @Override
    public String typeName(DataType type) {
        return values.typeName(type);
    }

    @Override
    public void bind(PreparedStatement statement, int index, Object value) throws SQLException {
        values.bind(statement, index, value);
    }

    @Override
    public @Nullable Object read(ResultSet result, int index, DataType type) throws SQLException {
        return OracleValues.read(result, index, type);
    }

    @Override
    public String selected(Column column) {
        return OracleValues.selected("t." + quote(column.name()), column.type());
    }

    /** Views, sequences, synonyms and stored code share the tables' namespace. TO_CHAR undoes a national bind. */
    @Override
    public Sql catalog(String table) {
        return Sql.of(
                "SELECT CASE WHEN o.object_type = 'TABLE' THEN 1 ELSE 0 END, LOWER(c.column_name), c.data_type"
                        + " FROM all_objects o LEFT JOIN all_tab_columns c ON c.owner = o.owner AND c.table_name = o.object_name"
                        + " WHERE o.owner = TO_CHAR(?) AND o.object_name = TO_CHAR(?)"
                        + " AND o.namespace = 1 AND o.subobject_name IS NULL ORDER BY c.column_id",
                schema,
                stored(table));
    }

    @Override
    public Sql createTable(Table table) {
        Table upper = inUpperCase(table);
        return Sql.of(CommonSql.createTable(
                this,
                upper,
                column -> upper.key().contains(column) || column.constraint() == Column.Constraint.UNIQUE
                        ? values.indexedTypeName(column.type())
                        : typeName(column.type())));
    }

    /** Dropping the narrow column would drop its indexes too, without a word. */
    @Override
    public void checkAlter(Session session, Table wanted, Map<String, String> stored) throws SQLException {
        for (Column column : wanted.columns()) {
            boolean narrow = mustWiden(wanted, column, stored);
            if (narrow || stored.containsKey(aside(column))) {
                List<String> indexes = OracleIndexes.on(
                        session, schema, stored(wanted.name()), stored(narrow ? column.name() : aside(column)));
                if (!indexes.isEmpty()) {
                    throw SyncException.refused(
                            "The column " + column.name() + " of " + wanted.name() + " must become a "
                                    + typeName(DataType.TEXT) + " to hold longer text, which would drop its indexes: "
                                    + String.join(", ", indexes) + ".",
                            "Drop those indexes, or the constraints that own them, then run again.");
                }
            }
        }
    }

    /**
     * A VARCHAR2 cannot become a CLOB, so it is set aside, copied and dropped. Each of those statements commits by
     * itself, and the next call goes on from wherever one stopped.
     */
    @Override
    public List<Sql> alterTable(Table wanted, Map<String, String> stored) {
        String alter = "ALTER TABLE " + tableName(wanted.name());
        List<Sql> statements = new ArrayList<>();
        List<Column> missing = new ArrayList<>();
        for (Column column : wanted.columns()) {
            if (mustWiden(wanted, column, stored) || stored.containsKey(aside(column))) {
                statements.addAll(widen(wanted, column, stored));
            } else if (!stored.containsKey(column.name())) {
                missing.add(column);
            }
        }
        if (!missing.isEmpty()) {
            statements.add(Sql.of(alter + " ADD ("
                    + Sql.join(missing, ", ", column -> quote(column.name()) + " " + typeName(column.type())) + ")"));
        }
        return statements;
    }

    /**
     * No column has the name during the copy, so another list's write to a combined table fails and is made again,
     * where it would be overwritten by the older value.
     */
    private List<Sql> widen(Table wanted, Column column, Map<String, String> stored) {
        String table = tableName(wanted.name());
        String alter = "ALTER TABLE " + table;
        String name = quote(column.name());
        String narrow = quote(aside(column));
        String wide = quote(widened(column));
        List<String> statements = new ArrayList<>();
        boolean begins = mustWiden(wanted, column, stored);
        if (begins) {
            statements.add(alter + " RENAME COLUMN " + name + " TO " + narrow);
        }
        if (begins || !stored.containsKey(column.name())) {
            if (!stored.containsKey(widened(column))) {
                statements.add(alter + " ADD (" + wide + " " + typeName(column.type()) + ")");
            }
            statements.add("UPDATE " + table + " SET " + wide + " = " + narrow + " WHERE " + narrow + " IS NOT NULL");
            statements.add(alter + " RENAME COLUMN " + wide + " TO " + name);
        } else {
            // The release of state format 1 named the wide column first, and may have stopped before it copied.
            statements.add("UPDATE " + table + " SET " + name + " = " + narrow + " WHERE " + name + " IS NULL AND "
                    + narrow + " IS NOT NULL");
        }
        statements.add(alter + " DROP COLUMN " + narrow);
        return statements.stream().map(Sql::of).toList();
    }

    /** Without PURGE the rows would live on in the recycle bin. */
    @Override
    public Sql dropTable(String table) {
        return Sql.of("DROP TABLE " + tableName(table) + " PURGE");
    }

    @Override
    public Sql anyRow(String table) {
        return Sql.of("SELECT 1 FROM " + tableName(table) + " WHERE ROWNUM = 1");
    }

    @Override
    public Sql anyRowBetween(Table table, Row prefix, long first, long last) {
        Sql range = CommonSql.between(inUpperCase(table), prefix, first, last);
        return new Sql(
                "SELECT 1 FROM " + tableName(table.name()) + " t WHERE ROWNUM = 1 AND " + range.text(),
                range.parameters());
    }

    @Override
    public Sql page(Table table, Row prefix, @Nullable Row afterKey, int limit) {
        return CommonSql.standardPage(this, inUpperCase(table), prefix, afterKey, limit, OracleValues::marker);
    }

    /** Oracle takes empty text for null, which no key is above. */
    @Override
    public Sql stateRecords(String keyPrefix) {
        return keyPrefix.isEmpty()
                ? Sql.of(CommonSql.select(this, StateRecord.SHAPE) + " ORDER BY state_key")
                : Dialect.super.stateRecords(keyPrefix);
    }

    @Override
    public Sql changeState(StateChange change) {
        return CommonSql.standardChangeState(this, change);
    }

    @Override
    public Sql renameColumn(String table, String from, String to) {
        return Sql.of("ALTER TABLE " + tableName(table) + " RENAME COLUMN " + quote(from) + " TO " + quote(to));
    }

    @Override
    public Sql renameTable(String from, String to) {
        return Sql.of("ALTER TABLE " + tableName(from) + " RENAME TO " + quote(to));
    }

    /** Replacing a view keeps its grants. */
    @Override
    public List<Sql> putView(Session session, View view, boolean exists) {
        return List.of(Sql.of("CREATE OR REPLACE VIEW " + tableName(view.name()) + " AS "
                + ViewSql.select(view, this::tableName, OracleDialect::quote, new OracleCasts(values))));
    }

    @Override
    public Optional<Commenter> commenter() {
        return Optional.of(new OracleCommenter(this));
    }

    private static boolean mustWiden(Table wanted, Column column, Map<String, String> stored) {
        return stored.getOrDefault(column.name(), "").endsWith("VARCHAR2")
                && column.type() == DataType.TEXT
                && column.constraint() != Column.Constraint.UNIQUE
                && !wanted.key().contains(column);
    }

    /** The narrow column's name while its values are copied. */
    private static String aside(Column column) {
        return "sp$narrow_" + Long.toHexString(LockNumber.of(column.name()));
    }

    /** The wide column's name meanwhile. */
    private static String widened(Column column) {
        return "sp$wide_" + Long.toHexString(LockNumber.of(column.name()));
    }

    private static Table inUpperCase(Table table) {
        List<Column> columns = table.columns().stream()
                .map(column -> new Column(stored(column.name()), column.type(), column.constraint()))
                .toList();
        return new Table(table.name(), columns, table.keySize());
    }
}
