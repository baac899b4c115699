package io.spsync.app.recording;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.spsync.core.source.ServerPaths;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/**
 * Answers as Graph did in a recording, on 127.0.0.1. A request that was recorded several times gets its replies in
 * their order, and then the last one again. It sends no redirect, and the Graph client follows no link to another origin.
 */
public final class ReplayServer implements AutoCloseable {
    private static final int MAX_REQUEST_BYTES = 1 << 20;
    private static final String VERSION = "/v1.0";

    static {
        // Read when the JVM's first HttpServer starts. Without it each small reply waits 40 ms for an ACK.
        System.setProperty("sun.net.httpserver.nodelay", "true");
    }

    private final Recording recording;
    private final HttpServer http;
    private final Map<String, Deque<Exchange>> replies = new HashMap<>();
    private final Set<String> unrecorded = new LinkedHashSet<>();

    public ReplayServer(Recording recording) {
        this.recording = recording;
        rewind();
        try {
            http = HttpServer.create(new InetSocketAddress(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), 0), 0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        http.createContext("/", this::handle);
        http.start();
    }

    /** A config that copies the recorded lists from this server into SQLite. */
    public String config() {
        return """
                # A recording, which answers while the `spsync demo --replay` that wrote this is running.
                auth:
                  method: token
                  token: replay
                graph_url: %s
                %s""".formatted(origin() + VERSION, recording.selection());
    }

    /** Starts each request's replies from the first again, so that the next run meets what the first one met. */
    public synchronized void rewind() {
        replies.clear();
        recording
                .exchanges()
                .forEach(exchange -> replies.computeIfAbsent(key(exchange.target()), key -> new ArrayDeque<>())
                        .add(exchange));
    }

    /** The requests so far that the recording has no reply to. Each got a 404. */
    public synchronized List<String> unrecorded() {
        return List.copyOf(unrecorded);
    }

    @Override
    public void close() {
        http.stop(0);
    }

    private void handle(HttpExchange call) throws IOException {
        try (call) {
            if (call.getRequestMethod().equals("POST")) {
                send(call, 200, batch(Json.parse(call.getRequestBody().readNBytes(MAX_REQUEST_BYTES))));
                return;
            }
            Exchange reply = next(call.getRequestURI().toString());
            if (reply.status() != Exchange.NO_REPLY) {
                reply.headers().forEach(call.getResponseHeaders()::set);
                send(call, reply.status(), reply.body());
            }
        }
    }

    private JsonNode batch(JsonNode request) {
        ObjectNode body = Json.NODES.objectNode();
        ArrayNode parts = body.putArray("responses");
        for (JsonNode asked : request.path("requests")) {
            Exchange reply = next(VERSION + asked.path("url").asText());
            if (reply.status() != Exchange.NO_REPLY) {
                ObjectNode part =
                        parts.addObject().put("id", asked.path("id").asText()).put("status", reply.status());
                reply.headers().forEach(part.putObject("headers")::put);
                part.set("body", reply.body());
            }
        }
        return body;
    }

    private synchronized Exchange next(String target) {
        Deque<Exchange> recorded = replies.get(key(target));
        if (recorded != null) {
            return recorded.size() > 1 ? recorded.remove() : recorded.element();
        }
        unrecorded.add(target);
        ObjectNode body = Json.NODES.objectNode();
        body.putObject("error")
                .put("code", "itemNotFound")
                .put("message", "The recording has no reply to this request");
        return new Exchange(target, Route.of(target), 404, Map.of(), body, false);
    }

    private void send(HttpExchange call, int status, JsonNode body) throws IOException {
        byte[] bytes = (body.isMissingNode() ? "Not JSON" : Json.write(body))
                .replace(TargetScrubber.ORIGIN + "/", origin() + "/")
                .getBytes(UTF_8);
        boolean empty = status == 204 || status == 304;
        call.sendResponseHeaders(status, empty ? -1 : bytes.length);
        if (!empty) {
            call.getResponseBody().write(bytes);
        }
    }

    private String origin() {
        return "http://127.0.0.1:" + http.getAddress().getPort();
    }

    /** A listing of lists is recorded without their columns, which a run then asks for by themselves. */
    private static String key(String target) {
        return ServerPaths.decode(target).toLowerCase(Locale.ROOT).replace(",system&$expand=columns", ",system");
    }
}
