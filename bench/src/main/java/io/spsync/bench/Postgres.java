package io.spsync.bench;

import static java.util.Objects.requireNonNull;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.net.URI;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyManager;

/** The server of scripts/engines, with its default durability. */
final class Postgres implements Server, AutoCloseable {
    private static final String SCHEMA = "spsync_bench";

    private final URI address = URI.create(requireNonNull(System.getenv("SPSYNC_TEST_POSTGRES")));
    private final Connection connection;

    Postgres() throws SQLException {
        String[] user = address.getUserInfo().split(":", 2);
        connection = DriverManager.getConnection(
                "jdbc:postgresql://" + address.getHost() + ":" + address.getPort() + address.getPath()
                        + "?currentSchema=" + SCHEMA,
                user[0],
                user[1]);
    }

    @Override
    public String config() {
        return "{kind: postgres, connection: '" + address + "', dataset_name: " + SCHEMA + "}";
    }

    @Override
    public void empty() throws SQLException {
        // One transaction cannot lock thousands of tables.
        execute("DO $$ DECLARE name text; BEGIN FOR name IN SELECT tablename FROM pg_tables WHERE schemaname = '"
                + SCHEMA + "' LOOP EXECUTE format('DROP TABLE " + SCHEMA
                + ".%I CASCADE', name); COMMIT; END LOOP; END $$");
        execute("DROP SCHEMA IF EXISTS " + SCHEMA + " CASCADE; CHECKPOINT");
    }

    /** Makes the daily comparison of ids due. */
    void oweSweep() throws SQLException {
        execute(
                "UPDATE sp_sync_state SET state_value = regexp_replace(state_value, '\"reconciledAt\":\\d+', '\"reconciledAt\":0')");
    }

    /** A binary COPY. */
    @Override
    public Trial bulkLoad(List<String> tables) {
        Map<String, byte[]> rows = new LinkedHashMap<>();
        BenchStep export = () -> {
            for (String table : tables) {
                ByteArrayOutputStream out = new ByteArrayOutputStream();
                copy().copyOut("COPY " + table + " TO STDOUT (FORMAT binary)", out);
                rows.put(table, out.toByteArray());
            }
            execute("TRUNCATE " + String.join(", ", tables) + "; CHECKPOINT");
        };
        return new Trial(export, () -> {
            execute("BEGIN");
            for (Map.Entry<String, byte[]> table : rows.entrySet()) {
                copy().copyIn(
                                "COPY " + table.getKey() + " FROM STDIN (FORMAT binary)",
                                new ByteArrayInputStream(table.getValue()));
            }
            execute("COMMIT");
        });
    }

    private CopyManager copy() throws SQLException {
        return connection.unwrap(PGConnection.class).getCopyAPI();
    }

    private void execute(String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    @Override
    public void close() throws SQLException {
        try (connection) {
            empty();
        }
    }
}
