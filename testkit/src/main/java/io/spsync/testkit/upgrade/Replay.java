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
import java.util.stream.Collectors;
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
        for (String line : lines.lines().toList()) {
            HttpResponse<String> reply =
                    HTTP.send(request(Strict.parse(line), origin), HttpResponse.BodyHandlers.ofString());
            // The release too was refused now and then, as when it asked whether a table exists.
            assertThat(reply.statusCode()).as(reply.body()).isNotIn(401, 403, 418);
        }
    }

    private static HttpRequest request(JsonNode recorded, String origin) {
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
        return request.build();
    }

    private static String encodePath(String path) {
        try {
            return new URI(null, null, path, null).toASCIIString();
        } catch (URISyntaxException malformed) {
            throw new AssertionError(malformed);
        }
    }
}
