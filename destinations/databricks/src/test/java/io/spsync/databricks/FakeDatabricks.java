package io.spsync.databricks;

import static io.spsync.testkit.http.Strict.text;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.spsync.core.destination.Column;
import io.spsync.testkit.http.Answer;
import io.spsync.testkit.http.InjectedFaults;
import io.spsync.testkit.http.LoopbackServer;
import io.spsync.testkit.http.ReceivedRequest;
import io.spsync.testkit.http.Strict;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A workspace's sign-in, catalog and file APIs, after the source of Databricks' SDK. */
final class FakeDatabricks implements AutoCloseable {
    static final String TOKEN = "dapi-fake";
    static final String CLIENT = "client-id:dose-fake";

    private static final String SCHEMA = SqlEngine.CATALOG + "." + SqlEngine.SCHEMA;
    private static final String VOLUME = "/Volumes/" + SCHEMA.replace('.', '/') + "/sp_staging";
    private static final Pattern ROUTE = Pattern.compile(
            "/api/(?:2\\.0/sql/(statements)|2\\.1/unity-catalog/(tables|volumes)|2\\.0/fs/(files|directories)" + VOLUME
                    + ")(?:/([^/]+))?(?:/(cancel|result/chunks)/?([0-9]*))?");

    final InjectedFaults injectedFaults = new InjectedFaults();
    final FakeStatements statements;
    final List<String> cancelled = new CopyOnWriteArrayList<>();
    final Path volume;
    /** Set on a host that serves a whole account. */
    volatile Optional<String> workspaceId = Optional.empty();

    private final SqlEngine engine;
    private final LoopbackServer server = new LoopbackServer(injectedFaults.before(this::answer));
    private boolean hasVolume;

