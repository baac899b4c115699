package io.spsync.dataverse;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.spsync.core.Credential;
import io.spsync.core.EntraTokens;
import io.spsync.core.Secret;
import io.spsync.core.Timekeeper;
import io.spsync.core.destination.Column;
import io.spsync.core.destination.DataType;
import io.spsync.core.destination.Destination;
import io.spsync.core.destination.DestinationSettings;
import io.spsync.core.destination.Table;
import io.spsync.http.Backoff;
import io.spsync.http.RestCall;
import io.spsync.http.RestJson;
import io.spsync.http.RestReply;
import io.spsync.http.RestService;
import io.spsync.testkit.http.LoopbackServer;
import io.spsync.testkit.store.StoreFixture;
import io.spsync.testkit.store.StoredRow;
import io.spsync.testkit.sync.FakeTime;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** An environment without tables under the tests' prefix, as a user's own calls show it. */
final class EnvironmentFixture implements StoreFixture {
    private static final Names NAMES = Names.under(FakeEnvironment.PREFIX);

    private final String url;
    private final Credential credential;
    private final Timekeeper time;
    private final Runnable stop;
    private final WebApi api;
    private final List<Destination> opened = new CopyOnWriteArrayList<>();

    private EnvironmentFixture(String url, Credential credential, Timekeeper time, Runnable stop) {
        this.url = url;
        this.credential = credential;
        this.time = time;
        this.stop = stop;
        this.api = new WebApi(RestService.at("The environment", url).with(RestService.Login.bearer(credential)), time);
        assertThat(tables()).as("the tables under %s", NAMES.prefix()).isEmpty();
    }

    static EnvironmentFixture on(FakeEnvironment fake) {
        LoopbackServer server = new LoopbackServer(fake);
        return new EnvironmentFixture(
                server.url(),
                Credential.fixed(new Secret(FakeEnvironment.TOKEN), "test"),
                new FakeTime(),
                server::close);
    }

    static EnvironmentFixture real(String url, Credential credential) {
        return new EnvironmentFixture(url, credential, Timekeeper.SYSTEM, () -> {});
    }

    String url() {
        return url;
    }

    Destination open(Map<String, String> more, boolean readOnly, Timekeeper clock) {
        Map<String, String> options =
                new HashMap<>(Map.of("connection", url, "publisher_prefix", FakeEnvironment.PREFIX));
        options.putAll(more);
        EntraTokens entra = new EntraTokens() {
            @Override
            public Credential of(EntraTokens.Service service) {
                return NONE.of(service);
            }

            @Override
            public Credential at(String origin) {
                assertThat(origin).isEqualTo(url);
                return credential;
            }
        };
        Destination destination =
                new DataverseFactory().open(new DestinationSettings(options, Path.of("."), readOnly, entra, clock));
        opened.add(destination);
        return destination;
    }

    @Override
    public Destination open() {
        return open(Map.of(), false, time);
    }

    /** A real environment needs real waits, whatever the clock says. */
    @Override
    public Destination open(Timekeeper clock) {
        return open(Map.of(), false, new Timekeeper() {
            @Override
            public Instant now() {
                return clock.now();
            }

            @Override
            public void sleep(Duration wait) {
                time.sleep(wait);
            }
        });
    }

    @Override
    public Destination openReadOnly() {
        return open(Map.of(), true, time);
    }

    @Override
    public Set<String> tables() {
        return call(WebApi.call("GET", "EntityDefinitions")
                        .query("$select", "LogicalName")
                        .header("Consistency", "Strong"))
                .path("value")
                .valueStream()
                .flatMap(entity -> NAMES.columnOf(entity.path("LogicalName").asText()).stream())
                .collect(Collectors.toSet());
    }

    @Override
    public List<String> columns(String table) {
        return List.copyOf(types(table).keySet());
    }

    @Override
    public List<StoredRow> rows(String table) {
        List<StoredRow> rows = new ArrayList<>(byId(table).values());
        // A key is the first columns, and no two rows agree in it.
        types(table).entrySet().stream()
                .limit(4)
                .map(column -> column.getValue() == DataType.INTEGER
                        ? Comparator.comparing(
                                (StoredRow row) -> row.integer(column.getKey()),
                                Comparator.nullsFirst(Comparator.naturalOrder()))
                        : Comparator.comparing((StoredRow row) -> String.valueOf(row.get(column.getKey()))))
                .reduce(Comparator::thenComparing)
                .ifPresent(rows::sort);
        return rows;
    }

    @Override
    public void dropTable(String table) {
        call(WebApi.call("DELETE", definition(table)));
    }

    @Override
    public void dropColumn(String table, String column) {
        call(WebApi.call(
                "DELETE", definition(table) + "/Attributes(LogicalName='" + NAMES.column(table, column) + "')"));
    }

    void addColumn(Table table, Column column) {
        call(WebApi.call("POST", definition(table.name()) + "/Attributes")
                .json(new Attributes(NAMES, language()).column(table, column)));
    }

