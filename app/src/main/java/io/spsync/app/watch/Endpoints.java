package io.spsync.app.watch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.spsync.app.health.Health;
import io.spsync.app.health.HealthBoard;
import io.spsync.app.health.ListHealth;
import io.spsync.app.notify.JsonMessage;
import io.spsync.core.SyncException;
import io.spsync.core.Timekeeper;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Serves health and metrics from memory. Nobody signs in, so they show names, numbers and codes, and no message. */
public final class Endpoints implements AutoCloseable {
    private static final Pattern ADDRESS = Pattern.compile("(?:(\\[[0-9a-fA-F:.]+]|[\\w.-]+):)?(\\d{1,5})");
    private static final String PLAIN = "text/plain; charset=utf-8";
    private static final int THREADS = 4;

    private final HealthBoard board;
    private final Metrics metrics;
    private final Timekeeper time;
    private final String host;
    private final HttpServer http;
    private final ExecutorService threads = Executors.newFixedThreadPool(THREADS, task -> {
        Thread thread = new Thread(task, "spsync-endpoints");
        thread.setDaemon(true);
        return thread;
    });

    /** @param address a port, which means loopback, or a host and a port */
    public Endpoints(String address, HealthBoard board, Metrics metrics, Timekeeper time) {
        this.board = board;
        this.metrics = metrics;
        this.time = time;
        Matcher parts = ADDRESS.matcher(address);
        if (!parts.matches() || Integer.parseInt(parts.group(2)) > 65_535) {
            throw SyncException.config(
                    "--listen cannot be '" + address + "'.",
                    "Give a port, such as 9464, or an address and a port, such as 0.0.0.0:9464.");
        }
        host = requireNonNullElse(parts.group(1), "127.0.0.1");
        // Read when the first server is made. Without it, a client that never finishes asking keeps its thread.
        System.getProperties().putIfAbsent("sun.net.httpserver.maxReqTime", "10");
        try {
            http = HttpServer.create(
                    new InetSocketAddress(InetAddress.getByName(host), Integer.parseInt(parts.group(2))), 0);
        } catch (IOException e) {
            throw SyncException.config(
                    "SPSync cannot listen on " + host + ":" + parts.group(2) + ".",
                    "Give --listen a free port, and an address that this computer has.",
                    e);
        }
        http.createContext("/", this::answer);
        http.setExecutor(threads);
        http.start();
    }

    public String url() {
        return "http://" + host + ":" + http.getAddress().getPort();
    }

    @Override
    public void close() {
        http.stop(0);
        threads.shutdownNow();
    }

    private void answer(HttpExchange exchange) throws IOException {
        try (exchange) {
            if (!List.of("GET", "HEAD").contains(exchange.getRequestMethod())) {
                exchange.getResponseHeaders().set("Allow", "GET, HEAD");
                send(exchange, 405, PLAIN, "Only GET and HEAD are served.\n");
                return;
            }
            switch (exchange.getRequestURI().getPath()) {
                case "/live" -> send(exchange, 200, PLAIN, "live\n");
                case "/health" -> health(exchange);
                case "/metrics" -> send(exchange, 200, Exposition.MEDIA_TYPE, metrics.text());
                default -> send(exchange, 404, PLAIN, "Try /live, /health or /metrics.\n");
            }
        }
    }

    private void health(HttpExchange exchange) throws IOException {
        Instant now = time.now();
        List<ListHealth> all = board.lists();
        Health worst = all.stream()
                .map(listHealth -> listHealth.at(now))
                .max(Comparator.naturalOrder())
                .orElse(metrics.polls() == 0 ? Health.NEW : Health.GOOD);
        ObjectNode body = JsonNodeFactory.instance.objectNode().put("status", worst.status());
        ArrayNode lists = body.putArray("lists");
        for (ListHealth listHealth : all) {
            SyncException failure = listHealth.failure();
            JsonMessage.name(listHealth.list(), lists.addObject())
                    .put("status", listHealth.at(now).status())
                    .put("code", failure == null ? null : failure.code().name());
        }
        send(exchange, worst.needsAttention() ? 503 : 200, "application/json", JsonMessage.ascii(body) + "\n");
    }

    private static void send(HttpExchange exchange, int status, String type, String text) throws IOException {
        boolean head = exchange.getRequestMethod().equals("HEAD");
        byte[] body = text.getBytes(UTF_8);
        exchange.getResponseHeaders().set("Content-Type", type);
        exchange.getResponseHeaders().set("X-Content-Type-Options", "nosniff");
        exchange.sendResponseHeaders(status, head ? -1 : body.length);
        if (!head) {
            exchange.getResponseBody().write(body);
        }
    }
}
