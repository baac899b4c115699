package io.spsync.search.weaviate;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.spsync.search.Http;
import io.spsync.search.OwnClient;
import io.spsync.testkit.http.Answer;
import io.spsync.testkit.http.InjectedFaults;
import io.spsync.testkit.http.LoopbackServer;
import io.spsync.testkit.http.ReceivedRequest;
import io.spsync.testkit.http.Strict;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.StreamSupport;

/** The fake, or the server that {@code SPSYNC_TEST_WEAVIATE} names. */
record WeaviateClient(Http http, Optional<String> key, Optional<LoopbackServer> fake) implements OwnClient {
    static WeaviateClient chosen() {
        String url = System.getenv("SPSYNC_TEST_WEAVIATE");
        return url == null
                ? faked(new InjectedFaults())
                : at(url, Optional.ofNullable(System.getenv("SPSYNC_TEST_WEAVIATE_KEY")), Optional.empty());
    }

    static WeaviateClient faked(InjectedFaults injectedFaults) {
        return faked(injectedFaults.before(new FakeWeaviate(false)::answer));
    }

    static WeaviateClient faked(Function<ReceivedRequest, Answer> fake) {
        LoopbackServer server = new LoopbackServer(fake);
        return at(server.url(), Optional.of(FakeWeaviate.KEY), Optional.of(server));
    }

    private static WeaviateClient at(String url, Optional<String> key, Optional<LoopbackServer> fake) {
        return new WeaviateClient(
                new Http(
                        url,
                        key.map(text -> Map.of("Authorization", "Bearer " + text))
                                .orElse(Map.of())),
                key,
                fake);
    }

    @Override
    public String url() {
        return http.url();
    }

    @Override
    public Set<String> tables(String prefix) {
        return http.get("/v1/schema").findValuesAsText("class").stream()
                .filter(name -> name.startsWith(className(prefix)))
                .map(name -> name.substring(prefix.length()))
                .collect(Collectors.toSet());
    }

    @Override
    public List<ObjectNode> documents(String index) {
        List<ObjectNode> documents = new ArrayList<>();
        String list = "/v1/objects?include=vector&limit=5000&class=" + className(index);
        JsonNode page = http.get(list).path("objects");
        while (!page.isEmpty()) {
            for (JsonNode object : page) {
                ObjectNode document = Strict.object();
                for (String part : List.of("properties", "vectors")) {
                    object.path(part)
                            .properties()
                            .forEach(cell ->
                                    document.set(cell.getKey().equals("id_") ? "id" : cell.getKey(), cell.getValue()));
                }
                documents.add(document);
            }
            page = http.get(list + "&after="
                            + page.path(page.size() - 1).path("id").asText())
                    .path("objects");
        }
        return documents;
    }

    /** A class cannot lose a property, so a user makes it anew. */
    @Override
    public void dropField(String index, String field) {
        String path = "/v1/schema/" + className(index);
        ObjectNode definition = (ObjectNode) http.get(path);
        JsonNode properties = definition.path("properties");
        definition
                .putArray("properties")
                .addAll(StreamSupport.stream(properties.spliterator(), false)
                        .filter(property -> !property.path("name").asText().equals(field))
                        .toList());
        http.send("DELETE", path, "");
        http.send("POST", "/v1/schema", definition);
    }

    @Override
    public void addFields(String index, long item, ObjectNode fields) {
        String name = className(index);
        fields.properties().forEach(field -> {
            ObjectNode property = Strict.object().put("name", field.getKey());
            property.putArray("dataType")
                    .add(
                            field.getValue().isNumber()
                                    ? "number"
                                    : field.getValue().isArray() ? "text[]" : "text");
            http.send("POST", "/v1/schema/" + name + "/properties", property);
        });
        ObjectNode object = (ObjectNode) http.get("/v1/objects/" + name + "/" + new UUID(0, item) + "?include=vector");
        object.withObjectProperty("properties").setAll(fields);
        http.send("POST", "/v1/batch/objects", "{\"objects\":[" + object + "]}");
    }

    @Override
    public void createForeign(String index) {
        http.send("POST", "/v1/schema", """
                {"class": "%s", "vectorizer": "none",
                 "properties": [{"name": "id_", "dataType": ["int"]}, {"name": "note", "dataType": ["text"]}]}""".formatted(className(index)));
        http.send("POST", "/v1/batch/objects", """
                {"objects": [{"class": "%s", "id": "%s", "properties": {"id_": 1, "note": "mine"}}]}""".formatted(className(index), new UUID(0, 1)));
    }

    @Override
    public void close() {
        fake.ifPresent(LoopbackServer::close);
    }

    private static String className(String index) {
        return Character.toUpperCase(index.charAt(0)) + index.substring(1);
    }
}
