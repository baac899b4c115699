package io.spsync.lake.iceberg;

import com.fasterxml.jackson.annotation.JsonAutoDetect;
import com.fasterxml.jackson.annotation.PropertyAccessor;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import io.spsync.lake.storage.Storage;
import io.spsync.lake.table.UserEdits;
import io.spsync.testkit.http.Answer;
import io.spsync.testkit.http.LoopbackServer;
import io.spsync.testkit.http.ReceivedRequest;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import org.apache.iceberg.catalog.Namespace;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.exceptions.AlreadyExistsException;
import org.apache.iceberg.exceptions.CommitFailedException;
import org.apache.iceberg.exceptions.NoSuchNamespaceException;
import org.apache.iceberg.exceptions.NoSuchTableException;
import org.apache.iceberg.exceptions.NoSuchViewException;
import org.apache.iceberg.inmemory.InMemoryCatalog;
import org.apache.iceberg.rest.CatalogHandlers;
import org.apache.iceberg.rest.RESTCatalogProperties.SnapshotMode;
import org.apache.iceberg.rest.RESTSerializers;
import org.apache.iceberg.rest.requests.CreateNamespaceRequest;
import org.apache.iceberg.rest.requests.CreateTableRequest;
import org.apache.iceberg.rest.requests.UpdateTableRequest;
import org.apache.iceberg.rest.responses.ErrorResponse;
import org.apache.iceberg.rest.responses.ErrorResponseParser;

/** A REST catalog on loopback. Only the routing is ours: Iceberg's own server-side handlers do the work. */
final class TestCatalog implements UserEdits, AutoCloseable {
    static final String CREDENTIAL = "spsync:hunter2";

    private static final Namespace NAMESPACE = Namespace.of("sharepoint");
    private static final Answer DONE = new Answer(204, Map.of(), "");
    private static final ObjectMapper JSON = new ObjectMapper()
            .setVisibility(PropertyAccessor.FIELD, JsonAutoDetect.Visibility.ANY)
            .setPropertyNamingStrategy(PropertyNamingStrategies.KEBAB_CASE);

    static {
        RESTSerializers.registerAll(JSON);
    }

    /** How many of the coming commits are made, but not answered. */
    final AtomicInteger repliesToLose = new AtomicInteger();

    private final Storage storage;
    private final InMemoryCatalog catalog = new InMemoryCatalog();
    private final LoopbackServer server = new LoopbackServer(this::answer);

    TestCatalog(Storage storage) {
        this.storage = storage;
        catalog.initialize("test", Map.of());
    }

    String url() {
        return server.url();
    }

    /** As a catalog does that purges nothing. */
    void forget(String table) {
        catalog.dropTable(TableIdentifier.of(NAMESPACE, table), false);
    }

    @Override
    public Set<String> tables() {
        return !catalog.namespaceExists(NAMESPACE)
                ? Set.of()
                : catalog.listTables(NAMESPACE).stream()
                        .map(TableIdentifier::name)
                        .collect(Collectors.toSet());
    }

    @Override
    public void dropColumn(String table, String column) {
        catalog.loadTable(TableIdentifier.of(NAMESPACE, table))
                .updateSchema()
                .deleteColumn(column)
                .commit();
    }

    @Override
    public void createForeignTable(String table) {
        if (!catalog.namespaceExists(NAMESPACE)) {
            catalog.createNamespace(NAMESPACE);
        }
        catalog.buildTable(TableIdentifier.of(NAMESPACE, table), IcebergUser.foreignSchema())
                .withLocation(storage.uri() + "/theirs/" + table)
                .create();
    }

    @Override
    public void close() {
        server.close();
    }

    private Answer answer(ReceivedRequest asked) {
        if (asked.path().equals("/v1/oauth/tokens")) {
            return token(URLDecoder.decode(asked.text(), StandardCharsets.UTF_8));
        }
        if (!List.of("Bearer writer", "Bearer reader").contains(asked.header("Authorization"))) {
            return error(401, "NotAuthorizedException", "Unknown: " + asked.header("Authorization"));
        }
        try {
            return route(asked);
        } catch (NoSuchTableException | NoSuchNamespaceException | NoSuchViewException absent) {
            return error(404, absent.getClass().getSimpleName(), absent.getMessage());
        } catch (AlreadyExistsException | CommitFailedException conflict) {
            return error(409, conflict.getClass().getSimpleName(), conflict.getMessage());
        } catch (JsonProcessingException malformed) {
            throw new AssertionError(malformed);
        }
    }

    private Answer route(ReceivedRequest asked) throws JsonProcessingException {
        String path = asked.path().replaceFirst("^/v1/(house/)?", "");
        TableIdentifier table = TableIdentifier.of(NAMESPACE, path.substring(path.lastIndexOf('/') + 1));
        return switch (asked.method() + " " + path.replaceFirst("/tables/.+", "/tables/*")) {
            case "GET config" -> Answer.of(200, "{\"defaults\": {}, \"overrides\": {\"prefix\": \"house\"}}");
            case "POST namespaces" ->
                ok(CatalogHandlers.createNamespace(
                        catalog, JSON.readValue(asked.text(), CreateNamespaceRequest.class)));
            case "GET namespaces/sharepoint" -> ok(CatalogHandlers.loadNamespace(catalog, NAMESPACE));
            case "POST namespaces/sharepoint/tables" ->
                ok(CatalogHandlers.createTable(
                        catalog, NAMESPACE, JSON.readValue(asked.text(), CreateTableRequest.class)));
            case "GET namespaces/sharepoint/tables/*" ->
                ok(CatalogHandlers.loadTable(catalog, table, SnapshotMode.ALL));
            case "POST namespaces/sharepoint/tables/*" -> {
                Answer made = ok(CatalogHandlers.updateTable(
                        catalog, table, JSON.readValue(asked.text(), UpdateTableRequest.class)));
                yield repliesToLose.getAndDecrement() > 0 ? Answer.LOST : made;
            }
            case "DELETE namespaces/sharepoint/tables/*" -> {
                CatalogHandlers.dropTable(catalog, table);
                yield DONE;
            }
            default -> throw new AssertionError("Not offered: " + asked.method() + " " + asked.path());
        };
    }

    private static Answer token(String form) {
        return Set.of(form.split("&"))
                        .equals(Set.of(
                                "grant_type=client_credentials",
                                "client_id=spsync",
                                "client_secret=hunter2",
                                "scope=PRINCIPAL_ROLE:ALL"))
                ? Answer.of(200, "{\"access_token\": \"writer\", \"token_type\": \"bearer\", \"expires_in\": 3600}")
                : Answer.of(401, "{\"error\": \"invalid_client\", \"error_description\": \"Not " + form + "\"}");
    }

    private static Answer ok(Object response) throws JsonProcessingException {
        return Answer.of(200, JSON.writeValueAsString(response));
    }

    private static Answer error(int status, String type, String message) {
        return Answer.of(
                status,
                ErrorResponseParser.toJson(ErrorResponse.builder()
                        .responseCode(status)
                        .withType(type)
                        .withMessage(message)
                        .build()));
    }
}
