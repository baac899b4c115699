package io.spsync.lake.storage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.spsync.core.Credential;
import io.spsync.core.EntraTokens;
import io.spsync.core.Secret;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One lakehouse behind OneLake's Blob API, on loopback. Closing it fails if a request broke a documented rule: another
 * credential than a token for Storage, a call that manages the workspace, or a write outside Tables and Files.
 */
final class FakeOneLake implements AutoCloseable {
    static final String WORKSPACE = "Sales and HR";
    static final String LAKEHOUSE = "Copy.Lakehouse";
    static final EntraTokens TOKENS = service -> Credential.fixed(new Secret("for-" + service), "app");

    /** What OneLake may do in a listing, for all that is known: match only whole folders, and name the item by its id. */
    volatile boolean listsUnlikeAzure;

    volatile boolean ignoresConditions;
    volatile boolean isMember = true;

    private final NavigableMap<String, Blob> blobs = new TreeMap<>();
    private final List<String> violations = new CopyOnWriteArrayList<>();
    private final HttpServer server;

    @SuppressWarnings("ArrayRecordComponent")
    private record Blob(byte[] bytes, String etag, String modified) {}

    @SuppressWarnings("ArrayRecordComponent")
    private record Reply(int status, String error, byte[] body) {
        static Reply of(int status, String error) {
            return new Reply(status, error, new byte[0]);
        }
    }

    FakeOneLake() throws IOException {
        System.setProperty("sun.net.httpserver.nodelay", "true");
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/onelake/", this::serve);
        server.start();
    }

    TestStorage storage(String path) {
        String url = "http://127.0.0.1:" + server.getAddress().getPort() + "/onelake/" + path.replace(" ", "%20");
        return new TestStorage(Map.of("connection", url), TOKENS);
    }

    synchronized List<String> files() {
        return List.copyOf(blobs.keySet());
    }

    @Override
    public void close() {
        server.stop(0);
        assertThat(violations).isEmpty();
    }

    private synchronized void serve(HttpExchange exchange) throws IOException {
        try (exchange) {
            Reply reply = answer(exchange, exchange.getRequestBody().readAllBytes());
            if (!reply.error().isEmpty()) {
                exchange.getResponseHeaders().set("x-ms-error-code", reply.error());
            }
            if (exchange.getRequestMethod().equals("HEAD") || reply.body().length == 0) {
                exchange.getResponseHeaders().set("Content-Length", String.valueOf(reply.body().length));
                exchange.sendResponseHeaders(reply.status(), -1);
            } else {
                exchange.sendResponseHeaders(reply.status(), reply.body().length);
                exchange.getResponseBody().write(reply.body());
            }
        }
    }

    private Reply answer(HttpExchange exchange, byte[] body) {
        String method = exchange.getRequestMethod();
        String[] path = (exchange.getRequestURI().getPath() + "/").split("/", 4);
        String name = path[3].replaceFirst("/$", "");
        Map<String, String> query = Stream.ofNullable(exchange.getRequestURI().getQuery())
                .flatMap(text -> Stream.of(text.split("&")))
                .map(pair -> pair.split("=", 2))
                .collect(Collectors.toMap(pair -> pair[0], pair -> pair[1]));
        boolean lists = method.equals("GET") && name.isEmpty() && "list".equals(query.get("comp"));
        if (!"Bearer for-AZURE_STORAGE".equals(exchange.getRequestHeaders().getFirst("Authorization"))
                || (!lists && (!query.isEmpty() || !name.matches("[^/]+/(Tables|Files)/.+")))) {
            violations.add(method + " " + exchange.getRequestURI());
            return Reply.of(400, "OperationNotAllowedOnThePath");
        }
        if (!isMember) {
            return Reply.of(403, "Forbidden");
        }
        if (!path[2].equals(WORKSPACE) || !query.getOrDefault("prefix", name).startsWith(LAKEHOUSE + "/")) {
            return Reply.of(404, "ContainerNotFound");
        }
        if (lists) {
            exchange.getResponseHeaders().set("Content-Type", "application/xml");
            return new Reply(200, "", listing(query.get("prefix")).getBytes(UTF_8));
        }
        return switch (method) {
            case "PUT" -> put(name, body, exchange.getRequestHeaders());
            case "DELETE" -> blobs.remove(name) == null ? Reply.of(404, "BlobNotFound") : Reply.of(202, "");
            default -> get(name, exchange);
        };
    }

    private Reply put(String name, byte[] body, Headers headers) {
        Blob old = blobs.get(name);
        String expected = headers.getFirst("If-Match");
        if (!ignoresConditions && old != null && headers.containsKey("If-None-Match")) {
            return Reply.of(409, "BlobAlreadyExists");
        }
        if (!ignoresConditions
                && expected != null
                && (old == null || !old.etag().equals(expected.replace("\"", "")))) {
            return Reply.of(412, "ConditionNotMet");
        }
        String now = DateTimeFormatter.RFC_1123_DATE_TIME.format(OffsetDateTime.now(ZoneOffset.UTC));
        blobs.put(name, new Blob(body, UUID.randomUUID().toString(), now));
        return Reply.of(201, "");
    }

    private Reply get(String name, HttpExchange exchange) {
        Blob blob = blobs.get(name);
        if (blob == null) {
            return Reply.of(404, "BlobNotFound");
        }
        Headers headers = exchange.getResponseHeaders();
        headers.set("ETag", '"' + blob.etag() + '"');
        headers.set("Last-Modified", blob.modified());
        String range = exchange.getRequestHeaders().getFirst("x-ms-range");
        if (range == null) {
            return new Reply(200, "", blob.bytes());
        }
        String[] ends = range.split("[=-]");
        int from = Integer.parseInt(ends[1]);
        int to = Math.min(blob.bytes().length, Integer.parseInt(ends[2]) + 1);
        headers.set("Content-Range", "bytes " + from + "-" + (to - 1) + "/" + blob.bytes().length);
        return from >= to
                ? Reply.of(416, "InvalidRange")
                : new Reply(206, "", Arrays.copyOfRange(blob.bytes(), from, to));
    }

    /** With an entry for each folder too, as in any hierarchical namespace. */
    private String listing(String prefix) {
        String start = listsUnlikeAzure && !prefix.endsWith("/") ? prefix + "/" : prefix;
        Map<String, String> entries = new TreeMap<>();
        blobs.subMap(start, start + Character.MAX_VALUE).forEach((name, blob) -> {
            entries.put(name, entry(name, blob.modified(), blob.bytes().length, ""));
            String folder = name.substring(0, name.lastIndexOf('/'));
            if (folder.startsWith(start)) {
                entries.put(folder, entry(folder, blob.modified(), 0, "<hdi_isfolder>true</hdi_isfolder>"));
            }
        });
        return "<EnumerationResults><Blobs>" + String.join("", entries.values())
                + "</Blobs><NextMarker/></EnumerationResults>";
    }

    private String entry(String name, String modified, int size, String metadata) {
        return "<Blob><Name>" + (listsUnlikeAzure ? name.replace(LAKEHOUSE, new UUID(1, 2).toString()) : name)
                + "</Name><Properties><Last-Modified>" + modified + "</Last-Modified><Content-Length>" + size
                + "</Content-Length></Properties><Metadata>" + metadata + "</Metadata></Blob>";
    }
}