    private int language() {
        return call(WebApi.call("GET", "organizations").query("$select", "languagecode"))
                .at("/value/0/languagecode")
                .asInt();
    }

    @Override
    public void emptyTable(String table) {
        deleteRow(table, new StoredRow(Map.of()));
    }

    @Override
    public void setCell(String table, StoredRow where, String column, @Nullable Object value) {
        addresses(table, where)
                .forEach(row -> call(WebApi.call("PATCH", row).json(body(table, StoredRow.of(column, value)))));
    }

    @Override
    public void deleteRow(String table, StoredRow where) {
        addresses(table, where).forEach(row -> call(WebApi.call("DELETE", row)));
    }

    @Override
    public void insertRow(String table, StoredRow row) {
        call(WebApi.call("POST", entitySet(table)).json(body(table, row)));
    }

    @Override
    public void createForeignTable(String table) {
        Table shape = new Table(
                table, List.of(Column.required("id", DataType.INTEGER), Column.nullable("note", DataType.TEXT)), 1);
        call(WebApi.call("POST", "EntityDefinitions").json(new Attributes(NAMES, language()).table(shape)));
        insertRow(table, StoredRow.of("id", 1L).with("note", "mine"));
    }

    @Override
    public void close() {
        opened.forEach(Destination::close);
        tables().forEach(this::dropTable);
        api.close();
        stop.run();
    }

    /** In the order of their making, each with the type that its definition shows. */
    Map<String, DataType> types(String table) {
        Map<String, DataType> types = new LinkedHashMap<>();
        call(WebApi.call("GET", definition(table) + "/Attributes").header("Consistency", "Strong"))
                .path("value")
                .valueStream()
                .filter(attribute -> !attribute.path("IsPrimaryName").asBoolean())
                .sorted(Comparator.comparingInt(
                        attribute -> attribute.path("ColumnNumber").asInt()))
                .forEach(attribute -> NAMES.columnOf(
                                attribute.path("LogicalName").asText())
                        .ifPresent(column -> types.compute(column, (name, none) -> typeOf(attribute))));
        return types;
    }

    /** By the service's own ids. */
    Map<String, StoredRow> byId(String table) {
        Map<String, DataType> types = types(table);
        Map<String, StoredRow> rows = new HashMap<>();
        JsonNode page = call(WebApi.call("GET", entitySet(table))
                .query(
                        "$select",
                        types.keySet().stream()
                                .map(column -> NAMES.column(table, column))
                                .collect(Collectors.joining(","))));
        while (true) {
            for (JsonNode row : page.path("value")) {
                Map<String, @Nullable Object> cells = new LinkedHashMap<>();
                types.forEach((column, type) ->
                        cells.put(column, DataverseValues.value(type, row.required(NAMES.column(table, column)))));
                rows.put(row.required(NAMES.table(table) + "id").asText(), new StoredRow(cells));
            }
            if (!page.has("@odata.nextLink")) {
                return rows;
            }
            page = call(api.follow(page.path("@odata.nextLink").asText()));
        }
    }

    private static @Nullable DataType typeOf(JsonNode attribute) {
        return switch (attribute.path("AttributeType").asText()) {
            case "String" -> attribute.path("MaxLength").asInt() == 36 ? DataType.GUID : DataType.SHORT_TEXT;
            case "Memo" -> DataType.TEXT;
            case "Integer", "BigInt" -> DataType.INTEGER;
            case "Decimal" -> attribute.path("Precision").asInt() == 4 ? DataType.DECIMAL : DataType.FLOAT;
            case "Boolean" -> DataType.BOOLEAN;
            case "DateTime" ->
                attribute.at("/DateTimeBehavior/Value").asText().equals("DateOnly")
                        ? DataType.DATE
                        : DataType.TIMESTAMP;
            default -> null;
        };
    }

    private List<String> addresses(String table, StoredRow where) {
        String set = entitySet(table);
        return byId(table).entrySet().stream()
                .filter(row -> where.columns().stream()
                        .allMatch(column ->
                                Objects.equals(where.get(column), row.getValue().get(column))))
                .map(row -> set + "(" + row.getKey() + ")")
                .toList();
    }

    private static ObjectNode body(String table, StoredRow row) {
        ObjectNode body = RestJson.object();
        row.columns().forEach(column -> DataverseValues.put(body, NAMES.column(table, column), row.get(column)));
        return body;
    }

    private String entitySet(String table) {
        return call(WebApi.call("GET", definition(table))
                        .query("$select", "EntitySetName")
                        .header("Consistency", "Strong"))
                .path("EntitySetName")
                .asText();
    }

    private static String definition(String table) {
        return Definition.path(NAMES.table(table));
    }

    private JsonNode call(RestCall call) {
        Backoff patience = api.backoff(12);
        RestReply reply = api.send(call);
        while ((reply.status() == 429 || DataverseCatalog.UNSETTLED.contains(WebApi.code(reply))) && patience.pause()) {
            reply = api.send(call);
        }
        assertThat(reply.ok())
                .as("%s: %s", call.target(), reply.ok() ? "" : reply.text())
                .isTrue();
        return reply.json();
    }
}
