package io.spsync.oracle;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Map;
import java.util.Queue;
import java.util.UUID;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Semaphore;

/**
 * Stands where Oracle and its driver would: each statement is checked by a grammar, then run on H2 in its Oracle mode.
 * Transactions take turns, so it shows nothing of Oracle's locking but that of the lock table.
 */
public final class StandIn implements OracleConnector, AutoCloseable {
    static final String SCHEMA = "SPSYNC";

    /** The part of Oracle's dictionary that is read. */
    private static final String DICTIONARY = """
            CREATE SCHEMA spsync; SET SCHEMA spsync;
            CREATE VIEW public.all_users AS SELECT schema_name username FROM information_schema.schemata;
            CREATE VIEW public.all_objects AS SELECT table_schema owner, table_name object_name, 1 namespace,
                NULL subobject_name, CASE table_type WHEN 'VIEW' THEN 'VIEW' ELSE 'TABLE' END object_type
                FROM information_schema.tables;
            CREATE VIEW public.all_tab_columns AS SELECT table_schema owner, table_name, column_name,
                ordinal_position column_id, CASE data_type WHEN 'CHARACTER VARYING' THEN 'VARCHAR2' ELSE data_type END data_type
                FROM information_schema.columns;
            CREATE VIEW public.all_ind_columns AS SELECT table_schema table_owner, table_name, index_name, column_name
                FROM information_schema.index_columns;
            CREATE TABLE public.all_ind_expressions (table_owner VARCHAR, table_name VARCHAR, index_name VARCHAR,
                column_expression VARCHAR);
            CREATE VIEW public.all_col_comments AS SELECT table_schema owner, table_name, column_name, remarks comments
                FROM information_schema.columns;
            CREATE VIEW public.all_tab_comments AS SELECT table_schema owner, table_name, remarks comments
                FROM information_schema.tables;
            CREATE ALIAS public.ora_timestamp DETERMINISTIC FOR 'io.spsync.oracle.StandIn.timestamp';
            CREATE ALIAS public.ora_lower DETERMINISTIC FOR 'io.spsync.oracle.StandIn.lower';
            CREATE TABLE public.nls_database_parameters (parameter VARCHAR, value VARCHAR);
            INSERT INTO public.nls_database_parameters VALUES ('NLS_CHARACTERSET', '%s')
            """;

    private final String url =
            "jdbc:h2:mem:" + UUID.randomUUID() + ";MODE=Oracle;NON_KEYWORDS=VALUE;LOCK_TIMEOUT=60000";
    private final Connection keeper;
    private final boolean unicode;
    private final Semaphore turn = new Semaphore(1, true);
    private final Queue<String> heard = new ConcurrentLinkedQueue<>();
    private final Queue<String> complaints = new ConcurrentLinkedQueue<>();
    private final Queue<Map.Entry<String, Integer>> failures = new ConcurrentLinkedQueue<>();

    StandIn(String characterSet) throws SQLException {
        unicode = characterSet.equals("AL32UTF8");
        keeper = DriverManager.getConnection(url);
        try (Statement statement = keeper.createStatement()) {
            statement.execute(DICTIONARY.formatted(characterSet));
        }
    }

    /** H2's own TO_TIMESTAMP goes through the JVM's zone. */
    public static LocalDateTime timestamp(String text) {
        return text == null
                ? null
                : LocalDateTime.parse(text, DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss.SSS", Locale.ROOT));
    }

    /** H2's own LOWER follows the JVM's language. */
    public static String lower(String text) {
        return text == null ? null : text.toLowerCase(Locale.ROOT);
    }

    @Override
    public Connection connect() throws SQLException {
        return new StandInConnection(
                        this, DriverManager.getConnection(url + ";SCHEMA=SPSYNC;SCHEMA_SEARCH_PATH=SPSYNC,PUBLIC"))
                .proxy();
    }

    /** Runs a statement on H2 itself. */
    void arrange(String sql) throws SQLException {
        try (Statement statement = keeper.createStatement()) {
            statement.execute(sql);
        }
    }

    /** The next statement that starts so fails, once. */
    void failNext(String start, int errorNumber) {
        failures.add(Map.entry(start, errorNumber));
    }

    void hear(String sql) throws SQLException {
        heard.add(sql);
        Map.Entry<String, Integer> next = failures.peek();
        if (next != null && sql.startsWith(next.getKey())) {
            throw new SQLException(
                    "Staged, with the value 'confidential'.",
                    "72000",
                    failures.remove().getValue());
        }
    }

    Queue<String> heard() {
        return heard;
    }

    Queue<String> complaints() {
        return complaints;
    }

    Semaphore turn() {
        return turn;
    }

    boolean isUnicode() {
        return unicode;
    }

    @Override
    public void close() throws SQLException {
        keeper.close();
        assertThat(complaints).as("statements that Oracle would refuse").isEmpty();
        assertThat(failures).as("failures that no statement met").isEmpty();
    }

    @Override
    public String toString() {
        return "oracle://stand-in";
    }
}
