package io.spsync.mysql;

import static java.util.Objects.requireNonNull;

import io.spsync.core.destination.Column;
import io.spsync.core.destination.DataType;
import io.spsync.core.destination.Malformed;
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
import java.math.BigDecimal;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Each connection runs with ANSI_QUOTES, so names are quoted as the standard has it. */
record MySqlDialect(String database, Flavor flavor) implements Dialect {
    /** Each takes 1,022 of the 65,535 bytes that a row's declared widths may add up to, where TEXT takes 10. */
    private static final int MAX_VARCHARS = 50;

    /** As long as an index of 3,072 bytes allows. */
    private static final String UNIQUE_TEXT = "VARCHAR(768)";

    @Override
    public String tableName(String table) {
        return Sql.quote(database) + "." + Sql.quote(table);
    }

    @Override
    public String typeName(DataType type) {
        return MySqlType.of(type).name();
    }

    @Override
    public void bind(PreparedStatement statement, int index, Object value) throws SQLException {
        statement.setObject(index, value instanceof Number || value instanceof Boolean ? value : Literals.text(value));
    }

    /** As text where the driver would bring in the JVM's zone or calendar. */
    @Override
    public String selected(Column column) {
        boolean temporal = column.type() == DataType.DATE || column.type() == DataType.TIMESTAMP;
        return temporal ? "CAST(t." + Sql.quote(column) + " AS CHAR)" : "t." + Sql.quote(column);
    }

    @Override
    public @Nullable Object read(ResultSet result, int index, DataType type) throws SQLException {
        String text = result.getString(index);
        if (text == null) {
            return null;
        }
        try {
            return switch (type) {
                case SHORT_TEXT, TEXT -> text;
                case INTEGER -> Long.valueOf(text);
                case FLOAT -> Double.valueOf(text);
                case DECIMAL -> new BigDecimal(text);
                case BOOLEAN -> Malformed.flag(result.getLong(index));
                case DATE -> LocalDate.parse(text);
                case TIMESTAMP -> LocalDateTime.parse(text.replace(' ', 'T')).toInstant(ZoneOffset.UTC);
                case GUID -> Malformed.guid(text);
            };
        } catch (DateTimeException | IllegalArgumentException edited) {
            // The column takes a user's 0000-00-00.
            return new Malformed(text, null);
        }
    }

    /** Not a join, for which MariaDB would open every table of the server. */
    @Override
    public Sql catalog(String table) {
        String named = " WHERE table_schema = ? AND table_name = ?";
        return Sql.of(
                "SELECT table_type <> 'VIEW', NULL, NULL, 0 FROM information_schema.tables" + named
                        + " UNION ALL SELECT 0, column_name, data_type, ordinal_position FROM information_schema.columns"
                        + named + " ORDER BY 4",
                database,
                table,
                database,
                table);
    }

    @Override
    public void checkFits(Table table) {
        Limits.check(table);
    }

    @Override
    public List<Sql> beginSchemaChange() {
        return List.of(Sql.of("DO GET_LOCK(?, 120)", NamedLocks.serverName(database, "")));
    }

    @Override
    public List<Sql> endSchemaChange() {
        return List.of(Sql.of("DO RELEASE_LOCK(?)", NamedLocks.serverName(database, "")));
    }

    @Override
    public Sql createTable(Table table) {
        Map<Column, String> types = types(table, table.columns(), 0);
        return Sql.of(CommonSql.createTable(this, table, column -> requireNonNull(types.get(column)))
                + " ENGINE = InnoDB ROW_FORMAT = DYNAMIC DEFAULT CHARACTER SET utf8mb4");
    }

    @Override
    public List<Sql> alterTable(Table wanted, Map<String, String> stored) {
        Map<String, String> present = new HashMap<>();
        stored.forEach((name, type) -> present.put(name.toLowerCase(Locale.ROOT), type));
        List<Column> missing = new ArrayList<>();
        List<String> changes = new ArrayList<>();
        for (Column column : wanted.nonKey()) {
            String type = present.get(column.name().toLowerCase(Locale.ROOT));
            if (type == null) {
                missing.add(column);
            } else if (column.type() == DataType.TEXT && !isIndexed(wanted, column) && type.matches("varchar|text")) {
                changes.add("MODIFY COLUMN " + Sql.quote(column) + " " + typeName(DataType.TEXT));
            }
        }
        types(wanted, missing, Collections.frequency(stored.values(), "varchar"))
                .forEach((column, type) -> changes.add("ADD COLUMN " + Sql.quote(column) + " " + type));
        return changes.isEmpty()
                ? List.of()
                : List.of(Sql.of("ALTER TABLE " + tableName(wanted.name()) + " " + String.join(", ", changes)));
    }

    @Override
    public Sql renameTable(String from, String to) {
        return Sql.of("RENAME TABLE " + tableName(from) + " TO " + tableName(to));
    }

    /** A reader then needs a grant on the view alone. */
    @Override
    public List<Sql> putView(Session session, View view, boolean exists) {
        return List.of(Sql.of("CREATE OR REPLACE SQL SECURITY DEFINER VIEW " + tableName(view.name()) + " AS "
                + ViewSql.select(view, this::tableName, Sql::quote, new MySqlCasts())));
    }

    @Override
    public Optional<Commenter> commenter() {
        return Optional.of(new MySqlCommenter(this));
    }

    @Override
    public Sql page(Table table, Row prefix, @Nullable Row afterKey, int limit) {
        Sql rest = CommonSql.after(table, prefix, afterKey, column -> "?");
        return new Sql(
                CommonSql.select(this, table) + rest.text() + CommonSql.orderByKey(table) + " LIMIT " + limit,
                rest.parameters());
    }

    @Override
    public Sql changeState(StateChange change) {
        String value = change.value();
        if (value == null || change.expectedRevision() != StateChange.ABSENT) {
            return Dialect.super.changeState(change);
        }
        // Unlike INSERT IGNORE, this hides no other error.
        return Sql.of(
                "INSERT INTO " + tableName(StateRecord.TABLE) + " (" + Sql.names(StateRecord.SHAPE.columns())
                        + ") VALUES (?, 1, ?) ON DUPLICATE KEY UPDATE revision = revision",
                change.key(),
                value);
    }

    /** The types of new columns, in a table that has so many VARCHARs already. */
    private Map<Column, String> types(Table table, List<Column> columns, int storedVarchars) {
        Map<Column, String> types = new LinkedHashMap<>();
        int varchars = storedVarchars;
        for (Column column : columns) {
            String type = typeName(column.type());
            String exact = isIndexed(table, column) ? " COLLATE " + flavor.exactCollation : "";
            types.put(
                    column,
                    switch (column.type()) {
                        case SHORT_TEXT -> ++varchars <= MAX_VARCHARS ? type + exact : "TEXT";
                        case TEXT -> exact.isEmpty() ? type : UNIQUE_TEXT + exact;
                        case GUID -> type + " CHARACTER SET ascii";
                        case INTEGER, FLOAT, DECIMAL, BOOLEAN, DATE, TIMESTAMP -> type;
                    });
        }
        return types;
    }

    private static boolean isIndexed(Table table, Column column) {
        return column.constraint() == Column.Constraint.UNIQUE || table.key().contains(column);
    }
}
