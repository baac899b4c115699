package io.spsync.sql.sqlite;

import io.spsync.core.destination.Column;
import io.spsync.core.destination.Row;
import io.spsync.core.destination.Table;
import io.spsync.jdbc.CommonSql;
import io.spsync.jdbc.Loader;
import io.spsync.jdbc.Session;
import io.spsync.sqltext.Sql;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Prepared statements, whose parameter {@code ?n} is a row's nth value. */
final class SqliteLoader implements Loader {
    /** Narrow rows go in several at a time, since each execution costs as much as binding a dozen values. */
    private static final int VALUES_PER_INSERT = 256;

    @Override
    public void insert(Session session, Table table, List<Row> rows) throws SQLException {
        insert(session, table, rows, "");
    }

    @Override
    public void upsert(Session session, Table table, List<Row> rows) throws SQLException {
        insert(session, table, rows, CommonSql.onConflict(table));
    }

    @Override
    public void patch(Session session, Table table, List<Row> rows) throws SQLException {
        String assignments = Sql.join(table.nonKey(), ", ", equalsParameter(table));
        String sql = "UPDATE " + Sql.quote(table.name()) + " SET " + assignments + where(table, table.key());
        execute(session, sql, table, rows, 1);
    }

    @Override
    public void delete(Session session, Table table, List<Row> prefixes) throws SQLException {
        String sql = "DELETE FROM " + Sql.quote(table.name()) + where(table, Sql.prefixColumns(table, prefixes));
        execute(session, sql, table, prefixes, 1);
    }

    @Override
    public List<Row> read(Session session, Table table, List<Row> prefixes) throws SQLException {
        String sql = CommonSql.select(session.dialect(), table) + where(table, Sql.prefixColumns(table, prefixes));
        List<Row> rows = new ArrayList<>();
        try (PreparedStatement statement = session.connection().prepareStatement(sql)) {
            for (Row prefix : prefixes) {
                for (int i = 0; i < prefix.size(); i++) {
                    session.dialect().bind(statement, i + 1, prefix.require(i, Object.class));
                }
                try (ResultSet result = statement.executeQuery()) {
                    rows.addAll(session.rows(result, table));
                }
            }
        }
        return rows;
    }

    private static void insert(Session session, Table table, List<Row> rows, String suffix) throws SQLException {
        int group = Math.max(1, VALUES_PER_INSERT / table.columns().size());
        int grouped = rows.size() - rows.size() % group;
        String head = CommonSql.insertInto(session.dialect(), table) + " VALUES ";
        String tuple = "(" + Sql.repeat("?", table.columns().size()) + ")";
        if (grouped > 0) {
            execute(session, head + Sql.repeat(tuple, group) + suffix, table, rows.subList(0, grouped), group);
        }
        if (grouped < rows.size()) {
            execute(session, head + tuple + suffix, table, rows.subList(grouped, rows.size()), 1);
        }
    }

    private static void execute(Session session, String sql, Table table, List<Row> rows, int group)
            throws SQLException {
        int width = rows.get(0).size();
        // The list's id, the site's id and the time of the write repeat down a batch, so each is formatted once.
        @Nullable Object[] previous = new Object[width];
        @Nullable Object[] stored = new Object[width];
        try (PreparedStatement statement = session.connection().prepareStatement(sql)) {
            int bound = 0;
            for (Row row : rows) {
                for (int i = 0; i < width; i++) {
                    Object value = row.get(i);
                    if (value != previous[i]) {
                        previous[i] = value;
                        stored[i] = value == null
                                ? null
                                : SqliteValues.toStored(value, table.columns().get(i));
                    }
                    bind(statement, ++bound, stored[i]);
                }
                if (bound == width * group) {
                    statement.executeUpdate();
                    bound = 0;
                }
            }
        }
    }

    private static void bind(PreparedStatement statement, int index, @Nullable Object stored) throws SQLException {
        if (stored instanceof String text) {
            statement.setString(index, text);
        } else {
            statement.setObject(index, stored);
        }
    }

    private static String where(Table table, List<Column> columns) {
        return " WHERE " + Sql.join(columns, " AND ", equalsParameter(table));
    }

    private static Function<Column, String> equalsParameter(Table table) {
        return column -> Sql.quote(column) + " = ?" + (table.indexOf(column.name()) + 1);
    }
}
