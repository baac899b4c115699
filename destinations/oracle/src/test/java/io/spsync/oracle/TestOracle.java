package io.spsync.oracle;

import static org.assertj.core.api.Assertions.assertThat;

import io.spsync.core.destination.Capabilities;
import io.spsync.core.destination.Column;
import io.spsync.core.destination.DataType;
import io.spsync.testkit.store.JdbcClient;
import io.spsync.testkit.store.JdbcFixture;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;

/** A schema of its own on the server in {@code SPSYNC_TEST_ORACLE} or, without one, on a stand-in. */
record TestOracle(OracleConnector server, String schema) implements JdbcClient {
    static JdbcFixture newStore(String standInCharacterSet) {
        String real = System.getenv("SPSYNC_TEST_ORACLE");
        try {
            return real == null ? on(new StandIn(standInCharacterSet)) : onRealServer(real);
        } catch (SQLException failed) {
            throw new AssertionError(failed);
        }
    }

    /** The fixture closes the stand-in. */
    static JdbcFixture on(StandIn standIn) {
        Capabilities capabilities = new OracleFactory().capabilities();
        return new JdbcFixture(
                settings -> OracleDatabase.open(standIn, Optional.empty(), capabilities, settings.readOnly()),
                Map.of(),
                Path.of(""),
                new TestOracle(standIn, StandIn.SCHEMA));
    }

    private static JdbcFixture onRealServer(String connection) throws SQLException {
        String schema = "TEST_" + UUID.randomUUID().toString().replace("-", "").toUpperCase(Locale.ROOT);
        TestOracle client = new TestOracle(new OracleAddress(connection, Path.of("")), schema);
        client.execute("CREATE USER " + schema + " NO AUTHENTICATION");
        client.execute("GRANT UNLIMITED TABLESPACE TO " + schema);
        return new JdbcFixture("oracle", Map.of("connection", connection, "dataset_name", schema), Path.of(""), client);
    }

    @Override
    public Connection connect() throws SQLException {
        Connection connection = server.connect();
        try (Statement statement = connection.createStatement()) {
            statement.execute("ALTER SESSION SET NLS_SORT = BINARY");
        }
        return connection;
    }

    @Override
    public String quote(String name) {
        return '"' + name.toUpperCase(Locale.ROOT) + '"';
    }

    @Override
    public String nameOf(String stored) {
        assertThat(stored).isEqualTo(stored.toUpperCase(Locale.ROOT));
        return stored.toLowerCase(Locale.ROOT);
    }

    @Override
    public String table(String name) {
        return schema + "." + quote(name);
    }

    @Override
    public String foreignColumns() {
        return "(id NUMBER(19) PRIMARY KEY, note VARCHAR2(50))";
    }

    @Override
    public String listTables() {
        return "SELECT LOWER(object_name) FROM all_objects WHERE owner = '" + schema + "' AND object_type = 'TABLE'"
                + " AND object_name <> 'SP_SYNC$LOCKS'";
    }

    @Override
    public String listComments(String table) {
        String named = " WHERE owner = '" + schema + "' AND table_name = '" + table.toUpperCase(Locale.ROOT)
                + "' AND comments IS NOT NULL";
        return "SELECT NULL, comments FROM all_tab_comments" + named
                + " UNION ALL SELECT LOWER(column_name), comments FROM all_col_comments" + named;
    }

    /** Oracle has one type for all exact numbers, and none for a GUID. H2 gives DATE a time, as Oracle does. */
    @Override
    public DataType typeOf(ResultSetMetaData shape, int index) throws SQLException {
        int precision = shape.getPrecision(index);
        return switch (shape.getColumnTypeName(index)) {
            case "VARCHAR2", "NVARCHAR2", "CHARACTER VARYING" -> precision == 36 ? DataType.GUID : DataType.SHORT_TEXT;
            case "CLOB", "NCLOB", "CHARACTER LARGE OBJECT" -> DataType.TEXT;
            case "NUMBER", "NUMERIC" ->
                shape.getScale(index) > 0 ? DataType.DECIMAL : precision == 1 ? DataType.BOOLEAN : DataType.INTEGER;
            case "BINARY_DOUBLE", "DOUBLE PRECISION" -> DataType.FLOAT;
            case "DATE", "TIMESTAMP" -> shape.getScale(index) > 0 ? DataType.TIMESTAMP : DataType.DATE;
            default -> throw new AssertionError("Unexpected column type " + shape.getColumnTypeName(index));
        };
    }

    @Override
    public boolean canOrderBy(DataType type) {
        return type != DataType.TEXT;
    }

    @Override
    public String selected(Column column) {
        String name = quote(column.name());
        return switch (column.type()) {
            case DATE -> "TO_CHAR(" + name + ", 'YYYY-MM-DD')";
            case TIMESTAMP -> "TO_CHAR(" + name + ", 'YYYY-MM-DD\"T\"HH24:MI:SS.FF3\"Z\"')";
            default -> name;
        };
    }

    @Override
    public String literal(Object value) {
        if (value instanceof Boolean flag) {
            return flag ? "1" : "0";
        }
        if (value instanceof Instant) {
            return "TIMESTAMP '" + value.toString().replace('T', ' ').replace("Z", "'");
        }
        String text = String.valueOf(value);
        String type = value instanceof LocalDate ? "DATE " : "";
        return value == null || value instanceof Number ? text : type + "'" + text.replace("'", "''") + "'";
    }

    @Override
    public void removeData() throws SQLException {
        if (server instanceof StandIn standIn) {
            standIn.close();
        } else {
            execute("DROP USER " + schema + " CASCADE");
        }
    }

    private void execute(String sql) throws SQLException {
        try (Connection connection = connect();
                Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }
}
