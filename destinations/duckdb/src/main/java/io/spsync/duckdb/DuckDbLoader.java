package io.spsync.duckdb;

import io.spsync.core.destination.Column;
import io.spsync.core.destination.DataType;
import io.spsync.core.destination.Row;
import io.spsync.core.destination.Table;
import io.spsync.jdbc.CommonSql;
import io.spsync.jdbc.Loader;
import io.spsync.jdbc.Session;
import io.spsync.sqltext.Sql;
import java.math.BigDecimal;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;
import org.duckdb.DuckDBAppender;
import org.duckdb.DuckDBConnection;
import org.jspecify.annotations.Nullable;

/** Rows go through the appender: straight into their table when they are new, otherwise into a temporary one. */
record DuckDbLoader(String schema) implements Loader {
    private static final String STAGE = "spsync_stage";
    private static final String STAGED = "temp.main." + STAGE;
    private static final String SOURCE = STAGED + " s";

    @Override
    public void insert(Session session, Table table, List<Row> rows) throws SQLException {
        List<String> names = table.columnNames();
        List<String> stored = storedColumns(session, table);
        if (!stored.containsAll(names)) {
            // SQL matches names whatever their case, and says which column is missing.
            merge(session, table.columns(), rows, insertStaged(session, table));
            return;
        }
        try (DuckDBAppender appender = duck(session).createAppender(Instance.CATALOG, schema, table.name())) {
            append(
                    appender,
                    table.columns(),
                    stored.stream().mapToInt(names::indexOf).toArray(),
                    rows);
        }
    }

    @Override
    public void upsert(Session session, Table table, List<Row> rows) throws SQLException {
        merge(session, table.columns(), rows, insertStaged(session, table) + CommonSql.onConflict(table));
    }

    @Override
    public void patch(Session session, Table table, List<Row> rows) throws SQLException {
        merge(session, table.columns(), rows, CommonSql.updateFrom(session.dialect(), table, SOURCE));
    }

    @Override
    public void delete(Session session, Table table, List<Row> prefixes) throws SQLException {
        List<Column> prefix = Sql.prefixColumns(table, prefixes);
        merge(session, prefix, prefixes, CommonSql.deleteUsing(session.dialect(), table, prefix, SOURCE));
    }

    @Override
    public List<Row> read(Session session, Table table, List<Row> prefixes) throws SQLException {
        List<Column> prefix = Sql.prefixColumns(table, prefixes);
        stage(session, prefix, prefixes);
        String sql =
                CommonSql.select(session.dialect(), table) + " JOIN " + SOURCE + " ON " + CommonSql.matching(prefix);
        return session.rows(Sql.of(sql), table);
    }

    private static String insertStaged(Session session, Table table) {
        return CommonSql.insertInto(session.dialect(), table) + " SELECT * FROM " + STAGED;
    }

    private static void merge(Session session, List<Column> columns, List<Row> rows, String sql) throws SQLException {
        stage(session, columns, rows);
        session.execute(Sql.of(sql));
    }

    private static void stage(Session session, List<Column> columns, List<Row> rows) throws SQLException {
        String definitions = Sql.join(
                columns,
                ", ",
                column -> Sql.quote(column) + " " + session.dialect().typeName(column));
        session.execute(Sql.of("CREATE OR REPLACE TEMP TABLE " + STAGE + " (" + definitions + ")"));
        try (DuckDBAppender appender = duck(session).createAppender("temp", "main", STAGE)) {
            append(appender, columns, IntStream.range(0, columns.size()).toArray(), rows);
        }
    }

    private static List<String> storedColumns(Session session, Table table) throws SQLException {
        return session.query(
                Sql.of("SELECT * FROM " + session.dialect().tableName(table.name()) + " LIMIT 0"), result -> {
                    ResultSetMetaData columns = result.getMetaData();
                    List<String> names = new ArrayList<>();
                    for (int i = 1; i <= columns.getColumnCount(); i++) {
                        names.add(columns.getColumnName(i));
                    }
                    return names;
                });
    }

    /** @param positions for each stored column, where its value stands in a row; negative where it has none */
    private static void append(DuckDBAppender appender, List<Column> columns, int[] positions, List<Row> rows)
            throws SQLException {
        DataType[] types = columns.stream().map(Column::type).toArray(DataType[]::new);
        for (Row row : rows) {
            appender.beginRow();
            for (int position : positions) {
                if (position < 0) {
                    appender.appendDefault();
                } else {
                    append(appender, types[position], row.get(position));
                }
            }
            appender.endRow();
        }
        // Closing flushes too, but keeps quiet about a failure.
        appender.flush();
    }

    private static void append(DuckDBAppender appender, DataType type, @Nullable Object value) throws SQLException {
        if (value == null) {
            appender.appendNull();
            return;
        }
        switch (type) {
            case SHORT_TEXT, TEXT -> appender.append((String) value);
            case INTEGER -> appender.append((long) value);
            case FLOAT -> appender.append((double) value);
            case DECIMAL -> appender.append((BigDecimal) value);
            case BOOLEAN -> appender.append((boolean) value);
            case DATE -> appender.appendEpochDays((int) ((LocalDate) value).toEpochDay());
            case TIMESTAMP -> appender.appendEpochMicros(((Instant) value).toEpochMilli() * 1000);
            case GUID -> appender.append((UUID) value);
        }
    }

    private static DuckDBConnection duck(Session session) throws SQLException {
        return session.connection().unwrap(DuckDBConnection.class);
    }
}
