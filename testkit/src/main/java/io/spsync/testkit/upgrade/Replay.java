package io.spsync.testkit.upgrade;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.spsync.testkit.http.Strict;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;

/** Sends a new fake the requests that the release sent to one, which leaves it holding what the release stored. */
public final class Replay {
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    private Replay() {}

    public static void send(String fixture, String origin) throws IOException, InterruptedException {
        send(fixture, origin, Fixtures.DATASET);
    }

    /** @param dataset takes the place of the one that the release wrote to */
    public static void send(String fixture, String origin, String dataset) throws IOException, InterruptedException {
        String lines;
        try (InputStream in = new GZIPInputStream(Files.newInputStream(Fixtures.path(fixture)))) {
            lines = new String(in.readAllBytes(), UTF_8).replace(Fixtures.DATASET, dataset);
        }
        // A fake may give other etags in each process, so a condition names the one that was last read.
        Map<String, String> etags = new HashMap<>();
        for (String line : lines.lines().toList()) {
            JsonNode recorded = Strict.parse(line);
            String path = Strict.text(recorded, "path");
            HttpRequest.Builder request = request(recorded, origin);
            if (recorded.path("headers").has("If-match") && etags.containsKey(path)) {
                request.setHeader("If-Match", etags.get(path));
            }
            HttpResponse<String> reply = HTTP.send(request.build(), HttpResponse.BodyHandlers.ofString());
            // The release too was refused, when it asked for what was not there yet or tried an index's name.
            assertThat(reply.statusCode())
                    .as("%s: %s", path, reply.body())
                    .matches(status -> status < 300 || status == 400 || status == 404);
            if (reply.body().startsWith("{")) {
                JsonNode body = Strict.parse(reply.body());
                Stream.of("etag", "@odata.etag")
                        .filter(body::has)
                        .forEach(field -> etags.put(path, Strict.text(body, field)));
            }
        }
    }

    private static HttpRequest.Builder request(JsonNode recorded, String origin) {
        String query = recorded.path("query").properties().stream()
                .map(pair -> URLEncoder.encode(pair.getKey(), UTF_8) + "="
                        + URLEncoder.encode(pair.getValue().asText(), UTF_8))
                .collect(Collectors.joining("&"));
        String path = encodePath(Strict.text(recorded, "path"));
        HttpRequest.Builder request = HttpRequest.newBuilder(
                        URI.create(origin + path + (query.isEmpty() ? "" : "?" + query)))
                .method(
                        Strict.text(recorded, "method"),
                        HttpRequest.BodyPublishers.ofString(Strict.text(recorded, "body")));
        recorded.path("headers")
                .properties()
                .forEach(header ->
                        request.header(header.getKey(), header.getValue().asText()));
        return request;
    }

    private static String encodePath(String path) {
        try {
            return new URI(null, null, path, null).toASCIIString();
        } catch (URISyntaxException malformed) {
            throw new AssertionError(malformed);
        }
    }
}
