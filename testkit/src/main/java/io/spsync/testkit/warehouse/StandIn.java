package io.spsync.testkit.warehouse;

import static java.util.Objects.requireNonNull;

import io.spsync.core.destination.Column;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * DuckDB in memory, running a warehouse's statements after a translation of their quoting, types and functions. It shows
 * what a statement does, not that the warehouse would take it. DuckDB's driver must be on the class path.
 */
public final class StandIn implements AutoCloseable {
    private static final Pattern TOKEN = Pattern.compile("`([^`]*+)`|'((?:[^'\\\\]++|\\\\.)*+)'|[@:](\\w+)|\\w+");
    private static final Pattern DDL = Pattern.compile("\\b(CREATE|ALTER|DROP) ");
    private static final String MACROS = """
            CREATE MACRO unix_date(d) AS d - DATE '1970-01-01';
            CREATE MACRO date_from_unix_date(n) AS DATE '1970-01-01' + n;
            CREATE MACRO timestamp_millis(n) AS epoch_ms(n);
            CREATE MACRO pmod(a, b) AS (a % b + b) % b;
            CREATE MACRO format_timestamp(form, t, zone) AS CASE zone WHEN 'UTC'
              THEN strftime(t, replace(replace(form, '%E4Y', '%Y'), '%E3S', '%S.%g')) END
            """;
    private static final Map<String, String> WORDS = Map.of(
            "FLOAT64",
            "DOUBLE",
            "NUMERIC",
            "DECIMAL(38,9)",
            "UNIX_MILLIS",
            "epoch_ms",
            "UNIX_MICROS",
            "epoch_us",
            "JSON_VALUE",
            "json_extract_string",
            "raise_error",
            "error",
            "DIV",
            "//",
            "format_string",
            "printf");

    /** A failure that the warehouse would have too. */
    public static final class Refusal extends Exception {
        public enum Kind {
            NO_SCHEMA("(?i)schema .*does not exist"),
            NO_TABLE("Table with name .* does not exist"),
            NO_COLUMN("does not have a column|Referenced (update )?column"),
            ALREADY_THERE("already exists"),
            RAISED("Invalid Input Error: SPSync");

            private final String sign;

            Kind(String sign) {
                this.sign = sign;
            }
        }

        private final Kind kind;

        private Refusal(Kind kind, String message) {
            super(message);
            this.kind = kind;
        }

        public Kind kind() {
            return kind;
        }
    }

    private final Connection connection;
    /** Since the last DDL. A fake asks at nearly every request, and each query takes DuckDB milliseconds. */
    private final Map<String, List<Column>> described = new HashMap<>();

    public StandIn(String catalog) {
        Properties offline = new Properties();
        offline.setProperty("autoinstall_known_extensions", "false");
        offline.setProperty("threads", "1");
        try {
            connection = DriverManager.getConnection("jdbc:duckdb:", offline);
        } catch (SQLException e) {
            throw new AssertionError(e);
        }
        must("ATTACH ':memory:' AS `" + catalog + "`; " + MACROS);
    }

    /** What reads a file of JSON lines whose fields are all text. */
    public static String jsonLines(Path file, List<String> fields) {
        return "read_json('" + file.toString().replace("\\", "/") + "', format = 'newline_delimited', columns = {"
                + fields.stream().map(field -> field + ": 'VARCHAR'").collect(Collectors.joining(", ")) + "})";
    }

    public synchronized Grid run(String sql, Map<String, String> parameters) throws Refusal {
        if (DDL.matcher(sql).find()) {
            described.clear();
        }
        try (java.sql.Statement statement = connection.createStatement()) {
            if (!statement.execute(translate(sql, parameters))) {
                return Grid.NONE;
            }
            try (ResultSet result = statement.getResultSet()) {
                return read(result);
            }
        } catch (SQLException failed) {
            if (sql.startsWith("BEGIN")) {
                must("ROLLBACK");
            }
            String message = String.valueOf(failed.getMessage()).replaceFirst(".*closed pending query result\\s*", "");
            for (Refusal.Kind kind : Refusal.Kind.values()) {
                if (Pattern.compile(kind.sign).matcher(message).find()) {
                    throw new Refusal(kind, message.lines().findFirst().orElseThrow());
                }
            }
            throw new AssertionError(sql, failed);
        }
    }

    public Grid must(String sql) {
        try {
            return run(sql, Map.of());
        } catch (Refusal refusal) {
            throw new AssertionError(sql, refusal);
        }
    }

    /** Empty when there is no such table or view. */
    public synchronized List<Column> columns(String table) {
        List<Column> columns = described.containsKey(table) ? described.get(table) : describe(table);
        described.put(table, columns);
        return columns;
    }

    private List<Column> describe(String table) {
        try {
            return run("DESCRIBE " + table, Map.of()).rows().stream()
                    .map(row -> new Column(
                            requireNonNull(row.get(0)),
                            Grid.typeOf(requireNonNull(row.get(1))),
                            "NO".equals(row.get(2)) ? Column.Constraint.NOT_NULL : Column.Constraint.NONE))
                    .toList();
        } catch (Refusal absent) {
            return columnsOfBrokenView(table.replaceFirst(".*`([^`]+)`$", "$1"));
        }
    }

    /** A service's catalog still has the columns of a view whose table has changed under it. */
    private List<Column> columnsOfBrokenView(String name) {
        return must("SELECT column_name, data_type FROM duckdb_columns() WHERE NOT internal AND table_name = '"
                        + name.replace("'", "''") + "' ORDER BY column_index")
                .rows()
                .stream()
                .map(row -> Column.nullable(requireNonNull(row.get(0)), Grid.typeOf(requireNonNull(row.get(1)))))
                .toList();
    }

    /** Views aside. */
    public List<String> tables() {
        return must("SELECT table_name FROM duckdb_tables()").rows().stream()
                .map(row -> requireNonNull(row.get(0)))
                .toList();
    }

    @Override
    public synchronized void close() {
        try {
            connection.close();
        } catch (SQLException e) {
            throw new AssertionError(e);
        }
    }

    private static String translate(String sql, Map<String, String> parameters) {
        return TOKEN.matcher(sql).replaceAll(token -> {
            String translated = WORDS.getOrDefault(token.group(), token.group());
            if (token.group(1) != null) {
                translated = '"' + token.group(1) + '"';
            } else if (token.group(2) != null) {
                translated = literal(token.group(2).replaceAll("\\\\(.)", "$1"));
            } else if (token.group(3) != null) {
                translated = literal(requireNonNull(parameters.get(token.group(3)), token.group()));
            }
            return Matcher.quoteReplacement(translated);
        });
    }

    private static String literal(String text) {
        return "'" + text.replace("'", "''") + "'";
    }

    private static Grid read(ResultSet result) throws SQLException {
        ResultSetMetaData shape = result.getMetaData();
        List<Column> columns = new ArrayList<>();
        for (int i = 1; i <= shape.getColumnCount(); i++) {
            columns.add(Column.nullable(shape.getColumnLabel(i), Grid.typeOf(shape.getColumnTypeName(i))));
        }
        List<List<@Nullable String>> rows = new ArrayList<>();
        while (result.next()) {
            List<@Nullable String> cells = new ArrayList<>();
            for (int i = 1; i <= columns.size(); i++) {
                cells.add(Objects.toString(result.getObject(i), null));
            }
            rows.add(cells);
        }
        return new Grid(columns, rows);
    }
}
