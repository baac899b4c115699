package io.spsync.search.elastic;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.spsync.core.Timekeeper;
import io.spsync.http.RestJson;
import io.spsync.search.Http;
import io.spsync.search.OwnClient;
import io.spsync.search.SearchFixture;
import io.spsync.testkit.store.Servers;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;

/** Elasticsearch and OpenSearch. It never refreshes an index, so it sees what any user would. */
record ElasticClient(Http http, Optional<String> key) implements OwnClient {
    private static final Map<String, Optional<UncheckedIOException>> FIRST_CONTACT = new ConcurrentHashMap<>();

    static ElasticClient of(String kind, int port, String keyScheme) {
        String variable = "SPSYNC_TEST_" + kind.toUpperCase(Locale.ROOT);
        Optional<String> key = Optional.ofNullable(System.getenv(variable + "_KEY"));
        Http http = new Http(
                System.getenv().getOrDefault(variable, "http://127.0.0.1:" + port),
                key.map(text -> Map.of("Authorization", keyScheme + " " + text)).orElse(Map.of()));
        Optional<UncheckedIOException> down = FIRST_CONTACT.computeIfAbsent(kind, unused -> prepare(http));
        if (down.isPresent()) {
            throw Servers.missing(
                    "No " + kind + " answers. Run scripts/engines start " + kind + ", or set " + variable + ".",
                    down.get());
        }
        return new ElasticClient(http, key);
    }

    /** In CI the server may still be starting. A local one gets indexes that are cheap to make and to write. */
    private static Optional<UncheckedIOException> prepare(Http http) {
        for (int waits = Boolean.parseBoolean(System.getenv("CI")) ? 120 : 0; ; waits--) {
            try {
                if (http.url().startsWith("http://127.0.0.1:")) {
                    http.send(
                            "PUT", "/_index_template/" + SearchFixture.DATASETS, """
                            {"index_patterns": ["%s*"], "template": {"settings": {
                              "number_of_replicas": 0, "translog.durability": "async", "refresh_interval": -1,
                              "store.type": "niofs"}}}""".formatted(SearchFixture.DATASETS));
                }
                http.get("/" + SearchFixture.DATASETS + "*/_alias");
                return Optional.empty();
            } catch (UncheckedIOException down) {
                if (waits == 0) {
                    return Optional.of(down);
                }
                Timekeeper.SYSTEM.sleep(Duration.ofSeconds(1));
            }
        }
    }

    @Override
    public String url() {
        return http.url();
    }

    @Override
    public Set<String> tables(String prefix) {
        return http.get("/" + prefix + "*/_alias").properties().stream()
                .map(index -> index.getKey().substring(prefix.length()))
                .collect(Collectors.toSet());
    }

    @Override
    public List<ObjectNode> documents(String index) {
        String search = "/" + Http.encode(index) + "/_search";
        JsonNode page = http.send("POST", search, "{\"size\":1000}");
        List<ObjectNode> documents = new ArrayList<>();
        if (page.at("/hits/hits").size() < 1000) {
            page.at("/hits/hits").forEach(hit -> documents.add((ObjectNode) hit.path("_source")));
            return documents;
        }
        page = http.send("POST", search + "?scroll=1m", "{\"size\":10000,\"sort\":[\"_doc\"]}");
        while (!page.at("/hits/hits").isEmpty()) {
            page.at("/hits/hits").forEach(hit -> documents.add((ObjectNode) hit.path("_source")));
            page = http.send(
                    "POST", "/_search/scroll", "{\"scroll\":\"1m\",\"scroll_id\":" + page.path("_scroll_id") + "}");
        }
        return documents;
    }

    /** A mapping cannot lose a field, so a user makes the index anew. */
    @Override
    public void dropField(String index, String field) {
        JsonNode definition = http.get("/" + index + "/_mapping").path(index);
        ((ObjectNode) definition.at("/mappings/properties")).remove(field);
        http.send("DELETE", "/" + index, "");
        http.send("PUT", "/" + index, definition);
    }

    @Override
    public void addFields(String index, long item, ObjectNode fields) {
        ObjectNode mapping = RestJson.object();
        fields.properties()
                .forEach(field -> mapping.withObjectProperty("properties")
                        .putObject(field.getKey())
                        .put("type", field.getValue().isNumber() ? "double" : "keyword"));
        http.send("PUT", "/" + index + "/_mapping", mapping);
        http.send(
                "POST",
                "/" + index + "/_update/" + item + "?refresh=true",
                RestJson.object().set("doc", fields));
    }

    @Override
    public void createForeign(String index) {
        http.send("PUT", "/" + index + "/_doc/1?refresh=true", "{\"id\":1,\"note\":\"mine\"}");
    }

    @Override
    public void close() {}
}
