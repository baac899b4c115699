package io.spsync.sql.postgres;

import static java.util.Objects.requireNonNull;

import io.spsync.core.destination.Column;
import io.spsync.core.destination.DataType;
import io.spsync.core.destination.LockNumber;
import io.spsync.core.destination.Malformed;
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
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

record PostgresDialect(String schema, PgVector pgVector) implements Dialect {
    PostgresDialect(String schema) {
        this(schema, PgVector.UNUSED);
    }

    @Override
    public String tableName(String table) {
        return Sql.quote(schema) + "." + Sql.quote(table);
    }

    @Override
    public String typeName(DataType type) {
        return PostgresType.of(type).name();
    }

    @Override
    public void bind(PreparedStatement statement, int index, Object value) throws SQLException {
        statement.setObject(index, value instanceof Instant instant ? instant.atOffset(ZoneOffset.UTC) : value);
    }

    @Override
    public @Nullable Object read(ResultSet result, int index, DataType type) throws SQLException {
        Object value = switch (type) {
            case SHORT_TEXT, TEXT -> result.getString(index);
            case INTEGER -> result.getLong(index);
            case FLOAT -> result.getDouble(index);
            // The type takes NaN, which the driver gives as a float.
            case DECIMAL ->
                result.getObject(index) instanceof Double nan ? new Malformed(nan, null) : result.getBigDecimal(index);
            case BOOLEAN -> result.getBoolean(index);
            case DATE -> result.getObject(index, LocalDate.class);
            case TIMESTAMP -> result.getObject(index, OffsetDateTime.class);
            case GUID -> result.getObject(index, UUID.class);
        };
        if (result.wasNull()) {
            return null;
        }
        return value instanceof OffsetDateTime time ? time.toInstant() : value;
    }

    @Override
    public @Nullable Object read(ResultSet result, int index, Column column) throws SQLException {
        return PostgresArrays.isArray(column) ? PostgresArrays.read(result, index) : read(result, index, column.type());
    }

    @Override
    public String selected(Column column) {
        return "t." + Sql.quote(column) + (column.use() == Column.Use.VECTOR ? "::real[]" : "");
    }

    /** Indexes, sequences, enums and domains share the tables' names. */
    @Override
    public Sql catalog(String table) {
        return Sql.of(
                "SELECT (c.relkind IN ('r', 'p'))::int, a.attname, format_type(a.atttypid, a.atttypmod)"
                        + " FROM pg_catalog.pg_class c LEFT JOIN pg_catalog.pg_attribute a"
                        + " ON a.attrelid = c.oid AND a.attnum > 0 AND NOT a.attisdropped WHERE c.oid = to_regclass(?)"
                        + " UNION ALL SELECT 0, NULL, NULL FROM pg_catalog.pg_type"
                        + " WHERE typname = ? AND typnamespace = to_regnamespace(?) AND typtype IN ('d', 'e', 'r')",
                tableName(table),
                table,
                Sql.quote(schema));
    }

    @Override
    public Optional<Sql> columnsOf(List<String> tables) {
        return Optional.of(Sql.of(
                "SELECT c.relname, a.attname FROM pg_catalog.pg_class c JOIN pg_catalog.pg_attribute a"
                        + " ON a.attrelid = c.oid AND a.attnum > 0 AND NOT a.attisdropped"
                        + " WHERE c.relkind IN ('r', 'p') AND c.relnamespace = to_regnamespace(?)"
                        + " AND c.relname = ANY (?::name[])",
                Sql.quote(schema),
                tables.toArray(String[]::new)));
    }

    /**
     * Every write reaches its rows by key. A table that is being loaded has no statistics yet, and without these
     * settings the planner would scan it for each batch.
     */
    @Override
    public List<Sql> beginWrite() {
        return List.of(Sql.of("SET TRANSACTION ISOLATION LEVEL READ COMMITTED; SET LOCAL lock_timeout = '60s';"
                + " SET LOCAL enable_seqscan = off; SET LOCAL enable_hashjoin = off; SET LOCAL enable_mergejoin = off;"
                + " SET LOCAL jit = off"));
    }

    @Override
    public List<Sql> beginSchemaChange() {
        return List.of(Sql.of("SELECT pg_advisory_xact_lock(?)", LockNumber.of(schema)));
    }

    @Override
    public void checkFits(Table table) {
        RowSize.check(table);
    }

    @Override
    public Sql createTable(Table table) {
        String create = CommonSql.createTable(this, table, column -> type(column) + collation(table, column));
        return Sql.of(create + indexes(table, table.columns()));
    }

    /** A vector of another size is dropped and added, which takes its index along and rewrites no row. */
    @Override
    public List<Sql> alterTable(Table wanted, Map<String, String> stored) {
        List<Column> added = wanted.columns().stream()
                .filter(column -> !stored.containsKey(column.name())
                        || PgVector.hasOtherSize(column, requireNonNull(stored.get(column.name()))))
                .toList();
        String changes = Sql.join(
                added,
                ", ",
                column -> (stored.containsKey(column.name()) ? "DROP COLUMN " + Sql.quote(column) + ", " : "")
                        + "ADD COLUMN " + Sql.quote(column) + " " + type(column));
        return added.isEmpty()
                ? List.of()
                : List.of(Sql.of("ALTER TABLE " + tableName(wanted.name()) + " " + changes + indexes(wanted, added)));
    }

    @Override
    public List<Sql> putView(Session session, View view, boolean exists) throws SQLException {
        String name = tableName(view.name());
        Sql create = Sql.of("CREATE OR REPLACE VIEW " + name + " AS "
                + ViewSql.select(view, this::tableName, Sql::quote, new PostgresCasts()));
        if (!exists || StoredView.canBecome(session, name, view.asTable().columns(), this::type)) {
            return List.of(create);
        }
        // Someone made it again with other columns. The drop fails if anything depends on it.
        return Stream.concat(Stream.of(dropView(view.name()), create), StoredView.grants(session, name).stream())
                .toList();
    }

    @Override
    public Optional<Commenter> commenter() {
        return Optional.of(new PostgresCommenter(this));
    }

    private String type(Column column) {
        return switch (column.use()) {
            case VALUE, LABEL, ID, LOCAL_TIME -> PostgresType.of(column).name();
            case STRINGS -> PostgresArrays.STRINGS;
            case VECTOR -> pgVector.type(column);
        };
    }

    private String indexes(Table table, List<Column> columns) {
        return Sql.join(
                columns.stream()
                        .filter(column -> column.use() == Column.Use.VECTOR)
                        .toList(),
                "",
                vector -> "; " + pgVector.createIndex(tableName(table.name()), vector));
    }

    /** Byte order makes a key prefix a range, whatever the database's locale. */
    private static String collation(Table table, Column column) {
        boolean text = column.type() == DataType.SHORT_TEXT || column.type() == DataType.TEXT;
        return text && table.key().contains(column) ? " COLLATE \"C\"" : "";
    }
}
