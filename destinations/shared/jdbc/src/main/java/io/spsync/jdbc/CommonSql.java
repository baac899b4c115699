package io.spsync.jdbc;

import io.spsync.core.destination.Column;
import io.spsync.core.destination.Row;
import io.spsync.core.destination.StateChange;
import io.spsync.core.destination.StateRecord;
import io.spsync.core.destination.Table;
import io.spsync.sqltext.Sql;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Statements that SQLite, DuckDB and PostgreSQL spell alike. The target table is {@code t}, incoming rows {@code s}. */
public final class CommonSql {
    /** Sorts after every character of a state key. */
    private static final char PAST_ASCII = 0xA1;

    private CommonSql() {}

    public static String createTable(Dialect dialect, Table table, Function<Column, String> type) {
        String columns = Sql.join(
                table.columns(),
                ", ",
                column -> Sql.quote(column) + " " + type.apply(column) + constraint(table, column));
        return "CREATE TABLE " + dialect.tableName(table.name()) + " (" + columns + ", PRIMARY KEY ("
                + Sql.names(table.key()) + "))";
    }

    public static String select(Dialect dialect, Table table) {
        return "SELECT " + Sql.join(table.columns(), ", ", dialect::selected) + " FROM "
                + dialect.tableName(table.name()) + " t";
    }

    public static String insertInto(Dialect dialect, Table table) {
        return "INSERT INTO " + dialect.tableName(table.name()) + " AS t (" + Sql.names(table.columns()) + ")";
    }

    /** What turns an insert into an upsert. */
    public static String onConflict(Table table) {
        String action = table.nonKey().isEmpty() ? "NOTHING" : "UPDATE SET " + assignments(table, "excluded");
        return " ON CONFLICT (" + Sql.names(table.key()) + ") DO " + action;
    }

    public static String updateFrom(Dialect dialect, Table table, String source) {
        return "UPDATE " + dialect.tableName(table.name()) + " AS t SET " + assignments(table, "s") + " FROM " + source
                + " WHERE " + matching(table.key());
    }

    public static String deleteUsing(Dialect dialect, Table table, List<Column> prefix, String source) {
        return "DELETE FROM " + dialect.tableName(table.name()) + " AS t USING " + source + " WHERE "
                + matching(prefix);
    }

    public static String matching(List<Column> columns) {
        return Sql.join(columns, " AND ", column -> "t." + Sql.quote(column) + " = s." + Sql.quote(column));
    }

    static List<Sql> addColumnsIgnoringCase(Dialect dialect, Table wanted, Set<String> stored) {
        Set<String> present = stored.stream().map(CommonSql::lowerAscii).collect(Collectors.toSet());
        return wanted.columns().stream()
                .filter(column -> !present.contains(lowerAscii(column.name())))
                .map(column -> Sql.of("ALTER TABLE " + dialect.tableName(wanted.name()) + " ADD COLUMN "
                        + Sql.quote(column) + " " + dialect.typeName(column)))
                .toList();
    }

    /** SQLite and DuckDB ignore the case of ASCII letters in a name, and of no others. */
    public static String lowerAscii(String name) {
        StringBuilder lower = new StringBuilder();
        name.chars().forEach(c -> lower.append((char) (c >= 'A' && c <= 'Z' ? c + 'a' - 'A' : c)));
        return lower.toString();
    }

    static Sql page(Dialect dialect, Table table, Row prefix, @Nullable Row afterKey, int limit) {
        List<Object> parameters = new ArrayList<>();
        List<String> terms = under(table, prefix, column -> "?", parameters);
        if (afterKey != null) {
            int from = firstOpenColumn(table, prefix);
            for (int i = from; i < afterKey.size(); i++) {
                parameters.add(afterKey.require(i, Object.class));
            }
            List<Column> open = table.key().subList(from, table.keySize());
            terms.add("(" + Sql.join(open, ", ", column -> "t." + Sql.quote(column)) + ") > ("
                    + Sql.repeat("?", open.size()) + ")");
        }
        return new Sql(select(dialect, table) + where(terms) + orderByKey(table) + " LIMIT " + limit, parameters);
    }

    /**
     * The first key column that varies under the prefix, or the last one. A comparison that began with the prefix's own
     * columns would start each page at the prefix's first row.
     */
    public static int firstOpenColumn(Table table, Row prefix) {
        return Math.min(prefix.size(), table.keySize() - 1);
    }

    /** The condition for the rows under a prefix of whole numbers whose next key column lies in the closed range. */
    public static Sql between(Table table, Row prefix, long first, long last) {
        List<Object> parameters = new ArrayList<>();
        List<String> terms = under(table, prefix, column -> "?", parameters);
        terms.add("t." + Sql.quote(table.columns().get(prefix.size())) + " BETWEEN ? AND ?");
        parameters.addAll(List.of(first, last));
        return new Sql(String.join(" AND ", terms), parameters);
    }

