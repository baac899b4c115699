package io.spsync.clickhouse;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.spsync.core.EntraTokens;
import io.spsync.core.Timekeeper;
import io.spsync.core.destination.DataType;
import io.spsync.core.destination.Destination;
import io.spsync.core.destination.DestinationSettings;
import io.spsync.testkit.store.Servers;
import io.spsync.testkit.store.StoreFixture;
import io.spsync.testkit.store.StoredRow;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A fresh database on the server in {@code SPSYNC_TEST_CLICKHOUSE}, or that of scripts/engines, read as JSON. */
final class ClickHouseFixture implements StoreFixture {
    static final String CONNECTION = System.getenv()
            .getOrDefault(
                    "SPSYNC_TEST_CLICKHOUSE",
                    "http://default:spsync@127.0.0.1:"
                            + System.getenv().getOrDefault("SPSYNC_CLICKHOUSE_PORT", "25838"));
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private static final ObjectMapper JSON = new ObjectMapper();

    private final String database = "test_" + UUID.randomUUID().toString().substring(24);
    private final List<Destination> opened = new CopyOnWriteArrayList<>();

    ClickHouseFixture() {
        try {
            send("SELECT 1");
        } catch (UncheckedIOException down) {
            throw Servers.missing(
                    "ClickHouse does not answer. Run 'scripts/engines start clickhouse', or set SPSYNC_TEST_CLICKHOUSE.",
                    down);
        }
    }

    @Override
    public Destination open() {
        return open(Timekeeper.SYSTEM);
    }

    @Override
    public Destination open(Timekeeper time) {
        return open(false, time);
    }

    private Destination open(boolean readOnly, Timekeeper time) {
        Map<String, String> options = Map.of("connection", CONNECTION, "dataset_name", database);
        Destination destination = new ClickHouseFactory()
                .open(new DestinationSettings(options, Path.of(""), readOnly, EntraTokens.NONE, time));
        opened.add(destination);
        return destination;
    }

    @Override
    public Destination openReadOnly() {
        return open(true, Timekeeper.SYSTEM);
    }

    @Override
    public Set<String> tables() {
        return query("SELECT name FROM system.tables WHERE engine != 'View' AND database = '" + database + "'").stream()
                .map(row -> row.text("name"))
                .collect(Collectors.toSet());
    }

    @Override
    public List<String> columns(String table) {
        return json("SELECT * FROM " + name(table) + " LIMIT 0").path("meta").findValuesAsText("name");
    }

    /** A view must need no FINAL. */
    @Override
    public List<StoredRow> rows(String table) {
        return query("SELECT * FROM " + name(table) + (tables().contains(table) ? " FINAL" : "") + " ORDER BY ALL");
    }

    @Override
    public void dropTable(String table) {
        send("DROP TABLE " + name(table));
    }

    @Override
    public void dropColumn(String table, String column) {
        send("ALTER TABLE " + name(table) + " DROP COLUMN " + quote(column));
    }

    @Override
    public void emptyTable(String table) {
        send("DELETE FROM " + name(table) + " WHERE 1");
    }

    @Override
    public void setCell(String table, StoredRow where, String column, @Nullable Object value) {
        send("ALTER TABLE " + name(table) + " UPDATE " + quote(column) + " = " + literal(value) + where(where)
                + " SETTINGS mutations_sync = 2");
    }

    @Override
    public void deleteRow(String table, StoredRow where) {
        send("DELETE FROM " + name(table) + where(where));
    }

    @Override
    public void insertRow(String table, StoredRow row) {
        send("INSERT INTO " + name(table) + " ("
                + row.columns().stream().map(ClickHouseFixture::quote).collect(Collectors.joining(", ")) + ") VALUES ("
                + row.columns().stream().map(column -> literal(row.get(column))).collect(Collectors.joining(", "))
                + ")");
    }

