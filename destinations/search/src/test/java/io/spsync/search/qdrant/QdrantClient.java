package io.spsync.search.qdrant;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.spsync.search.Http;
import io.spsync.search.OwnClient;
import io.spsync.testkit.http.InjectedFaults;
import io.spsync.testkit.http.LoopbackServer;
import io.spsync.testkit.http.Strict;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** The fake, or the server that {@code SPSYNC_TEST_QDRANT} names. */
record QdrantClient(Http http, Optional<String> key, Optional<LoopbackServer> fake) implements OwnClient {
    static QdrantClient chosen() {
        String url = System.getenv("SPSYNC_TEST_QDRANT");
        if (url == null) {
            return faked(new InjectedFaults());
        }
        Optional<String> key = Optional.ofNullable(System.getenv("SPSYNC_TEST_QDRANT_KEY"));
        return new QdrantClient(
                new Http(url, key.map(text -> Map.of("api-key", text)).orElse(Map.of())), key, Optional.empty());
    }

    static QdrantClient faked(InjectedFaults injectedFaults) {
        LoopbackServer server = new LoopbackServer(injectedFaults.before(new FakeQdrant()::answer));
        return new QdrantClient(
                new Http(server.url(), Map.of("api-key", FakeQdrant.KEY)),
                Optional.of(FakeQdrant.KEY),
                Optional.of(server));
    }

    @Override
    public String url() {
        return http.url();
    }

    @Override
    public Set<String> tables(String prefix) {
        return http.get("/collections").findValuesAsText("name").stream()
                .filter(name -> name.startsWith(prefix))
                .map(name -> name.substring(prefix.length()))
                .collect(Collectors.toSet());
    }

    @Override
    public List<ObjectNode> documents(String index) {
        List<ObjectNode> documents = new ArrayList<>();
        ObjectNode request = Strict.object().put("limit", 5000).put("with_vector", true);
        do {
            JsonNode page = http.send("POST", "/collections/" + Http.encode(index) + "/points/scroll", request)
                    .path("result");
            for (JsonNode point : page.path("points")) {
                ObjectNode document = (ObjectNode) point.path("payload");
                point.path("vector").properties().forEach(vector -> document.set(vector.getKey(), vector.getValue()));
                documents.add(document);
            }
            request.set("offset", page.get("next_page_offset"));
        } while (request.hasNonNull("offset"));
        return documents;
    }

    /** Made anew, so that the field leaves the points and the payload indexes too. */
    @Override
    public void dropField(String index, String field) {
        String path = "/collections/" + index;
        JsonNode config = http.get(path).at("/result/config");
        ObjectNode definition = Strict.object().set("vectors", config.at("/params/vectors"));
        definition.set("metadata", ((ObjectNode) config.path("metadata")).without("spsync:" + field));
        http.send("DELETE", path, "");
        http.send("PUT", path, definition);
    }

    @Override
    public void addFields(String index, long item, ObjectNode fields) {
        ObjectNode request = Strict.object().set("payload", fields);
        request.putArray("points").add(item);
        http.send("POST", "/collections/" + index + "/points/payload?wait=true", request);
    }

    @Override
    public void createForeign(String index) {
        http.send("PUT", "/collections/" + index, "{\"vectors\":{}}");
        http.send("PUT", "/collections/" + index + "/points?wait=true", """
                {"points": [{"id": 1, "vector": {}, "payload": {"id": 1, "note": "mine"}}]}""");
    }

    @Override
    public void close() {
        fake.ifPresent(LoopbackServer::close);
    }
}