    /** A page for an engine that has neither LIMIT nor an order of row values. */
    public static Sql standardPage(
            Dialect dialect,
            Table table,
            Row prefix,
            @Nullable Row afterKey,
            int limit,
            Function<Column, String> marker) {
        Sql rest = after(table, prefix, afterKey, marker);
        return new Sql(
                select(dialect, table) + rest.text() + orderByKey(table) + " OFFSET 0 ROWS FETCH NEXT " + limit
                        + " ROWS ONLY",
                rest.parameters());
    }

    /**
     * The WHERE clause, if one is needed, for the rows under the prefix that follow the key. It compares column by
     * column, for an engine that has no comparison of rows, or uses no index for one.
     *
     * @param marker what stands for a key column's value
     */
    public static Sql after(Table table, Row prefix, @Nullable Row afterKey, Function<Column, String> marker) {
        List<Object> parameters = new ArrayList<>();
        List<String> terms = under(table, prefix, marker, parameters);
        if (afterKey != null) {
            // a >= ? AND (a > ? OR b > ?), nested for longer keys. Its first term lets the index seek.
            int from = firstOpenColumn(table, prefix);
            int last = table.keySize() - 1;
            StringBuilder where = new StringBuilder();
            for (int i = from; i <= last; i++) {
                Column column = table.columns().get(i);
                String above = "t." + Sql.quote(column) + " > " + marker.apply(column);
                where.append(
                        i == last
                                ? above
                                : "t." + Sql.quote(column) + " >= " + marker.apply(column) + " AND (" + above + " OR ");
                parameters.addAll(Collections.nCopies(i == last ? 1 : 2, afterKey.require(i, Object.class)));
            }
            terms.add(where + ")".repeat(last - from));
        }
        return new Sql(where(terms), parameters);
    }

    public static String orderByKey(Table table) {
        return " ORDER BY " + Sql.join(table.key(), ", ", column -> "t." + Sql.quote(column));
    }

    /** The conditions that pick the rows under a key prefix. Their values are added to the parameters. */
    private static List<String> under(
            Table table, Row prefix, Function<Column, String> marker, List<Object> parameters) {
        List<String> terms = new ArrayList<>();
        for (int i = 0; i < prefix.size(); i++) {
            Column column = table.columns().get(i);
            terms.add("t." + Sql.quote(column) + " = " + marker.apply(column));
            parameters.add(prefix.require(i, Object.class));
        }
        return terms;
    }

    private static String where(List<String> terms) {
        return terms.isEmpty() ? "" : " WHERE " + String.join(" AND ", terms);
    }

    /** For an engine that has no ON CONFLICT, where adding a record that exists breaks its key. */
    public static Sql standardChangeState(Dialect dialect, StateChange change) {
        String value = change.value();
        if (value == null || change.expectedRevision() != StateChange.ABSENT) {
            return changeState(dialect, change);
        }
        return Sql.of(
                "INSERT INTO " + dialect.tableName(StateRecord.TABLE)
                        + " (state_key, revision, state_value) VALUES (?, 1, ?)",
                change.key(),
                value);
    }

    static Sql stateRecords(Dialect dialect, String keyPrefix) {
        return Sql.of(
                select(dialect, StateRecord.SHAPE) + " WHERE state_key >= ? AND state_key < ? ORDER BY state_key",
                keyPrefix,
                keyPrefix + PAST_ASCII);
    }

    static Sql changeState(Dialect dialect, StateChange change) {
        String table = dialect.tableName(StateRecord.TABLE);
        String value = change.value();
        String expected = " WHERE state_key = ? AND revision = ?";
        if (value == null) {
            return Sql.of("DELETE FROM " + table + expected, change.key(), change.expectedRevision());
        }
        if (change.expectedRevision() == StateChange.ABSENT) {
            return Sql.of(
                    insertInto(dialect, StateRecord.SHAPE) + " VALUES (?, 1, ?) ON CONFLICT DO NOTHING",
                    change.key(),
                    value);
        }
        return Sql.of(
                "UPDATE " + table + " SET revision = revision + 1, state_value = ?" + expected,
                value,
                change.key(),
                change.expectedRevision());
    }

    private static String assignments(Table table, String source) {
        return Sql.join(table.nonKey(), ", ", column -> Sql.quote(column) + " = " + source + "." + Sql.quote(column));
    }

    private static String constraint(Table table, Column column) {
        return switch (column.constraint()) {
            case NONE -> table.key().contains(column) ? " NOT NULL" : "";
            case NOT_NULL -> " NOT NULL";
            case UNIQUE -> " NOT NULL UNIQUE";
        };
    }
}