    @Override
    public void createForeignTable(String table) {
        send("CREATE TABLE " + name(table) + " (id Int64, note String) ENGINE = ReplacingMergeTree ORDER BY id");
        insertRow(table, StoredRow.of("id", 1L).with("note", "mine"));
    }

    @Override
    public void close() {
        opened.forEach(Destination::close);
        send("DROP DATABASE IF EXISTS " + database + " SYNC");
    }

    String database() {
        return database;
    }

    String name(String table) {
        return database + "." + quote(table);
    }

    List<StoredRow> query(String sql) {
        JsonNode result = json(sql);
        List<StoredRow> rows = new ArrayList<>();
        for (JsonNode row : result.path("data")) {
            Map<String, @Nullable Object> cells = new LinkedHashMap<>();
            for (int i = 0; i < row.size(); i++) {
                JsonNode column = result.path("meta").get(i);
                cells.put(
                        column.path("name").asText(),
                        row.get(i).isNull()
                                ? null
                                : value(column.path("type").asText(), row.get(i).asText()));
            }
            rows.add(new StoredRow(cells));
        }
        return rows;
    }

    String send(String sql) {
        URI server = URI.create(CONNECTION);
        URI target = URI.create(
                server.getScheme() + "://" + server.getHost() + ":" + server.getPort() + "/?wait_end_of_query=1");
        String login = Objects.requireNonNullElse(server.getUserInfo(), "default:");
        try {
            HttpResponse<String> reply = HTTP.send(
                    HttpRequest.newBuilder(target)
                            .header(
                                    "Authorization",
                                    "Basic " + Base64.getEncoder().encodeToString(login.getBytes(UTF_8)))
                            .timeout(Duration.ofMinutes(2))
                            .POST(HttpRequest.BodyPublishers.ofString(sql))
                            .build(),
                    HttpResponse.BodyHandlers.ofString());
            assertThat(reply.statusCode()).withFailMessage(reply::body).isEqualTo(200);
            return reply.body();
        } catch (IOException broken) {
            throw new UncheckedIOException(broken);
        } catch (InterruptedException stopped) {
            throw new AssertionError(stopped);
        }
    }

    private JsonNode json(String sql) {
        try {
            return JSON.readTree(send(
                    sql + " SETTINGS output_format_json_quote_64bit_floats = 1, output_format_json_quote_decimals = 1,"
                            + " select_sequential_consistency = 1 FORMAT JSONCompact"));
        } catch (IOException notJson) {
            throw new AssertionError(notJson);
        }
    }

    private static Object value(String type, String text) {
        return switch (type.replace("Nullable(", "").split("[()]")[0]) {
            case "String" -> text;
            case "Int64" -> Long.valueOf(text);
            case "Float64" -> Double.valueOf(text);
            case "Decimal" -> new BigDecimal(text).setScale(DataType.DECIMAL_SCALE);
            case "Bool" -> Boolean.valueOf(text);
            case "Date32" -> LocalDate.parse(text);
            case "DateTime64" -> Instant.parse(text.replace(' ', 'T') + "Z");
            case "UUID" -> UUID.fromString(text);
            default -> throw new AssertionError("Unexpected column type " + type);
        };
    }

    private static String where(StoredRow row) {
        return row.columns().stream()
                .map(column ->
                        quote(column) + (row.get(column) == null ? " IS NULL" : " = " + literal(row.get(column))))
                .collect(Collectors.joining(" AND ", " WHERE ", ""));
    }

    private static String quote(String name) {
        return '"' + name.replace("\\", "\\\\").replace("\"", "\"\"") + '"';
    }

    private static String literal(@Nullable Object value) {
        if (value == null || value instanceof Boolean || value instanceof Long || value instanceof Double) {
            return String.valueOf(value);
        }
        String text =
                value instanceof Instant ? value.toString().replace('T', ' ').replace("Z", "") : value.toString();
        return "'" + text.replace("\\", "\\\\").replace("'", "''") + "'";
    }
}
