package io.spsync.testkit.store;

import static org.assertj.core.api.Assertions.assertThat;

import io.spsync.core.destination.Column;
import io.spsync.core.destination.Destination;
import io.spsync.core.destination.DestinationSettings;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The fixture of an engine that has a JDBC driver. */
public final class JdbcFixture implements StoreFixture {
    private final Function<DestinationSettings, Destination> opener;
    private final Map<String, String> options;
    private final Path folder;
    private final JdbcClient client;
    private final List<Destination> opened = new CopyOnWriteArrayList<>();

    @SuppressWarnings("ThreadLocalUsage") // It is removed after each use.
    private final ThreadLocal<Statement> shared = new ThreadLocal<>();

    public JdbcFixture(String kind, Map<String, String> options, Path folder, JdbcClient client) {
        this(Samples.factory(kind)::open, options, folder, client);
    }

    /** For a destination that is opened on a stand-in, which no setting can name. */
    public JdbcFixture(
            Function<DestinationSettings, Destination> opener,
            Map<String, String> options,
            Path folder,
            JdbcClient client) {
        this.opener = opener;
        this.options = Map.copyOf(options);
        this.folder = folder;
        this.client = client;
    }

    /** What a config would say under {@code destination}. */
    public Map<String, String> options() {
        return options;
    }

    /** A connection of the user's, to be closed by the caller. */
    public Connection connect() throws SQLException {
        return client.connect();
    }

    public void execute(String sql) {
        withStatement(statement -> statement.execute(sql));
    }

    /** The first column of each row, as text. */
    public List<String> query(String sql) {
        return withStatement(statement -> {
            List<String> values = new ArrayList<>();
            try (ResultSet result = statement.executeQuery(sql)) {
                while (result.next()) {
                    values.add(result.getString(1));
                }
            }
            return values;
        });
    }

    @Override
    public Destination open() {
        return open(false);
    }

    private Destination open(boolean readOnly) {
        Destination destination = opener.apply(new DestinationSettings(options, folder, readOnly));
        opened.add(destination);
        return destination;
    }

    @Override
    public Destination openReadOnly() {
        return open(true);
    }

    @Override
    public Set<String> tables() {
        return new TreeSet<>(query(client.listTables()));
    }

    @Override
    public List<String> columns(String table) {
        return withStatement(statement -> declared(statement, table)).stream()
                .map(Column::name)
                .toList();
    }

    @Override
    public List<StoredRow> rows(String table) {
        return withStatement(statement -> {
            List<Column> columns = declared(statement, table);
            String selected = columns.stream().map(client::selected).collect(Collectors.joining(", "));
            // A key is a table's leading columns.
            String order = IntStream.rangeClosed(1, Math.min(columns.size(), 6))
                    .filter(place -> client.canOrderBy(columns.get(place - 1).type()))
                    .mapToObj(String::valueOf)
                    .collect(Collectors.joining(", "));
            List<StoredRow> rows = new ArrayList<>();
            try (ResultSet result = statement.executeQuery(
                    "SELECT " + selected + " FROM " + client.table(table) + " ORDER BY " + order)) {
                while (result.next()) {
                    Map<String, @Nullable Object> cells = new LinkedHashMap<>();
                    for (int i = 0; i < columns.size(); i++) {
                        cells.put(columns.get(i).name(), JdbcValues.read(result, i + 1, columns.get(i)));
                    }
                    rows.add(new StoredRow(cells));
                }
            }
            return rows;
        });
    }

    @Override
    public void batchReads(Runnable reads) {
        withStatement(statement -> {
            shared.set(statement);
            try {
                reads.run();
            } finally {
                shared.remove();
            }
            return true;
        });
    }

    @Override
    public Map<String, String> comments(String table) {
        return withStatement(statement -> {
            Map<String, String> comments = new HashMap<>();
            try (ResultSet result = statement.executeQuery(client.listComments(table))) {
                while (result.next()) {
                    comments.put(
                            Objects.requireNonNullElse(result.getString(1), TABLE_ITSELF),
                            Objects.requireNonNullElse(result.getString(2), ""));
                }
            }
            return comments;
        });
    }

    @Override
    public void dropTable(String table) {
        execute("DROP TABLE " + client.table(table));
    }

    @Override
    public void dropColumn(String table, String column) {
        execute("ALTER TABLE " + client.table(table) + " DROP COLUMN " + client.quote(column));
    }

    @Override
    public void emptyTable(String table) {
        execute("DELETE FROM " + client.table(table));
    }

    @Override
    public void setCell(String table, StoredRow where, String column, @Nullable Object value) {
        change("UPDATE " + client.table(table) + " SET " + client.quote(column) + " = " + client.literal(value), where);
    }

    @Override
    public void deleteRow(String table, StoredRow where) {
        change("DELETE FROM " + client.table(table), where);
    }

    @Override
    public void insertRow(String table, StoredRow row) {
        String names = row.columns().stream().map(client::quote).collect(Collectors.joining(", "));
        String values = row.columns().stream()
                .map(name -> client.literal(row.get(name)))
                .collect(Collectors.joining(", "));
        execute("INSERT INTO " + client.table(table) + " (" + names + ") VALUES (" + values + ")");
    }

    @Override
    public void createForeignTable(String table) {
        execute("CREATE TABLE " + client.table(table) + " " + client.foreignColumns());
        insertRow(table, StoredRow.of("id", 1L).with("note", "mine"));
    }

    @Override
    public void close() {
        opened.forEach(Destination::close);
        try {
            client.removeData();
        } catch (SQLException | IOException failed) {
            throw new AssertionError(failed);
        }
    }

    private void change(String sql, StoredRow where) {
        String condition = where.columns().stream()
                .map(name -> client.quote(name)
                        + (where.get(name) == null ? " IS NULL" : " = " + client.literal(where.get(name))))
                .collect(Collectors.joining(" AND "));
        int changed = withStatement(statement -> statement.executeUpdate(sql + " WHERE " + condition));
        assertThat(changed).as("rows that have %s", where).isPositive();
    }

    private List<Column> declared(Statement statement, String table) throws SQLException {
        try (ResultSet result = statement.executeQuery("SELECT * FROM " + client.table(table) + " WHERE 1 = 0")) {
            ResultSetMetaData shape = result.getMetaData();
            List<Column> columns = new ArrayList<>();
            for (int i = 1; i <= shape.getColumnCount(); i++) {
                String name = client.nameOf(shape.getColumnLabel(i));
                columns.add(
                        switch (shape.getColumnTypeName(i)) {
                            case "vector" -> Column.vector(name, 0);
                            case "_text" -> Column.strings(name);
                            default -> Column.nullable(name, client.typeOf(shape, i));
                        });
            }
            return columns;
        }
    }

    private <T> T withStatement(Use<T> use) {
        Statement open = shared.get();
        try {
            if (open != null) {
                return use.apply(open);
            }
            try (Connection connection = client.connect();
                    Statement statement = connection.createStatement()) {
                return use.apply(statement);
            }
        } catch (SQLException failed) {
            throw new AssertionError(failed);
        }
    }

    private interface Use<T> {
        T apply(Statement statement) throws SQLException;
    }
}