    FakeDatabricks(SqlEngine engine) {
        this.engine = engine;
        try {
            this.volume = Files.createTempDirectory("spsync");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        this.statements = new FakeStatements(
                engine, sql -> sql.replace(VOLUME, volume.toString().replace('\\', '/')));
    }

    Map<String, String> options(String login) {
        return Map.of(
                "connection",
                server.url().replace("http://", "databricks://" + login + "@") + "/sql/1.0/warehouses/"
                        + FakeStatements.WAREHOUSE + "?ssl=0",
                "databricks_catalog",
                SqlEngine.CATALOG,
                "dataset_name",
                SqlEngine.SCHEMA);
    }

    List<File> files() {
        return List.of(volume.toFile().listFiles());
    }

    @Override
    public void close() {
        try (engine) {
            server.close();
        }
        files().forEach(file -> assertThat(file.delete()).isTrue());
        assertThat(volume.toFile().delete()).isTrue();
    }

    private synchronized Answer answer(ReceivedRequest asked) {
        if (asked.path().equals("/.well-known/databricks-config")) {
            String oidc = server.url() + (workspaceId.isPresent() ? "/oidc/accounts/{account_id}" : "/oidc");
            return ok(Strict.object().put("oidc_endpoint", oidc).put("account_id", "a-1"));
        }
        if (asked.path().equals(workspaceId.isPresent() ? "/oidc/accounts/a-1/v1/token" : "/oidc/v1/token")) {
            assertThat(asked.header("Content-Type")).startsWith("application/x-www-form-urlencoded");
            assertThat(asked.text()).isEqualTo("grant_type=client_credentials&scope=all-apis");
            return asked.header("Authorization")
                            .equals("Basic " + Base64.getEncoder().encodeToString(CLIENT.getBytes(UTF_8)))
                    ? ok(Strict.object().put("access_token", TOKEN).put("expires_in", 3600))
                    : Answer.of(401, Strict.object().put("error", "invalid_client"));
        }
        if (!asked.header("Authorization").equals("Bearer " + TOKEN)) {
            return error(403, "403", "Invalid access token.");
        }
        if (workspaceId
                .filter(id -> !id.equals(asked.header("X-Databricks-Workspace-Id")))
                .isPresent()) {
            return error(400, "400", "Unable to load OAuth Config");
        }
        Matcher route = ROUTE.matcher(asked.path());
        assertThat(route.matches()).as(asked.path()).isTrue();
        String id = route.group(4);
        String kind = Stream.of(route.group(1), route.group(2), route.group(3), id == null ? null : "*", route.group(5))
                .filter(Objects::nonNull)
                .collect(Collectors.joining("/"));
        return switch (asked.method() + " " + kind) {
            case "POST statements" -> ok(statements.execute(asked));
            case "GET statements/*" -> ok(statements.get(Integer.parseInt(id)));
            case "GET statements/*/result/chunks" ->
                ok(statements.chunk(Integer.parseInt(id), Integer.parseInt(route.group(6))));
            case "POST statements/*/cancel" -> {
                cancelled.add(id);
                yield ok(Strict.object());
            }
            case "GET tables" -> tables();
            case "GET tables/*" -> table(id);
            case "GET volumes/*" -> hasVolume ? ok(Strict.object()) : error(404, "RESOURCE_DOES_NOT_EXIST", id);
            case "POST volumes" ->
                createVolume(Strict.body(asked, "catalog_name", "schema_name", "name", "volume_type"));
            case "GET directories" -> listFiles();
            case "PUT files/*" -> upload(id, asked);
            case "DELETE files/*" ->
                volume.resolve(id).toFile().delete() ? Answer.of(204, "") : error(404, "NOT_FOUND", id);
            default -> throw new AssertionError(asked.method() + " " + asked.path());
        };
    }

    private Answer tables() {
        ObjectNode page = Strict.object();
        engine.tables()
                .forEach(name -> page.withArrayProperty("tables")
                        .addObject()
                        .put("name", name)
                        .put("table_type", statements.views.containsKey(name) ? "VIEW" : "MANAGED"));
        return ok(page);
    }

    private Answer table(String fullName) {
        if (!fullName.startsWith(SCHEMA + ".")) {
            return error(404, "CATALOG_DOES_NOT_EXIST", "Catalog '" + fullName.split("\\.")[0] + "' does not exist.");
        }
        String name = fullName.substring(SCHEMA.length() + 1);
        List<Column> columns = engine.columns(name);
        if (columns.isEmpty()) {
            return error(404, "TABLE_DOES_NOT_EXIST", "Table '" + fullName + "' does not exist.");
        }
        ObjectNode table = Strict.object().put("table_type", "MANAGED");
        columns.forEach(column -> table.withArrayProperty("columns").addObject().put("name", column.name()));
        String query = statements.views.get(name);
        return ok(query == null ? table : table.put("table_type", "VIEW").put("view_definition", query));
    }

    private Answer createVolume(JsonNode volume) {
        assertThat(String.join(
                        "/",
                        "/Volumes",
                        text(volume, "catalog_name"),
                        text(volume, "schema_name"),
                        text(volume, "name")))
                .isEqualTo(VOLUME);
        assertThat(text(volume, "volume_type")).isEqualTo("MANAGED");
        boolean existed = hasVolume;
        hasVolume = true;
        return existed ? error(409, "RESOURCE_ALREADY_EXISTS", "Volume exists.") : ok(volume);
    }

    private Answer listFiles() {
        ObjectNode page = Strict.object();
        files().forEach(file -> page.withArrayProperty("contents")
                .addObject()
                .put("name", file.getName())
                .put("last_modified", file.lastModified()));
        return ok(page);
    }

    private Answer upload(String name, ReceivedRequest asked) {
        assertThat(hasVolume).isTrue();
        assertThat(asked.header("Content-Type")).isEqualTo("application/octet-stream");
        try {
            Files.write(volume.resolve(name), asked.bytes());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return Answer.of(204, "");
    }

    private static Answer ok(JsonNode body) {
        return Answer.of(200, body);
    }

    private static Answer error(int status, String code, String message) {
        return Answer.of(status, Strict.object().put("error_code", code).put("message", message));
    }
}
