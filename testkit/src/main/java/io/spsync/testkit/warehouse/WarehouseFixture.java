package io.spsync.testkit.warehouse;

import static org.assertj.core.api.Assertions.assertThat;

import io.spsync.core.EntraTokens;
import io.spsync.core.Timekeeper;
import io.spsync.core.destination.Column;
import io.spsync.core.destination.DataType;
import io.spsync.core.destination.Destination;
import io.spsync.core.destination.DestinationFactory;
import io.spsync.core.destination.DestinationSettings;
import io.spsync.testkit.store.StoreFixture;
import io.spsync.testkit.store.StoredRow;
import io.spsync.testkit.sync.FakeTime;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The fixture of a warehouse. Its SQL is what BigQuery and Databricks have in common. */
public final class WarehouseFixture implements StoreFixture {
    /** For a fake, which is done as soon as it is asked again. */
    public static final Timekeeper NO_WAITS = paced(Timekeeper.SYSTEM, new FakeTime());

    private static final Pattern GUID = Pattern.compile("[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}");

    private final DestinationFactory factory;
    private final Map<String, String> options;
    private final Timekeeper pace;
    private final WarehouseClient client;
    private final List<Destination> opened = new CopyOnWriteArrayList<>();

    public WarehouseFixture(
            DestinationFactory factory, Map<String, String> options, Timekeeper pace, WarehouseClient client) {
        this.factory = factory;
        this.options = options;
        this.pace = pace;
        this.client = client;
    }

    public static DestinationSettings settings(Map<String, String> options, boolean readOnly, Timekeeper time) {
        return new DestinationSettings(options, Path.of(""), readOnly, EntraTokens.NONE, time);
    }

    public WarehouseClient client() {
        return client;
    }

    @Override
    public Destination open() {
        return open(false, pace);
    }

    @Override
    public Destination open(Timekeeper time) {
        return open(false, paced(time, pace));
    }

    private Destination open(boolean readOnly, Timekeeper time) {
        Destination destination = factory.open(settings(options, readOnly, time));
        opened.add(destination);
        return destination;
    }

    @Override
    public Destination openReadOnly() {
        return open(true, pace);
    }

    @Override
    public Set<String> tables() {
        return client.tables();
    }

    @Override
    public List<String> columns(String table) {
        return declared(table).stream().map(Column::name).toList();
    }

    @Override
    public List<StoredRow> rows(String table) {
        List<Column> columns = declared(table);
        String shown = columns.stream().map(WarehouseFixture::selected).collect(Collectors.joining(", "));
        // A key is a table's leading columns.
        String order = IntStream.rangeClosed(1, Math.min(columns.size(), 4))
                .mapToObj(String::valueOf)
                .collect(Collectors.joining(", "));
        List<StoredRow> rows = new ArrayList<>();
        for (List<@Nullable String> row : client.sql(
                        "SELECT " + shown + " FROM " + client.table(table) + " AS sp_u ORDER BY " + order)
                .rows()) {
            Map<String, @Nullable Object> cells = new LinkedHashMap<>();
            for (int i = 0; i < columns.size(); i++) {
                String text = row.get(i);
                cells.put(
                        columns.get(i).name(),
                        text == null ? null : value(text, columns.get(i).type()));
            }
            rows.add(new StoredRow(cells));
        }
        return rows;
    }

    @Override
    public void dropTable(String table) {
        client.sql("DROP TABLE " + client.table(table));
    }

    @Override
    public void dropColumn(String table, String column) {
        client.allowDroppingColumns(table);
        client.sql("ALTER TABLE " + client.table(table) + " DROP COLUMN " + quote(column));
    }

    @Override
    public void emptyTable(String table) {
        client.sql("DELETE FROM " + client.table(table) + " WHERE TRUE");
    }

    @Override
    public void setCell(String table, StoredRow where, String column, @Nullable Object value) {
        client.sql("UPDATE " + client.table(table) + " SET " + quote(column) + " = " + literal(value)
                + matching(table, where));
    }

    @Override
    public void deleteRow(String table, StoredRow where) {
        client.sql("DELETE FROM " + client.table(table) + matching(table, where));
    }

    @Override
    public void insertRow(String table, StoredRow row) {
        String names = row.columns().stream().map(WarehouseFixture::quote).collect(Collectors.joining(", "));
        String values =
                row.columns().stream().map(name -> literal(row.get(name))).collect(Collectors.joining(", "));
        client.sql("INSERT INTO " + client.table(table) + " (" + names + ") VALUES (" + values + ")");
    }

    @Override
    public void createForeignTable(String table) {
        client.createDatasetIfMissing();
        client.sql("CREATE TABLE " + client.table(table) + " AS SELECT " + literal(1L) + " AS id, 'mine' AS note");
    }

    @Override
    public void close() {
        try (client) {
            opened.forEach(Destination::close);
        }
    }

    private List<Column> declared(String table) {
        return client.sql("SELECT * FROM " + client.table(table) + " LIMIT 0").columns();
    }

    private String matching(String table, StoredRow where) {
        String clause = where.columns().stream()
                .map(name -> quote(name) + " IS NOT DISTINCT FROM " + literal(where.get(name)))
                .collect(Collectors.joining(" AND ", " WHERE ", ""));
        assertThat(client.sql("SELECT 1 FROM " + client.table(table) + clause).rows())
                .as("rows that have %s", where)
                .isNotEmpty();
        return clause;
    }

    private String literal(@Nullable Object value) {
        if (value == null || value instanceof Boolean) {
            return String.valueOf(value);
        }
        String text = "'" + value.toString().replaceAll("['\\\\]", "\\\\$0") + "'";
        DataType type = Map.<Class<?>, DataType>of(
                        Long.class, DataType.INTEGER,
                        Double.class, DataType.FLOAT,
                        BigDecimal.class, DataType.DECIMAL,
                        LocalDate.class, DataType.DATE,
                        Instant.class, DataType.TIMESTAMP)
                .get(value.getClass());
        return type == null ? text : "CAST(" + text + " AS " + factory.typeName(type) + ")";
    }

    private static String quote(String name) {
        return "`" + name + "`";
    }

    private static String selected(Column column) {
        String name = "sp_u." + quote(column.name());
        return switch (column.type()) {
            case TIMESTAMP -> "UNIX_MICROS(" + name + ")";
            case DATE -> "CAST(" + name + " AS STRING)";
            default -> name;
        };
    }

    /** Neither warehouse has a type for ids, so their form tells them from other text. */
    private static Object value(String text, DataType type) {
        return switch (type) {
            case SHORT_TEXT, TEXT, GUID -> GUID.matcher(text).matches() ? UUID.fromString(text) : text;
            case INTEGER -> Long.valueOf(text);
            case FLOAT -> Double.valueOf(text);
            case DECIMAL -> new BigDecimal(text).setScale(DataType.DECIMAL_SCALE, RoundingMode.UNNECESSARY);
            case BOOLEAN -> Boolean.valueOf(text);
            case DATE -> LocalDate.parse(text);
            case TIMESTAMP -> Instant.EPOCH.plus(Long.parseLong(text), ChronoUnit.MICROS);
        };
    }

    private static Timekeeper paced(Timekeeper clock, Timekeeper waits) {
        return new Timekeeper() {
            @Override
            public Instant now() {
                return clock.now();
            }

            @Override
            public void sleep(Duration time) {
                waits.sleep(time);
            }
        };
    }
}
